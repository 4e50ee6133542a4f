"""The closed classes of words in grammar.toml, and the words that carry meaning."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path

from stopwordsiso import stopwords

from crewroom.text import COMMON_WORDS, UNSPACED, fold, stem, words

LETTER = f"[^\\W\\d_{UNSPACED}]"  # Of a script with spaces.
_ALPHABETIC = "[a-zA-ZÀ-ÖØ-öø-\u0dff\u1e00-\u1fff]"  # Nearly the same, and much quicker to compile.
_EDGE = f"(?!(?<={_ALPHABETIC}){_ALPHABETIC})"
_HIRAGANA = re.compile("[\u3040-\u309f]")
_STEM_LETTERS = 5
_ENGLISH_FILLERS = COMMON_WORDS | {"him", "s", "having", "mr", "mrs", "ms"}


@cache
def table(name: str) -> dict[str, list[str]]:
    """One table of the file: the entries for each language, or for each other key."""
    return {key: [entry.strip() for entry in entries.split(",")] for key, entries in _file()[name].items()}


@cache
def meanings(name: str) -> dict[str, str]:
    """For each entry of a table, its key."""
    return {entry: key for key, entries in table(name).items() for entry in entries}


@cache
def pattern(language: str, *names: str) -> re.Pattern[str]:
    """Finds the words of these classes in a text of this language."""
    return re.compile(any_of(entry for name in names for entry in table(name).get(language, ())), re.IGNORECASE)


def any_of(entries: Iterable[str]) -> str:
    """A regular expression for any of the entries as whole words, the longest first."""
    ordered = sorted(set(entries), key=lambda entry: (-len(entry), entry))
    choices = "|".join(re.escape(entry).replace("\\*", r"\w{0,20}").replace("'", "['’]") for entry in ordered)
    return f"(?:{_EDGE}(?:{choices or '(?!)'}){_EDGE})"


@lru_cache(maxsize=8192)
def terms(text: str, language: str) -> tuple[str, ...]:
    """The words that carry meaning, in order and without inflection: "hid" and "hiding" give the same."""
    if language == "en":
        dictionary = english_words()
        return tuple(stem(dictionary.get(word, word).lower()) for word in words(text) if word not in _ENGLISH_FILLERS)
    fillers = _fillers(language)
    return tuple(word[:_STEM_LETTERS] for word in words(text) if word not in fillers and not _HIRAGANA.search(word))


@cache
def english_words() -> Mapping[str, str]:
    """Each word with its base form. Names have a capital, and ordinary words have none."""
    from simplemma.strategies import DefaultDictionaryFactory  # noqa: PLC0415  simplemma is slow to import.

    return DefaultDictionaryFactory().get_dictionary("en")


@cache
def _fillers(language: str) -> set[str]:
    return {fold(word) for word in stopwords(language)}


@cache
def _file() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("grammar.toml").read_text(encoding="utf-8"))
