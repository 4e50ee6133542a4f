"""Dates inside a line of text, in any language that Babel has the months of."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache

from babel import Locale, UnknownLocaleError

from crewroom.text import fold

# Tried after the page's own language, which many pages omit or get wrong.
_LANGUAGES = "en de fr es pt it nl ru uk pl cs tr sv da nb fi ro hu el id ar he hi th"
_YEAR = r"(?P<year>\d{4})"
_DAY = r"(?P<day>\d\d?)"
_MONTH = r"(?P<month>\d\d?)"
_NAME = r"(?P<month>[^\s\d,/|-]{2,15})"
_ORDINAL = r"(?:st|nd|rd|th|er|o|\.)?"
_FORMS = [
    re.compile(rf"(?<!\d){form}(?!\d)")
    for form in (
        rf"{_YEAR} ?(?:[-/.年]|{fold('년')}) ?{_MONTH} ?(?:[-/.月]|{fold('월')}) ?{_DAY}",
        rf"{_DAY}(?P<mark>[-/.]) ?{_MONTH}(?P=mark) ?{_YEAR}",
        rf"{_DAY}{_ORDINAL}[ -]?(?:de |of )?{_NAME},?[ -](?:del? )?{_YEAR}",
        rf"(?<![^\W\d]){_NAME} {_DAY}{_ORDINAL} ?,? {_YEAR}",
        rf"{_YEAR}\. {_NAME} {_DAY}",
    )
]
_BUDDHIST_ERA = 543  # Thai pages count years from then.


def dates_in(line: str, language: str = "") -> list[datetime]:
    """The whole dates in the line. `language` is a tag such as en-us; it settles whether 03/04 is in March."""
    if not re.search(r"\d{4}", line):
        return []
    line = fold(line)
    found = [_date_of(match, language) for form in _FORMS for match in form.finditer(line)]
    return [date for date in found if date]


def _date_of(match: re.Match[str], language: str) -> datetime | None:
    year = int(match["year"])
    day = int(match["day"])
    month = int(match["month"]) if match["month"].isdecimal() else _month_named(match["month"], language)
    mark = match.groupdict().get("mark")
    if mark and (month > 12 or (mark != "." and language == "en-us" and day <= 12)):
        day = month
        month = int(match["day"])
    elif mark in ("/", "-") and language in ("", "en") and month != day <= 12:
        return None  # It could be either way round.

    if year > 2500:
        year -= _BUDDHIST_ERA
    with suppress(ValueError):
        return datetime(year, month, day, tzinfo=UTC)
    return None


def _month_named(name: str, language: str) -> int:
    """The month's number, or 0."""
    name = name.replace(".", "")
    for code in [language.partition("-")[0], *_LANGUAGES.split()]:
        if month := _months(code).get(name):
            return month
    return 0


@lru_cache(maxsize=128)
def _months(language: str) -> dict[str, int]:
    try:
        names = Locale.parse(language).months
    except (ValueError, UnknownLocaleError):
        return {}
    months: dict[str, int] = {}
    for context in ("format", "stand-alone"):  # Russian has both марта and март.
        for width in ("wide", "abbreviated"):
            months |= {fold(name).replace(".", ""): number for number, name in names[context][width].items()}
    return months
