"""Every fault of a crew file, each with its place."""

import os
import typing
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from crewroom.crewfile.conditions import Condition
from crewroom.crewfile.inputs import convert_input
from crewroom.crewfile.placeholders import names_in
from crewroom.crewfile.spec import AgentSpec, CrewSpec, InputSpec, TaskSpec, ToolCall, ToolEntry
from crewroom.crewfile.yamlfile import Place
from crewroom.errors import InputError, unknown
from crewroom.models.choice import split_model_name
from crewroom.toolkit.toolbox import Toolbox
from crewroom.workspace import find_workspace

RESERVED_INPUTS = ("item", "answer", "model", "json", "help")
_RESERVED_TASKS = ("item", "answer")
_OTHER_SPELLINGS = {"llm": "model", "guardrails": "guardrail", "planning": "reasoning"}
_FORMS = {
    "tools": "write a list of tools' names. A class of crewai-tools takes arguments as in {ClassName: {name: value}}.",
    "output": "give each field one of string, integer, number, boolean and list, or a list of choices.",
    "guardrail": "write a rule in plain words, or a list of rules.",
    "when": "put the condition in quotes.",
}
Faults = Iterator[tuple[Place, str]]
Spec = TypeVar("Spec", bound=BaseModel)


def find_faults(data: Any, toolbox: Toolbox, profiles: Iterable[str]) -> list[tuple[Place, str]]:
    if not isinstance(data, dict):
        return [((), "a crew file needs 'agents:' and 'tasks:' at its top level.")]
    try:
        return list(_reference_faults(CrewSpec.model_validate(data), toolbox))
    except ValidationError as error:
        faults = shape_faults(error, CrewSpec)
    for name, agent in _mapping(data.get("agents")).items():
        if isinstance(agent, str):
            faults = [fault for fault in faults if fault[0] != ("agents", name)]
            faults.append((("agents", name), unknown("profile", agent, profiles)))
    # What is sound can still be checked, so that one fault does not hide the others.
    shapes: dict[str, type[BaseModel]] = {"inputs": InputSpec, "agents": AgentSpec, "tasks": TaskSpec}
    sections: dict[str, Any] = {
        key: {name: _sound_part(shape, entry) for name, entry in _mapping(data.get(key)).items()}
        for key, shape in shapes.items()
    }
    return faults + list(_reference_faults(CrewSpec.model_construct(**sections), toolbox))


def shape_faults(error: ValidationError, shape: type[BaseModel]) -> list[tuple[Place, str]]:
    return list(dict.fromkeys(_shape_fault(fault, shape) for fault in error.errors()))


def _mapping(value: Any) -> dict[str, Any]:
    return {str(key): entry for key, entry in value.items()} if isinstance(value, dict) else {}


def _sound_part(shape: type[Spec], entry: Any) -> Spec:
    values: dict[str, Any] = {}
    for name, field in shape.model_fields.items():
        try:
            values[name] = TypeAdapter(field.annotation).validate_python(_mapping(entry)[field.alias or name])
        except (KeyError, ValidationError):
            values[name] = None if field.is_required() else field.default
    return shape.model_construct(**values)


def _shape_fault(fault: ErrorDetails, shape: type[BaseModel]) -> tuple[Place, str]:
    place = tuple(part for part in fault["loc"] if part != "[key]")
    depth = 3 if shape is CrewSpec else 1
    if fault["type"] == "extra_forbidden":
        keys, key = _keys_at(place[:-1], shape), str(place[-1])
        return place, unknown("key", key, [_OTHER_SPELLINGS[key]] if _OTHER_SPELLINGS.get(key) in keys else keys)
    if fault["type"] == "missing":
        return place[:-1], f"add '{place[-1]}'."
    if fault["type"] == "string_pattern_mismatch":
        return place, "a name may hold only letters, digits, '_' and '-', and starts with a letter."
    if len(place) >= depth and place[depth - 1] in _FORMS:  # Pydantic would list how each form fails.
        return place[:depth], _FORMS[str(place[depth - 1])]
    if fault["type"] == "string_type" and isinstance(fault["input"], dict):
        return place, "put a value that starts with a brace in quotes."
    if fault["type"] in ("model_type", "dict_type"):
        return place, "expected indented 'key: value' lines here."
    if fault["type"] == "list_type":
        return place, "write a list, in square brackets."
    problem = fault["msg"].removeprefix("Value error, ")
    return place, problem if problem.endswith((".", "?")) else f"{problem}."


def _keys_at(place: Place, shape: Any) -> list[str]:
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
        if name in RESERVED_INPUTS:
            yield ("inputs", name), "Crewroom uses this name itself. Choose another."
        try:
            if wanted.default not in (None, ""):
                convert_input(wanted, wanted.default)
        except ValueError as error:
            yield ("inputs", name, "default"), f"{error}."
    for name, agent in spec.agents.items():
        for key in ("name", "role", "goal", "backstory", "guardrail"):
            yield from _placeholder_faults(("agents", name, key), getattr(agent, key), set(spec.inputs), spec)
        yield from agent_faults(("agents", name), agent, toolbox)
    earlier: set[str] = set()
    for name, task in spec.tasks.items():
        if name in spec.inputs or name in _RESERVED_TASKS:
            yield ("tasks", name), "an input or Crewroom itself uses this name. Choose another."
        yield from _task_faults(("tasks", name), task, earlier, spec, toolbox)
        earlier.add(name)


def agent_faults(place: Place, agent: AgentSpec, toolbox: Toolbox) -> Faults:
    yield from _tool_list_faults((*place, "tools"), agent.tools, toolbox)
    if agent.knowledge and not os.path.exists(find_workspace() / os.path.expanduser(agent.knowledge)):  # noqa: PTH110, PTH111
        yield (*place, "knowledge"), f"there is no folder {agent.knowledge}. A relative path starts in the workspace."
    try:
        if agent.model:
            split_model_name(agent.model)
    except InputError as error:
        yield (*place, "model"), str(error).removeprefix("Model: ")


def _task_faults(place: Place, task: TaskSpec, earlier: set[str], spec: CrewSpec, toolbox: Toolbox) -> Faults:
    known = earlier | set(spec.inputs)
    if task.agent and task.agent not in spec.agents:
        yield (*place, "agent"), unknown("agent", task.agent, spec.agents)
    for name in task.context or []:
        if name not in earlier:
            yield (*place, "context"), _not_yet(name, "task", earlier, spec)
    if isinstance(task.when, str):
        try:
            for name in set(Condition.parse(task.when).names) - known:
                yield (*place, "when"), _not_yet(name, "task or input", known, spec)
        except ValueError as error:
            yield (*place, "when"), str(error)
    yield from _placeholder_faults((*place, "output_file"), task.output_file, known, spec)
    if task.for_each:
        if (name := task.for_each.strip("{}").split(".")[0]) not in known:
            yield (*place, "for_each"), _not_yet(name, "task or input", known, spec)
        known.add("item")
    for key in ("description", "expected_output", "guardrail"):
        yield from _placeholder_faults((*place, key), getattr(task, key), known, spec)
    yield from _tool_list_faults((*place, "tools"), task.tools, toolbox)
    if step := task.tool_step:
        yield from _call_faults(place, step, known, spec, toolbox)
    for key in ("check", "finish", "fallback"):
        if call := getattr(task, key):
            yield from _call_faults((*place, key), call, known | {"answer"}, spec, toolbox)


def _call_faults(place: Place, call: ToolCall, known: set[str], spec: CrewSpec, toolbox: Toolbox) -> Faults:
    if problem := toolbox.problem_with(call.run):
        yield (*place, "run"), problem
    for name, value in call.arguments.items():
        yield from _placeholder_faults((*place, "with", name), value, known, spec)
    if tool := toolbox.scanned(call.run):
        for name in call.arguments.keys() - tool.is_required.keys():
            yield (*place, "with", name), unknown("argument", name, tool.is_required)
        for name, is_required in tool.is_required.items():
            if is_required and name not in call.arguments:
                yield (*place, "run"), f"{call.run} needs '{name}' under 'with'."


def _tool_list_faults(place: Place, entries: list[ToolEntry], toolbox: Toolbox) -> Faults:
    for number, entry in enumerate(entries):
        if problem := toolbox.problem_with(entry):
            yield (*place, number), problem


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
