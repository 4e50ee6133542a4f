"""One agent answering, through a real CrewAI Agent and Task. Each call is stored, and replayed by a later attempt."""

import hashlib
import json
import time
from dataclasses import dataclass
from typing import Any

from crewroom.engine.relay import Relay, disguise

# isort: split
from crewai import Agent, Task
from crewai.tools.base_tool import BaseTool
from crewai.tools.base_tool import Tool as CrewAITool
from crewai.utilities.agent_utils import extract_tool_call_info
from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from crewroom.engine.context import Context
from crewroom.engine.crewfile import AgentSpec
from crewroom.engine.events import ModelUsed, TextStreamed, ToolCalled
from crewroom.engine.placeholders import as_text
from crewroom.engine.state import RunState
from crewroom.engine.tools import Tool
from crewroom.errors import RunError
from crewroom.models.answers import parse_answer
from crewroom.models.failures import ModelError
from crewroom.models.providers import Request

_STREAM_EVERY_SECONDS = 0.25
_SHOWN_CHARACTERS = 2000


@dataclass
class Prompt:
    agent: AgentSpec
    description: str
    expected_output: str
    context: str
    shape: type[BaseModel] | None
    may_stream: bool  # An answer that a check may yet refuse is not shown as it is written.


class Speaker:
    def __init__(self, run: RunState, step: str, ctx: Context) -> None:
        self._run = run
        self._step = step
        self._ctx = ctx
        self._calls = 0
        self._unsent_text = ""
        self._last_sent = 0.0

    def answer(self, prompt: Prompt) -> str:
        """Agents keep state, so each answer gets a new one."""
        llm = Relay(model=str(self._run.client.model), ask=self._recall_or_ask, stream=prompt.may_stream)
        agent = Agent(
            role=disguise(prompt.agent.role),
            goal=disguise(prompt.agent.goal),
            backstory=disguise(prompt.agent.backstory),
            llm=llm,
            tools=[self._for_crewai(self._run.crew.tools[name]) for name in prompt.agent.tools],
            max_retry_limit=0,
            respect_context_window=False,
        )
        task = Task(
            description=disguise(prompt.description),
            expected_output=disguise(prompt.expected_output),
            agent=agent,
            response_model=prompt.shape,
        )
        try:
            return task.execute_sync(context=disguise(prompt.context), tools=agent.tools).raw
        except Exception:
            if llm.failure:
                raise llm.failure from None
            raise

    def _recall_or_ask(self, request: Request) -> Any:
        self._calls += 1
        step = f"{self._step}/call {self._calls}"
        content = self._run.kept.get(step) or self._ask(request, step)
        self._run.model_has_answered = True
        if request.shape and isinstance(content, str):
            # Parsed here, or CrewAI would look for "Final Answer:" inside the JSON.
            return parse_answer(content, request.shape) or content
        return content

    def _ask(self, request: Request, step: str) -> Any:
        log, client = self._run.log, self._run.client
        answer = client.ask(request, self._stream)
        used = ModelUsed(**self._ctx._where, model=str(client.model), usage=answer.usage)
        if answer.fault:
            log.emit(used)
            raise ModelError(answer.fault)
        log.keep(step, _storable(answer.content), used)
        self._send_text()
        if answer.warning:
            self._ctx._post(kind="notice", body=answer.warning)
        return answer.content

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

    def _for_crewai(self, tool: Tool) -> BaseTool:
        def call(**given: Any) -> str:
            arguments = to_jsonable_python(given)
            digest = hashlib.sha256(json.dumps(arguments, sort_keys=True).encode()).hexdigest()[:16]
            step = f"{self._step}/call {self._calls}/{tool.name} {digest}"
            return str(self._run.kept[step]) if step in self._run.kept else self._use(tool, arguments, step)

        return CrewAITool(name=tool.name, description=tool.description, args_schema=tool.schema, func=call)

    def _use(self, tool: Tool, arguments: dict[str, Any], step: str) -> str:
        self._run.log.ensure_current()
        try:
            # A model may be acting on what a page told it, so it never gets to name files.
            result, failed = as_text(tool.call(arguments, self._ctx, may_read_files=False)), False
        except RunError as error:
            result, failed = str(error), True
        result = self._run.settings.redact(result)
        shown: dict[str, Any] = {
            "arguments": as_text(arguments)[:_SHOWN_CHARACTERS],
            "result": result[:_SHOWN_CHARACTERS],
        }
        self._run.log.keep(step, result, ToolCalled(**self._ctx._where, tool=tool.name, failed=failed, **shown))
        return result


def _storable(content: Any) -> Any:
    """Text, or tool calls in OpenAI's form, which CrewAI accepts from any provider."""
    if isinstance(content, list):
        calls = filter(None, map(extract_tool_call_info, content))
        return [
            {"id": call_id, "type": "function", "function": {"name": name, "arguments": as_text(arguments)}}
            for call_id, name, arguments in calls
        ]
    return content.model_dump_json() if isinstance(content, BaseModel) else content
