"""Inputs of type file and files. A run stores each file, its inputs name it, and its tasks get {name, text, rows}."""

import json
import os
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from crewroom.crewfile.spec import CrewSpec
from crewroom.errors import BadInput, InputError
from crewroom.knowledge.reading import MAX_CHARACTERS, read_pages
from crewroom.records import is_table, to_csv
from crewroom.spreadsheets import Sheet, is_workbook, read_csv, read_sheets
from crewroom.spreadsheets.table import read_table
from crewroom.text import decode, without_surrogates
from crewroom.uploads import MAX_UPLOAD_BYTES, PREFIX, File, Uploads, add_upload, file_name, is_upload

_TEXT_TABLES = (".csv", ".tsv", ".tab")
_DOCUMENTS = (".pdf", ".html", ".htm")
TABLE_SUFFIXES = (*_TEXT_TABLES, ".xlsx", ".xlsm", ".json", ".jsonl")


class _Contents(NamedTuple):
    text: str
    rows: list[Any]
    notes: list[str]


def take_files(
    spec: CrewSpec, given: Mapping[str, Any], may_read_files: bool, uploads: Uploads
) -> tuple[dict[str, Any], Uploads]:
    """The inputs with each file named as an upload, and all the uploads. A file is a path, a File or {name, text}."""
    inputs = dict(given)
    all_uploads = dict(uploads)
    for name, declared in spec.inputs.items():
        if not declared.takes_files:
            continue
        value = given.get(name) or declared.default or []
        values = value if isinstance(value, list) or type(value) is tuple else [value]  # A File is a tuple too.
        try:
            entries = [_as_upload(one, may_read_files or not given.get(name), all_uploads) for one in values]
        except InputError as error:
            raise BadInput(name, str(error)) from None
        if declared.type == "file" and len(entries) > 1:
            raise BadInput(name, f"it takes one file, and was given {len(entries)}.")
        inputs[name] = entries if declared.type == "files" else "".join(entries)
    return inputs, all_uploads


def with_files_read(spec: CrewSpec, inputs: Mapping[str, Any], uploads: Uploads) -> dict[str, Any]:
    """The inputs as tasks get them. A file that was left out is null."""
    values = dict(inputs)
    for name, declared in spec.inputs.items():
        try:
            if declared.type == "files":
                values[name] = [read_file(file_name(entry), uploads[entry]) for entry in inputs[name] or []]
            elif declared.type == "file":
                values[name] = read_file(file_name(inputs[name]), uploads[inputs[name]]) if inputs[name] else None
        except InputError as error:
            raise BadInput(name, str(error)) from None
    return values


def notes_on_files(spec: CrewSpec, inputs: Mapping[str, Any], uploads: Uploads) -> list[str]:
    """For each file of which a part is not among its rows, a message that says which."""
    values = [inputs[name] for name, declared in spec.inputs.items() if declared.takes_files and inputs[name]]
    entries = [entry for value in values for entry in (value if isinstance(value, list) else [value])]
    notes = {file_name(entry): _contents(file_name(entry), uploads[entry]).notes for entry in entries}
    return [f"{name}: {' '.join(its_notes)}" for name, its_notes in notes.items() if its_notes]


def read_file(name: str, content: bytes) -> dict[str, Any]:
    """A file's `name` and `text`, and if it is a table its `rows`. An InputError says why it cannot be used."""
    contents = _contents(name, content)
    return {"name": name, "text": contents.text, "rows": contents.rows}


@lru_cache(maxsize=2)  # A file is read to check it, and again when its run starts.
def _contents(name: str, content: bytes) -> _Contents:
    suffix = PurePath(name).suffix.lower()
    if suffix in _DOCUMENTS:
        return _Contents("\n\n".join(read_pages(name, content)), [], [])
    try:
        return _read_workbook(content) if is_workbook(content) else _read_text(suffix, content)
    except ValueError as error:
        raise InputError(f"{name} cannot be used: {error}.") from None


def _as_upload(value: Any, may_read_files: bool, uploads: dict[str, bytes]) -> str:
    if isinstance(value, Mapping) and isinstance(value.get("name"), str) and isinstance(value.get("text"), str):
        entry: str = PREFIX + value["name"]
        if "rows" in value and entry in uploads:  # One crew hands its file to another.
            return entry
        value = File(value["name"], value["text"].encode(errors="replace"))
    if isinstance(value, File):
        return add_upload(uploads, value)
    if not isinstance(value, str | os.PathLike):
        raise InputError("a file is given as its path, or as {name, text}.")

    path = os.fspath(value).strip()
    if path in uploads:
        return path
    if is_upload(path):
        raise InputError(f"no file {file_name(path)[:200]} was uploaded with this run.")
    if not may_read_files:
        raise InputError("only an admin may name files on the server. Upload the file.")
    return add_upload(uploads, _from_disk(path))


def _from_disk(path: str) -> File:
    try:
        with Path(os.path.expanduser(path)).open("rb") as file:  # noqa: PTH111  pathlib raises for an unknown ~user.
            return File(path, file.read(MAX_UPLOAD_BYTES + 1))
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else "that is no file's name"
        raise InputError(f"{path[:200]} cannot be read: {reason}.") from None


def _read_workbook(content: bytes) -> _Contents:
    sheets = read_sheets(content)
    tables = [sheet for sheet in sheets if len(sheet.rows) > 1] or sheets or [Sheet("", [])]
    longest = max(tables, key=lambda sheet: len(sheet.rows))
    if len(tables) > 1 and [sheet for sheet in tables if _has_columns(sheet)] != [longest]:
        titles = ", ".join(sheet.title for sheet in tables)
        raise ValueError(f"several sheets have tables ({titles}). Save the one that you want by itself")

    table = read_table(longest)
    others = [f"The sheet {sheet.title} is left out, as it has no table." for sheet in sheets if sheet is not longest]
    return _Contents(to_csv([row.cells for row in longest.rows]), table.records, table.notes + others)


def _has_columns(sheet: Sheet) -> bool:
    return any(len(row.filled) > 1 for row in sheet.rows)


def _read_text(suffix: str, content: bytes) -> _Contents:
    text = decode(content).replace("\r\n", "\n")
    if "\x00" in text or text.count("\ufffd") > len(text) / 20:
        raise ValueError("it is not text, Markdown, PDF, CSV, XLSX or JSON")
    if suffix in _TEXT_TABLES:
        return _Contents(text, *read_table(read_csv(text)))
    if suffix in (".json", ".jsonl"):
        return _Contents(text, _json_rows(text, has_a_row_a_line=suffix == ".jsonl"), [])
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"it is over the limit of {MAX_CHARACTERS:,} characters")
    return _Contents(text, [], [])


def _json_rows(text: str, has_a_row_a_line: bool) -> list[Any]:
    """The list that the JSON is, or its only list of records. Any other object is one row."""
    if has_a_row_a_line:
        text = "[" + ",\n".join(filter(str.strip, text.split("\n"))) + "]"
    try:
        data = without_surrogates(json.loads(text, parse_constant=lambda _name: None))
    except json.JSONDecodeError as error:
        raise ValueError(f"line {error.lineno} is not valid JSON ({error.msg})") from None
    except RecursionError:
        raise ValueError("it is nested too deeply") from None

    if isinstance(data, list):
        return data
    values = data.values() if isinstance(data, dict) else []
    lists = [value for value in values if isinstance(value, list)]
    tables = [value for value in lists if is_table(value)]
    if lists and not any(lists):
        return []
    return tables[0] if len(tables) == 1 else [data]
