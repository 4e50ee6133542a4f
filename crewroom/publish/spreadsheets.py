"""The rows of a file of addresses: CSV with any separator, plain lines, or an .xlsx workbook."""

import csv
import io
import re
import unicodedata
import zipfile
from itertools import islice
from typing import Any, NamedTuple

from crewroom.errors import InputError
from crewroom.text import decode, one_line

_MAX_ROWS = 200_000
_MAX_COLUMNS = 200
_MAX_UNPACKED_BYTES = 200_000_000


class Row(NamedTuple):
    """A row's cells, and its line in the file."""

    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def read_rows(content: bytes) -> list[Row]:
    """The rows that are not empty. A ValueError or a csv.Error says why the file cannot be read."""
    is_zip = content.startswith(b"PK")
    raw_rows = _workbook_rows(content) if is_zip else _text_rows(content)

    cleaned = [Row(line, [_clean(cell) for cell in cells]) for line, cells in raw_rows]
    rows = [row for row in cleaned if any(row.cells)]
    if len(rows) > _MAX_ROWS:
        raise ValueError(f"it is over the limit of {_MAX_ROWS:,} rows")
    return rows


def _clean(cell: str) -> str:
    text = one_line(unicodedata.normalize("NFC", cell))
    return re.sub(r"^'(?=[=+@-])", "", text)  # An export puts an apostrophe before what looks like a formula.


def _text_rows(content: bytes) -> list[Row]:
    text = decode(content).replace("\r\n", "\n").replace("\r", "\n")
    if "\x00" in text:
        raise ValueError("it is neither text nor .xlsx. Save it as CSV")
    separator = _separator(text)
    if '""' not in text:  # In a plain list, the quotes of `"Marsh, Edda" <address>` are not CSV's.
        text = re.sub(r'"([^"\n]*)" *(<[^<>\n]*>)', r'"\1 \2"', text)

    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=False)
    rows = [Row(reader.line_num, cells) for cells in reader]
    if text.count('"') % 2:
        _refuse_swallowed_rows(rows)
    return rows


def _separator(text: str) -> str:
    """The mark that is in the most lines, outside quotes."""
    lines = re.sub(r'"[^"]*"', "", text[:20_000]).split("\n")
    return max("\t;,|", key=lambda mark: sum(mark in line for line in lines))


def _refuse_swallowed_rows(rows: list[Row]) -> None:
    """Raise if an open quotation mark has drawn several lines of addresses into one cell."""
    for line, cells in rows:
        if any(cell.count("@") > 1 and "\n" in cell.strip() for cell in cells):
            raise ValueError(f"a quotation mark before line {line} is not closed")


def _workbook_rows(content: bytes) -> list[Row]:
    """The rows of the one sheet that has addresses."""
    try:
        sheets = _read_sheets(content)
    except InputError:
        raise
    except Exception:  # openpyxl raises all sorts.
        raise ValueError("it is not an .xlsx workbook, or it is damaged") from None

    titles = [title for title, rows in sheets.items() if any("@" in cell for row in rows for cell in row.cells)]
    if len(titles) > 1:
        raise ValueError(f"several sheets have addresses ({', '.join(titles)}). Save the one that you want as CSV")
    return sheets[titles[0]] if titles else []


def _read_sheets(content: bytes) -> dict[str, list[Row]]:
    import openpyxl  # noqa: PLC0415  openpyxl is slow to import.

    unpacked_bytes = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
    if unpacked_bytes > _MAX_UNPACKED_BYTES:
        raise InputError(f"The workbook unpacks to over {_MAX_UNPACKED_BYTES // 1_000_000} MB. Save it as CSV.")
    workbook = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    return {sheet.title: _sheet_rows(sheet) for sheet in workbook.worksheets}


def _sheet_rows(sheet: Any) -> list[Row]:
    sheet.reset_dimensions()  # Some programs store a wrong size.
    rows = []
    for line, values in enumerate(islice(sheet.iter_rows(values_only=True), _MAX_ROWS + 1), 1):
        cells = ["" if value is None else str(value) for value in values[:_MAX_COLUMNS]]
        rows.append(Row(line, cells))
    return rows
