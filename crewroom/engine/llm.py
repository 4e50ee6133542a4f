"""An agent's model calls. Each is saved, so that a later attempt replays it. models/retries.py sends it."""

import string
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from crewroom.crewai_patches import restore_prompt

from crewai import BaseLLM
from pydantic import BaseModel, Field

from crewroom.engine.events import CallTraced, ModelUsed, PromptSent, TextStreamed
from crewroom.engine.state import Step
from crewroom.engine.tracing import answer_text, prompt_text, tracing
from crewroom.errors import CrewroomError
from crewroom.models import json_tools
from crewroom.models.answers import parse_answer
from crewroom.models.client import ModelClient
from crewroom.models.failures import ModelError, NoNativeTools
from crewroom.models.providers import Listener, Request
from crewroom.text import without_surrogates

_EVERY_SECONDS = 0.25
_WORD_CHARACTERS = string.ascii_letters + string.digits + string.punctuation


class LLMAdapter(BaseLLM):
    """The LLM that CrewAI's agents see. It hands each call to `on_call`, and keeps any error in `failure`."""

    on_call: Callable[[list[dict[str, Any]], bool], Any] | None = Field(default=None, exclude=True)
    failure: CrewroomError | None = Field(default=None, exclude=True)

    def call(self, messages: Any, tools: Any = None, *_: Any, **__: Any) -> Any:
        assert self.on_call, "a crew member called its model"
        try:
            if not self.failure:
                return self.on_call([_restored(message) for message in messages], bool(tools))
        except CrewroomError as error:
            self.failure = error
        # CrewAI retries or exits on certain words in an error or its causes, so it gets one that says nothing.
        raise RuntimeError("the call did not succeed")

    def supports_function_calling(self) -> bool:
        return True

    def get_context_window_size(self) -> int:
        return 1_000_000  # We cut long tool results ourselves.

    def get_input_tokens_count(self, messages: Any, *_: Any, **__: Any) -> int:
        return len(str(messages)) // 4


def ask(step: Step, request: Request) -> Any:
    """Make the step's next call. The reply is text, tool calls, or an instance of the request's shape."""
    step.model_calls += 1
    request = replace(request, temperature=step.agent.temperature)
    name = latest_call(step)
    content = _ask_with_tools(step, request, name) if request.tools else _replay_or_send(step, request, name)
    if request.shape and isinstance(content, str):
        # Parsed here, or CrewAI would look for "Final Answer:" inside the JSON.
        return parse_answer(content, request.shape) or content
    return content


def complete(step: Step, prompt: str | list[dict[str, Any]], shape: type[BaseModel] | None = None) -> Any:
    """Ask with no agent's persona around the prompt. The reply is text, or an instance of `shape`."""
    messages = [{"role": "user", "content": prompt}] if isinstance(prompt, str) else prompt
    for _ in range(2):
        reply = ask(step, Request(messages, shape=shape))
        if not shape or isinstance(reply, shape):
            return reply
    raise ModelError("the model's answer was not JSON of the form asked for")


def latest_call(step: Step) -> str:
    """The name under which the step's latest call is saved."""
    return f"{step.name}/call {step.model_calls}"


def _ask_with_tools(step: Step, request: Request, name: str) -> Any:
    """Offer the tools natively. A model that cannot call any chooses them in JSON, in a request of its own."""
    if f"{name}/choice" not in step.run.saved_steps:
        try:
            # Many servers would let a schema for the answer rule out tool calls, so that comes second.
            content = _replay_or_send(step, replace(request, shape=None), name)
            if request.shape and isinstance(content, str) and not parse_answer(content, request.shape):
                return _replay_or_send(step, json_tools.answering(request), f"{name}/answer")
            return content
        except NoNativeTools:
            pass

    choice = _replay_or_send(step, json_tools.choosing(request), f"{name}/choice")
    calls = json_tools.chosen_calls(choice, request)
    return calls or _replay_or_send(step, json_tools.answering(request), f"{name}/answer")


def _replay_or_send(step: Step, request: Request, name: str) -> Any:
    content = step.run.saved_steps.get(name) or _send(step, request, name)
    step.run.model_has_answered = True
    return content


def _send(step: Step, request: Request, name: str) -> Any:
    run = step.run
    client = run.clients.setdefault(step.model, ModelClient(step.model, run.settings, run.budget))
    client.prepare(partial(run.report_progress, step.task))
    prompt = prompt_text(request.messages)
    with tracing(step, "model", str(step.model), prompt) as traced:
        traced.tools = [tool["function"]["name"] for tool in request.tools]
        stream = _TextStream(step, traced)
        reply = client.ask(replace(request, is_an_item=step.item is not None, has_fallback=step.has_fallback), stream)
        traced.answer = answer_text(reply.content)
        traced.usage = reply.usage
        traced.error = reply.error or None

    if step.agent.verbose:
        run.log.emit(PromptSent(**step.where, text=prompt))
    used = ModelUsed(**step.where, model=str(step.model), usage=reply.usage)
    if reply.error:
        stream.take_back_text()
        run.log.emit(used)
        raise ModelError(reply.error)
    run.log.save_step(name, reply.content, used)
    stream.flush()
    return reply.content


class _TextStream(Listener):
    """Writes streamed text to the run log, and looks whether the run was stopped, each a few times a second."""

    def __init__(self, step: Step, traced: CallTraced) -> None:
        self._step = step
        self._traced = traced
        self._unsent = ""
        self._has_sent = False
        self._last_sent = 0.0
        self._last_look = 0.0

    def add_text(self, text: str) -> None:
        self._unsent += text
        if time.monotonic() - self._last_sent > _EVERY_SECONDS:
            # Whole words only: a key that is split over two events could not be recognised and removed.
            self.flush(end=len(self._unsent.rstrip(_WORD_CHARACTERS)))

    def take_back_text(self) -> None:
        if self._has_sent:
            self._step.run.log.emit(TextStreamed(**self._step.where, text="", starts_over=True))
        self._unsent = ""
        self._has_sent = False

    def note_failure(self, reason: str) -> None:
        self._traced.failed_tries.append(without_surrogates(reason))

    def raise_if_stopped(self) -> None:
        if time.monotonic() - self._last_look > _EVERY_SECONDS:
            self._step.run.log.raise_if_stopped()
            self._last_look = time.monotonic()

    def flush(self, end: int | None = None) -> None:
        if text := self._unsent[:end]:
            self._step.run.log.emit(TextStreamed(**self._step.where, text=without_surrogates(text)))
            self._unsent = self._unsent[len(text) :]
            self._has_sent = True
            self._last_sent = time.monotonic()


def _restored(message: dict[str, Any]) -> dict[str, Any]:
    content = message.get("content")
    return message | {"content": restore_prompt(content)} if isinstance(content, str) else message
