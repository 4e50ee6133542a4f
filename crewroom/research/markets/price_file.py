"""Daily prices from a CSV file, as spreadsheets and exchanges save them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, ValidationError, ValidationInfo

from crewroom.errors import InputError
from crewroom.research.markets.columns import Column, LineError, read_dates, read_prices, read_volumes
from crewroom.research.markets.prices import Day, Prices
from crewroom.workspace import read_text

Rows = Iterator[tuple[int, list[str]]]  # Each row's line and cells.

MAX_BYTES = 5_000_000
_SEPARATORS = ",;\t|"
_MAX_LINES_ABOVE_HEADINGS = 30
# The headings that each column may have, best first.
_HEADINGS = {
    "date": "date, day, datum, fecha, data, timestamp, time, datetime, snapped at, timeopen, unix",
    "close": "close, close last, closing price, close price, schluss, price, last, adj close, kurs",
    "volume": "volume, vol, total volume, volumen",
}
_EMPTY = ("", "null", "nan", "na", "n/a", "#n/a", "-", "none")
_NOT_A_DAY = re.compile(r"(?i)\W*(total|sum|average|ticker|date)\W*")


def _validate(name: str, info: ValidationInfo) -> str:
    """Read the file once before the run, so that a bad one is an input error."""
    if not name:
        return name
    if not (info.context or {}).get("may_read_files"):
        raise ValueError("only an admin may name files on the server")
    try:
        from_file(name)
    except (InputError, RuntimeError) as error:  # The second is for an unknown ~user.
        raise ValueError(str(error)) from None
    return name


PriceFile = Annotated[str, AfterValidator(_validate)]


def from_file(name: str) -> Prices:
    """The prices in a CSV file. One that cannot be read for certain raises InputError."""
    path = Path(name).expanduser()
    text = read_text(path, MAX_BYTES)
    try:
        columns, separator = _find_table(text)
        return Prices(path.name, _days(columns, separator))
    except LineError as error:
        raise InputError(f"{path}, {error}.") from None
    except (ValueError, csv.Error) as error:
        raise InputError(f"{path}: {error}.") from None


def _find_table(text: str) -> tuple[dict[str, Column], str]:
    """The columns under the first row of headings, and the separator with which that row was found."""
    for separator in _SEPARATORS:
        rows = _rows(text, separator)
        for line, row in rows:
            if {"date", "close"} <= _column_indexes(row).keys():
                return _columns(row, rows), separator
            if line > _MAX_LINES_ABOVE_HEADINGS:
                break
    raise ValueError("no row of headings has both Date and Close (or Price)")


def _rows(text: str, separator: str) -> Rows:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    for row in reader:
        yield reader.line_num, row


def _column_indexes(row: list[str]) -> dict[str, int]:
    """Where the date, the close and the volume are, if this is a row of headings."""
    without_units = [re.sub(r"\(.{0,100}\)|\b(usd|eur|utc)\b", "", cell.lower()) for cell in row]
    headings = [" ".join(re.findall(r"[a-z]+", cell)) for cell in without_units]

    indexes: dict[str, int] = {}
    for column, accepted in _HEADINGS.items():
        for heading in accepted.split(", "):
            if heading in headings:
                indexes.setdefault(column, headings.index(heading))
    return indexes


def _columns(headings: list[str], rows: Rows) -> dict[str, Column]:
    """The cells of each row that is a day with a price. Notes, totals and repeated headings are passed over."""
    indexes = _column_indexes(headings)
    columns: dict[str, Column] = {"date": {}, "close": {}, "volume": {}}
    for line, row in rows:
        cells = [unicodedata.normalize("NFKC", cell).strip() for cell in row]
        if any(cells[len(headings) :]):
            raise LineError(line, "more cells than headings. Put numbers with commas in quotes")
        if len(list(filter(None, cells))) < 2 or _column_indexes(row) == indexes:
            continue

        day = {column: cells[index] for column, index in indexes.items() if index < len(cells)}
        if "date" not in day or "close" not in day:
            raise LineError(line, "the row is cut short")
        if day["close"].lower() in _EMPTY or _NOT_A_DAY.fullmatch(day["date"]):
            continue

        columns["date"][line] = day["date"]
        columns["close"][line] = day["close"]
        if day.get("volume", "").lower() not in _EMPTY:
            columns["volume"][line] = day["volume"]
    return columns


def _days(columns: dict[str, Column], separator: str) -> list[Day]:
    """The days, from the oldest."""
    dates = read_dates(columns["date"])
    closes = read_prices(columns["close"], separator)
    volumes = read_volumes(columns["volume"])

    days: dict[date, Day] = {}
    for line in dates:
        try:
            day = Day(date=dates[line], close=closes[line], volume=volumes.get(line))
        except ValidationError:
            raise LineError(line, "a price must be above zero, and a volume not below") from None
        if day.date in days and days[day.date] != day:
            raise LineError(line, f"{day.date} is there twice. Give one row a day, of one asset")
        days[day.date] = day

    if not days:
        raise ValueError("it has headings, but no prices")
    return [days[key] for key in sorted(days)]
