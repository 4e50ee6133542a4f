"""What a language calls its numbers and months, from Unicode's CLDR."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from babel import Locale, localedata
from unicode_rbnf import FormatPurpose, RbnfEngine
from unicode_rbnf.engine import RbnfError

from crewroom.news.facts.wordings import meanings
from crewroom.text import is_unspaced

# A text that is too short to show its language still has its scales and months read, if it is in one of these.
_WIDESPREAD = ("it", "pt", "nl", "es", "fr", "de", "en")
_DISTINCT_LETTERS = 7
_SPELLED_NUMBERS = (*range(101), *range(200, 1000, 100))
_WITH_NUMERALS = ("zh", "ja", "ko")  # Their numbers are read character by character.


class Spelled(NamedTuple):
    """What a number in words stands for."""

    value: int
    is_ordinal: bool


@cache
def number_words(language: str) -> dict[str, Spelled]:
    """The numbers up to a hundred, and the hundreds, in every gender and case. Spaces stand for hyphens."""
    if language in _WITH_NUMERALS or language not in RbnfEngine.get_supported_languages():
        return {}
    engine = RbnfEngine.for_language(language)
    found = {}
    for purpose in (FormatPurpose.ORDINAL, FormatPurpose.CARDINAL):
        for number in _SPELLED_NUMBERS:
            for word in _spellings(engine, number, purpose):
                found[word] = Spelled(number, purpose == FormatPurpose.ORDINAL)
    return found


@cache
def scales(language: str) -> dict[str, int]:
    """Each word for a power of ten, with the power. A German "Billion" is 12, and an English one 9."""
    found = {word: int(power) for word, power in meanings("scales").items()}
    for other in _WIDESPREAD:
        found |= {word: power for word, power in _scales(other, "long") if len(word) >= _DISTINCT_LETTERS}
    if language not in _WITH_NUMERALS:
        found |= dict(_scales(language, "short")) | dict(_scales(language, "long"))
    return found


@cache
def months(language: str) -> dict[str, int]:
    """Each name and abbreviation of a month, in lower case, with its number."""
    found = {"sept": 9}
    for code in ("en", language):
        for context in _locale(code).months.values():
            for width in ("abbreviated", "wide"):
                found |= {name.lower().rstrip("."): number for number, name in context[width].items()}
    return {name: number for name, number in found.items() if not re.search(r"\d", name) and not is_unspaced(name)}


def _spellings(engine: RbnfEngine, number: int, purpose: FormatPurpose) -> list[str]:
    try:
        texts = engine.format_number(number, purpose).text_by_ruleset.values()
    except (ValueError, RbnfError):  # The language has no such rules.
        return []
    words = [text.lower().replace("\xad", "").replace("-", " ") for text in texts]
    return [word for word in words if word and not re.search(r"\d", word)]


def _scales(language: str, length: str) -> Iterator[tuple[str, int]]:
    for patterns in _locale(language).compact_decimal_formats[length].values():
        for size, pattern in patterns.items():
            word = re.sub(r"[0'.]", "", pattern.pattern).strip().lower()
            if word and pattern.pattern.count("0") == 1:
                yield " ".join(word.split()), len(size) - 1


@cache
def _locale(language: str) -> Locale:
    return Locale(language if localedata.exists(language) else "en")
