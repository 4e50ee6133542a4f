"""Daily prices from a CSV file, as spreadsheets and exchanges save them."""

import csv
import io
import re
import unicodedata
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import Annotated

from dateutil import parser
from pydantic import AfterValidator, ValidationError, ValidationInfo

from crewroom.errors import InputError
from crewroom.research.markets.prices import Day
from crewroom.workspace import read_text

MAX_BYTES = 5_000_000
_HEADINGS = {
    "date": (
        "date",
        "day",
        "datum",
        "fecha",
        "data",
        "timestamp",
        "time",
        "datetime",
        "snapped at",
        "timeopen",
        "unix",
    ),
    "close": ("close", "close last", "closing price", "close price", "schluss", "price", "last", "adj close", "kurs"),
    "volume": ("volume", "vol", "total volume", "volumen"),
}
_EMPTY = ("", "null", "nan", "na", "n/a", "#n/a", "-", "none")
_SCALES = {"K": 1e3, "M": 1e6, "B": 1e9}
_NUMERIC_DATE = re.compile(r"(\d\d?)([./-])(\d\d?)\2(\d{4}|\d\d)\b")
Cells = dict[int, str]  # One column, by line.


def _checked(name: str, info: ValidationInfo) -> str:
    if name and not (info.context or {}).get("may_read_files"):
        raise ValueError("only an admin may name files on the server")
    try:
        return name and read_days(Path(name).expanduser()) and name  # type: ignore[return-value]
    except (InputError, RuntimeError) as error:
        raise ValueError(str(error)) from None


PriceFile = Annotated[str, AfterValidator(_checked)]


def read_days(path: Path) -> list[Day]:
    """From the oldest."""
    text = read_text(path, MAX_BYTES)
    try:
        return _days(*_columns(text))
    except (ValueError, csv.Error) as error:
        raise InputError(f"{path}{',' if str(error).startswith('line') else ':'} {error}.") from None


def _days(columns: dict[str, Cells], separator: str) -> list[Day]:
    # A day without a price, a line of totals or a note has no place in the series.
    lines = [
        line
        for line, cell in columns["close"].items()
        if cell.lower() not in _EMPTY
        and not re.fullmatch(r"(?i)\W*(total|sum|average|ticker|date)\W*", columns["date"][line])
    ]
    kept = {name: {line: cells[line] for line in lines} for name, cells in columns.items()}
    volumes = {line: cell for line, cell in kept.get("volume", {}).items() if cell.lower() not in _EMPTY}
    dates, closes, amounts = _dates(kept["date"]), _numbers(kept["close"], separator), _numbers(volumes, "")
    days: dict[date, Day] = {}
    for line in lines:
        try:
            day = Day(date=dates[line], close=closes[line], volume=amounts.get(line))
        except ValidationError:
            raise ValueError(f"line {line}: a price must be above zero, and a volume not below") from None
        if days.setdefault(day.date, day) != day:
            raise ValueError(f"line {line}: {day.date} is there twice. Give one row a day, of one asset")
    if not days:
        raise ValueError("it has headings, but no prices")
    return [days[key] for key in sorted(days)]


def _columns(text: str) -> tuple[dict[str, Cells], str]:
    for separator in ",;\t|":
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        for row in reader:
            places = _places(row)
            if "date" in places and "close" in places:
                return _under(reader, row, places), separator
            if reader.line_num > 30:
                break
    raise ValueError("no row of headings has both Date and Close (or Price)")


def _under(reader: "csv.Reader", headings: list[str], places: dict[str, int]) -> dict[str, Cells]:  # type: ignore[name-defined]
    columns: dict[str, Cells] = {name: {} for name in places}
    for row in reader:
        cells = [unicodedata.normalize("NFKC", cell).strip() for cell in row]
        if any(cells[len(headings) :]):
            raise ValueError(f"line {reader.line_num}: more cells than headings. Put numbers with commas in quotes")
        if sum(map(bool, cells)) > 1 and _places(row) != places:
            if len(cells) <= max(places["date"], places["close"]):
                raise ValueError(f"line {reader.line_num}: the row is cut short")
            for name, place in places.items():
                columns[name][reader.line_num] = cells[place] if place < len(cells) else ""
    return columns


def _places(row: list[str]) -> dict[str, int]:
    names = [" ".join(re.findall(r"[a-z]+", re.sub(r"\(.*\)|\b(usd|eur|utc)\b", "", cell.lower()))) for cell in row]
    found = {name: [names.index(word) for word in words if word in names] for name, words in _HEADINGS.items()}
    return {name: places[0] for name, places in found.items() if places}


def _dates(cells: Cells) -> dict[int, date]:
    """Whether 01/02 is in January is settled by the whole column."""
    numeric = {line: match for line, cell in cells.items() if (match := _NUMERIC_DATE.match(cell))}
    day_first = any(int(match[1]) > 12 or match[2] == "." for match in numeric.values())
    if not day_first and not any(int(match[3]) > 12 for match in numeric.values()):
        for line, match in numeric.items():
            if int(match[1]) != int(match[3]):
                raise ValueError(f"line {line}: in {match[0]} the day could be either number. Write it as YYYY-MM-DD")
    dates = {}
    for line, cell in cells.items():
        try:
            dates[line] = _date(cell, day_first and line in numeric)
            if line in numeric and dates[line].day != int(numeric[line][1 if day_first else 3]):
                raise ValueError
        except (ValueError, OverflowError, OSError):
            raise ValueError(f"line {line}: '{cell[:40]}' is not a date like the others, such as 2026-01-31") from None
    return dates


def _date(cell: str, day_first: bool) -> date:
    if re.fullmatch(r"\d{9,10}|\d{12,13}", cell):
        return datetime.fromtimestamp(int(cell) / (1000 if len(cell) > 10 else 1), UTC).date()
    if re.fullmatch(r"\d{5}", cell):
        return date(1899, 12, 30) + timedelta(int(cell))  # A spreadsheet's serial number.
    cell = re.sub("[年月]", "-", cell).replace("日", "")
    # Parsed twice, because what the text leaves out is taken from the default.
    readings = {
        parser.parse(cell, dayfirst=day_first, ignoretz=True, default=datetime(2000 + n, n, n, tzinfo=UTC)).date()
        for n in (1, 3)
    }
    (only,) = readings
    return only


def _numbers(cells: Cells, separator: str) -> dict[int, float]:
    """Whether a comma is the decimal mark is settled by the whole column. `separator` is given for prices only."""
    bare = {line: re.sub(r"(?i)usd|eur|[$€£¥\s'’_]", "", cell) for line, cell in cells.items()}
    readings = [{line: _number(cell, *marks) for line, cell in bare.items()} for marks in (",.", ".,")]
    whole = [reading for reading in readings if None not in reading.values()]
    if not whole:
        likelier = min(readings, key=lambda reading: list(reading.values()).count(None))
        line = next(line for line, value in likelier.items() if value is None)
        raise ValueError(f"line {line}: '{cells[line][:40]}' is not a number like the others")
    if whole[0] != whole[-1]:
        line = next(line for line in bare if whole[0][line] != whole[-1][line])
        if not separator:
            whole.sort(key=lambda reading: -(reading[line] or 0))  # Volumes with three decimals throughout are rare.
        elif separator != "," or "," in bare[line]:
            raise ValueError(
                f"line {line}: {cells[line]} could be thousands or a fraction. Save it with other decimals"
            )
    return {line: value for line, value in whole[0].items() if value is not None}


def _number(text: str, grouping: str, point: str) -> float | None:
    grouped = rf"[1-9]\d{{0,2}}(\{grouping}\d\d\d?)*\{grouping}\d{{3}}"
    match = re.fullmatch(rf"(?P<digits>[+-]?(\d*|{grouped})(\{point}\d*)?([eE][+-]?\d{{1,2}})?)(?P<scale>[KMB]?)", text)
    if not match or not re.match(r"\W*\d", text):
        return None
    return float(match["digits"].replace(grouping, "").replace(point, ".")) * _SCALES.get(match["scale"], 1)
