"""Which language a claim is in, and whether it may be a translation of its source."""

from functools import lru_cache

from crewroom.language import language_of
from crewroom.text import is_unspaced, words

_SHARED_WORDS = 0.6
_TELLING_LINE = 60  # Characters.
_MOST_OF_A_SOURCE = 0.8


def language_of_claim(claim: str, source: str) -> str:
    """A claim that is mostly made of the source's words is in the source's language, however short it is."""
    theirs = language_of(source)
    own_words = [word for word in words(claim) if not word.isdigit()]
    shared = sum(word in words_of(source) for word in own_words)
    is_alike = shared >= _SHARED_WORDS * len(own_words) and is_unspaced(claim) == is_unspaced(source)
    if is_alike and is_in(source, theirs):
        return theirs
    return language_of(claim, theirs)


def is_in(source: str, language: str) -> bool:
    """Whether nearly all of the source is in this language."""
    return len(by_language(source).get(language, "")) >= _MOST_OF_A_SOURCE * len(source)


@lru_cache(maxsize=64)
def by_language(source: str) -> dict[str, str]:
    """The source's lines, joined for each language. Passages from several outlets can be in several."""
    main = language_of(source)
    lines: dict[str, list[str]] = {}
    for line in source.split("\n"):
        language = language_of(line, main) if len(line) >= _TELLING_LINE else main
        lines.setdefault(language, []).append(line)
    return {language: "\n".join(own) for language, own in lines.items()}


@lru_cache(maxsize=64)
def words_of(source: str) -> set[str]:
    return set(words(source))
