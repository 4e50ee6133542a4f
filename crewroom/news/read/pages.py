"""From a link to its page's article, through the cache."""

import asyncio
import time

from crewroom.errors import FetchError
from crewroom.news.links import clean_link, link_key, outlet_of
from crewroom.news.model import Article
from crewroom.news.read.extract import article_in
from crewroom.news.read.page_cache import PageCache
from crewroom.news.read.pdf import pdf_article
from crewroom.settings import Settings
from crewroom.web import Objection, Reply, Web, is_pdf
from crewroom.web.shared import SharedTasks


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
