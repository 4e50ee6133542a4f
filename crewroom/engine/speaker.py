"""One agent answering one prompt, through a real CrewAI Agent and Task."""

import time
from dataclasses import dataclass
from typing import Any

from crewroom.models.providers import Request

# isort: split
from crewai import Agent, BaseLLM, Task
from crewai.tools.base_tool import BaseTool
from crewai.tools.base_tool import Tool as CrewAITool
from pydantic import BaseModel, Field
from pydantic_core import to_jsonable_python

from crewroom.engine.context import Context, Log
from crewroom.engine.crewfile import AgentSpec
from crewroom.engine.events import ModelUsed, TextStreamed, ToolCalled
from crewroom.engine.placeholders import as_text
from crewroom.engine.tools import Tool
from crewroom.errors import CrewroomError, RunError
from crewroom.models.answers import parse_answer
from crewroom.models.client import ModelClient
from crewroom.settings import Settings

# CrewAI replaces {tools}, {role} and the like anywhere in a prompt, so braces pass through it in disguise.
_BRACE = "\ufdd0"
# CrewAI adds this to every task, also to one that asks for a summary.
_AGAINST_SUMMARIES = "\nyou MUST return the actual complete content as the final answer, not a summary."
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
    def __init__(
        self, client: ModelClient, log: Log, settings: Settings, task: str, item: int | None, ctx: Context
    ) -> None:
        self._client = client
        self._log = log
        self._settings = settings
        self._where: dict[str, Any] = {"task": task, "item": item}
        self._ctx = ctx
        self._unsent_text = ""
        self._last_sent = 0.0

    def answer(self, prompt: Prompt, tools: list[Tool]) -> str:
        """Agents keep state, so each answer gets a new one."""
        llm = Relay(model=str(self._client.model), speaker=self, stream=prompt.may_stream)
        agent = Agent(
            role=_disguise(prompt.agent.role),
            goal=_disguise(prompt.agent.goal),
            backstory=_disguise(prompt.agent.backstory),
            llm=llm,
            tools=[self._for_crewai(tool) for tool in tools],
            max_retry_limit=0,
            respect_context_window=False,
        )
        task = Task(
            description=_disguise(prompt.description),
            expected_output=_disguise(prompt.expected_output),
            agent=agent,
            response_model=prompt.shape,
        )
        try:
            return task.execute_sync(context=_disguise(prompt.context), tools=agent.tools).raw
        except Exception:
            if llm.failure:
                raise llm.failure from None
            raise

    def ask_model(self, request: Request) -> Any:
        content = self._client.ask(
            request,
            on_text=self._stream,
            on_usage=lambda usage: self._log.emit(ModelUsed(**self._where, model=str(self._client.model), usage=usage)),
            on_warning=lambda warning: self._ctx._post(kind="notice", body=warning),
        )
        self._last_sent = 0
        self._stream("")
        if request.shape and isinstance(content, str):
            # Parsed here, or CrewAI would look for "Final Answer:" inside the JSON.
            return parse_answer(content, request.shape) or content
        return content

    def _stream(self, text: str) -> None:
        self._unsent_text += text
        if time.monotonic() - self._last_sent < _STREAM_EVERY_SECONDS:
            return
        if self._unsent_text:
            self._log.emit(TextStreamed(**self._where, text=self._unsent_text))
        else:
            self._log.ensure_current()
        self._unsent_text, self._last_sent = "", time.monotonic()

    def _for_crewai(self, tool: Tool) -> BaseTool:
        def call(**arguments: Any) -> str:
            arguments, failed = to_jsonable_python(arguments), False
            try:
                result = as_text(tool.call(arguments, self._ctx))
            except RunError as error:
                result, failed = self._settings.redact(str(error)), True
            shown: dict[str, Any] = {
                "arguments": as_text(arguments)[:_SHOWN_CHARACTERS],
                "result": result[:_SHOWN_CHARACTERS],
            }
            self._log.emit(ToolCalled(**self._where, tool=tool.name, failed=failed, **shown))
            return result

        return CrewAITool(name=tool.name, description=tool.description, args_schema=tool.schema, func=call)


class Relay(BaseLLM):
    """The LLM that CrewAI's agent sees. It hands each call to the speaker."""

    speaker: Speaker | None = Field(default=None, exclude=True)
    failure: CrewroomError | None = Field(default=None, exclude=True)

    def call(self, messages: Any, tools: Any = None, *_: Any, response_model: Any = None, **__: Any) -> Any:
        assert self.speaker, "a tool step asked the model"
        plain = [_undisguise(message) for message in messages]
        try:
            return self.speaker.ask_model(Request(plain, tools, response_model, [], bool(self.stream)))
        except CrewroomError as error:
            self.failure = error
        # CrewAI retries or exits on certain words in an error or its causes, so it gets one that says nothing.
        raise RuntimeError("the call did not succeed")

    def supports_function_calling(self) -> bool:
        return True

    def get_context_window_size(self) -> int:
        return 100_000  # A tool result above a quarter of this is replaced by a preview.

    def get_input_tokens_count(self, messages: Any, *_: Any, **__: Any) -> int:
        return len(str(messages)) // 4


def _disguise(text: str) -> str:
    return text.replace(_BRACE, "").replace("{", _BRACE)


def _undisguise(message: dict[str, Any]) -> dict[str, Any]:
    content = message.get("content")
    if not isinstance(content, str):
        return message
    return message | {"content": content.replace(_BRACE, "{").replace(_AGAINST_SUMMARIES, "")}
