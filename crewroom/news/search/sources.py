"""The candidates from one source: a service, a feed, an OPML list, a page, a folder or the samples."""

import asyncio
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, ValidationInfo

from crewroom.errors import FetchError, unknown
from crewroom.news import sample
from crewroom.news.articles import Article, Candidate, Hit
from crewroom.news.download.extract import article_in
from crewroom.news.links import clean_link
from crewroom.news.search.feeds import document_kind, parse_feed
from crewroom.news.search.services import SERVICES, Query, ask
from crewroom.news.search.shortlist import shortlist
from crewroom.text import decode
from crewroom.web import MAX_BYTES, TOO_LARGE

MAX_FEEDS = 300
MAX_SAVED_PAGES = 500
_FEEDS_AT_ONCE = 32


def validate_source(source: str, info: ValidationInfo) -> str:
    """The source in its standard spelling. A ValueError says why it is none."""
    source = source.strip()
    name = source.lower().replace(" ", "")
    names = [*SERVICES, "sample"]
    if name in names:
        return name

    if "://" in source:
        if link := clean_link(source):
            return link
        raise ValueError("a link must start with http:// or https:// and name a host")

    no_such_service = unknown("service", source, names)
    if not (info.context or {}).get("may_read_files"):
        raise ValueError(f"only an admin may name files on the server, and this is an {no_such_service}")
    try:
        path = Path(source).expanduser().resolve()
        if not path.is_dir() and not path.is_file():
            raise ValueError(f"no such file or folder, and {no_such_service}")
        _require_readable(path)
    except (FetchError, OSError, RuntimeError) as error:
        raise ValueError(f"{source[:200]}: {error}") from None
    return str(path)


def _require_readable(path: Path) -> None:
    """Raise now the FetchError that reading this folder or file would raise during the run."""
    if path.is_dir():
        _saved_pages(path)
        return
    text = _read_file(path)
    if document_kind(text) != "page":
        parse_feed(text, "")


SourceName = Annotated[str, AfterValidator(validate_source)]


def label_of(source: str) -> str:
    """What the chat calls a source."""
    if source in SERVICES:
        return SERVICES[source].label
    if source == "sample":
        return "the sample articles (fiction)"
    return source if "://" in source else Path(source).name


async def read_source(source: str, query: Query) -> tuple[list[Candidate], list[str]]:
    """The source's candidates, best first, and what went wrong with parts of it."""
    if source in SERVICES:
        hits = await ask(SERVICES[source], query)
        return [Candidate(**hit.model_dump(), is_searched=True) for hit in hits], []
    if source == "sample":
        return [_already_read(article) for article in sample.about(query.text)], []
    if "://" in source:
        reply = await query.web.download(source)
        return await _read_document(reply.text, reply.url, query)

    path = Path(source)
    if path.is_dir():
        return await asyncio.to_thread(_read_folder, path, query.text)
    return await _read_document(_read_file(path), path.as_uri(), query)


async def _read_document(text: str, url: str, query: Query) -> tuple[list[Candidate], list[str]]:
    """The candidates in a page, a feed or a list of feeds."""
    kind = document_kind(text)
    if kind == "page":
        article = await asyncio.to_thread(article_in, text, url)
        return [_already_read(article, is_named=True)], []
    entries = parse_feed(text, url)
    if kind == "opml":
        return await _read_feed_list(entries, query)
    return shortlist(query.text, _as_candidates(entries)), []


async def _read_feed_list(feeds: list[Hit], query: Query) -> tuple[list[Candidate], list[str]]:
    if len(feeds) > MAX_FEEDS:
        raise FetchError(f"it lists {len(feeds)} feeds, and the limit is {MAX_FEEDS}")

    entries: list[Hit] = []
    problems = []
    slots = asyncio.Semaphore(_FEEDS_AT_ONCE)

    async def read(feed: Hit) -> None:
        try:
            async with slots:
                reply = await query.web.download(feed.url)
            entries.extend(await asyncio.to_thread(parse_feed, reply.text, reply.url))
        except FetchError as error:
            problems.append(f"{feed.url}: {error}")

    await asyncio.gather(*map(read, feeds))
    return shortlist(query.text, _as_candidates(entries)), problems


def _read_folder(folder: Path, topic: str) -> tuple[list[Candidate], list[str]]:
    """The folder's saved pages on the topic: first those with it in their title, and among them the newest."""
    articles = []
    problems = []
    for path in _saved_pages(folder):
        try:
            page = _read_file(path)
        except FetchError as error:
            problems.append(f"{path.name}: {error}")
            continue
        articles.append(article_in(page, path.as_uri()))
    return shortlist(topic, [_already_read(article) for article in articles]), problems


def _saved_pages(folder: Path) -> list[Path]:
    pages = sorted(path for path in folder.glob("[!.]*") if path.suffix.lower() in (".html", ".htm", ".xhtml"))
    if not pages:
        raise FetchError("the folder holds no .html files")
    if len(pages) > MAX_SAVED_PAGES:
        raise FetchError(f"the folder holds {len(pages)} pages, and the limit is {MAX_SAVED_PAGES}")
    return pages


def _read_file(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise FetchError(TOO_LARGE)
        return decode(path.read_bytes())
    except OSError as error:
        raise FetchError(f"cannot be read: {error.strerror}") from None


def _as_candidates(entries: list[Hit]) -> list[Candidate]:
    return [Candidate(**entry.model_dump()) for entry in entries]


def _already_read(article: Article, is_named: bool = False) -> Candidate:
    return Candidate(
        title=article.title, url=article.url, published=article.published, article=article, is_named=is_named
    )
