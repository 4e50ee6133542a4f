"""A tool's or a task's result as text."""

import json
from typing import Any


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
