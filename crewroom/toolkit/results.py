"""A tool's or a task's result as JSON data, as text, and as Markdown."""

import json
from typing import Any

from pydantic_core import to_jsonable_python

from crewroom.errors import RunError
from crewroom.records import as_records, is_file, is_item_row, is_table, shortened, to_markdown_table
from crewroom.text import escape_markdown, name_in_words, without_surrogates

WHAT_A_CHECK_GIVES = "A check gives a list of objections, or true or false. For a model's verdict, use 'review'."
_LONGEST_ITEM_CELL = 200  # An item may be a whole article.


def as_json_data(value: Any) -> Any:
    """Any value as data that can be stored and served."""
    # Pydantic refuses a surrogate in a key, and leaves those in a model's fields, so they are replaced twice.
    return without_surrogates(to_jsonable_python(without_surrogates(value), inf_nan_mode="null", fallback=str))


def as_text(value: Any) -> str:
    """The value as a prompt or a message shows it. Of a `for_each`, that is the outputs of the items that succeeded."""
    if is_table(value) and all(map(is_item_row, value)):
        value = [row["output"] for row in value if row["error"] is None]
    if value is None:
        return ""
    if isinstance(value, str):
        return value
    if is_file(value):
        return str(value["text"])
    if is_table(value) and all(map(is_file, value)):
        return "\n\n".join(f"File {file['name']}:\n{file['text']}" for file in value)
    if isinstance(value, list) and all(isinstance(entry, str) for entry in value):
        return "\n".join(f"- {entry}" for entry in value)
    return json.dumps(value, ensure_ascii=False)


def as_objections(verdict: Any) -> list[str]:
    """What a checking tool has against something. It may give true or false, a text, or several."""
    if isinstance(verdict, bool):
        return [] if verdict else ["It did not pass the check."]
    if isinstance(verdict, dict):
        raise RunError(f"The check gave an object. {WHAT_A_CHECK_GIVES}")
    objections = verdict if isinstance(verdict, list) else [verdict]
    return [as_text(objection) for objection in objections if objection]


def as_markdown(value: Any) -> str:
    """A result for readers. Text is Markdown already, records are a table, and fields get a heading each."""
    if is_table(value) and all(map(is_item_row, value)):
        return _items_as_markdown(value)
    if isinstance(value, dict):
        fields = [f"### {name_in_words(name)}\n\n{_field_as_markdown(part)}" for name, part in value.items()]
        return "\n\n".join(fields)
    return _field_as_markdown(value)


def is_a_table_of_answers(value: Any) -> bool:
    """Whether it is what a `for_each` gives, with typed answers or for the rows of a table."""
    if not (is_table(value) and all(map(is_item_row, value))):
        return False
    outputs = [row["output"] for row in value if row["output"] is not None]
    are_short = all(len(as_text(output)) <= _LONGEST_ITEM_CELL for output in outputs)
    return is_table(outputs) or (are_short and is_table([row["item"] for row in value]))


def _items_as_markdown(rows: list[dict[str, Any]]) -> str:
    if not is_a_table_of_answers(rows):
        failed = "Item {} failed, and is missing: {}"
        return "\n\n".join(
            failed.format(number, escape_markdown(row["error"])) if row["error"] else as_markdown(row["output"])
            for number, row in enumerate(rows, 1)
        )
    short_rows = []
    for row in rows:
        [item] = as_records([row | {"output": None, "error": None}])
        short_item = {name: shortened(value, _LONGEST_ITEM_CELL) for name, value in item.items()}
        short_rows.append(row | {"item": short_item})
    return to_markdown_table(as_records(short_rows))


def _field_as_markdown(value: Any) -> str:
    if is_table(value) or (isinstance(value, dict) and value):
        return to_markdown_table(as_records(value))
    is_a_list_of_texts = isinstance(value, list) and all(isinstance(entry, str) for entry in value)
    if isinstance(value, dict | list) and not is_a_list_of_texts:
        return f"```json\n{json.dumps(value, ensure_ascii=False, indent=2)}\n```"
    return as_text(value)
