"""Finds sources on a person, and refuses a name that could be several people."""

import re
from collections.abc import Callable
from typing import NamedTuple

from crewroom.errors import FetchError, RunError
from crewroom.news.model import Article, Candidate, Skip
from crewroom.news.passages import pick, prose
from crewroom.news.read.downloader import Downloader
from crewroom.news.sources.services import Query, Service, ask, serper
from crewroom.research import wikipedia
from crewroom.settings import Settings
from crewroom.text import join_sentences, one_line, sentences, words
from crewroom.web import Web

OnSkip = Callable[[Skip], None]

_MAX_SOURCES = 3
_IN_LOWER_CASE = re.compile(r"\b[a-z]+\b")
_WEB_SEARCH = Service("Serper", lambda query: serper(query, "search"), "SERPER_API_KEY")
_WIKIPEDIA_SUFFIX = " - Wikipedia"


class _WikipediaPage(NamedTuple):
    title: str
    description: str
    is_disambiguation: bool


async def sources_on(name: str, settings: Settings, on_skip: OnSkip) -> list[Article]:
    """Articles on the person: from Serper if there is a key, and else, or if that gives nothing, from Wikipedia."""
    finders = {"Serper": _from_the_web, "Wikipedia": _from_wikipedia}
    if not settings.variable("SERPER_API_KEY"):
        del finders["Serper"]

    for service, find in finders.items():
        try:
            if articles := await find(name, settings, on_skip):
                return articles
            reason = f"{service} has nothing on this name"
        except FetchError as error:
            reason = f"{service} failed: {error}"
        on_skip(Skip(url=service, reason=reason))
    raise RunError(f"No sources on “{name}”. {reason}.")


def notes_on(name: str, articles: list[Article], tokens: int) -> str:
    """A paragraph on the person from each article, within so many tokens in all."""
    share = tokens // len(articles)
    notes = []
    for article in articles:
        texts = passages_on(name, article)
        notes.append(join_sentences(texts[place] for place in pick(texts, name, share, opening_tokens=share / 2)))
    return "\n\n".join(notes)


def passages_on(name: str, article: Article) -> list[str]:
    """All the sentences of a page about the person. Of one that names them in full, those with their surname."""
    texts = prose(article)
    if _is_title_of(name, article.title):
        return texts
    if not _is_named_in(name, article.with_title):
        return []
    surname = _name_words(name)[-1]
    return [one for one in texts if _is_named_in(name, one) or surname in words(_IN_LOWER_CASE.sub("", one))]


async def _from_the_web(name: str, settings: Settings, on_skip: OnSkip) -> list[Article]:
    hits = await ask(_WEB_SEARCH, Query(name, 10, None, Web(settings), settings))
    pages = [
        _WikipediaPage(hit.title.removesuffix(_WIKIPEDIA_SUFFIX), hit.snippet[:80], " refer to" in hit.snippet)
        for hit in hits
        if hit.title.endswith(_WIKIPEDIA_SUFFIX)
    ]
    _refuse_if_ambiguous(name, pages)

    candidates = [Candidate(**hit.model_dump()) for hit in hits]
    downloaded = await Downloader(settings, None, on_skip).read(candidates, _MAX_SOURCES)
    articles = [article for _candidate, article in downloaded]
    return [article for article in articles if passages_on(name, article)]


async def _from_wikipedia(name: str, settings: Settings, _on_skip: OnSkip) -> list[Article]:
    """The one article that fits the name best, if any does."""
    entries = await wikipedia.search(name, 8, settings)
    pages = []
    for entry in entries:
        description = entry.description or one_line(entry.article.text)[:80]
        pages.append(_WikipediaPage(entry.article.title, description, entry.is_disambiguation))
    _refuse_if_ambiguous(name, pages)

    articles = [entry.article for entry in entries if not entry.is_disambiguation and entry.article.text]
    exact = [article for article in articles if words(article.title) == words(name)]
    titled = [article for article in articles if _is_title_of(name, article.title)]
    # An article under another name, such as a pen name, gives the one asked for in its first lines.
    opening = [article for article in articles if _is_named_in(name, article.text[:200])]
    return (exact or titled or opening)[:1]


def _refuse_if_ambiguous(name: str, pages: list[_WikipediaPage]) -> None:
    """Raise RunError, with the candidates, if the name's own page lists people, or it has none and several fit."""
    exact = [page for page in pages if words(page.title) == words(name)]
    articles = {page.title: page.description for page in pages if not page.is_disambiguation}
    namesakes = {title: description for title, description in articles.items() if _is_title_of(name, title)}
    is_ambiguous = any(page.is_disambiguation for page in exact) if exact else len(namesakes) > 1
    if not is_ambiguous:
        return

    lines = [f"“{name}” could be several people. Ask again with a fuller name."]
    for title, description in (namesakes or articles).items():
        lines.append(f"- {title}: {description}" if description else f"- {title}")
    raise RunError("\n".join(lines))


def _is_title_of(name: str, title: str) -> bool:
    """Whether a title is the name, with at most two more words."""
    name_words = _name_words(name)
    title_words = _name_words(title.removesuffix(_WIKIPEDIA_SUFFIX))
    return _is_named_in(name, title) and len(title_words) <= len(name_words) + 2


def _is_named_in(name: str, text: str) -> bool:
    """Whether a sentence has the name as it is, or its words in any order with at most two other names among them."""
    wanted = _name_words(name)
    size = len(wanted) + 2
    for sentence in sentences(text):
        runs = map(words, _IN_LOWER_CASE.split(sentence))
        stand_together = any(set(wanted) <= set(run[start : start + size]) for run in runs for start in range(len(run)))
        if stand_together or f" {' '.join(wanted)} " in f" {' '.join(words(sentence))} ":
            return True
    return False


def _name_words(name: str) -> list[str]:
    """The words of a name, without a remark such as "(poet)"."""
    return words(re.sub(r"\(.*\)", "", name)) or [name]
