"""Finds every error of a crew file, each with its place. The shape is checked here, and names in references.py."""

import typing
from collections.abc import Iterable
from typing import Any, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from crewroom.crewfile.fields import field_problems
from crewroom.crewfile.references import Problem, ReferenceChecker
from crewroom.crewfile.spec import AgentSpec, CrewSpec, InputSpec, TaskSpec, Triggers
from crewroom.crewfile.yamlfile import QUOTE_BRACES, KeyPath
from crewroom.errors import unknown
from crewroom.toolkit.toolbox import Toolbox

Spec = TypeVar("Spec", bound=BaseModel)

_SECTIONS: dict[str, type[BaseModel]] = {"inputs": InputSpec, "agents": AgentSpec, "tasks": TaskSpec}
_OTHER_SPELLINGS = {"guardrails": "guardrail", "planning": "reasoning"}
# Where a key takes several forms, pydantic would list how each of them fails.
_ADVICE_BY_KEY = {
    "tools": "write a list of tools' names. A class of crewai-tools takes arguments as in {ClassName: {name: value}}.",
    "output": (
        "give each field one of string, integer, number, boolean, list and list of integers, or a list of choices. "
        "One that may be empty is 'string or null'. "
        "Write {name: type} for an object, and [{name: type}] for a list of objects."
    ),
    "type": "choose one of string, integer, number, boolean, list, file and files.",
    "guardrail": "write a rule in plain words, or a list of rules.",
    "when": "put the condition in quotes.",
    "llm": "write the model's name as text, such as openai/gpt-6-luna.",
    "human_input": "write true, or {approvers: [NAME], notify: VARIABLE}, with the channel's URL in .env.",
    "callback": "write the name of one tool.",
}
_ADVICE_BY_ERROR = {
    "model_type": "expected indented 'key: value' lines here.",
    "dict_type": "expected indented 'key: value' lines here.",
    "list_type": "write a list, in square brackets.",
}
_ONLY_SEQUENTIAL = (
    "only 'sequential' is supported: tasks run in the order written, with no manager. "
    "To let an agent hand work to the others, give it 'allow_delegation: true'."
)


def find_problems(data: Any, toolbox: Toolbox, profiles: Iterable[str]) -> list[Problem]:
    """All that is wrong with a crew file's data. One problem does not hide the others."""
    if not isinstance(data, dict):
        return [((), "a crew file needs 'agents:' and 'tasks:' at its top level.")]
    try:
        spec = CrewSpec.model_validate(data)
        problems = []
    except ValidationError as error:
        spec = _valid_part_of_crew(data)
        problems = _with_unknown_profiles(shape_problems(error, CrewSpec), data, profiles)
    return [*problems, *ReferenceChecker(spec, toolbox).problems(), *field_problems(spec, toolbox)]


def shape_problems(error: ValidationError, shape: type[BaseModel]) -> list[Problem]:
    """Pydantic's errors in words for the person who wrote the file, each once."""
    return list(dict.fromkeys(_explain(details, shape) for details in error.errors()))


def _explain(details: ErrorDetails, shape: type[BaseModel]) -> Problem:
    location = tuple(part for part in details["loc"] if part != "[key]")
    kind = details["type"]
    if shape is CrewSpec and location[2:3] == ("human_input",):
        return location[:3], _ADVICE_BY_KEY["human_input"]
    if kind == "model_type" and location[-1:] == ("review",):
        return location, "write {agent: NAME}, or {agent: NAME, rounds: 3}."
    if kind == "extra_forbidden":
        return location, _unknown_key(location, shape)
    if kind == "missing":
        return location[:-1], f"add '{location[-1]}'."
    if kind == "string_pattern_mismatch":
        return location, "a name may hold only letters, digits, '_' and '-', and starts with a letter."
    if shape is CrewSpec and location == ("process",):
        return location, _ONLY_SEQUENTIAL

    key_depth = 3 if shape is CrewSpec else 1  # As in tasks.NAME.KEY.
    key = str(location[key_depth - 1]) if len(location) >= key_depth else ""
    if key in _ADVICE_BY_KEY and kind != "value_error":
        return location[:key_depth], _ADVICE_BY_KEY[key]
    if kind == "string_type" and isinstance(details["input"], dict):
        return location, QUOTE_BRACES

    message = _ADVICE_BY_ERROR.get(kind) or details["msg"].removeprefix("Value error, ")
    return location, message if message.endswith((".", "?")) else f"{message}."


def _unknown_key(location: KeyPath, shape: type[BaseModel]) -> str:
    key = str(location[-1])
    allowed = _keys_at(location[:-1], shape)
    if _OTHER_SPELLINGS.get(key) in allowed:
        allowed = [_OTHER_SPELLINGS[key]]
    return unknown("key", key, allowed)


def _keys_at(location: KeyPath, shape: Any) -> list[str]:
    """The keys that a file of this shape may have at this place."""
    for part in location:
        if isinstance(shape, type) and issubclass(shape, BaseModel):
            shape = shape.model_fields[str(part)].annotation
        else:
            _key_type, shape = typing.get_args(shape)
        if type(None) in typing.get_args(shape):
            shape = typing.get_args(shape)[0]
    return [field.alias or name for name, field in shape.model_fields.items()]


def _with_unknown_profiles(problems: list[Problem], data: dict[str, Any], profiles: Iterable[str]) -> list[Problem]:
    """Say of each agent that is still only a name that there is no such profile, in place of pydantic's error."""
    unknown_profiles: dict[KeyPath, str] = {
        ("agents", name): unknown("profile", agent, profiles)
        for name, agent in _mapping(data.get("agents")).items()
        if isinstance(agent, str)
    }
    others = [(location, problem) for location, problem in problems if location not in unknown_profiles]
    return [*others, *unknown_profiles.items()]


def _valid_part_of_crew(data: dict[str, Any]) -> CrewSpec:
    sections: dict[str, Any] = {}
    for section, shape in _SECTIONS.items():
        entries = _mapping(data.get(section))
        sections[section] = {name: _valid_part(shape, _mapping(entry)) for name, entry in entries.items()}
    sections["triggers"] = _valid_part(Triggers, _mapping(data.get("triggers")))
    return CrewSpec.model_construct(**sections)


def _valid_part(shape: type[Spec], entry: dict[str, Any]) -> Spec:
    """The entry with its valid keys only. Any other has its default, or None."""
    values: dict[str, Any] = {}
    for name, field in shape.model_fields.items():
        try:
            values[name] = TypeAdapter(field.annotation).validate_python(entry[field.alias or name])
        except (KeyError, ValidationError):
            values[name] = None if field.is_required() else field.default
    return shape.model_construct(**values)


def _mapping(value: Any) -> dict[str, Any]:
    return {str(key): entry for key, entry in value.items()} if isinstance(value, dict) else {}
