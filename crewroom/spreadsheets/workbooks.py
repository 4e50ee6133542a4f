"""An .xlsx workbook's cells, as the sheet shows them."""

import io
import re
import zipfile
from collections import defaultdict
from datetime import datetime, time, timedelta
from decimal import ROUND_HALF_UP, localcontext
from typing import Any

from crewroom.spreadsheets import sheet
from crewroom.spreadsheets.sheet import Row, Sheet, add_row

_MAX_COLUMNS = 200
_MAX_EXCEL_ROWS = 1_048_576
_MAX_UNPACKED_BYTES = 200_000_000
_OLD_EXCEL_FILE = b"\xd0\xcf\x11\xe0"
# In a number format: quoted text, an escaped character, a currency, or what shows nothing, such as a colour.
_LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[\$([^]-]*)[^]]*\]|\[[^]]*\]|[_*].')
_DIGIT_GROUPS = re.compile(r"[0#]+(?:[ ()/-]+[0#]+)+")  # As of a zip code or a phone number.


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", _OLD_EXCEL_FILE))


def read_workbook(content: bytes) -> list[Sheet]:
    """Its visible sheets."""
    import openpyxl  # noqa: PLC0415  openpyxl is slow to import.

    if content.startswith(_OLD_EXCEL_FILE):
        raise ValueError("it is an old .xls file, or has a password. Save it as .xlsx or CSV")
    try:
        unpacked_bytes = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
        if unpacked_bytes > _MAX_UNPACKED_BYTES:
            raise ValueError(f"it unpacks to over {_MAX_UNPACKED_BYTES // 1_000_000} MB. Save it as CSV")
        workbook = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        return [_read_sheet(one) for one in workbook.worksheets if one.sheet_state == "visible"]
    except ValueError:
        raise
    except Exception:  # openpyxl raises all sorts.
        raise ValueError("it is not an .xlsx workbook, or it is damaged") from None


def _read_sheet(worksheet: Any) -> Sheet:
    worksheet.reset_dimensions()  # Some programs store a wrong size.
    hidden_lines, merged = _layout(worksheet)
    rows: list[Row] = []
    carried: dict[int, tuple[str, int]] = {}  # For a column: a merged cell's text, and its last line.
    for line, cells in enumerate(worksheet.iter_rows(), 1):
        if line > _MAX_EXCEL_ROWS:
            raise ValueError(f"it is over the limit of {sheet.MAX_ROWS:,} rows")
        if any(cell.value is not None for cell in cells[_MAX_COLUMNS:]):
            raise ValueError(f"line {line} is over the limit of {_MAX_COLUMNS} columns")
        texts = dict(enumerate(map(_shown, cells[:_MAX_COLUMNS])))
        if any(texts.values()):
            texts |= {column: text for column, (text, last_line) in carried.items() if line <= last_line}
        carried |= {column: (texts.get(column, ""), last_line) for column, last_line in merged.get(line, [])}
        width = max(texts, default=-1) + 1
        add_row(rows, line, [texts.get(column, "") for column in range(width)], line in hidden_lines)

    width = max((row.width for row in rows), default=0)
    return Sheet(worksheet.title, [row._replace(cells=list(map(row.cell, range(width)))) for row in rows])


def _layout(worksheet: Any) -> tuple[set[int], dict[int, list[tuple[int, int]]]]:
    """The hidden lines, and for each line the columns that are merged downwards from it, with their last lines.

    openpyxl tells these only if it holds all cells in memory.
    """
    from lxml import etree  # noqa: PLC0415  lxml is slow to import.
    from openpyxl.utils import range_boundaries  # noqa: PLC0415  openpyxl is slow to import.

    hidden_lines = set()
    merged = defaultdict(list)
    line = 0
    with worksheet._get_source() as source:  # noqa: SLF001  Its XML has no public name.
        for _, element in etree.iterparse(source, tag=("{*}row", "{*}mergeCell"), resolve_entities=False):
            if cells := element.get("ref"):
                column, first_line, _, last_line = range_boundaries(cells)
                if column and first_line and last_line and column <= _MAX_COLUMNS:
                    merged[first_line].append((column - 1, last_line))
                continue
            line = int(element.get("r") or line + 1)
            if element.get("hidden") in ("1", "true"):
                hidden_lines.add(line)
            for cell in element.iterfind("{*}c[{*}f]"):
                if not cell.findtext("{*}v") and cell.get("t") != "str":
                    raise ValueError(
                        f"the formula in {cell.get('r')} of {worksheet.title} has no saved value. "
                        "Open the file in a spreadsheet program, and save it"
                    )
            element.clear()
    return hidden_lines, merged


def _shown(cell: Any) -> str:
    """A cell as its format shows it. Only a date is always year, month and day, which nobody can misread."""
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else str(value)
    if isinstance(value, time):
        return value.isoformat("seconds" if "s" in cell.number_format.lower() else "minutes")
    if isinstance(value, timedelta):
        return _shown_duration(value, cell.number_format.lower())
    if isinstance(value, bool | str):
        return str(value)
    return _shown_number(value, cell.number_format)


def _shown_duration(duration: timedelta, number_format: str) -> str:
    sign = "-" if duration < timedelta() else ""
    minutes, seconds = divmod(round(abs(duration.total_seconds())), 60)
    start = f"{minutes // 60}:{minutes % 60:02}" if "h" in number_format else str(minutes)
    return f"{sign}{start}:{seconds:02}" if "s" in number_format else f"{sign}{start}"


def _shown_number(value: float, number_format: str) -> str:
    from babel.numbers import format_decimal  # noqa: PLC0415  Babel is slow to import.

    section = number_format.partition(";")[0]  # A negative number gets a minus, whatever the format has for it.
    plain = _LITERAL.sub(lambda literal: "".join(filter(None, literal.groups())), section)
    if _DIGIT_GROUPS.search(plain) and isinstance(value, int):
        return _in_groups(value, plain)
    if not re.search("[0#]", _LITERAL.sub("", section)) or "?/" in plain or ",," in plain:
        return str(value) if isinstance(value, int) else f"{value:.15g}"

    # Babel's patterns are Excel's, but for how they quote text.
    pattern = _LITERAL.sub(lambda literal: _quoted("".join(filter(None, literal.groups()))), section)
    with localcontext(rounding=ROUND_HALF_UP):
        return format_decimal(value, pattern.replace("''", "").replace("?", "#"), locale="en")


def _quoted(text: str) -> str:
    return "'" + text.replace("'", "’") + "'"


def _in_groups(number: int, mask: str) -> str:
    places = len(re.findall("[0#]", mask))
    if len(str(number)) > places or number < 0:
        return str(number)
    digits = iter(str(number).zfill(places))
    return re.sub("[0#]", lambda _: next(digits), mask)
