"""The numbers and dates of a claim that its source does not give in any spelling."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache, lru_cache

from crewroom.language import language_of
from crewroom.news.facts.cldr import months, number_words
from crewroom.news.facts.languages import by_language
from crewroom.news.facts.numerals import normalised, numerals
from crewroom.news.facts.quantities import Figure, are_opposed, figures, is_rounded, ratios
from crewroom.news.facts.wordings import any_of, meanings, pattern

_DAY_OR_MONTH = r"(?:\d\d?|[一二三四五六七八九十]{1,3})"
_NUMERIC = (
    r"(?<![\d./-])(?P<year>[12]\d{3})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)",
    r"(?<![\d./-])(?P<day>\d\d?)[-/.](?P<either>\d\d?)[-/.](?P<year>[12]\d{3})(?!\d)",
    r"(?<![\d./])(?P<day>\d\d?)[/.](?P<either>\d\d?)(?P<open>[/.]\d\d(?![\d.])|\.(?!\d)|(?<=/\d\d)|(?<=/\d))(?!\d)",
    rf"(?<![\d.一二三四五六七八九十])(?P<month>{_DAY_OR_MONTH}) ?[月월](?: ?(?P<day>{_DAY_OR_MONTH}) ?[日号號일])?",
)
_ALSO_ENGLISH_WORDS = ("may", "march", "mar", "jan", "august")

_NEIGHBOURS = 6  # So many of the source's values on each side of a rounded one are tried.
_YEARS = re.compile(r"\b((?:19|20)\d\d) ?[-–/]+ ?(\d\d)\b")
_AFTERNOON = re.compile(r"(?<![\d:.])(\d\d?)(?:[:.]\d\d)? ?p\.? ?m\b|(?:下午|午後|晚上?)(\d\d?)")
_CLOCK = re.compile(r"(?<![\d:.])(\d\d?)(?:[:.h](\d\d)(?!\d)|(?= ?(?:uhr|h\b|heures|時|时|点)))")
_BROKEN_NUMBER = re.compile(r"(?<!\d)\d{1,3}[.,] \d{1,3}(?:, \d{3}){0,3}(?!\d) ?[a-z%]{0,12}")  # As in "1, 600".
_LIST_NUMBER = re.compile(r"^\d\d?[)、]")
# In these, all numbers in words are read. Others inflect them, or have a second set, so that small ones may be missed.
_WELL_READ = ("en", "de", "fr", "es", "it", "pt", "nl", "zh", "ja")
_SMALL = 20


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
    for form in _patterns(language):
        for match in form.finditer(text):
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


def missing_figures(claim: str, language: str, source: str) -> list[str]:
    """The claim's numbers that the source does not give, gives with another unit, or that are rounded dishonestly."""
    source_language = language_of(source)
    text = _LIST_NUMBER.sub("", normalised(claim))
    stated = [figure for figure in figures(text, language) if _can_be_checked(figure, language, source_language)]
    return _not_given(stated, text, language, _facts_of(source)) if stated else []


def missing_dates(claim: str, language: str, source: str) -> list[str]:
    """The claim's days, and its months in figures, that the source does not give."""
    text = normalised(claim)
    stated = [date for date in dates(text, language) if date.is_certain and not date.text.isalpha()]
    as_written = claim if len(claim) == len(text) else text
    return [as_written[date.start : date.end] for date in stated if not _facts_of(source).has_date(date)]


@lru_cache(maxsize=64)
def _facts_of(source: str) -> "_Facts":
    return _Facts(source)


def _not_given(stated: list[Figure], text: str, language: str, known: "_Facts") -> list[str]:
    """The objections to a claim's figures. `text` is the claim, normalised."""
    own_dates = list(dates(text, language))
    excused = _positions([date for date in own_dates if date.is_certain or known.has_date(date)])
    excused |= {start for start, value in _other_forms(text) if value in known.figures or value in known.implied}
    excused |= {at for idiom in pattern(language, "no_number").finditer(text) for at in range(*idiom.span())}

    missing = []
    for figure in stated:
        numeral = figure.numeral
        is_a_day = not known.days.isdisjoint(numeral.values) and (own_dates or _is_written_as_a_day(text, figure))
        if not is_a_day and numeral.start not in excused:
            missing += known.objections_to(figure)
    return missing


def _can_be_checked(figure: Figure, language: str, source_language: str) -> bool:
    """A translation may count what its source only names: 1人 for "a man", "third" for "another"."""
    value = max(figure.numeral.values)
    if figure.numeral.text == "00" or not figure.numeral.is_certain:
        return False
    if language == source_language or figure.unit in ("%", "$", "€", "£"):
        return True
    if source_language not in _WELL_READ:
        return value > _SMALL and (figure.numeral.text[0].isdigit() or bool(number_words(source_language)))
    return value > 1 and not figure.numeral.is_ordinal


def _is_written_as_a_day(text: str, figure: Figure) -> bool:
    ending = re.match(r"st|nd|rd|th|\. |[日号일]", text[figure.numeral.end : figure.numeral.end + 2])
    return figure.numeral.is_ordinal or bool(ending) or text.endswith(("le ", "el "), 0, figure.numeral.start)


def _other_forms(text: str) -> Iterator[tuple[int, Decimal]]:
    """Numbers that have another value too, by position: the 11 of 2007-11, and the hours of either clock."""
    for match in _YEARS.finditer(text):
        yield match.start(2), Decimal(match[1][:2] + match[2])
    for match in _AFTERNOON.finditer(text):
        yield match.start(match.lastindex or 0), Decimal(match[1] or match[2]) + 12
    for match in _CLOCK.finditer(text):
        if 12 < int(match[1]) < 24 and not match[2]:
            yield match.start(), Decimal(match[1]) - 12


def _positions(found: list[Date]) -> set[int]:
    return {position for date in found for position in range(date.start, date.end)}


class _Facts:
    """Every number and date that a source can be read to give."""

    def __init__(self, source: str) -> None:
        self.figures: dict[Decimal, set[Figure]] = defaultdict(set)
        self.implied: set[Decimal] = set()
        self._dates: set[tuple[int, int]] = set()
        for language, text in by_language(source).items():
            self._read(normalised(text), language)
        self._values = sorted(self.figures)
        self.months = {month for month, _day in self._dates}
        self.days = {Decimal(day) for _month, day in self._dates}

    def has_date(self, date: Date) -> bool:
        """The day may stand apart from its month, as in "28 to 30 September", but not with another month."""
        if date.year and date.year not in self.implied and date.year not in self.figures:
            return False
        return any(
            (month, day) in self._dates or (month in self.months and (not day or Decimal(day) in self.figures))
            for month, day in date.days
        )

    def objections_to(self, figure: Figure) -> list[str]:
        """The figure as a message names it, unless the source gives it."""
        numeral = figure.numeral
        same = [theirs for value in numeral.values for theirs in self.figures.get(value, ())]
        in_its_unit = [theirs for theirs in same if not (figure.unit and theirs.unit) or theirs.unit == figure.unit]
        is_implied = not self.implied.isdisjoint(numeral.values) and not figure.is_fraction
        if is_implied or any(not are_opposed(figure, theirs) for theirs in in_its_unit) or self._rounds(figure):
            return []
        if in_its_unit:
            return [f"{numeral.text} (with “{figure.rounding}”)"]
        return [f"{numeral.text} ({figure.unit})" if same else numeral.text]

    def _rounds(self, figure: Figure) -> bool:
        """Whether the figure is an honest rounding of one of the source's."""
        for value in figure.numeral.values:
            middle = bisect_left(self._values, value)
            for exact in self._values[max(0, middle - _NEIGHBOURS) : middle + _NEIGHBOURS]:
                if any(_may_round(figure, value, theirs, exact) for theirs in self.figures[exact]):
                    return True
        return False

    def _read(self, text: str, language: str) -> None:
        found = list(dates(text, language))
        self._dates |= {day for date in found for day in date.days}
        self._add_figures(text, found, language)
        for broken in _BROKEN_NUMBER.findall(text):
            self._add_figures(re.sub(r"(?<=[.,]) ", "", broken), [], language)

        implying = re.findall(any_of(meanings("implied")), text)
        self.implied |= {Decimal(meanings("implied")[word]) for word in implying}
        self.implied |= {value for _start, value in _other_forms(text)}
        self.implied |= {Decimal(date.year) for date in found if date.year}

    def _add_figures(self, text: str, its_dates: list[Date], language: str) -> None:
        in_dates = _positions([date for date in its_dates if date.is_certain])
        found = [figure for figure in figures(text, language) if figure.numeral.start not in in_dates]
        for figure in [*found, *ratios(text, found)]:
            # Without its position, a figure that a source repeats is kept once.
            bare = replace(figure, numeral=replace(figure.numeral, start=0, end=0))
            for value in figure.numeral.values:
                self.figures[value].add(bare)


def _may_round(figure: Figure, value: Decimal, theirs: Figure, exact: Decimal) -> bool:
    is_a_year = re.fullmatch(r"(19|20)\d\d", theirs.numeral.text) and not theirs.unit
    are_shares = (figure.unit == "%") == (theirs.unit == "%")
    is_another_unit = figure.unit != theirs.unit and theirs.unit and (figure.unit or not figure.rounding)
    if is_a_year or is_another_unit or not are_shares or theirs.numeral.is_ordinal:
        return False
    if exact == value or (figure.rounding in ("over", "under") and are_opposed(figure, theirs)):
        return False  # "Over 12" does not follow from "up to 12.9".
    is_the_fraction = theirs.is_fraction and abs(exact - value) < 1  # 33% for a third.
    return is_the_fraction or is_rounded(figure, value, exact)
