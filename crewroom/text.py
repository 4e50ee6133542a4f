"""Plain text in any language: decoding, cleaning, sentences, lengths and words."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

import sentencex
import Stemmer
from frostwork.encoding import autodetect_encoding
from w3lib.encoding import html_to_unicode

from crewroom.language import language_of

# Scripts that put no spaces between words: Thai, Japanese kana and Chinese characters.
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_UNSPACED_CHARACTER = re.compile(f"[{UNSPACED}]")
_WORD = re.compile(f"[{UNSPACED}]+|[^\\W_{UNSPACED}]+")
_SURROGATE = re.compile("[\ud800-\udfff]")
_PLAIN_WORD = re.compile("[a-z0-9]+")
_WORD_OR_GAP = re.compile(f"[{UNSPACED}]|[^\\W{UNSPACED}]+|\\W+")
_CONTROL = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufdd0-\ufdef\ufeff\ufffe\uffff]"
)
_LINK = re.compile(r"(https?://(?:[^\s<>|()]|\([^\s<>|()]*\))+(?<![.,;:!?'\"]))")
_ORDINAL = re.compile(r"\d\. \w")
_COMMON = """a about after all also an and any are as at be been before being but by can could did do does for from
had has have he her his how i if in into is it its latest may more most new news not of on or our out over said
says she so some such than that the their them there these they this those to up was we week were what when where
which while who why will with would you your"""
COMMON_WORDS = frozenset(_COMMON.split())


def decode(data: bytes, declared: str | None = None) -> str:
    """The text of a file, or of a mail with its `declared` charset. What the text itself says of one is only text."""
    _encoding, text = html_to_unicode(f"text/plain; charset={declared or autodetect_encoding(data)}", data)
    return text


def decode_page(data: bytes, declared: str | None = None) -> str:
    """The text of a page or feed, as a browser reads it. But what is UTF-8 is read as that, whatever its label."""
    charset = "utf-8" if autodetect_encoding(data) == "UTF-8" and b"\x1b" not in data else declared
    _encoding, text = html_to_unicode(f"text/html; charset={charset or ''}", data)
    return text


def without_surrogates(value: Any) -> Any:
    """JSON data with each lone surrogate replaced. Models and pages send them, and UTF-8 cannot hold them."""
    return in_each_text(value, lambda text: text if text.isascii() else _SURROGATE.sub("\ufffd", text))


def in_each_text(data: Any, change: Callable[[str], str]) -> Any:
    """Text or JSON data, with each text in it changed."""
    if isinstance(data, dict):
        return {in_each_text(name, change): in_each_text(value, change) for name, value in data.items()}
    if isinstance(data, list | tuple):
        return [in_each_text(value, change) for value in data]
    return change(data) if isinstance(data, str) else data


def one_line(text: str) -> str:
    """The text without control characters, and with single spaces."""
    return " ".join(_CONTROL.sub("", text).split())


def paragraphs(text: str) -> list[str]:
    """The lines that are not empty, cleaned."""
    return [line for line in map(one_line, text.split("\n")) if line]


def sentences(text: str) -> list[str]:
    # German has "8. November". The rules for English suit most others.
    language = "de" if _ORDINAL.search(text) and language_of(text) == "de" else "en"
    return [part for line in text.split("\n") for part in _sentences_of(line, language)]


@lru_cache(maxsize=4096)
def _sentences_of(line: str, language: str) -> list[str]:
    line = one_line(line)
    if not line:
        return []
    parts: list[str] = []
    for part in sentencex.segment(language, line):
        is_inside_a_word = bool(parts) and parts[-1].endswith(".") and part[:1].isupper()  # As in "R-W.Va."
        parts.append(parts.pop() + part if is_inside_a_word else part)
    return [part.strip() for part in parts if part.strip()]


def join_sentences(parts: Iterable[str]) -> str:
    """Join sentences with spaces, but with none after a Chinese or Japanese full stop."""
    return re.sub(r"(?<=[。！？])([”」]?) ", r"\1", " ".join(parts))


def is_unspaced(text: str) -> bool:
    """Whether the text is in a script without spaces between words."""
    return len(_UNSPACED_CHARACTER.findall(text)) > len(text) / 4


def estimate_tokens(text: str) -> int:
    """A model's token count, roughly: four bytes a token in any script, but one for each Chinese character."""
    return (len(text.encode()) + len(_UNSPACED_CHARACTER.findall(text))) // 4 + 1


def fold(text: str) -> str:
    """The text without differences of case, width and accent."""
    if text.isascii():
        return text.lower()
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)).casefold()


def words(text: str) -> list[str]:
    """Folded words. In a script without spaces, each pair of neighbouring characters is a word."""
    if text.isascii():
        return _PLAIN_WORD.findall(text.lower())
    if not _UNSPACED_CHARACTER.search(text):
        return _WORD.findall(fold(text))

    found = []
    for word in _WORD.findall(fold(text)):
        if _UNSPACED_CHARACTER.match(word) and len(word) > 1:
            found += [word[start : start + 2] for start in range(len(word) - 1)]
        else:
            found.append(word)
    return found


@lru_cache(maxsize=100_000)
def stem(word: str, language: str = "en") -> str:
    """Make the forms of a word equal: price, prices, priced, pricing."""
    try:
        return str(Stemmer.Stemmer(language).stemWord(word))
    except KeyError:  # Snowball has no rules for this language.
        return word[:6]


@lru_cache(maxsize=1024)
def stems(text: str, language: str) -> tuple[str, ...]:
    """The stems of the words that carry meaning in a language, in order: выборы and выборах give the same."""
    from stopwordsiso import stopwords  # noqa: PLC0415  stopwordsiso is slow to import.

    if is_unspaced(text):
        return tuple(words(text))
    common = COMMON_WORDS if language == "en" else stopwords(language)
    return tuple(fold(stem(word, language)) for word in re.findall(r"[^\W_]+", text.lower()) if word not in common)


def key_words(text: str) -> set[str]:
    """The stems of the words that carry meaning."""
    return set(_key_words(text))


@lru_cache(maxsize=2048)  # Each written sentence is compared with every passage of its articles.
def _key_words(text: str) -> frozenset[str]:
    return frozenset(stem(word) for word in words(text) if word not in COMMON_WORDS)


def is_about(topic: str, text: str) -> bool:
    """Whether the text holds more than half of the topic's words."""
    wanted = key_words(topic) or {stem(word) for word in words(topic)}
    present = {stem(word) for word in words(text)} | set(_UNSPACED_CHARACTER.findall(text))
    return len(wanted & present) > len(wanted) / 2


def highlighted(passage: str, sentence: str) -> list[tuple[str, bool]]:
    """The passage in pieces, each with whether its words are in the sentence."""
    wanted = key_words(sentence)
    pieces: list[tuple[str, bool]] = []
    for match in _WORD_OR_GAP.finditer(passage):
        text = match[0]
        is_shared = bool(_key_words_at(match) & wanted)
        if is_shared and _ends_in_filler(pieces):
            text = pieces.pop()[0] + text
        if pieces and pieces[-1][1] == is_shared:
            text = pieces.pop()[0] + text
        pieces.append((text, is_shared))
    return pieces


def _key_words_at(match: re.Match[str]) -> set[str]:
    """The key words that a match is part of. A Chinese character makes one with each of its neighbours."""
    if not is_unspaced(match[0]):
        return key_words(match[0])
    start = max(0, match.start() - 1)
    return key_words(match.string[start : match.end() + 1])


def _ends_in_filler(pieces: list[tuple[str, bool]]) -> bool:
    """Whether the last highlight is followed only by such as " of the ", which the next one should bridge."""
    return len(pieces) > 1 and pieces[-2][1] and not key_words(pieces[-1][0])


def is_right_to_left(text: str) -> bool:
    """By most of its letters."""
    kinds = [unicodedata.bidirectional(character) for character in text]
    return kinds.count("R") + kinds.count("AL") > kinds.count("L")


def escape_markdown(text: str) -> str:
    """Make Markdown show a text as it is. A dollar sign is left alone: mail services would show its backslash."""
    text = re.sub(r"&(?=#?\w+;)", "&amp;", text).replace("<", "&lt;").replace(">", "&gt;")
    text = re.sub(r"[\\`*_\[\]~|]|^[#+=-]|#$", r"\\\g<0>", text)
    return re.sub(r"^(\d+)([.)])(?=\s|$)", r"\1\\\2", text)


def escape_markdown_around_links(text: str) -> str:
    """As `escape_markdown`, but an address stays a link. A backslash would become a part of it."""
    parts = _LINK.split(text)
    return "".join(f"<{part}>" if index % 2 else escape_markdown(part) for index, part in enumerate(parts))


def counted(number: int, singular: str, plural: str = "") -> str:
    """A number with its noun: "1 story", "2 stories"."""
    if number == 1:
        return f"1 {singular}"
    return f"{number} {plural or singular + 's'}"


def name_in_words(name: str) -> str:
    """A name from a crew file as people write it: main_topics is "Main topics"."""
    spaced = one_line(name.replace("_", " "))
    return spaced[:1].upper() + spaced[1:]
