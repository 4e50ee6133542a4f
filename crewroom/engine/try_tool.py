"""Tries one tool alone, with nothing stored."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from crewroom.crewfile.spec import AgentSpec
from crewroom.engine.context import ToolContext
from crewroom.engine.events import Event, Message
from crewroom.engine.state import RunState, Step
from crewroom.engine.tools import open_tool
from crewroom.errors import InputError
from crewroom.models.choice import choose_model
from crewroom.settings import Settings
from crewroom.toolkit.tool import Tool
from crewroom.toolkit.toolbox import scan_tools


@dataclass
class _MessageLog:
    """A RunLog that keeps only what the tool posts."""

    settings: Settings
    messages: list[Message] = field(default_factory=list)

    def emit(self, event: Event) -> None:
        if isinstance(event, Message):
            redacted = self.settings.redact_result(event.model_dump(mode="json"))
            self.messages.append(Message.model_validate(redacted))

    def save_step(self, name: str, result: Any, event: Event | None = None) -> None: ...

    def forget_steps(self, name: str) -> None: ...

    def attach(self, name: str, content: bytes) -> None: ...

    def raise_if_stopped(self) -> None: ...


@dataclass
class ToolTester:
    """Calls a tool with arguments as a person typed them, and collects its messages."""

    tool: Tool
    messages: list[Message]
    run: RunState

    def kind_of(self, argument: str) -> str:
        """The argument's JSON type."""
        schema = self._schema_of(argument)
        return str(schema.get("type", "object" if "$ref" in schema else "string"))

    def call(self, typed: dict[str, Any]) -> Any:
        """Return the tool's result. `typed` has a text for each argument, or several for a list."""
        return self.call_with({name: self._parsed(name, value) for name, value in typed.items()})

    def call_with(self, arguments: dict[str, Any]) -> Any:
        for name, problem in self.tool.problems_with(arguments, may_read_files=True).items():
            raise InputError(f"Bad {name}: {problem}.")
        agent = AgentSpec(role=self.tool.name, goal="-", backstory="-", avatar="🔧")
        step = Step(self.run, agent, task=self.tool.name, item=None, name="try")
        return self.run.settings.redact_result(ToolContext(step, may_read_files=True).call(self.tool, arguments))

    def _schema_of(self, argument: str) -> Any:
        schema = self.tool.parameters["properties"][argument]
        return schema.get("anyOf", [schema])[0]

    def _parsed(self, name: str, value: Any) -> Any:
        if not isinstance(value, list):
            return value if self.kind_of(name) == "string" else _json_or_text(value)
        holds_texts = self._schema_of(name).get("items", {}).get("type") == "string"
        entries = [entry if holds_texts and not entry.startswith("[") else _json_or_text(entry) for entry in value]
        is_one_json_list = len(entries) == 1 and isinstance(entries[0], list)
        return entries[0] if is_one_json_list else entries


@contextmanager
def try_tool(name: str, settings: Settings, model: str | None = None) -> Iterator[ToolTester]:
    """Set up a tool to be tried. An MCP server runs until the block ends."""
    toolbox = scan_tools()
    if problem := toolbox.problem_with(name):
        raise InputError(f"Bad tool: {problem}")
    log = _MessageLog(settings)
    run = RunState(log, choose_model(settings, model), settings, toolbox, _kick_off)
    with run.connections:
        yield ToolTester(open_tool(run, name), log.messages, run)


def _kick_off(*arguments: Any) -> Any:
    from crewroom.engine.crew import kick_off  # noqa: PLC0415  CrewAI is slow to import, and few tools run a crew.

    return kick_off(*arguments)


def _json_or_text(text: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    return text
