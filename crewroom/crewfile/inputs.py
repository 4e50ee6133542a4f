"""A run's inputs, from flags, a form or Python, checked before anything runs."""

import os
import re
from collections.abc import Mapping
from datetime import date
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError

from crewroom.crewfile.placeholders import fill, names_in
from crewroom.crewfile.spec import TYPES, CrewSpec, InputSpec
from crewroom.errors import InputError, RunError, unknown
from crewroom.toolkit.toolbox import Toolbox

MAX_TEXT_LENGTH = 20_000
MAX_LIST_LENGTH = 100
_EXPECTED = {"string": "text", "integer": "a whole number", "number": "a number", "boolean": "true or false"}
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def resolve_inputs(spec: CrewSpec, toolbox: Toolbox, given: Mapping[str, Any], may_read_files: bool) -> dict[str, Any]:
    for name in given.keys() - spec.inputs.keys():
        raise InputError(f"The crew was given an {unknown('input', name, spec.inputs)}")
    inputs = {}
    for name, wanted in spec.inputs.items():
        value = given.get(name)
        try:
            value = None if value is None or value == "" else convert_input(wanted, value)
            if value in (None, "", []):
                if wanted.is_required:
                    raise ValueError(f"it is empty. {wanted.prompt or 'Give it a value.'}")
                value = wanted.default if wanted.default in (None, "") else convert_input(wanted, wanted.default)
        except ValueError as error:
            raise _bad_input(name, str(error)) from None
        inputs[name] = value
    _ask_the_tools(spec, toolbox, inputs, may_read_files)
    return inputs


def convert_input(wanted: InputSpec, value: Any) -> Any:
    """The value in the input's type. A ValueError says why it does not fit."""
    if wanted.type == "list":
        value = [_plain(entry) for entry in (value if isinstance(value, list | tuple) else [value]) if entry != ""]
    try:
        config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)
        value = TypeAdapter(TYPES[wanted.type], config=config).validate_python(_plain(value))
    except ValidationError:
        raise ValueError(f"'{str(value)[:40]}' is not {_EXPECTED.get(wanted.type, 'a list of texts')}") from None
    size, unit, most = value, "", wanted.max
    if isinstance(value, str):
        size, unit, most = len(value), " characters", most or MAX_TEXT_LENGTH
    elif isinstance(value, list):
        size, unit, most = len(value), " entries", most or MAX_LIST_LENGTH
        if any(len(entry) > MAX_TEXT_LENGTH for entry in value):
            raise ValueError(f"an entry is over the limit of {MAX_TEXT_LENGTH:,} characters")
    if most is not None and size > most:
        raise ValueError(f"{size:,}{unit} is over the limit of {most:,g}")
    if wanted.min is not None and size < wanted.min:
        raise ValueError(f"{size:,}{unit} is under the minimum of {wanted.min:,g}")
    return value


def _plain(value: Any) -> Any:
    value = str(value) if isinstance(value, os.PathLike | date) else value
    return _CONTROL.sub("", value).strip() if isinstance(value, str) else value


def _ask_the_tools(spec: CrewSpec, toolbox: Toolbox, inputs: dict[str, Any], may_read_files: bool) -> None:
    """A tool's annotations know more than the crew file does, such as what makes a date."""
    for task in spec.tasks.values():
        for argument, template in task.arguments.items():
            names = list(names_in(template))
            if task.run and not task.when and set(names) <= inputs.keys() and (tool := toolbox.scanned(task.run)):
                try:
                    fault = tool.faults({argument: fill(template, inputs)}, may_read_files).get(argument)
                except RunError as error:
                    fault = str(error)
                if fault:
                    raise _bad_input(names[0] if names else argument, fault)


def _bad_input(name: str, problem: str) -> InputError:
    return InputError(f"Bad {name}: {problem}{'' if problem.endswith(('.', '?')) else '.'}")
