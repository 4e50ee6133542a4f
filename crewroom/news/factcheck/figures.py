"""The numbers in a text, by value, so that "5 million", "5m" and "500万" agree."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from crewroom.text import UNSPACED

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SPELLED = {word: value for value, word in enumerate(_SMALL.split())}
_SPELLED |= {word: 20 + 10 * place for place, word in enumerate(_TENS.split())}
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
_END = f"(?![^\\W{UNSPACED}])"
_SCALE = "|".join(name + (_END if name.isascii() else "") for name in sorted(_SCALES, key=len, reverse=True))
_FIGURE = re.compile(
    r"(?:(?P<digits>\d{1,3}(?: \d{3}(?!\d))+|\d{1,30}(?:[.,]\d{1,30}){0,6})"
    rf"|\b(?P<spelled>(?:{'|'.join(_TENS.split())})[- ](?:{'|'.join(_SMALL.split()[1:10])})|{'|'.join(_SPELLED)}"
    r"|a(?= (?:hundred|thousand|[mb]illion|trillion)\b))\b)"
    rf"(?:[ -]?(?P<scale>{_SCALE}))?"
)
_CHINESE_DIGITS = dict(zip("一二两三四五六七八九", (1, 2, 2, 3, 4, 5, 6, 7, 8, 9), strict=True))
_CHINESE = re.compile("(?<![\\d.])[一二两三四五六七八九十][零一二两三四五六七八九十百千]{0,12}")
_IMPLIED = {"both": 2, "pair": 2, "couple": 2, "twice": 2, "second": 2, "third": 3, "decade": 10, "dozen": 12}
_SPELLINGS = """% percent pct, $ dollar usd 美元, € euro eur 欧元, £ pound lb 英镑, yuan 元, yen 日元, cent,
km kilometer kilometre 公里 千米, mile 英里, meter metre 米, foot feet ft, inch inches, cm centimeter centimetre,
kg kilogram kilo 公斤, ton tonne 吨, gram 克, liter litre, gallon, acre, hectare, kw kilowatt, mw megawatt, gw gigawatt,
mb megabyte, gb gigabyte, tb terabyte, second 秒, minute min 分钟, hour 小时, day 天, week 周, month 个月, year"""
_UNITS = {spelling: unit.split()[0] for unit in _SPELLINGS.split(",") for spelling in unit.split()}
_UNIT = re.compile(rf"[ -]?({'|'.join(map(re.escape, sorted(_UNITS, key=len, reverse=True)))})s?(?![a-z])")


@dataclass(frozen=True)
class Figure:
    text: str
    values: frozenset[Decimal]  # More than one where the spelling is open: 1.500, or 5m.
    unit: str = ""


def missing_figures(claim: str, source: str) -> list[str]:
    """The claim's numbers that the source does not give in any spelling, or only with another unit."""
    # "One" is as often a pronoun as a number, and so are Chinese numerals inside words.
    figures = [figure for figure in _figures(claim) if figure.text != "one"]
    missing = [figure.text for figure in figures if not figure.values & _known_values(source)]
    given = list(_figures(source)) if any(figure.unit for figure in figures) else []
    for figure in figures:
        units = {other.unit for other in given if other.values & figure.values}
        if figure.unit and units and not units & {figure.unit, ""}:
            missing.append(f"{figure.text} ({figure.unit})")
    return missing


@lru_cache(maxsize=16)
def _known_values(source: str) -> set[Decimal]:
    spelled_out = _CHINESE.sub(lambda numeral: f" {_chinese_value(numeral[0])}", source)
    rejoined = re.sub(r"(?<=\d[.,]) (?=\d)", "", source)  # Extraction can leave "1, 600".
    values = {value for text in {source, spelled_out, rejoined} for figure in _figures(text) for value in figure.values}
    # In "from 3 to 5 million" the scale is the first number's too.
    for low, scale in re.findall(r"(\d[\d.,]{0,20}) ?(?:to|and|-|–) ?\D?\d[\d.,]{0,20} (\w+llion)", source):
        values |= {value for figure in _figures(f"{low} {scale}") for value in figure.values}
    return values | {Decimal(value) for word, value in _IMPLIED.items() if word in source.lower()}


def _figures(text: str) -> Iterator[Figure]:
    for match in _FIGURE.finditer(unicodedata.normalize("NFKC", text).lower().replace("per cent", "percent")):
        if match["digits"]:
            values = _readings(match["digits"])
        else:
            values = {Decimal(sum(_SPELLED.get(word, 1) for word in re.split("[- ]", match["spelled"])))}
        if scale := match["scale"]:
            unscaled = values if scale in ("m", "k", "b") else set()  # Metres, say.
            values = {value * _SCALES[scale] for value in values} | unscaled
        sign, after = match.string[: match.start()][-1:], _UNIT.match(match.string, match.end())
        unit = sign if sign in ("$", "€", "£") else _UNITS[after[1]] if after else ""
        yield Figure(match[0], frozenset(values), unit)


def _readings(digits: str) -> set[Decimal]:
    if " " in digits:
        return {Decimal(digits.replace(" ", "")), *map(Decimal, digits.split())}
    readings = set()
    for grouping, point in (",.", ".,"):
        if re.fullmatch(rf"(\d+|\d{{1,3}}(\{grouping}\d{{3}})+)(\{point}\d+)?", digits):
            readings.add(Decimal(digits.replace(grouping, "").replace(point, ".")))
    # What is left is a version or a date, such as 13.2.3: the digits as a whole stand for it.
    return readings or {-Decimal(re.sub("[.,]", "", digits))}


def _chinese_value(numeral: str) -> int:
    total = digit = 0
    for character in numeral:
        if unit := {"十": 10, "百": 100, "千": 1000}.get(character):
            total, digit = total + (digit or 1) * unit, 0
        else:
            digit = _CHINESE_DIGITS.get(character, 0)
    return total + digit
