"""The numbers in a text, by value, so that "5 million", "5m" and "500万" agree."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from crewroom.text import UNSPACED

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SPELLED = {word: value for value, word in enumerate(_SMALL.split())}
_SPELLED |= {word: 20 + 10 * index for index, word in enumerate(_TENS.split())}
_SCALES = {
    name: Decimal(10) ** power
    for power, names in {
        2: "hundred 百",
        3: "thousand k 千",
        4: "万 萬",
        6: "million millions millionen millones m mn mio 百万",
        7: "千万",
        8: "亿 億",
        9: "billion milliard milliards milliarde milliarden b bn mrd",
        12: "trillion tn 万亿",
    }.items()
    for name in names.split()
}
_WORD_END = f"(?![^\\W{UNSPACED}])"
_SCALE = "|".join(name + (_WORD_END if name.isascii() else "") for name in sorted(_SCALES, key=len, reverse=True))
_FIGURE = re.compile(
    r"(?:(?P<digits>\d{1,3}(?: \d{3}(?!\d))+|\d{1,30}(?:[.,]\d{1,30}){0,6})"
    rf"|\b(?P<spelled>(?:{'|'.join(_TENS.split())})[- ](?:{'|'.join(_SMALL.split()[1:10])})|{'|'.join(_SPELLED)}"
    r"|a(?= (?:hundred|thousand|[mb]illion|trillion)\b))\b)"
    rf"(?:[ -]?(?P<scale>{_SCALE}))?"
)
_CHINESE_DIGITS = dict(zip("一二两三四五六七八九", (1, 2, 2, 3, 4, 5, 6, 7, 8, 9), strict=True))
_CHINESE_POWERS = {"十": 10, "百": 100, "千": 1000}
_CHINESE_NUMERAL = re.compile("(?<![\\d.])[一二两三四五六七八九十][零一二两三四五六七八九十百千]{0,12}")
_IMPLIED = {"both": 2, "pair": 2, "couple": 2, "twice": 2, "second": 2, "third": 3, "decade": 10, "dozen": 12}
# "3 to 5 million", where the scale is the first number's too.
_RANGE = re.compile(r"(\d[\d.,]{0,20}) ?(?:to|and|-|–) ?\D?\d[\d.,]{0,20} (\w+llion)")

# Each unit with its other spellings.
_SPELLINGS = """% percent pct, $ dollar usd 美元, € euro eur 欧元, £ pound lb 英镑, yuan 元, yen 日元, cent,
km kilometer kilometre 公里 千米, mile 英里, meter metre 米, foot feet ft, inch inches, cm centimeter centimetre,
kg kilogram kilo 公斤, ton tonne 吨, gram 克, liter litre, gallon, acre, hectare, kw kilowatt, mw megawatt, gw gigawatt,
mb megabyte, gb gigabyte, tb terabyte, second 秒, minute min 分钟, hour 小时, day 天, week 周, month 个月, year"""
_UNITS = {spelling: unit.split()[0] for unit in _SPELLINGS.split(",") for spelling in unit.split()}
_UNIT = re.compile(rf"[ -]?({'|'.join(map(re.escape, sorted(_UNITS, key=len, reverse=True)))})s?(?![a-z])")


@dataclass(frozen=True)
class Figure:
    """A number as it is written, and what it stands for."""

    text: str
    values: frozenset[Decimal]  # More than one where the spelling is open: 1.500, or 5m.
    unit: str = ""


def missing_figures(claim: str, source: str) -> list[str]:
    """The claim's numbers that the source does not give in any spelling, or only with another unit."""
    # "One" is as often a pronoun as a number, and so are Chinese numerals inside words.
    figures = [figure for figure in _figures(claim) if figure.text != "one"]
    missing = [figure.text for figure in figures if figure.values.isdisjoint(_known_values(source))]

    with_units = [figure for figure in figures if figure.unit]
    units_by_value = _units_by_value(source) if with_units else {}
    for figure in with_units:
        source_units = {unit for value in figure.values for unit in units_by_value.get(value, ())}
        if source_units and source_units.isdisjoint({figure.unit, ""}):
            missing.append(f"{figure.text} ({figure.unit})")
    return missing


def _units_by_value(source: str) -> dict[Decimal, set[str]]:
    units: dict[Decimal, set[str]] = {}
    for figure in _figures(source):
        for value in figure.values:
            units.setdefault(value, set()).add(figure.unit)
    return units


@lru_cache(maxsize=16)
def _known_values(source: str) -> set[Decimal]:
    """Every value that the source can be read to give."""
    versions = {
        source,
        _CHINESE_NUMERAL.sub(lambda numeral: f" {_chinese_value(numeral[0])}", source),
        re.sub(r"(?<=\d[.,]) (?=\d)", "", source),  # Extraction can leave "1, 600".
        *(f"{low} {scale}" for low, scale in _RANGE.findall(source)),
    }
    written = {value for text in versions for figure in _figures(text) for value in figure.values}
    implied = {Decimal(value) for word, value in _IMPLIED.items() if word in source.lower()}
    return written | implied


def _figures(text: str) -> list[Figure]:
    text = unicodedata.normalize("NFKC", text).lower().replace("per cent", "percent")
    return [Figure(match[0], frozenset(_values_of(match)), _unit_of(match)) for match in _FIGURE.finditer(text)]


def _values_of(match: re.Match[str]) -> set[Decimal]:
    if match["digits"]:
        values = _readings(match["digits"])
    else:
        parts = re.split("[- ]", match["spelled"])
        values = {Decimal(sum(_SPELLED.get(part, 1) for part in parts))}  # The "a" of "a million" is 1.

    scale = match["scale"]
    if not scale:
        return values
    scaled = {value * _SCALES[scale] for value in values}
    return scaled | values if scale in ("m", "k", "b") else scaled  # 5m may be five metres.


def _unit_of(match: re.Match[str]) -> str:
    """The currency sign before a figure, or the unit after it, or ""."""
    sign = match.string[match.start() - 1] if match.start() else ""
    if sign in ("$", "€", "£"):
        return sign
    unit = _UNIT.match(match.string, match.end())
    return _UNITS[unit[1]] if unit else ""


def _readings(digits: str) -> set[Decimal]:
    """What the digits can mean, with either a point or a comma as the decimal mark."""
    if digits.isdecimal():
        return {Decimal(digits)}
    if " " in digits:
        return {Decimal(digits.replace(" ", "")), *map(Decimal, digits.split())}
    readings = set()
    for grouping, point in (",.", ".,"):
        if re.fullmatch(rf"(\d+|\d{{1,3}}(\{grouping}\d{{3}})+)(\{point}\d+)?", digits):
            readings.add(Decimal(digits.replace(grouping, "").replace(point, ".")))
    # What is left is a version or a date, such as 13.2.3. It is negative, so that it equals no number.
    return readings or {-Decimal(re.sub("[.,]", "", digits))}


def _chinese_value(numeral: str) -> int:
    total = 0
    digit = 0
    for character in numeral:
        if power := _CHINESE_POWERS.get(character):
            total += max(digit, 1) * power  # A bare 十 is ten.
            digit = 0
        else:
            digit = _CHINESE_DIGITS.get(character, 0)
    return total + digit
