"""The figures of a text, each with its unit, and whether one is an honest rounding of another."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache
from itertools import pairwise

from crewroom.news.facts.cldr import number_words
from crewroom.news.facts.numerals import Numeral, numerals
from crewroom.news.facts.wordings import any_of, meanings

_CURRENCIES = ("$", "€", "£")
_LOOK_BACK = 30
_ROUNDINGS = ("about", "nearly", "under", "over")
_TENTHS = re.compile(r"[割成](?![员員功为為立本长長绩果都])")
_HAN_FRACTION = re.compile("分[之の]")
_SLASH_OR_OUT_OF = re.compile("[/⁄]| in | out of | of | von | sur | de cada ")
_RANGE = re.compile(r" ?(?:to|and|or|bis|und|à|et|a|y|至|到|から|[-–~〜]+) ?[$€£]?")
_NO_FRACTION = re.compile(r"(?:first|second|last|final|other|latter|fourth|third|each|this|next|[a-z]-) ?$")
_OF = re.compile(r" (?:of|der|des|de|du)\b")
_UNIT_OF_TIME = re.compile(r"(?:\d|\bone|\bper|\bevery|\bsplit|\beach)[ -]$")

# How far the exact value may lie from the rounded one, as a share of that.
_UNSAID = Decimal("0.04")  # "1.2 million" for 1,249,000.
_CLOSE = Decimal("0.05")
_NEAREST = Decimal("0.12")  # "About 20" for 22, which has no nearer ten.
_FARTHEST = Decimal("0.45")  # "More than 100" for 140.
_FARTHEST_SHARE = Decimal("0.25")  # "More than half" for 60%.
_DIRECTIONS = {"nearly": -1, "under": -1, "over": 1}


@dataclass(frozen=True)
class Figure:
    """A numeral in its context. A fraction is a percentage."""

    numeral: Numeral
    unit: str = ""
    rounding: str = ""  # One of _ROUNDINGS, if the text says so.
    is_fraction: bool = False


def figures(text: str, language: str) -> list[Figure]:
    """The figures of a normalised text. "Two-thirds" and "one in five" are one figure each."""
    found: list[Figure] = []
    for numeral in numerals(text, language):
        previous = found[-1].numeral if found else None
        if numeral.text == "second" and _is_a_unit_of_time(text, numeral):
            continue
        if previous and (fraction := _han_fraction(text, previous, numeral)):
            found[-1] = fraction
            continue
        figure = _tenths(text, numeral) or Figure(numeral, _unit(text, numeral))
        if previous and _RANGE.fullmatch(text, previous.end, numeral.start):
            found[-1] = _start_of_range(found[-1], figure)
        found.append(figure)

    fractions = list(_fractions_in_words(text, language))
    covered = {at for fraction in fractions for at in range(fraction.numeral.start, fraction.numeral.end)}
    found = [figure for figure in found if figure.numeral.start not in covered] + fractions
    return [replace(figure, rounding=_rounding(text, figure.numeral)) for figure in found]


def ratios(text: str, found: list[Figure]) -> Iterator[Figure]:
    """The shares that neighbouring figures make, as in "one in five" and "50 of the 100"."""
    for part, whole in pairwise(found):
        between = text[part.numeral.end : whole.numeral.start][:_LOOK_BACK]
        top = max(part.numeral.values)
        bottom = max(whole.numeral.values)
        if _SLASH_OR_OUT_OF.search(between) and 0 < top < bottom:
            yield _fraction(text, part.numeral.start, whole.numeral.end, top / bottom)


def _is_a_unit_of_time(text: str, second: Numeral) -> bool:
    before = text[max(0, second.start - _LOOK_BACK) : second.start]
    after = text[second.end : second.end + _LOOK_BACK]
    is_one_second = before.endswith(" a ") and re.match(r"$|[.,;]| (later|or|to|after|before|and)\b", after)
    return bool(_UNIT_OF_TIME.search(before) or is_one_second)


def _han_fraction(text: str, bottom: Numeral, top: Numeral) -> Figure | None:
    """三分之一, 3分の1 or 百分之三十."""
    if not _HAN_FRACTION.fullmatch(text, bottom.end, top.start) or not max(bottom.values):
        return None
    fraction = _fraction(text, bottom.start, top.end, max(top.values) / max(bottom.values))
    return replace(fraction, is_fraction=bottom.text != "百")


def _tenths(text: str, numeral: Numeral) -> Figure | None:
    """3割 or 三成."""
    if max(numeral.values) > 10 or not _TENTHS.match(text, numeral.end):
        return None
    return _fraction(text, numeral.start, numeral.end + 1, max(numeral.values) / 10)


def _fractions_in_words(text: str, language: str) -> Iterator[Figure]:
    for match in _fraction_in_words(language).finditer(text):
        bottom = int(meanings("denominators")[match["bottom"]])
        top = next((min(numeral.values) for numeral in numerals(match["top"] or "", language)), Decimal(1))
        if _is_a_share(match, bottom):
            is_certain = top > 1 or bool(_OF.match(text, match.end()))
            yield _fraction(text, match.start(), match.end(), top / bottom, is_certain)


def _is_a_share(match: re.Match[str], bottom: int) -> bool:
    """Not so "the second half", "half a million", "the third" or "a third man"."""
    before = match.string[max(0, match.start() - _LOOK_BACK) : match.start()]
    after = match.string[match.end() : match.end() + _LOOK_BACK]
    if _NO_FRACTION.search(before):
        return False
    if bottom == 2:
        return not re.match(" an? |-", after) and not before.endswith("and ")
    if match["top"] == "a" and re.match(" [a-z]", after) and not _OF.match(after):
        return before.endswith("by ") or bool(_rounding_before().search(before))
    return bool(match["top"])


@cache
def _fraction_in_words(language: str) -> re.Pattern[str]:
    tops = [word for word, spelled in number_words(language).items() if spelled.value < 10 and not spelled.is_ordinal]
    return re.compile(f"(?:(?P<top>{any_of(['a', *tops])})[ -])?(?P<bottom>{any_of(meanings('denominators'))})")


def _fraction(text: str, start: int, end: int, share: Decimal, is_certain: bool = True) -> Figure:
    numeral = Numeral(text[start:end], start, end, frozenset({share * 100}), is_certain=is_certain)
    return Figure(numeral, "%", is_fraction=True)


def _start_of_range(low: Figure, high: Figure) -> Figure:
    """In "3 to 5 million" the scale is the first number's too."""
    if low.numeral.scale > 1:
        return low
    scaled = {value * high.numeral.scale for value in low.numeral.values}
    return replace(low, numeral=replace(low.numeral, values=low.numeral.values | scaled))


def _unit(text: str, numeral: Numeral) -> str:
    """The currency sign before a numeral, or the unit after it, or ""."""
    sign = text[numeral.start - 1] if numeral.start else ""
    if sign in _CURRENCIES:
        return sign
    unit = _units().match(text, numeral.end)
    return meanings("units")[unit[1]] if unit else ""


@cache
def _units() -> re.Pattern[str]:
    spellings = sorted(meanings("units"), key=len, reverse=True)
    return re.compile(f"[ -]?[多余]?({'|'.join(map(re.escape, spellings))})s?(?![a-z])")


def _rounding(text: str, numeral: Numeral) -> str:
    before = text[max(0, numeral.start - _LOOK_BACK) : numeral.start]
    match = _rounding_before().search(before) or _rounding_after().match(text, numeral.end)
    if match:
        return str(match.lastgroup)
    return "over" if re.search("[多余]", numeral.text) else ""


@cache
def _rounding_before() -> re.Pattern[str]:
    kinds = "|".join(f"(?P<{kind}>{any_of(meanings(kind))})" for kind in _ROUNDINGS)
    return re.compile(f"(?:{kinds}) ?(?:la |die |了)?(?:[a-z]{{0,2}}[$€£¥₹] ?|(?:usd|eur|rs\\.?) )?$")


@cache
def _rounding_after() -> re.Pattern[str]:
    kinds = "|".join(f"(?P<{kind}>{any_of(meanings(kind + '_after'))})" for kind in ("about", "nearly", "over"))
    return re.compile(f"[%\u30a0-\u30ff\u4e00-\u9fff]{{0,3}}?[ -]?(?:{kinds})")


def is_rounded(figure: Figure, value: Decimal, exact: Decimal) -> bool:
    """Whether `value`, written as in the figure, may stand for `exact`."""
    if value <= 0 or _DIRECTIONS.get(figure.rounding, 0) * (exact - value) < 0:
        return False
    distance = abs(exact - value)
    share = distance / value
    if figure.is_fraction:
        return share <= {"": _CLOSE, "about": _NEAREST, "nearly": _NEAREST}.get(figure.rounding, _FARTHEST_SHARE)
    if not figure.rounding:
        # Only a scale or decimals show by themselves that digits are left out. A bare 150 is a count.
        last_digit = _last_digit(value / figure.numeral.scale) * figure.numeral.scale
        return last_digit != 1 and distance <= last_digit / 2 and share <= _UNSAID

    step = _step(value)
    if figure.rounding in ("over", "under"):
        return distance < step and share <= _FARTHEST
    if distance < step and share <= _CLOSE:
        return True
    if figure.rounding == "nearly":  # It promises more than "about": 140 is about 150, but not nearly.
        step = Decimal(10) ** step.adjusted()
    return distance <= step / 2 and share <= _NEAREST


def are_opposed(one: Figure, other: Figure) -> bool:
    """Whether they are like "over 100" and "nearly 100"."""
    return _DIRECTIONS.get(one.rounding, 0) * _DIRECTIONS.get(other.rounding, 0) < 0


def _last_digit(value: Decimal) -> Decimal:
    """What the last digit is worth: 0.1 in 1.2, and 1 in 150."""
    return Decimal(1).scaleb(min(0, int(value.normalize().as_tuple().exponent)))


def _step(value: Decimal) -> Decimal:
    """What a number seems to be rounded to: 100 for 300, 10 for 140, and 5 for 25."""
    _sign, digits, exponent = value.normalize().as_tuple()
    step = Decimal(1).scaleb(int(exponent))
    is_a_half_step = len(digits) > 1 and digits[-1] == 5
    return step * 5 if is_a_half_step else step
