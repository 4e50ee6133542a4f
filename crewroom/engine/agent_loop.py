"""One answer, from a real CrewAI Agent and Task, with the tool calls that it takes."""

import hashlib
import json
import re
import threading
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Any

import crewroom.engine.warm_agents  # noqa: F401
from crewroom.engine.relay import Relay, disguise

# isort: split
from crewai import Agent, Task
from crewai.tools.base_tool import Tool as CrewAITool
from crewai.tools.tool_failure import ToolExecutionFailedError
from pydantic import BaseModel

from crewroom.crewfile.spec import ToolEntry
from crewroom.engine.context import Context
from crewroom.engine.events import ToolCalled
from crewroom.errors import CrewroomError, RunError
from crewroom.models import json_tools
from crewroom.models.failures import ModelError, ModelRefused
from crewroom.models.providers import Request
from crewroom.toolkit.results import as_text
from crewroom.toolkit.tool import Tool, plain_name
from crewroom.toolkit.toolbox import split_entry

_LINK = re.compile(r"https?://[^\s<>\"')\]]*[\w/]")
_SHOWN_CHARACTERS = 2000
_RESULT_CHARACTERS, _LOCAL_RESULT_CHARACTERS = 60_000, 4000
# Side by side, agents would share the interpreter until they are set up, and every request would leave late.
_setting_up = threading.Lock()


@dataclass
class Prompt:
    description: str
    expected_output: str
    context: str = ""
    shape: type[BaseModel] | None = None
    tools: list[Tool] = field(default_factory=list)
    may_stream: bool = False  # An answer that a check may yet refuse is not shown as it is written.
    opening: list[dict[str, Any]] | None = None  # In a conversation, the messages before this one.


def open_tools(ctx: Context, entries: list[ToolEntry]) -> list[Tool]:
    """A tool that cannot be set up is left out, and the chat says so."""
    tools = []
    for entry in entries:
        try:
            tools += ctx._run.open(entry)
        except RunError as error:
            ctx.skip(f"the tool {split_entry(entry)[0]}", str(error))
    return tools


def answer(ctx: Context, prompt: Prompt) -> str:
    """Agents keep state, so each answer gets a new one."""
    return _Loop(ctx, prompt).run()


class _NoArguments(BaseModel):
    """CrewAI passes on whatever a model sends for this. Our tools check it themselves, and the chat shows that."""


class _Loop:
    def __init__(self, ctx: Context, prompt: Prompt) -> None:
        self._ctx = ctx
        self._prompt = prompt
        self._speaker = ctx._speaker()
        self._tools: dict[str, Tool] = {}
        for tool in prompt.tools:
            name = plain_name(tool.name)
            self._tools[name if self._tools.get(name, tool) is tool else f"{name}_{len(self._tools)}"] = tool
        self._llm = Relay(model=str(self._speaker.client.model), ask=self._ask)
        self._turn = ExitStack()

    def run(self) -> str:
        with self._turn:
            self._turn.enter_context(_setting_up)  # Until its first request.
            return self._execute()

    def _execute(self) -> str:
        spec, prompt = self._ctx._agent, self._prompt
        agent = Agent(
            role=disguise(spec.role),
            goal=disguise(spec.goal),
            backstory=disguise(spec.backstory),
            llm=self._llm,
            tools=[self._for_crewai(name, tool) for name, tool in self._tools.items()],
            max_iter=spec.max_iter,
            max_retry_limit=0,
            respect_context_window=False,
            use_better_compaction=False,
            cache=False,
        )
        task = Task(
            description=disguise(prompt.description),
            expected_output=disguise(prompt.expected_output),
            agent=agent,
            response_model=prompt.shape,
        )
        try:
            return task.execute_sync(context=disguise(prompt.context), tools=agent.tools).raw
        except Exception as error:
            if self._llm.failure:
                raise self._llm.failure from None
            if isinstance(error, ToolExecutionFailedError):
                raise ModelError("the model made the same tool call again and again") from None
            raise

    def _ask(self, messages: list[dict[str, Any]], may_call_tools: bool) -> Any:
        self._turn.close()
        schemas = [
            {"type": "function", "function": {"name": n, "description": t.description, "parameters": t.parameters}}
            for n, t in self._tools.items()
        ]
        if opening := self._prompt.opening:  # A message goes as it was written, not as a task.
            said = "\n\n".join(filter(None, [self._prompt.context, self._prompt.description]))
            after = next(place for place, message in enumerate(messages, 1) if message["role"] == "user")
            messages = [*opening, {"role": "user", "content": said}, *messages[after:]]
        request = Request(messages, schemas, self._prompt.shape, self._prompt.may_stream)
        reply = self._speaker.ask(request if may_call_tools else json_tools.answering(request))
        if opening and isinstance(reply, str):
            read = "\n".join(str(message.get("content")) for message in messages if message["role"] != "assistant")
            if unread := [link for link in dict.fromkeys(_LINK.findall(reply)) if link not in read]:
                self._ctx._post(kind="notice", body=f"The model may have made up these links: {' '.join(unread)}")
        return reply

    def _for_crewai(self, name: str, tool: Tool) -> Any:
        def call(**given: Any) -> str:
            # Under a strict schema a model has to send every argument, and sends null for those that it does not want.
            arguments = {key: value for key, value in given.items() if value is not None or tool.is_required.get(key)}
            digest = hashlib.sha256(json.dumps(arguments, sort_keys=True).encode()).hexdigest()[:16]
            step, kept = f"{self._speaker.step}/{name} {digest}", self._ctx._run.kept
            try:
                return str(kept[step]) if step in kept else self._use(tool, arguments, step)
            except CrewroomError as error:
                self._llm.failure = error  # CrewAI would tell it to the model, and go on.
                return ""

        return CrewAITool(name=name, description=tool.description, args_schema=_NoArguments, func=call)

    def _use(self, tool: Tool, arguments: dict[str, Any], step: str) -> str:
        run = self._ctx._run
        run.log.ensure_current()
        try:
            # A model may be acting on what a page told it, so it never gets to name files.
            result, failed = as_text(tool.call(arguments, self._ctx._within(step), may_read_files=False)), False
        except ModelRefused:
            raise
        except RunError as error:
            result, failed = str(error), True
        result = run.settings.redact(result) or "Done."
        most = _LOCAL_RESULT_CHARACTERS if self._ctx.model_is_local else _RESULT_CHARACTERS
        if len(result) > most:
            result = f"{result[:most]}\n[The rest, {len(result) - most:,} characters, is left out.]"
        shown: dict[str, Any] = {
            "arguments": as_text(arguments)[:_SHOWN_CHARACTERS],
            "result": result[:_SHOWN_CHARACTERS],
        }
        run.log.keep(step, result, ToolCalled(**self._ctx._where, tool=tool.name, failed=failed, **shown))
        return result
