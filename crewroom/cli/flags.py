"""Reads a crew's inputs, or a tool's arguments, from the command line."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from crewroom.crewfile.spec import CrewSpec, InputSpec
from crewroom.errors import InputError, unknown
from crewroom.toolkit.results import as_text
from crewroom.workspace import read_text

_BOOLEANS = ("true", "false", "yes", "no", "1", "0")
_OWN_FLAGS = ("--model", "--json", "-o")
_RECORD_FILES = (".yaml", ".yml", ".json")


def flag_for(name: str) -> str:
    return "--" + name.replace("_", "-")


def describe_crew(name: str, crew: CrewSpec) -> str:
    """Its title, and a line on each of its flags."""
    lines = [f"{name}: {crew.title or name}"]
    if crew.description:
        lines.append(f"  {crew.description}")
    for input_name, spec in crew.inputs.items():
        notes = [f"one of {', '.join(spec.choices)}"] if spec.choices else []
        if spec.is_a_list:
            notes.append("may be repeated")
        if spec.default not in (None, "", []):
            notes.append(f"default: {as_text(spec.default)}")
        if spec.is_required and not spec.required_unless:
            notes.append("required")
        in_brackets = f" ({'; '.join(notes)})" if notes else ""
        lines.append(f"  {flag_for(input_name):<17} {spec.prompt}{in_brackets}".rstrip())
    return "\n".join(lines)


def parse_inputs(arguments: list[str], inputs: Mapping[str, InputSpec]) -> dict[str, Any]:
    """The text given for each input, or the texts for a list. Words without a flag are the first input.

    A list of records may be given as the name of a file.
    """
    names = {flag_for(name): name for name in inputs}
    given: dict[str, Any] = {}
    words = []
    rest = list(arguments)
    while rest:
        argument = rest.pop(0)
        flag, equals_sign, value = argument.partition("=")
        if not flag.startswith("-") or " " in flag:
            words.append(argument)
            continue

        name = names.get(flag.replace("_", "-"))
        if name is None:
            raise InputError(f"The command has an {unknown('flag', flag, [*names, *_OWN_FLAGS])}")
        if not equals_sign:
            value = _take_value(flag, inputs[name], rest)
        if inputs[name].fields and value.lower().endswith(_RECORD_FILES) and ": " not in value:
            value = read_text(Path(value).expanduser())
        if inputs[name].is_a_list:
            given.setdefault(name, []).append(value)
            while inputs[name].takes_files and rest and os.path.isfile(rest[0]):  # noqa: PTH113  As in *.pdf.
                given[name].append(rest.pop(0))
        else:
            given[name] = value

    if words:
        _add_first_input(words, inputs, given)
    return given


def _take_value(flag: str, spec: InputSpec, rest: list[str]) -> str:
    """Take the flag's value off the front of `rest`. A boolean needs none."""
    if spec.type == "boolean" and not (rest and rest[0].lower() in _BOOLEANS):
        return "true"
    if not rest or rest[0].startswith("--"):
        raise InputError(f"{flag} needs a value after it.")
    return rest.pop(0)


def _add_first_input(words: list[str], inputs: Mapping[str, InputSpec], given: dict[str, Any]) -> None:
    text = " ".join(words)
    first = next(iter(inputs), None)
    if first is None or first in given:
        reason = f"--{first} is given as well" if first else "the crew takes no input"
        raise InputError(f"'{text[:80]}' is left over, because {reason}. Put a value with spaces in quotes.")
    given[first] = words if inputs[first].takes_files else text
