"""Tries one tool alone, with nothing stored."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from crewroom.crewfile.spec import AgentSpec
from crewroom.engine.context import Context
from crewroom.engine.events import Event, Message
from crewroom.engine.state import RunState
from crewroom.errors import InputError
from crewroom.models.choice import choose_model
from crewroom.models.usage import Usage
from crewroom.settings import Settings
from crewroom.toolkit.tool import Tool
from crewroom.toolkit.toolbox import scan_tools


@dataclass
class _Unstored:
    """A Log that keeps only what the tool posts."""

    settings: Settings
    messages: list[Message] = field(default_factory=list)

    def emit(self, event: Event) -> None:
        if isinstance(event, Message):
            self.messages.append(Message.model_validate(self.settings.redact(event.model_dump(mode="json"))))

    def keep(self, step: str, result: Any, event: Event) -> None: ...

    def attach(self, name: str, content: bytes) -> None: ...

    def forget(self, prefix: str) -> None: ...

    def ensure_current(self) -> None: ...

    def used(self) -> Usage:
        return Usage()

    def kept(self) -> dict[str, Any]:
        return {}


@dataclass
class Trial:
    tool: Tool
    messages: list[Message]
    _run: RunState

    def kind_of(self, argument: str) -> str:
        """Its JSON type."""
        schema = self.tool.parameters["properties"][argument]
        schema = schema.get("anyOf", [schema])[0]
        return str(schema.get("type", "object" if "$ref" in schema else "string"))

    def call(self, typed: dict[str, Any]) -> Any:
        """`typed` has each argument as a person typed it: a text, or several for a list."""
        arguments = {name: self._parsed(name, value) for name, value in typed.items()}
        for name, fault in self.tool.faults(arguments, may_read_files=True).items():
            raise InputError(f"Bad {name}: {fault}.")
        agent = AgentSpec(role=self.tool.name, goal="-", backstory="-", avatar="🔧")
        ctx = Context(self._run, agent, self.tool.name, None, "trial")
        return self._run.settings.redact(self.tool.call(arguments, ctx, may_read_files=True))

    def _parsed(self, name: str, value: Any) -> Any:
        if isinstance(value, list):
            of_texts = '"items": {"type": "string"' in json.dumps(self.tool.parameters["properties"][name])
            entries = [entry if of_texts and not entry.startswith("[") else _json_or_text(entry) for entry in value]
            return entries[0] if len(entries) == 1 and isinstance(entries[0], list) else entries
        return value if self.kind_of(name) == "string" else _json_or_text(value)


@contextmanager
def trying(name: str, settings: Settings, model: str | None = None) -> Iterator[Trial]:
    toolbox, log = scan_tools(), _Unstored(settings)
    if problem := toolbox.problem_with(name):
        raise InputError(problem[0].upper() + problem[1:] if problem.startswith("unknown") else problem)
    run = RunState(log, choose_model(settings, model), settings, toolbox, may_read_files=True)
    with run.connections:
        yield Trial(run.tool(name), log.messages, run)


def _json_or_text(text: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    return text
