"""A result as a file, in the format that its name asks for."""

import csv
import io
import json
import re
from pathlib import PurePath
from typing import Any

from crewroom.errors import RunError
from crewroom.markdown import to_page
from crewroom.records import as_records, as_rows, to_csv, to_workbook
from crewroom.toolkit.results import as_markdown, as_text

TABLE_FORMATS = (".csv", ".tsv", ".xlsx")
FORMATS_NOT_WRITTEN = (".pdf", ".doc", ".odt", ".xls", ".ods", ".pptx")
_CODE_BLOCK = re.compile(r"(?ms)^```\w*\n(.*?)^```")


def as_file(name: str, result: Any) -> bytes:
    """Text stays as it was written, unless the file is a table or a page, and the text is not."""
    suffix = PurePath(name).suffix.lower()
    if suffix in TABLE_FORMATS:
        return _table_file(name, suffix, result)
    if suffix == ".docx":
        from crewroom.word import to_word  # noqa: PLC0415  python-docx is slow to import.

        return to_word(as_markdown(result), PurePath(name).stem)
    return _text(name, suffix, result).encode(errors="replace")


def _table_file(name: str, suffix: str, result: Any) -> bytes:
    separator = "\t" if suffix == ".tsv" else ","
    try:
        rows = _written_rows(result, separator) if isinstance(result, str) else as_rows(as_records(result))
        if suffix == ".xlsx":
            return to_workbook(rows)
    except (ValueError, csv.Error) as error:
        raise RunError(f"{name} cannot be written: {error}.") from None
    text = to_csv(rows, separator)
    return text.encode("utf-8" if text.isascii() else "utf-8-sig", errors="replace")  # Excel needs the mark.


def _written_rows(text: str, separator: str) -> list[list[str]]:
    """The rows of a table that a model or a tool wrote as text."""
    block = _CODE_BLOCK.search(text)
    return list(csv.reader(io.StringIO(block[1] if block else text, newline=""), delimiter=separator))


def _text(name: str, suffix: str, result: Any) -> str:
    is_a_page = isinstance(result, str) and result.lstrip().startswith("<")
    if suffix in (".html", ".htm") and not is_a_page:
        return to_page(as_markdown(result), PurePath(name).stem)
    if isinstance(result, str):
        return result
    if suffix in (".md", ".markdown"):
        return as_markdown(result)
    if suffix == ".jsonl":
        return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in as_records(result))
    if suffix == ".json" or isinstance(result, dict):
        return json.dumps(result, ensure_ascii=False, indent=2)
    return as_text(result)
