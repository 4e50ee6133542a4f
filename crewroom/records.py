"""A result as a table, and that as CSV, a workbook or Markdown. No cell ever becomes a formula or markup."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

from crewroom.text import escape_markdown_around_links, one_line

Record = dict[str, Any]

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)*")
_MAX_WORKBOOK_CELL = 32_767


def is_item_row(value: Any) -> bool:
    """Whether it is one entry of what a `for_each` gives."""
    return isinstance(value, dict) and value.keys() == {"item", "output", "error"}


def is_file(value: Any) -> bool:
    """Whether it is what an input of type file gives."""
    return isinstance(value, dict) and value.keys() == {"name", "text", "rows"}


def is_table(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(entry, dict) and entry for entry in value)


def as_records(value: Any) -> list[Record]:
    """Any result as rows with the same columns. A `for_each` gives the item's fields, and then the answer's."""
    if isinstance(value, dict) and len(value) == 1:
        [only] = value.values()
        value = only if is_table(only) or only == [] else value
    entries = value if isinstance(value, list) else [value]
    records = [_fields(entry, "value") for entry in entries]

    columns = dict.fromkeys(name for record in records for name in record)
    if any(is_item_row(entry) and entry["error"] for entry in entries):
        column = _unused("error", columns)
        columns[column] = None
        records = [record | {column: entry["error"]} for record, entry in zip(records, entries, strict=True)]
    return [{name: record.get(name) for name in columns} for record in records]


def as_rows(records: list[Record]) -> list[list[Any]]:
    """The headings, and then the values."""
    return [list(records[0]), *(list(record.values()) for record in records)] if records else []


def cell_text(value: Any) -> str:
    if isinstance(value, list):
        return ("\n" if is_table(value) else "; ").join(map(cell_text, value))
    if isinstance(value, dict):
        return ", ".join(f"{name}: {cell_text(part)}" for name, part in value.items())
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value)


def to_csv(rows: Iterable[Sequence[Any]], separator: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([_csv_cell(value) for value in row] for row in rows)
    return text.getvalue()


def to_workbook(rows: list[list[Any]]) -> bytes:
    """The rows as an .xlsx file. A ValueError names a cell that is too long for one."""
    import openpyxl  # noqa: PLC0415  openpyxl is slow to import.
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE  # noqa: PLC0415  openpyxl is slow to import.

    workbook = openpyxl.Workbook()
    sheet = workbook.worksheets[0]
    sheet.freeze_panes = "A2"
    for line, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if value is None or isinstance(value, int | float):
                sheet.cell(line, column, value)
                continue
            text = ILLEGAL_CHARACTERS_RE.sub("", cell_text(value))
            if len(text) > _MAX_WORKBOOK_CELL:
                raise ValueError(f"a cell in row {line} is over Excel's limit of {_MAX_WORKBOOK_CELL:,} characters")
            sheet.cell(line, column, text).data_type = "s"

    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def to_markdown_table(records: list[Record]) -> str:
    headings, *body = [[_markdown_cell(value) for value in row] for row in as_rows(records)]
    return "\n".join(f"| {' | '.join(row)} |" for row in [headings, ["---"] * len(headings), *body])


def shortened(value: Any, length: int) -> Any:
    """The value, or the start of its text if that is longer."""
    text = cell_text(value)
    return value if len(text) <= length else f"{text[: length - 1]}…"


def _fields(value: Any, name_if_plain: str) -> Record:
    if is_file(value):
        return {"name": value["name"]}
    if not is_item_row(value):
        return dict(value) if isinstance(value, dict) else {name_if_plain: value}

    record = _fields(value["item"], "item")
    if value["output"] is not None:
        for name, answer in _fields(value["output"], "output").items():
            record[_unused(name, record)] = answer
    return record


def _unused(name: str, taken: Record) -> str:
    """The name, with a number if a column has it already."""
    unused = name
    number = 1
    while unused in taken:
        number += 1
        unused = f"{name}_{number}"
    return unused


def _csv_cell(value: Any) -> str:
    """The cell's text, after an apostrophe if a spreadsheet would take it for a formula."""
    text = cell_text(value)
    looks_like_a_formula = text.lstrip(" ").startswith(_FORMULA_STARTS)
    is_a_negative_number = text.startswith("-") and _NUMBER.fullmatch(text)
    return f"'{text}" if looks_like_a_formula and not is_a_negative_number else text


def _markdown_cell(value: Any) -> str:
    lines = filter(None, map(one_line, cell_text(value).split("\n")))
    return escape_markdown_around_links(" · ".join(lines))
