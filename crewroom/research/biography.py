"""A biography's highlights, each with the source that supports it."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from crewroom.news.articles import Article
from crewroom.news.factcheck.claims import check_claim
from crewroom.research.people import passages_on
from crewroom.text import key_words, sentences

HIGHLIGHTS = 3
_MAX_WORDS = 48  # For each highlight, so that with the sources the whole stays under 200.
_MAX_SHARED_WORDS = 0.7  # With more of its key words in an earlier highlight, one is a repeat.
_EXCERPTS_PER_ARTICLE = 10


class _Highlight(NamedTuple):
    text: str
    article: Article
    is_excerpt: bool


def cite(name: str, drafts: list[str], articles: list[Article]) -> str:
    """The biography: the drafts that a source supports, made up to three with the sources' own sentences."""
    chosen: list[_Highlight] = []
    for candidate in chain(_supported(drafts, articles), _excerpts(name, articles)):
        if len(candidate.text.split()) <= _MAX_WORDS and _is_new(candidate.text, chosen):
            chosen.append(candidate)
        if len(chosen) == HIGHLIGHTS:
            break
    return _as_text(name, chosen)


def _supported(drafts: list[str], articles: list[Article]) -> Iterator[_Highlight]:
    """The first sentence of each draft, if the article that fits it best supports it."""
    for draft in drafts:
        for text in sentences(draft)[:1]:
            checks = [(check_claim(text, f"{article.text}\n{article.title}"), article) for article in articles]
            check, article = max(checks, key=lambda pair: pair[0].score)
            if check.supported:
                yield _Highlight(text, article, is_excerpt=False)


def _excerpts(name: str, articles: list[Article]) -> Iterator[_Highlight]:
    """The first sentence of each article, then the second of each, and so on."""
    passages = [passages_on(name, article) for article in articles]
    for index in range(_EXCERPTS_PER_ARTICLE):
        for article, texts in zip(articles, passages, strict=True):
            if index < len(texts):
                yield _Highlight(texts[index], article, is_excerpt=True)


def _is_new(text: str, chosen: list[_Highlight]) -> bool:
    keys = key_words(text)
    return all(len(keys & key_words(other.text)) < _MAX_SHARED_WORDS * len(keys) for other in chosen)


def _as_text(name: str, highlights: list[_Highlight]) -> str:
    cited = {highlight.article.url: highlight.article for highlight in highlights}
    numbers = {url: number for number, url in enumerate(cited, 1)}

    lines = [name, ""]
    for highlight in highlights:
        label = "Excerpt: " if highlight.is_excerpt else ""
        lines.append(f"- {label}{highlight.text} [{numbers[highlight.article.url]}]")
    if len(highlights) < HIGHLIGHTS:
        lines.append(f"The sources gave only {len(highlights)} of {HIGHLIGHTS} highlights.")

    lines.append("")
    for url, article in cited.items():
        outlet = " ".join(article.outlet.split()[:4])
        lines.append(f"[{numbers[url]}] {outlet}: {url}")
    return "\n".join(lines)
