"""A run's inputs, from flags, a form or Python, validated before anything runs."""

import json
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError

from crewroom.crewfile.fields import field_problems
from crewroom.crewfile.files import TABLE_SUFFIXES, take_files, with_files_read
from crewroom.crewfile.placeholders import fill, names_in
from crewroom.crewfile.spec import MAX_ITEMS, TYPES, CrewSpec, InputSpec
from crewroom.crewfile.yamlfile import YamlFile
from crewroom.errors import BadInput, InputError, RunError, unknown
from crewroom.toolkit.results import as_text
from crewroom.toolkit.tool import Tool
from crewroom.toolkit.toolbox import Toolbox
from crewroom.uploads import Uploads, file_name

MAX_TEXT_LENGTH = 20_000
MAX_LIST_LENGTH = 100
_MAX_RECORDS_TEXT_LENGTH = 100_000
_TYPES_IN_WORDS = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "list": "a list of texts",
    "file": "a file",
    "files": "a list of files",
}
_STORED_TYPES = TYPES | {"file": str, "files": list[str]}  # A file is stored beside the inputs, which name it.
_EMPTY: tuple[Any, ...] = (None, "", [])
_CONVERSION = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)
_CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def resolve_inputs(
    spec: CrewSpec, toolbox: Toolbox, given: Mapping[str, Any], may_read_files: bool, uploads: Uploads | None = None
) -> tuple[dict[str, Any], Uploads]:
    """Every input of the crew, in its type or with its default, and the files that they name. Raises InputError."""
    for name in given:
        if name not in spec.inputs:
            raise InputError(f"The crew was given an {unknown('input', name, spec.inputs)}")

    given, uploads = take_files(spec, given, may_read_files, uploads or {})
    inputs = {}
    for name, declared in spec.inputs.items():
        try:
            inputs[name] = _value_or_default(declared, given.get(name))
        except ValueError as error:
            raise _bad_input(name, str(error)) from None

    for name, declared in spec.inputs.items():
        if declared.alternatives and all(inputs[other] in _EMPTY for other in [name, *declared.alternatives]):
            question = declared.prompt or "Give it a value."
            others = " or ".join(f"'{other}'" for other in declared.alternatives)
            raise _bad_input(name, f"it is empty. {question} It may be empty only if {others} is given")

    values = with_files_read(spec, inputs, uploads)
    _validate_tables(spec, toolbox, values)
    # A tool's annotations know more than the crew file does, such as what makes a date.
    for task in spec.tasks.values():
        if task.run and not task.when and (tool := toolbox.scanned(task.run)):
            _validate_arguments(tool, task.arguments, values, may_read_files, uploads)
    return inputs, uploads


def convert_input(declared: InputSpec, value: Any) -> Any:
    """The value in the input's type. A ValueError says why it does not fit."""
    if declared.fields:
        return _records(declared, value)
    if declared.choices:
        return _choice(declared.choices, value)
    if declared.is_a_list:
        entries = value if isinstance(value, list | tuple) else [value]
        value = [_cleaned(entry) for entry in entries if entry != ""]
    try:
        value = TypeAdapter(_STORED_TYPES[declared.type], config=_CONVERSION).validate_python(_cleaned(value))
    except ValidationError:
        raise ValueError(f"'{str(value)[:40]}' is not {_TYPES_IN_WORDS[declared.type]}") from None

    if isinstance(value, str):
        _check_bounds(len(value), " characters", declared.min, declared.max or MAX_TEXT_LENGTH)
    elif isinstance(value, list):
        if any(len(entry) > MAX_TEXT_LENGTH for entry in value):
            raise ValueError(f"an entry is over the limit of {MAX_TEXT_LENGTH:,} characters")
        _check_bounds(len(value), " entries", declared.min, declared.max or MAX_LIST_LENGTH)
    else:
        _check_bounds(value, "", declared.min, declared.max)
    return value


def default_of(declared: InputSpec) -> Any:
    """The input's default, in its type. Null and "" suit any type. Raises ValueError."""
    if declared.default in (None, ""):
        return declared.default
    return convert_input(declared, declared.default)


def describe_input(declared: InputSpec, value: Any) -> str:
    """A value as a run's title shows it. A record goes by its first field."""
    if declared.fields:
        value = [as_text(next(iter(record.values()))) for record in value or []]
    if declared.type == "file":
        return file_name(value or "")
    return ", ".join(map(file_name, value)) if isinstance(value, list) else as_text(value)


def input_schema(inputs: dict[str, InputSpec]) -> dict[str, Any]:
    """The JSON Schema of a crew's inputs, or of a record's fields."""
    properties = {}
    for key, spec in inputs.items():
        schema: dict[str, Any] = {"type": spec.type, "description": spec.prompt}
        if spec.type == "list":
            schema |= {"type": "array", "items": input_schema(spec.fields) if spec.fields else {"type": "string"}}
        if spec.takes_files:
            file = input_schema({"name": InputSpec(), "text": InputSpec()})
            schema |= {"type": "array", "items": file} if spec.is_a_list else file
        if spec.choices:
            schema["enum"] = spec.choices
        properties[key] = schema
    required = [key for key, spec in inputs.items() if spec.is_required and not spec.required_unless]
    return {"type": "object", "properties": properties, "required": required}


def _choice(choices: list[str], value: Any) -> str:
    text = str(_cleaned(value))
    for choice in choices:
        if choice.casefold() == text.casefold():
            return choice
    raise ValueError(f"'{text[:40]}' is not one of {', '.join(choices)}")


def _records(declared: InputSpec, value: Any) -> list[dict[str, Any]]:
    """The records of a list with fields. Text is JSON or YAML, of one record or several."""
    entries = []
    for given in _as_list(value):
        entries += _as_list(_parsed(given) if isinstance(given, str) else given)
    entries = [entry for entry in entries if entry is not None]
    _check_bounds(len(entries), " entries", declared.min, declared.max or MAX_LIST_LENGTH)
    return [_record(declared.fields, entry, number) for number, entry in enumerate(entries, 1)]


def _record(fields: dict[str, InputSpec], entry: Any, number: int) -> dict[str, Any]:
    first = next(iter(fields))
    if not isinstance(entry, Mapping):
        shown = str(_cleaned(entry))[:40]
        keys = ", ".join(fields)
        raise ValueError(f"entry {number}, '{shown}', has no keys. Write {{{first}: ...}}, with any of {keys}")

    label = f"“{str(_cleaned(entry[first]))[:60]}”" if entry.get(first) else f"entry {number}"
    for key in entry:
        if key not in fields:
            raise ValueError(f"{label} has an {unknown('key', str(key), fields)}")

    record = {}
    for name, field in fields.items():
        if field.is_required and entry.get(name) in _EMPTY:
            raise ValueError(f"{label} has no {name}")
        try:
            record[name] = _value_or_default(field.model_copy(update={"prompt": ""}), entry.get(name))
        except ValueError as error:
            raise ValueError(f"{label}, {name}: {error}") from None
    return record


def _as_list(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _parsed(text: str) -> Any:
    if len(text) > _MAX_RECORDS_TEXT_LENGTH:
        raise ValueError(f"{len(text):,} characters is over the limit of {_MAX_RECORDS_TEXT_LENGTH:,}")
    with suppress(ValueError, RecursionError):
        return json.loads(text)  # YAML would refuse JSON that is indented with tabs.
    try:
        return YamlFile(text, "the text").data
    except InputError as error:
        raise ValueError(str(error)) from None


def _value_or_default(declared: InputSpec, value: Any) -> Any:
    if value not in (None, ""):
        value = convert_input(declared, value)
    if value not in _EMPTY:
        return value
    if declared.required_unless and declared.is_required:
        return [] if declared.is_a_list else ""
    if declared.is_required:
        raise ValueError(f"it is empty. {declared.prompt or 'Give it a value.'}")
    return default_of(declared)


def _cleaned(value: Any) -> Any:
    """A text, path or date as text without control characters. Any other value stays as it is."""
    if isinstance(value, str | os.PathLike | date):
        text = value if isinstance(value, str) else str(value)
        return _CONTROL_CHARACTERS.sub("", text).strip()
    return value


def _check_bounds(size: float, unit: str, minimum: float | None, maximum: float | None) -> None:
    if maximum is not None and size > maximum:
        raise ValueError(f"{size:,}{unit} is over the limit of {maximum:,g}")
    if minimum is not None and size < minimum:
        raise ValueError(f"{size:,}{unit} is under the minimum of {minimum:,g}")


def _validate_tables(spec: CrewSpec, toolbox: Toolbox, values: dict[str, Any]) -> None:
    """Refuse a file that lacks the rows or the columns that the crew uses."""
    files = {name: values[name] for name, declared in spec.inputs.items() if declared.type == "file" and values[name]}
    for task in spec.tasks.values():
        name, _, field = (task.for_each or "").strip("{}").partition(".")
        if name not in files or field != "rows" or task.when:
            continue
        file = files[name]
        if not file["name"].lower().endswith(TABLE_SUFFIXES):
            raise _bad_input(name, f"{file['name']} is no table. Give a .csv, .xlsx or .json file")
        if len(file["rows"]) > MAX_ITEMS:
            raise _bad_input(name, f"{file['name']} has {len(file['rows']):,} rows, over the limit of {MAX_ITEMS:,}")

    if any(declared.takes_files for declared in spec.inputs.values()):
        for location, problem in field_problems(spec, toolbox, values):
            raise InputError(f"The file lacks a column that {location[1]} uses. {problem}")


def _validate_arguments(
    tool: Tool, arguments: dict[str, Any], inputs: dict[str, Any], may_read_files: bool, uploads: Uploads
) -> None:
    """Let a tool validate each of its arguments that depends on the inputs alone."""
    for argument, template in arguments.items():
        names = list(names_in(template))
        if any(name not in inputs for name in names):
            continue
        try:
            problem = tool.problems_with({argument: fill(template, inputs)}, may_read_files, uploads).get(argument)
        except RunError as error:
            problem = str(error)
        if problem:
            raise _bad_input(names[0] if names else argument, problem)


def _bad_input(name: str, problem: str) -> InputError:
    full_stop = "" if problem.endswith((".", "?")) else "."
    return BadInput(name, problem + full_stop)
