"""Reads a column of dates or numbers in any country's spelling. What one cell leaves open, the whole column settles."""

import re
from datetime import UTC, date, datetime, timedelta

from dateutil import parser

Column = dict[int, str]  # The cells, by line.

_NUMERIC_DATE = re.compile(r"(?P<first>\d\d?)(?P<mark>[./-])(?P<second>\d\d?)(?P=mark)(\d{4}|\d\d)\b")
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_DECORATION = re.compile(r"(?i)usd|eur|[$€£¥\s'’_]")
_SCALES = {"": 1, "K": 1e3, "M": 1e6, "B": 1e9}


class LineError(ValueError):
    """One line of the file is wrong."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")


def read_dates(cells: Column) -> dict[int, date]:
    day_first = _is_day_first(cells)
    dates = {}
    for line, cell in cells.items():
        try:
            dates[line] = _date(cell, day_first)
        except (ValueError, OverflowError, OSError):
            raise LineError(line, f"'{cell[:40]}' is not a date like the others, such as 2026-01-31") from None
    return dates


def read_prices(cells: Column, separator: str) -> dict[int, float]:
    """Refuses a column that is all like 1,250, and one all like 1.250 unless commas separate the file's cells."""
    readings = _readings(cells)
    for line, cell in cells.items():
        is_ambiguous = readings[0][line] != readings[-1][line]
        if is_ambiguous and (separator != "," or "," in cell):
            raise LineError(line, f"{cell} could be thousands or a fraction. Save it with other decimals")
    return readings[0]


def read_volumes(cells: Column) -> dict[int, float]:
    """Takes a column that is all like 1,250 for thousands: volumes with three decimals throughout are rare."""
    return max(_readings(cells), key=lambda reading: list(reading.values()))


def _is_day_first(cells: Column) -> bool:
    """Whether 01/02 is in February. A column that does not tell is refused, if it makes a difference."""
    matches = {line: match for line, cell in cells.items() if (match := _NUMERIC_DATE.match(cell))}
    if any(int(match["first"]) > 12 or match["mark"] == "." for match in matches.values()):
        return True
    if any(int(match["second"]) > 12 for match in matches.values()):
        return False
    for line, match in matches.items():
        if int(match["first"]) != int(match["second"]):
            raise LineError(line, f"in {match[0]} the day could be either number. Write it as YYYY-MM-DD")
    return False


def _date(cell: str, day_first: bool) -> date:
    if re.fullmatch(r"\d{9,10}", cell):
        return datetime.fromtimestamp(int(cell), UTC).date()
    if re.fullmatch(r"\d{12,13}", cell):
        return datetime.fromtimestamp(int(cell) / 1000, UTC).date()
    if re.fullmatch(r"\d{5}", cell):
        return _SPREADSHEET_EPOCH + timedelta(int(cell))

    numeric = _NUMERIC_DATE.match(cell)
    if not numeric:
        return _parse_whole_date(re.sub("[年月]", "-", cell).replace("日", ""), day_first=False)
    parsed = _parse_whole_date(cell, day_first)
    if parsed.day != int(numeric["first" if day_first else "second"]):
        raise ValueError("the day and the month are the other way round")
    return parsed


def _parse_whole_date(text: str, day_first: bool) -> date:
    """dateutil takes what a text leaves out from a default, so a whole date is the same under two defaults."""
    one = parser.parse(text, dayfirst=day_first, ignoretz=True, default=datetime(2001, 1, 1, tzinfo=UTC))
    other = parser.parse(text, dayfirst=day_first, ignoretz=True, default=datetime(2003, 3, 3, tzinfo=UTC))
    if one.date() != other.date():
        raise ValueError("a part of the date is missing")
    return one.date()


def _readings(cells: Column) -> list[dict[int, float]]:
    """The numbers with a decimal point, and with a decimal comma: one or both, as far as they fit every cell."""
    attempts = [_numbers(cells, grouping=",", point="."), _numbers(cells, grouping=".", point=",")]
    if complete := [numbers for numbers in attempts if len(numbers) == len(cells)]:
        return complete
    likelier = max(attempts, key=len)
    line = next(line for line in cells if line not in likelier)
    raise LineError(line, f"'{cells[line][:40]}' is not a number like the others")


def _numbers(cells: Column, grouping: str, point: str) -> dict[int, float]:
    """The value of each cell that is a number with these marks."""
    grouped = rf"[1-9]\d{{0,2}}(\{grouping}\d\d\d?)*\{grouping}\d{{3}}"  # India has groups of two.
    pattern = re.compile(rf"(?P<digits>[+-]?(\d*|{grouped})(\{point}\d*)?([eE][+-]?\d{{1,2}})?)(?P<scale>[KMB]?)")

    numbers = {}
    for line, cell in cells.items():
        text = _DECORATION.sub("", cell)
        match = pattern.fullmatch(text)
        if match and re.match(r"\W*\d", text):
            digits = match["digits"].replace(grouping, "").replace(point, ".")
            numbers[line] = float(digits) * _SCALES[match["scale"]]
    return numbers
