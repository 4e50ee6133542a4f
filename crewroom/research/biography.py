"""A biography's highlights: those of a model's that a source supports, and then excerpts."""

from collections.abc import Iterator
from itertools import chain

from crewroom.news.factcheck.claims import check_claim
from crewroom.news.model import Article
from crewroom.research.citing import EXCERPT
from crewroom.research.people import passages_on
from crewroom.text import key_words, sentences

HIGHLIGHTS = 3
_MAX_WORDS = 48  # For each highlight, so that with the sources the whole stays under 200.
_MAX_SHARED_WORDS = 0.7  # With more of its key words in an earlier highlight, one is a repeat.
_EXCERPTS_PER_ARTICLE = 10


def choose(name: str, drafts: list[str], articles: list[Article]) -> list[str]:
    """The drafts that a source supports, made up to three with the sources' own sentences."""
    chosen: list[str] = []
    for candidate in chain(_supported(drafts, articles), _excerpts(name, articles)):
        if len(candidate.split()) <= _MAX_WORDS and _is_new(candidate.removeprefix(EXCERPT), chosen):
            chosen.append(candidate)
        if len(chosen) == HIGHLIGHTS:
            break
    return chosen


def _supported(drafts: list[str], articles: list[Article]) -> Iterator[str]:
    """The first sentence of each draft, if an article supports it."""
    for draft in drafts:
        for text in sentences(draft)[:1]:
            if any(check_claim(text, f"{article.text}\n{article.title}").supported for article in articles):
                yield text


def _excerpts(name: str, articles: list[Article]) -> Iterator[str]:
    """The first sentence of each article, then the second of each, and so on."""
    passages = [passages_on(name, article) for article in articles]
    for index in range(_EXCERPTS_PER_ARTICLE):
        yield from (EXCERPT + texts[index] for texts in passages if index < len(texts))


def _is_new(text: str, chosen: list[str]) -> bool:
    keys = key_words(text)
    return all(len(keys & key_words(other)) < _MAX_SHARED_WORDS * len(keys) for other in chosen)
