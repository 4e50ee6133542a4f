"""From a link to its page's article, through the cache."""

import asyncio
import hashlib
import re
import time
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel

from crewroom.errors import FetchError
from crewroom.news.links import clean_link, link_key, outlet_of
from crewroom.news.model import Article
from crewroom.news.read.extract import article_in
from crewroom.news.read.pdf import pdf_article
from crewroom.settings import Settings
from crewroom.web import Objection, Reply, Web, is_pdf
from crewroom.web.client import SharedTasks

_MAX_FRESH_SECONDS = 3600
_KEPT_SECONDS = 14 * 86_400
_FORMAT = 5  # Raise it when articles are extracted differently, or an unchanged page would keep its old one.


class Pages:
    """Reads pages.

    With `must_be_current` it asks the site even for a page that is fresh in the cache, so a series sees what changed.
    """

    def __init__(self, settings: Settings, must_be_current: bool = False) -> None:
        self._web = Web(settings)
        self._cache = PageCache(settings.home / "pages")
        self._must_be_current = must_be_current
        self._extracting = asyncio.Lock()
        self._waiting_since: dict[str, float] = {}  # By link key.

    def seconds_waited(self, url: str) -> float:
        """How long the page has been on its way. 0 if it is not."""
        now = time.monotonic()
        return now - self._waiting_since.get(link_key(url), now)

    async def read(self, url: str, objection: Objection | None) -> Article:
        """The page's article, from the cache if that is fresh or the site says that the page is unchanged."""
        if outlet_of(clean_link(url) or "") == "news.google.com":
            raise FetchError("unresolved: a Google News link opens its article only in a browser")

        cached = self._cache.get(url)
        if cached and cached.is_fresh and not self._must_be_current:
            await self._web.check_permitted(cached.article.url)
            return cached.article

        self._waiting_since[link_key(url)] = time.monotonic()
        try:
            reply = await self._web.download(url, cached.conditions if cached else None, objection)
        except FetchError as error:
            if cached and error.status == 304:
                return cached.article
            raise
        finally:
            self._waiting_since.pop(link_key(url), None)

        # One at a time: threads would only take the interpreter from one another.
        async with self._extracting:
            article = await asyncio.to_thread(article_of, reply)
        self._cache.put(url, article, reply)
        return article


class SharedPages(Pages):
    """Reads each page once for several downloaders. Those that are `known` were read while searching."""

    def __init__(self, settings: Settings, must_be_current: bool, known: list[Article]) -> None:
        super().__init__(settings, must_be_current)
        self._known = {link_key(article.url): article for article in known}
        self._articles: SharedTasks[Article] = SharedTasks()

    async def read(self, url: str, objection: Objection | None) -> Article:
        read = super().read
        key = link_key(url)
        return self._known.get(key) or await self._articles.result(key, lambda: read(url, objection))


def article_of(reply: Reply) -> Article:
    url = clean_link(reply.url) or reply.url
    return pdf_article(reply.body, url) if is_pdf(reply.body) else article_in(reply.text, url)


class CachedPage(BaseModel):
    """An article, and how to tell whether its page has changed."""

    article: Article
    conditions: dict[str, str]  # Headers that ask the site whether the page has changed.
    fresh_until: float

    @property
    def is_fresh(self) -> bool:
        return time.time() < self.fresh_until


class PageCache:
    """A folder with a file for each page. It only saves work, so a fault in it is never an error."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        with suppress(OSError):
            folder.mkdir(exist_ok=True)
            for path in folder.iterdir():
                if path.stat().st_mtime < time.time() - _KEPT_SECONDS:
                    path.unlink()

    def get(self, url: str) -> CachedPage | None:
        with suppress(OSError, ValueError):
            return CachedPage.model_validate_json(self._path(url).read_bytes())
        return None

    def put(self, url: str, article: Article, reply: Reply) -> None:
        cache_control = reply.headers.get("cache-control", "").lower()
        if "no-store" in cache_control:
            return

        conditions = _conditions(reply)
        # A site that can be asked whether the page has changed is always asked.
        fresh_seconds = 0 if conditions else _fresh_seconds(cache_control)
        page = CachedPage(article=article, conditions=conditions, fresh_until=time.time() + fresh_seconds)
        with suppress(OSError):
            self._path(url).write_text(page.model_dump_json(), encoding="utf-8")

    def _path(self, url: str) -> Path:
        return self._folder / hashlib.sha256(f"{_FORMAT} {url}".encode(errors="replace")).hexdigest()


def _conditions(reply: Reply) -> dict[str, str]:
    headers = {"If-None-Match": reply.headers.get("etag"), "If-Modified-Since": reply.headers.get("last-modified")}
    return {name: value for name, value in headers.items() if value and value.isascii()}


def _fresh_seconds(cache_control: str) -> int:
    """How long a page may be reused without asking: as long as its site says, up to an hour."""
    if "no-cache" in cache_control:
        return 0
    if max_age := re.search(r"max-age=(\d{1,9})", cache_control):
        return min(int(max_age[1]), _MAX_FRESH_SECONDS)
    return _MAX_FRESH_SECONDS
