"""An agent's calls to its model. Each is stored, and replayed by a later attempt."""

import time
from dataclasses import replace
from typing import Any

from crewroom.models.providers import Request

# isort: split
from crewai.utilities.agent_utils import extract_tool_call_info
from pydantic import BaseModel

from crewroom.engine.context import Context
from crewroom.engine.events import ModelProgress, ModelUsed, PromptSent, TextStreamed
from crewroom.models import json_tools
from crewroom.models.answers import parse_answer
from crewroom.models.failures import ModelError, NoNativeTools
from crewroom.toolkit.results import as_text

_STREAM_EVERY_SECONDS = 0.25


class Speaker:
    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._run = ctx._run
        self._calls = 0
        self._unsent_text = ""
        self._last_sent = 0.0
        self.client = self._run.client_of(ctx._agent)

    @property
    def step(self) -> str:
        """The name of the latest call."""
        return f"{self._ctx._step}/call {self._calls}"

    def complete(self, messages: list[dict[str, Any]], shape: type[BaseModel] | None = None) -> Any:
        """Text, or an instance of `shape`, with no agent's prompt around the messages."""
        for _ in range(2):
            reply = self.ask(Request(messages, shape=shape))
            if not shape or isinstance(reply, shape):
                return reply
        raise ModelError("the model's answer was not JSON of the form asked for")

    def ask(self, request: Request) -> Any:
        """Text, tool calls, or an instance of the request's shape."""
        self._calls += 1
        request = replace(request, temperature=self._ctx._agent.temperature)
        content = self._with_tools(request) if request.tools else self._recall_or_ask(request, self.step)
        if request.shape and isinstance(content, str):
            # Parsed here, or CrewAI would look for "Final Answer:" inside the JSON.
            return parse_answer(content, request.shape) or content
        return content

    def _with_tools(self, request: Request) -> Any:
        choice = f"{self.step}/choice"
        if choice not in self._run.kept:
            try:
                # Many servers would let a schema for the answer rule out tool calls, so that comes second.
                content = self._recall_or_ask(replace(request, shape=None), self.step)
                if not (request.shape and isinstance(content, str)) or parse_answer(content, request.shape):
                    return content
                return self._recall_or_ask(json_tools.answering(request), f"{self.step}/answer")
            except NoNativeTools:
                pass
        calls = json_tools.chosen_calls(self._recall_or_ask(json_tools.choosing(request), choice), request)
        return calls or self._recall_or_ask(json_tools.answering(request), f"{self.step}/answer")

    def _recall_or_ask(self, request: Request, step: str) -> Any:
        content = self._run.kept.get(step) or self._ask(request, step)
        self._run.model_has_answered = True
        return content

    def _ask(self, request: Request, step: str) -> Any:
        log, where = self._run.log, self._ctx._where
        self.client.prepare(lambda text, done: log.emit(ModelProgress(task=where["task"], text=text, fraction=done)))
        answer = self.client.ask(request, self._stream)
        if self._ctx._agent.verbose:
            parts = [f"{message['role']}: {message.get('content') or ''}" for message in request.messages]
            log.emit(PromptSent(**where, text="\n\n".join(parts)))
        used = ModelUsed(**where, model=str(self.client.model), usage=answer.usage)
        if answer.fault:
            log.emit(used)
            raise ModelError(answer.fault)
        log.keep(step, content := _storable(answer.content), used)
        self._send_text()
        if answer.warning:
            self._ctx._post(kind="notice", body=answer.warning)
        return content

    def _stream(self, text: str) -> None:
        self._unsent_text += text
        if not text:
            self._run.log.ensure_current()
        if time.monotonic() - self._last_sent > _STREAM_EVERY_SECONDS:
            self._send_text(but_the_last_word=True)

    def _send_text(self, but_the_last_word: bool = False) -> None:
        """A key that is split over two events could not be recognised and removed."""
        end = self._unsent_text.rfind(" ") + 1 if but_the_last_word and self._unsent_text.isascii() else None
        if text := self._unsent_text[:end]:
            self._run.log.emit(TextStreamed(**self._ctx._where, text=text))
            self._unsent_text, self._last_sent = self._unsent_text[len(text) :], time.monotonic()


def _storable(content: Any) -> Any:
    """Text, or tool calls in OpenAI's form, which CrewAI accepts from any provider."""
    if isinstance(content, list):
        calls = filter(None, map(extract_tool_call_info, content))
        return [
            {"id": call_id, "type": "function", "function": {"name": name, "arguments": as_text(arguments)}}
            for call_id, name, arguments in calls
        ]
    return content.model_dump_json() if isinstance(content, BaseModel) else content
