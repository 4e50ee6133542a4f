"""Sources on a person, and highlights that cite them."""

import re
from collections.abc import Callable

from crewroom.errors import FetchError, RunError
from crewroom.news.articles import Article, Candidate, Skip
from crewroom.news.download.downloader import Downloader
from crewroom.news.factcheck.claims import check_claim
from crewroom.news.passages import prose
from crewroom.news.search.services import Query, Service, ask, serper
from crewroom.research import wikipedia
from crewroom.settings import Settings
from crewroom.text import key_words, one_line, sentences, words
from crewroom.web import Web

HIGHLIGHTS = 3
_MOST_WORDS = 48  # For each highlight, so that with the sources the whole stays under 200.
_WEB_SEARCH = Service("Serper", lambda query: serper(query, "search"), "SERPER_API_KEY")


async def sources_on(name: str, settings: Settings, on_skip: Callable[[Skip], None]) -> list[Article]:
    """From Serper if there is a key, and else, or if that gives nothing, from Wikipedia."""
    for label, find in [("Serper", _from_the_web), ("Wikipedia", _from_wikipedia)]:
        if label == "Wikipedia" or settings.variable("SERPER_API_KEY"):
            try:
                if articles := await find(name, settings, on_skip):
                    return articles
                reason = f"{label} has nothing on this name"
            except FetchError as error:
                reason = f"{label} failed: {error}"
            on_skip(Skip(url=label, reason=reason))
    raise RunError(f"No sources on “{name}”. {reason}.")


def passages_on(name: str, article: Article) -> list[str]:
    """All of a page about the person; of any other, the sentences that name them."""
    parts, surname = prose(article), _name_words(name)[-1]
    named = [part for part in parts if surname in words(part)]
    return parts if _is_titled(name, article.title) else named


def cite(name: str, drafts: list[str], articles: list[Article]) -> str:
    """The drafts that a source supports, made up to three with the sources' own sentences."""
    chosen: dict[str, tuple[Article, str]] = {}

    def add(text: str, article: Article, label: str) -> None:
        keys = key_words(text)
        is_new = all(len(keys & key_words(other)) < 0.7 * len(keys) for other in chosen)
        if is_new and len(chosen) < HIGHLIGHTS and len(text.split()) <= _MOST_WORDS:
            chosen[text] = article, label

    for draft in drafts:
        for text in sentences(draft)[:1]:
            checks = [(check_claim(text, f"{article.text}\n{article.title}"), article) for article in articles]
            check, article = max(checks, key=lambda pair: pair[0].score)
            if check.supported:
                add(text, article, "")
    for place in range(10):
        for article in articles:
            for text in passages_on(name, article)[place : place + 1]:
                add(text, article, "Excerpt: ")
    cited = {article.url: article for article, _ in chosen.values()}
    number = {url: place for place, url in enumerate(cited, 1)}
    lines = [f"- {label}{text} [{number[article.url]}]" for text, (article, label) in chosen.items()]
    short = [f"The sources gave only {len(lines)} of {HIGHLIGHTS} highlights."] if len(lines) < HIGHLIGHTS else []
    sources = [f"[{number[url]}] {' '.join(article.outlet.split()[:4])}: {url}" for url, article in cited.items()]
    return "\n".join([name, "", *lines, *short, "", *sources])


async def _from_the_web(name: str, settings: Settings, on_skip: Callable[[Skip], None]) -> list[Article]:
    web = Web(settings)
    hits = await ask(_WEB_SEARCH, Query(name, 10, None, web, settings))
    on_wikipedia = {hit.title.removesuffix(" - Wikipedia"): hit for hit in hits if hit.title.endswith(" - Wikipedia")}
    _refuse_if_ambiguous(
        name, {title: (hit.snippet[:80], " refer to" in hit.snippet) for title, hit in on_wikipedia.items()}
    )
    candidates = [Candidate(**hit.model_dump(), required_topic=" ".join(_name_words(name))) for hit in hits]
    articles = await Downloader(settings, None, on_skip).read(candidates, HIGHLIGHTS)
    return [article for article in articles if passages_on(name, article)]


async def _from_wikipedia(name: str, settings: Settings, _on_skip: object) -> list[Article]:
    entries = await wikipedia.search(name, 8, settings)
    _refuse_if_ambiguous(
        name,
        {
            entry.article.title: (entry.description or one_line(entry.article.text)[:80], entry.is_disambiguation)
            for entry in entries
        },
    )
    articles = [entry.article for entry in entries if not entry.is_disambiguation and entry.article.text]
    exact = [article for article in articles if words(article.title) == words(name)]
    titled = [article for article in articles if _is_titled(name, article.title)]
    # An article under another name, such as a pen name, gives the one asked for in its first lines.
    opening = [article for article in articles if set(_name_words(name)) <= set(words(article.text[:200]))]
    return (exact or titled or opening)[:1]


def _refuse_if_ambiguous(name: str, pages: dict[str, tuple[str, bool]]) -> None:
    """`pages` has, by title, a description and whether the page only lists others."""
    exact = [lists_others for title, (_, lists_others) in pages.items() if words(title) == words(name)]
    namesakes = {title: about for title, (about, lists) in pages.items() if _is_titled(name, title) and not lists}
    if any(exact) or (not exact and len(namesakes) > 1):
        candidates = namesakes or {title: about for title, (about, lists) in pages.items() if not lists}
        listing = "".join(f"\n- {title}{': ' * bool(about)}{about}" for title, about in candidates.items())
        raise RunError(f"“{name}” could be several people. Ask again with a fuller name.{listing}")


def _is_titled(name: str, title: str) -> bool:
    own = _name_words(title.removesuffix(" - Wikipedia"))
    return set(_name_words(name)) <= set(own) and len(own) <= len(_name_words(name)) + 2


def _name_words(name: str) -> list[str]:
    return words(re.sub(r"\(.*\)", "", name)) or [name]
