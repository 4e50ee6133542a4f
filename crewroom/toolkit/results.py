"""A tool's or a task's result as JSON data, as text, and as Markdown."""

import json
from typing import Any

from pydantic_core import to_jsonable_python

from crewroom.text import name_in_words, without_surrogates


def as_json_data(value: Any) -> Any:
    """Any value as data that can be stored and served."""
    # Pydantic refuses a surrogate in a key, and leaves those in a model's fields, so they are replaced twice.
    return without_surrogates(to_jsonable_python(without_surrogates(value), inf_nan_mode="null", fallback=str))


def as_text(value: Any) -> str:
    """The value as a prompt or a message shows it. Of a `for_each`, that is the outputs of the items that succeeded."""
    if isinstance(value, list) and value and all(map(_is_item_row, value)):
        value = [row["output"] for row in value if row["error"] is None]
    if value is None:
        return ""
    if isinstance(value, str):
        return value
    if isinstance(value, list) and all(isinstance(entry, str) for entry in value):
        return "\n".join(f"- {entry}" for entry in value)
    return json.dumps(value, ensure_ascii=False)


def as_markdown(value: Any) -> str:
    """A run's result for readers. Text is Markdown already; the fields of a typed answer get a heading each."""
    if isinstance(value, list) and value and all(map(_is_item_row, value)):
        outputs = [as_markdown(row["output"]) for row in value if row["error"] is None]
        return "\n\n".join(outputs)
    if isinstance(value, dict):
        fields = [f"### {name_in_words(name)}\n\n{_field_as_markdown(part)}" for name, part in value.items()]
        return "\n\n".join(fields)
    return _field_as_markdown(value)


def _field_as_markdown(value: Any) -> str:
    is_a_list_of_texts = isinstance(value, list) and all(isinstance(entry, str) for entry in value)
    if isinstance(value, dict | list) and not is_a_list_of_texts:
        return f"```json\n{json.dumps(value, ensure_ascii=False, indent=2)}\n```"
    return as_text(value)


def _is_item_row(value: Any) -> bool:
    return isinstance(value, dict) and value.keys() == {"item", "output", "error"}
