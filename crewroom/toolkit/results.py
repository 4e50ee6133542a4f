"""A tool's or a task's result as JSON data, and as text."""

import json
from typing import Any

from pydantic_core import to_jsonable_python

from crewroom.text import without_surrogates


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


def _is_item_row(value: Any) -> bool:
    return isinstance(value, dict) and value.keys() == {"item", "output", "error"}
