"""Finds the numbers in a text and their values, so that "5 million", "5m", "五百万" and "fünf Millionen" agree."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from crewroom.news.facts.cldr import number_words, scales
from crewroom.news.facts.wordings import any_of

_DIGITS = r"\d{1,3}(?:[ '’]\d{3}(?!\d)){1,5}(?:,\d{1,2}(?!\d))?|\d{1,30}(?:[.,]\d{1,30}){0,6}"
_HAN_DIGITS = dict(zip("〇零一二两兩三四五六七八九", "0012223456789", strict=True))
_HAN_POWERS = dict(zip("十百千万萬亿億兆천만억조", (1, 2, 3, 4, 4, 8, 8, 12, 3, 4, 8, 12), strict=True))
_HAN_DIGIT = f"[{''.join(_HAN_DIGITS)}]"
_HAN_POWER = f"(?:[{''.join(_HAN_POWERS)}](?![米克瓦]))"  # 千米 is a kilometre.
_HAN_ATOM = re.compile(f"{_DIGITS}|{_HAN_DIGIT}+(?:点{_HAN_DIGIT}+)?|{_HAN_POWER}")
_HAN_NUMBER = f"(?:{_HAN_DIGIT}{{1,8}}+(?:点{_HAN_DIGIT}{{1,3}}(?=[万亿]))?)"
# With these after it, a lone character is a number and not part of a word, as in 四川 or 十分.
_COUNTER = re.compile("[人名个個座件台家歳岁年天日倍次回辆艘所]")
_HALF = {"half a": Decimal("0.5"), "halbe": Decimal("0.5"), "anderthalb": Decimal("1.5"), "medio": Decimal("0.5")}
# Only here do words go on, as in "two hundred and five". "Two three" are two numbers.
_AFTER_A_HUNDRED = "(?:(?<=hundred)|(?<=thousand)|(?<=cent)|(?<=ient[oa]s)|(?<= mil)|(?<=mille))"
_OTHER_MARKS = str.maketrans("٬٫٪−", ",.%-")
_OTHER_DIGIT = re.compile(r"(?![0-9])\d")
_RAISED_AFTER_A_DIGIT = re.compile(r"(?<=\d)(?=[⁻⁰¹²³⁴-⁹])")
_POWER_OF_TEN = re.compile(r"(?<![\d.,])(?:(\d{1,3}(?:\.\d{1,9})?) ?[×x] ?)?10\^(-?\d\d?)(?!\d)")
_ARTICLES = ("a", "an")
_ALSO_A_UNIT = ("m", "k", "b")


@dataclass(frozen=True)
class Numeral:
    """A number as it is written, and what it stands for."""

    text: str
    start: int
    end: int
    values: frozenset[Decimal]  # More than one where the spelling is open: 1.500, or 5m.
    scale: int = 1  # Of its last digits: a million in "1.2 million".
    is_ordinal: bool = False
    is_certain: bool = True  # "One" is as often a pronoun, and "un" an article.


def normalised(text: str) -> str:
    """The text in lower case, with plain digits and spaces. Positions of numerals and dates refer to this."""
    text = _RAISED_AFTER_A_DIGIT.sub("^", text.replace("½", " and a half"))
    text = unicodedata.normalize("NFKC", text).lower().translate(_OTHER_MARKS)
    text = _OTHER_DIGIT.sub(lambda digit: str(int(digit[0])), text)
    return _POWER_OF_TEN.sub(lambda power: f"{Decimal(power[1] or 1).scaleb(int(power[2])):f}", text)


def numerals(text: str, language: str) -> Iterator[Numeral]:
    """The numbers in a normalised text."""
    for match in _number(language).finditer(text):
        yield _han_numeral(match) if match["han"] else _spaced_numeral(match, language)


def readings(digits: str) -> set[Decimal]:
    """What the digits can mean, with either a point or a comma as the decimal mark."""
    if digits.isdecimal():
        return {Decimal(digits)}
    if re.search("[ '’]", digits):
        groups = re.split("[ '’]", digits.replace(",", "."))
        return {Decimal("".join(groups)), *map(Decimal, groups)}  # They may be neighbours, as in a table.
    found = set()
    for grouping, point in (",.", ".,"):
        # India groups by twos: 12,50,000.
        if re.fullmatch(rf"(\d+|[1-9]\d{{0,2}}(\{grouping}\d{{2,3}})*\{grouping}\d{{3}})(\{point}\d+)?", digits):
            found.add(Decimal(digits.replace(grouping, "").replace(point, ".")))
    # What is left is a version, such as 13.2.3. It is negative, so that it equals no number.
    return found or {-Decimal(re.sub("[.,]", "", digits))}


@cache
def _number(language: str) -> re.Pattern[str]:
    word = _word(language)
    scale = f"(?:[ -]?{any_of(scales(language))})"
    han_group = f"(?:(?:{_DIGITS}|{_HAN_NUMBER})[多余]? ?{_HAN_POWER}{{1,3}}|十{_HAN_POWER}{{0,2}})"
    han = f"{han_group}{{1,12}}(?:\\d{{1,4}}(?![\\d.,%])|{_HAN_NUMBER})?|{_HAN_NUMBER}|[百千]{_HAN_POWER}{{0,2}}"
    opening = f"(?P<digits>{_DIGITS})|{word}|{any_of([*_ARTICLES, *_HALF])}(?={scale})"
    rest = f"(?: and a half)?(?:{scale}|{_AFTER_A_HUNDRED}(?: and)? {word}){{0,8}}"
    return re.compile(f"(?P<han>{han})|(?:{opening}){rest}")


@cache
def _word(language: str) -> str:
    return any_of(number_words(language)).replace("\\ ", "[ -]")


@cache
def _atom(language: str) -> re.Pattern[str]:
    return re.compile(f"{_DIGITS}|and a half|{any_of(_HALF)}|{_word(language)}|{any_of(scales(language))}")


def _spaced_numeral(match: re.Match[str], language: str) -> Numeral:
    atoms = [atom.replace("-", " ") for atom in _atom(language).findall(match[0])]
    words = number_words(language)
    powers = scales(language)
    spelled = [words[atom] for atom in atoms if atom in words and atom not in powers]
    digits = readings(match["digits"]) if match["digits"] else {Decimal(0)}
    values = {_total(_parts(atoms, value, language)) for value in digits}
    if match["digits"] and atoms[-1] in _ALSO_A_UNIT:  # 5m may be five metres.
        values |= digits

    is_ordinal = any(word.is_ordinal for word in spelled)
    is_certain = bool(match["digits"]) or min(values) > (2 if is_ordinal else 1)
    scale = 10 ** powers.get(atoms[-1], 0)
    return Numeral(match[0], match.start(), match.end(), frozenset(values), scale, is_ordinal, is_certain)


def _parts(atoms: list[str], digits: Decimal, language: str) -> Iterator[Decimal | int]:
    """Each atom as an amount, or as the power of a scale."""
    for atom in atoms:
        if atom[0].isdecimal():
            yield digits
        elif atom in scales(language):
            yield scales(language)[atom]
        elif atom in number_words(language):
            yield Decimal(number_words(language)[atom].value)
        else:
            yield _HALF.get(atom, Decimal("0.5"))


def _han_numeral(match: re.Match[str]) -> Numeral:
    atoms = _HAN_ATOM.findall(match[0])
    value = _total(_HAN_POWERS.get(atom) or _han_amount(atom) for atom in atoms)
    scale = 10 ** sum(_HAN_POWERS[character] for character in re.findall(f"{_HAN_POWER}(?={_HAN_POWER}*$)", match[0]))
    is_certain = _is_a_count(match, value)
    return Numeral(match[0], match.start(), match.end(), frozenset({value}), scale, is_certain=is_certain)


def _han_amount(atom: str) -> Decimal:
    if atom[0].isdecimal():
        return max(readings(atom)) if "," in atom else min(readings(atom))
    return Decimal("".join(_HAN_DIGITS.get(character, ".") for character in atom))


def _is_a_count(match: re.Match[str], value: Decimal) -> bool:
    """Whether they surely state one number. 数十 is "dozens", 两三 "two or three", and 千万 "by all means"."""
    text = match[0]
    if text[0].isdecimal():
        return True
    is_vague = match.string[match.start() - 1 : match.start()] in ("数", "几", "何", "上", "第")
    is_a_range = re.search(f"{_HAN_DIGIT}{{2}}", text.replace("零", "")) and len(text) < 4
    if is_vague or is_a_range or text[0] in "百千" or value < 3:
        return False
    return len(text) > 2 or bool(_COUNTER.match(match.string, match.end())) or text[-1] in "万亿億"


def _total(parts: Iterator[Decimal | int]) -> Decimal:
    """A scale multiplies all the smaller amounts before it: 3億5000万, or two hundred and five thousand."""
    amounts: list[tuple[Decimal, int]] = []
    for part in parts:
        if isinstance(part, Decimal):
            amounts.append((part, 0))
            continue
        smaller = []
        while amounts and amounts[-1][1] < part:
            smaller.append(amounts.pop()[0])
        amounts.append((sum(smaller or [Decimal(1)], Decimal(0)) * 10**part, part))
    return sum((amount for amount, _power in amounts), Decimal(0))
