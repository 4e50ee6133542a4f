"""A biography's highlights: those of a model's that a source supports, and then excerpts."""

from collections.abc import Iterator
from itertools import chain

from crewroom.news.facts import sound_sentences
from crewroom.news.keyless.claims import check_claim
from crewroom.news.model import Article
from crewroom.research.people import passages_on
from crewroom.text import key_words, sentences

HIGHLIGHTS = 3
_EXCERPT = "Excerpt: "
_MAX_WORDS = 48  # For each highlight, so that with the sources the whole stays under 200.
_MAX_SHARED_WORDS = 0.7  # With more of its key words in an earlier highlight, one is a repeat.
_EXCERPTS_PER_ARTICLE = 10


def choose(name: str, drafts: list[str], articles: list[Article], has_checker: bool) -> list[str]:
    """The drafts that the sources have the facts of, made up to three with the sources' own sentences."""
    written = (("", text) for text in _sound(drafts, articles, has_checker))
    copied = ((_EXCERPT, text) for text in _excerpts(name, articles))
    chosen: list[str] = []
    for label, text in chain(written, copied):
        if len(text.split()) <= _MAX_WORDS and _is_new(text, chosen):
            chosen.append(label + text)
        if len(chosen) == HIGHLIGHTS:
            break
    return chosen


def _sound(drafts: list[str], articles: list[Article], has_checker: bool) -> Iterator[str]:
    """The first sentence of each draft, unless it has an invented fact. With no checker, small models must agree."""
    source = "\n".join(article.with_title for article in articles)
    for draft in drafts:
        for text in sound_sentences("".join(sentences(draft)[:1]), source):
            if has_checker or check_claim(text, source).supported:
                yield text


def _excerpts(name: str, articles: list[Article]) -> Iterator[str]:
    """The first sentence of each article, then the second of each, and so on."""
    passages = [passages_on(name, article) for article in articles]
    for index in range(_EXCERPTS_PER_ARTICLE):
        yield from (texts[index] for texts in passages if index < len(texts))


def _is_new(text: str, chosen: list[str]) -> bool:
    keys = key_words(text)
    return all(len(keys & key_words(other)) < _MAX_SHARED_WORDS * len(keys) for other in chosen)
