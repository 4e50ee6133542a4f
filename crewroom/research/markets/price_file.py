"""Daily prices from a table, as spreadsheets and exchanges save them."""

import re
import unicodedata
from datetime import date
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, ValidationError, ValidationInfo

from crewroom.errors import InputError
from crewroom.research.markets.columns import Column, LineError, read_dates, read_prices, read_volumes
from crewroom.research.markets.prices import Day, Prices
from crewroom.spreadsheets import Row, read_csv
from crewroom.workspace import read_text

MAX_BYTES = 5_000_000
_MAX_ROWS_ABOVE_HEADINGS = 30
# The headings that each column may have, best first.
_HEADINGS = {
    "date": "date, day, datum, fecha, data, timestamp, time, datetime, snapped at, timeopen, unix",
    "close": "close, close last, closing price, close price, schluss, price, last, adj close, kurs",
    "volume": "volume, vol, total volume, volumen",
}
_EMPTY = ("", "null", "nan", "na", "n/a", "#n/a", "-", "none")
_NOT_A_DAY = re.compile(r"(?i)\W*(total|sum|average|ticker|date)\W*")


def _validate(file: str | dict[str, Any] | None, info: ValidationInfo) -> str | dict[str, Any] | None:
    """Read the file once before the run, so that a bad one is an input error."""
    if not file:
        return file
    if isinstance(file, str) and not (info.context or {}).get("may_read_files"):
        raise ValueError("only an admin may name files on the server")
    try:
        from_file(file)
    except (InputError, RuntimeError) as error:  # The second is for an unknown ~user.
        raise ValueError(str(error)) from None
    return file


PriceFile = Annotated[str | dict[str, Any] | None, AfterValidator(_validate)]


def from_file(file: str | dict[str, Any]) -> Prices:
    """The prices in a file input, or in the CSV file at a path. Any that cannot be read for certain is refused."""
    if isinstance(file, str):
        path = Path(file).expanduser()
        file = {"name": path.name, "text": read_text(path, MAX_BYTES)}
    name = str(file.get("name"))
    try:
        sheet = read_csv(str(file.get("text")))
        return Prices(name, _days(_find_table(sheet.rows), sheet.separator))
    except LineError as error:
        raise InputError(f"{name}, {error}.") from None
    except ValueError as error:
        raise InputError(f"{name}: {error}.") from None


def _find_table(rows: list[Row]) -> dict[str, Column]:
    """The columns under the first row of headings."""
    for index, row in enumerate(rows[:_MAX_ROWS_ABOVE_HEADINGS]):
        if {"date", "close"} <= _column_indexes(row.cells).keys():
            return _columns(row.cells, rows[index + 1 :])
    raise ValueError("no row of headings has both Date and Close (or Price)")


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


def _columns(headings: list[str], rows: list[Row]) -> dict[str, Column]:
    """The cells of each row that is a day with a price. Notes, totals and repeated headings are passed over."""
    indexes = _column_indexes(headings)
    columns: dict[str, Column] = {"date": {}, "close": {}, "volume": {}}
    for line, row, _is_hidden in rows:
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
