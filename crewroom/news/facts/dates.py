"""Finds the dates in a text, so that "Sept. 30", "30.09.", "2019-09-30" and "九月三十日" agree."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from crewroom.news.facts.cldr import months, number_words
from crewroom.news.facts.numerals import numerals
from crewroom.news.facts.wordings import any_of

_SMALL = r"(?:\d\d?|[一二三四五六七八九十]{1,3})"
_NUMERIC = (
    r"(?<![\d./-])(?P<year>[12]\d{3})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)",
    r"(?<![\d./-])(?P<day>\d\d?)[-/.](?P<either>\d\d?)[-/.](?P<year>[12]\d{3})(?!\d)",
    r"(?<![\d./])(?P<day>\d\d?)[/.](?P<either>\d\d?)(?P<open>[/.]\d\d(?![\d.])|\.(?!\d)|(?<=/\d\d)|(?<=/\d))(?!\d)",
    rf"(?<![\d.一二三四五六七八九十])(?P<month>{_SMALL}) ?[月월](?: ?(?P<day>{_SMALL}) ?[日号號일])?",
)
_ALSO_ENGLISH_WORDS = ("may", "march", "mar", "jan", "august")


@dataclass(frozen=True)
class Date:
    """A day of a month, or a month alone with 0 for its day."""

    text: str
    start: int
    end: int
    days: frozenset[tuple[int, int]]  # Month and day. 3/4/2020 has two readings.
    year: int | None = None  # Only if it is part of one numeral, as in 30.09.2019.
    is_certain: bool = True  # "3.10." may be a number that ends its sentence.


def dates(text: str, language: str) -> Iterator[Date]:
    """The dates in a normalised text."""
    taken: set[int] = set()
    for pattern in _patterns(language):
        for match in pattern.finditer(text):
            date = _date(match, language)
            if date and taken.isdisjoint(range(date.start, date.end)):
                taken.update(range(date.start, date.end))
                yield date


@cache
def _patterns(language: str) -> list[re.Pattern[str]]:
    month = f"(?P<name>{any_of(months(language))})"
    ordinals = [word for word, spelled in number_words(language).items() if spelled.is_ordinal and spelled.value < 32]
    in_words = any_of(ordinals).replace("\\ ", "[ -]")
    day = rf"(?P<day>(?<!\d)(?<!\d[.,:])\d\d?(?:st|nd|rd|th|er|o)?(?![\d%]|[.,:]\d)|{in_words})"
    named = [rf"{day}\.? (?:of |de )?{month}(?! \d\d?\b(?![.,:]\d))", rf"{month} ?\.? (?:the )?{day}", month]
    return [re.compile(pattern) for pattern in (*_NUMERIC, *named)]


def _date(match: re.Match[str], language: str) -> Date | None:
    parts = match.groupdict()
    day = _value(parts["day"], language) if parts.get("day") else 0
    if name := parts.get("name"):
        days = {(months(language)[name], day)}
    elif parts.get("either"):
        other = int(parts["either"])
        days = {(other, day), (day, other)} if day and other else set()
    else:
        days = {(_value(parts["month"], language), day)}

    possible = frozenset((month, day) for month, day in days if 1 <= month <= 12 and day <= 31)
    if not possible:
        return None
    # In "20 may lose their jobs" and "they march 20 miles" there is no date.
    is_a_word = name in _ALSO_ENGLISH_WORDS and language == "en" and (not day or match.start("day") == match.start())
    is_certain = parts.get("open") is None and not (is_a_word and not _ends_a_phrase(match))
    year = int(parts["year"]) if parts.get("year") else None
    return Date(match[0], match.start(), match.end(), possible, year, is_certain)


def _ends_a_phrase(match: re.Match[str]) -> bool:
    return not re.match(" [a-z]", match.string[match.end() : match.end() + 2])


def _value(text: str, language: str) -> int:
    return next((int(min(numeral.values)) for numeral in numerals(text, language)), 0)
