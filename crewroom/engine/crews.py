"""Finds a crew file and checks it, naming the line of each fault."""

import typing
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from crewroom.engine.crewfile import CrewSpec, TaskSpec, ToolCall
from crewroom.engine.inputs import convert_input
from crewroom.engine.placeholders import names_in
from crewroom.engine.tools import Tool, Toolbox, scan_tools
from crewroom.engine.yamlfile import Place, YamlFile
from crewroom.errors import InputError, NotFound, unknown
from crewroom.workspace import read_text, workspace_files

_ENGINE_NAMES = ("item", "answer")
_COMMAND_FLAGS = ("model", "json", "help")
Faults = Iterator[tuple[Place, str]]


@dataclass(frozen=True)
class Crew:
    name: str
    text: str
    spec: CrewSpec
    tools: dict[str, Tool]

    @property
    def title(self) -> str:
        return self.spec.title or self.name


def crew_files() -> dict[str, Path]:
    return workspace_files("crews", ".yaml", ".yml")


def load_crew(name_or_path: str) -> Crew:
    files = crew_files()
    path = files.get(name_or_path) or files.get(name_or_path.lower()) or Path(name_or_path)
    if path.suffix.lower() not in (".yaml", ".yml"):
        raise _no_such_crew(name_or_path)
    return parse_crew(read_text(path), path.stem, str(path))


def load_listed_crew(name: str) -> Crew:
    """For names from the network, which must never be taken for paths."""
    if name not in crew_files():
        raise _no_such_crew(name)
    return load_crew(name)


def _no_such_crew(name: str) -> NotFound:
    return NotFound(unknown("crew", name, crew_files()).replace("unknown", "Unknown", 1))


def parse_crew(text: str, name: str, label: str) -> Crew:
    file = YamlFile(text, label)
    if not isinstance(file.data, dict):
        raise InputError(file.fault((), "a crew file needs 'agents:' and 'tasks:' at its top level."))
    try:
        spec = CrewSpec.model_validate(file.data)
    except ValidationError as error:
        raise InputError("\n".join(file.fault(*_shape_fault(fault)) for fault in error.errors()[:20])) from None
    toolbox = scan_tools()
    if faults := [file.fault(*fault) for fault in _reference_faults(spec, toolbox)]:
        raise InputError("\n".join(faults[:20]))
    return Crew(name, text, spec, toolbox.tools)


def _shape_fault(fault: ErrorDetails) -> tuple[Place, str]:
    place = tuple(part for part in fault["loc"] if part != "[key]")
    if fault["type"] == "extra_forbidden":
        return place, unknown("key", str(place[-1]), _keys_at(place[:-1]))
    if fault["type"] == "missing":
        return place[:-1], f"add '{place[-1]}'."
    if fault["type"] == "string_pattern_mismatch":
        return place, "a name may hold only letters, digits, '_' and '-', and starts with a letter."
    if fault["type"] == "string_type" and isinstance(fault["input"], dict):
        return place, "put a value that starts with a brace in quotes."
    if fault["type"] in ("model_type", "dict_type"):
        return place, "expected indented 'key: value' lines here."
    return place, f"{fault['msg'].removeprefix('Value error, ')}."


def _keys_at(place: Place) -> list[str]:
    shape: Any = CrewSpec
    for part in place:
        if isinstance(shape, type) and issubclass(shape, BaseModel):
            shape = shape.model_fields[str(part)].annotation
        else:
            shape = typing.get_args(shape)[1]
        if type(None) in typing.get_args(shape):
            shape = typing.get_args(shape)[0]
    return [info.alias or name for name, info in shape.model_fields.items()]


def _reference_faults(spec: CrewSpec, toolbox: Toolbox) -> Faults:
    for name, wanted in spec.inputs.items():
        if name in _ENGINE_NAMES + _COMMAND_FLAGS:
            yield ("inputs", name), "Crewroom uses this name itself. Choose another."
        try:
            if wanted.default not in (None, ""):
                convert_input(wanted, wanted.default)
        except ValueError as error:
            yield ("inputs", name, "default"), f"{error}."
    for name, agent in spec.agents.items():
        for key in ("name", "role", "goal", "backstory"):
            yield from _placeholder_faults(("agents", name, key), getattr(agent, key), set(spec.inputs), spec)
        for tool in agent.tools:
            yield from _tool_name_faults(("agents", name, "tools"), tool, toolbox)
    earlier: set[str] = set()
    for name, task in spec.tasks.items():
        if name in spec.inputs or name in _ENGINE_NAMES:
            yield ("tasks", name), "an input or Crewroom itself uses this name. Choose another."
        yield from _task_faults(("tasks", name), task, earlier, spec, toolbox)
        earlier.add(name)


def _task_faults(place: Place, task: TaskSpec, earlier: set[str], spec: CrewSpec, toolbox: Toolbox) -> Faults:
    known = earlier | set(spec.inputs)
    if task.agent not in spec.agents:
        yield (*place, "agent"), unknown("agent", task.agent, spec.agents)
    for name in task.context or []:
        if name not in earlier:
            yield (*place, "context"), _not_yet(name, "task", earlier, spec)
    if task.for_each:
        if (name := task.for_each.split(".")[0]) not in known:
            yield (*place, "for_each"), _not_yet(name, "task or input", known, spec)
        known.add("item")
    for key in ("description", "expected_output"):
        yield from _placeholder_faults((*place, key), getattr(task, key), known, spec)
    if step := task.tool_step:
        yield from _call_faults(place, step, known, spec, toolbox)
    for key in ("check", "finish", "fallback"):
        if call := getattr(task, key):
            yield from _call_faults((*place, key), call, known | {"answer"}, spec, toolbox)


def _call_faults(place: Place, call: ToolCall, known: set[str], spec: CrewSpec, toolbox: Toolbox) -> Faults:
    yield from _tool_name_faults((*place, "run"), call.run, toolbox)
    for name, value in call.arguments.items():
        yield from _placeholder_faults((*place, "with", name), value, known, spec)
    if tool := toolbox.tools.get(call.run):
        for name in call.arguments.keys() - tool.is_required.keys():
            yield (*place, "with", name), unknown("argument", name, tool.is_required)
        for name, is_required in tool.is_required.items():
            if is_required and name not in call.arguments:
                yield (*place, "run"), f"{call.run} needs '{name}' under 'with'."


def _tool_name_faults(place: Place, name: str, toolbox: Toolbox) -> Faults:
    if name not in toolbox.tools:
        broken = "".join(f"\nThis tool file did not load: {reason}" for reason in toolbox.broken)
        yield place, unknown("tool", name, toolbox.tools) + broken


def _placeholder_faults(place: Place, template: Any, known: set[str], spec: CrewSpec) -> Faults:
    if isinstance(template, dict) and len(template) == 1 and None in template.values() and template.keys() <= known:
        yield place, "put a value that starts with a brace in quotes."
    for name in dict.fromkeys(names_in(template)):
        if name not in known:
            yield place, _not_yet(name, "placeholder", known, spec)


def _not_yet(name: str, what: str, known: set[str], spec: CrewSpec) -> str:
    if name in spec.tasks:
        return f"the task '{name}' has not run by then. Tasks run in the order written."
    return unknown(what, name, known)
