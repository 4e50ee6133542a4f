"""One answer from an ordinary CrewAI Agent, with the tool calls that it takes."""

import hashlib
import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from crewroom.crewai_patches import hide_braces

import crewai
from crewai.tools.base_tool import Tool as CrewAITool
from crewai.tools.tool_failure import ToolExecutionFailedError
from pydantic import BaseModel

from crewroom.engine import llm
from crewroom.engine.context import ToolContext
from crewroom.engine.conversation import Conversation
from crewroom.engine.events import ToolCalled
from crewroom.engine.readings import TOOL_RESULT
from crewroom.engine.state import Step
from crewroom.errors import CrewroomError, RunError, ToolTimedOut
from crewroom.models import event_loop, json_tools
from crewroom.models.failures import ModelError, ModelRefused
from crewroom.models.providers import Request
from crewroom.toolkit.results import as_text
from crewroom.toolkit.tool import Tool, plain_name

_LINK = re.compile(r"https?://[^\s<>\"')\]]*[\w/]")
_TIMED_OUT = "timed out"
_SHOWN_CHARACTERS = 2000
_RESULT_CHARACTERS = 60_000
_LOCAL_RESULT_CHARACTERS = 4000


@dataclass
class Prompt:
    """What an agent is asked, and what its answer has to meet."""

    description: str
    expected_output: str
    context: str = ""
    shape: type[BaseModel] | None = None
    tools: list[Tool] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)  # The guardrails.
    retries: int = 0
    may_stream: bool = False  # An answer that a check may yet refuse is not shown as it is written.
    conversation: Conversation | None = None
    cite: Callable[[str], str] | None = None  # Adds the documents that an accepted answer draws on.


def answer(step: Step, prompt: Prompt) -> str:
    """Have the step's agent answer a prompt. CrewAI's agents keep state, so each answer gets a new one."""
    return _AgentRunner(step, prompt).run()


class _AnyArguments(BaseModel):
    """CrewAI passes on whatever a model sends for this. Our tools check it themselves, and the chat shows that."""


class _AgentRunner:
    def __init__(self, step: Step, prompt: Prompt) -> None:
        self._step = step
        self._prompt = prompt
        self._tools = _by_unique_name(prompt.tools)
        self._llm = llm.LLMAdapter(model=str(step.model), on_call=self._ask_model)
        self._tool_calls_made: list[list[dict[str, Any]]] = []

    def run(self) -> str:
        try:
            return event_loop.submit(self._execute()).result()
        except Exception as error:
            if self._llm.failure:
                raise self._llm.failure from None
            if isinstance(error, ToolExecutionFailedError):
                raise ModelError("the model made the same tool call again and again") from None
            raise

    async def _execute(self) -> str:
        spec = self._step.agent
        agent = crewai.Agent(
            role=hide_braces(spec.role),
            goal=hide_braces(spec.goal),
            backstory=hide_braces(spec.backstory),
            llm=self._llm,
            tools=[self._as_crewai_tool(name) for name in self._tools],
            max_iter=spec.max_iter,
            max_retry_limit=0,  # Calls are retried in models/retries.py alone.
            respect_context_window=False,
            use_better_compaction=False,
            cache=False,
        )
        task = crewai.Task(
            description=hide_braces(self._prompt.description),
            expected_output=hide_braces(self._prompt.expected_output),
            agent=agent,
            response_model=self._prompt.shape,
        )
        output = await task.aexecute_sync(context=hide_braces(self._prompt.context), tools=agent.tools)
        return output.raw

    def _ask_model(self, messages: list[dict[str, Any]], may_call_tools: bool) -> Any:
        prompt = self._prompt
        messages = self._with_tool_calls_as_made(messages)
        if prompt.conversation:
            messages = self._as_a_conversation(prompt.conversation, messages)
        schemas = [_schema(name, tool) for name, tool in self._tools.items()]
        request = Request(messages, schemas, prompt.shape, prompt.may_stream)
        reply = llm.ask(self._step, request if may_call_tools else json_tools.answering(request))
        if isinstance(reply, list):
            self._tool_calls_made.append(reply)
        if prompt.conversation and isinstance(reply, str):
            self._warn_of_made_up_links(reply, messages)
        return reply

    def _with_tool_calls_as_made(self, messages: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """Put back the model's own tool calls. CrewAI's copies lack what some providers want sent back with them."""
        made = iter(self._tool_calls_made)
        return [
            message | {"tool_calls": next(made, message["tool_calls"])} if message.get("tool_calls") else message
            for message in messages
        ]

    def _as_a_conversation(self, conversation: Conversation, messages: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """Replace CrewAI's wording of the task with the earlier turns, and the message as it was written."""
        said = "\n\n".join(filter(None, [self._prompt.context, self._prompt.description]))
        task_index = [message["role"] for message in messages].index("user")
        tool_turns = messages[task_index + 1 :]
        return [*conversation.history(self._step.agent), {"role": "user", "content": said}, *tool_turns]

    def _warn_of_made_up_links(self, reply: str, messages: list[dict[str, Any]]) -> None:
        given = "\n".join(str(message.get("content")) for message in messages if message["role"] != "assistant")
        if made_up := [link for link in dict.fromkeys(_LINK.findall(reply)) if link not in given]:
            self._step.notify(f"The model may have made up these links: {' '.join(made_up)}")

    def _as_crewai_tool(self, name: str) -> Any:
        description = self._tools[name].description
        return CrewAITool(name=name, description=description, args_schema=_AnyArguments, func=partial(self._use, name))

    def _use(self, name: str, /, **given: Any) -> str:
        """Call a tool for the model, or replay the call."""
        tool = self._tools[name]
        # Under a strict schema a model has to send every argument, and sends null for those that it does not want.
        arguments = {key: value for key, value in given.items() if value is not None or tool.is_required.get(key)}
        digest = hashlib.sha256(json.dumps(arguments, sort_keys=True).encode()).hexdigest()[:16]
        call = f"{name} {digest}"
        if call in self._step.timed_out:  # It might act twice.
            return self._step.timed_out[call]
        step = self._step.substep(f"{llm.latest_call(self._step)}/{call}")
        try:
            saved = step.run.saved_steps.get(step.name) or _call_and_save(step, tool, arguments)
        except CrewroomError as error:
            self._llm.failure = error  # If it were raised, CrewAI would tell it to the model and go on.
            return ""
        if isinstance(saved, str):
            return saved
        if saved["kind"] == _TIMED_OUT:
            self._step.timed_out[call] = saved["result"]
        return str(saved["result"])


def _call_and_save(step: Step, tool: Tool, arguments: dict[str, Any]) -> str | dict[str, Any]:
    """The tool's result as it is saved, or else why the tool failed."""
    step.run.log.raise_if_stopped()
    failed = False
    kind = TOOL_RESULT
    try:
        # A model may be acting on what a page told it, so it never gets to name files.
        result = as_text(ToolContext(step, may_read_files=False).call(tool, arguments))
    except ModelRefused:
        raise
    except ToolTimedOut as error:
        result = f"{error} Do not repeat the call, and tell the user."
        kind = _TIMED_OUT
    except RunError as error:
        result = step.run.settings.redact(str(error))
        failed = True

    result = step.run.settings.redact_result(result) or "Done."
    limit = _LOCAL_RESULT_CHARACTERS if step.model.is_local else _RESULT_CHARACTERS
    if len(result) > limit:
        step.notify(f"The model gets only the first {limit:,} of the {len(result):,} characters that {tool.name} gave.")
        result = f"{result[:limit]}\n[The rest, {len(result) - limit:,} characters, is left out.]"
    event = ToolCalled(
        **step.where,
        tool=tool.name,
        arguments=as_text(arguments)[:_SHOWN_CHARACTERS],
        result=result[:_SHOWN_CHARACTERS],
        failed=failed or kind == _TIMED_OUT,
    )
    saved = result if failed else {"kind": kind, "arguments": arguments, "result": result}
    step.run.log.save_step(step.name, saved, event)
    if not failed:
        step.run.saved_steps[step.name] = saved
    return saved


def _by_unique_name(tools: list[Tool]) -> dict[str, Tool]:
    named: dict[str, Tool] = {}
    for tool in tools:
        name = plain_name(tool.name)
        if name in named and named[name] is not tool:
            name = f"{name}_{len(named)}"
        named[name] = tool
    return named


def _schema(name: str, tool: Tool) -> dict[str, Any]:
    function = {"name": name, "description": tool.description, "parameters": tool.parameters}
    return {"type": "function", "function": function}
