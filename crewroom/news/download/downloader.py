"""Downloads the best candidates side by side, and replaces those that fail or stall."""

import asyncio
import time
from collections.abc import Callable
from datetime import datetime

from crewroom.errors import FetchError, RunError
from crewroom.news import sample
from crewroom.news.articles import Article, Candidate, Skip
from crewroom.news.dates import TOO_OLD, is_too_old
from crewroom.news.download.extract import article_in
from crewroom.news.download.page_cache import PageCache
from crewroom.news.download.walls import why_no_article
from crewroom.news.links import clean_link, link_key, outlet_of
from crewroom.settings import Settings
from crewroom.text import decode, estimate_tokens, is_about, words
from crewroom.web import Web

MAX_ARTICLE_CHARACTERS = 100_000
_FEWEST_TOKENS = 50
_TOO_SHORT = "too short to be an article; it may need a script, a login or consent"
_MOST_AT_ONCE = 32
_PATIENCE_SECONDS = 1.5  # After this long, a spare is started beside a page that has not arrived.


async def read_whole_page(url: str, settings: Settings) -> Article:
    try:
        reply = await Web(settings).download(url)
        article = await asyncio.to_thread(article_in, decode(reply.body, reply.charset), reply.url)
        if estimate_tokens(article.text) < _FEWEST_TOKENS:
            raise FetchError(_TOO_SHORT)
    except FetchError as error:
        raise RunError(f"{url} cannot be read: {error}.") from None
    return article


class Downloader:
    """A series `must_be_current`, to see what has changed."""

    def __init__(
        self, settings: Settings, since: datetime | None, on_skip: Callable[[Skip], None], must_be_current: bool = False
    ) -> None:
        self._web, self._cache = Web(settings), PageCache(settings.home / "pages")
        self._must_be_current = must_be_current
        self._extracting = asyncio.Lock()
        self._since = since
        self._on_skip = on_skip
        self._awaited_since: dict[str, float] = {}
        self._seen: dict[str, str] = {}
        self._tried: set[str] = set()

    def unseen(self, candidates: list[Candidate], read: list[Article], skipped: list[str]) -> list[Candidate]:
        """Without the links that were tried before. A text that was read before will be skipped too."""
        for article in read:
            self._unless_repeated(article)
        fresh = {link_key(candidate.url): candidate for candidate in candidates}
        return [one for key, one in fresh.items() if key not in self._seen and key not in map(link_key, skipped)]

    def untried(self, candidates: list[Candidate]) -> list[Candidate]:
        return [candidate for candidate in candidates if candidate.url not in self._tried]

    async def read(
        self,
        candidates: list[Candidate],
        count: int,
        enough: int | None = None,
        on_read: Callable[[Article], object] = id,
    ) -> list[Article]:
        """Up to `count` articles, in the candidates' order. With `enough`, it does not wait for pages that stall."""
        unread = list(enumerate(candidates))
        running: dict[asyncio.Task[Article], tuple[int, str]] = {}
        articles: dict[int, Article] = {}
        while len(articles) < count and (unread or running):
            hopeful = sum(not self._is_stalled(url) for _, url in running.values())
            if enough and len(articles) >= enough and not hopeful and not unread:
                break
            for _ in range(min(count - len(articles) - hopeful, _MOST_AT_ONCE - hopeful, len(unread))):
                rank, candidate = unread.pop(0)
                self._tried.add(candidate.url)
                running[asyncio.create_task(self._read_one(candidate))] = (rank, candidate.url)
            done, _ = await asyncio.wait(running, timeout=0.1, return_when=asyncio.FIRST_COMPLETED)
            for task in sorted(done, key=running.__getitem__):
                rank, url = running.pop(task)
                try:
                    articles[rank] = self._unless_repeated(task.result())
                    on_read(articles[rank])
                except FetchError as error:
                    self._on_skip(Skip(url=url, reason=str(error)))
        for task, (_, url) in running.items():
            if self._is_stalled(url):
                self._on_skip(Skip(url=url, reason="too slow; another page took its place"))
            task.cancel()
        return [articles[rank] for rank in sorted(articles)[:count]]

    def _is_stalled(self, url: str) -> bool:
        return url in self._awaited_since and time.monotonic() - self._awaited_since[url] > _PATIENCE_SECONDS

    async def _read_one(self, candidate: Candidate) -> Article:
        article = candidate.article or await self._download(candidate.url)
        if estimate_tokens(article.text) < _FEWEST_TOKENS:
            raise FetchError(_TOO_SHORT)
        if reason := why_no_article(article):
            raise FetchError(reason)
        # A service's date may be the day when it first saw an old page, so the page's own goes first.
        published = article.published or candidate.published
        if published and is_too_old(published, self._since) and not sample.is_sample(article.url):
            raise FetchError(f"published on {published:%Y-%m-%d}, {TOO_OLD}")
        if candidate.required_topic and not is_about(candidate.required_topic, article.text):
            raise FetchError("not about the topic")
        return Article(
            title=article.title or candidate.title,
            text=article.text[:MAX_ARTICLE_CHARACTERS],
            url=clean_link(article.url) or article.url,
            published=published,
            outlet=article.outlet,
        )

    async def _download(self, url: str) -> Article:
        if outlet_of(clean_link(url) or "") == "news.google.com":
            raise FetchError("unresolved: a Google News link opens its article only in a browser")
        cached = self._cache.get(url)
        if cached and not self._must_be_current and time.time() < cached.fresh_until:
            await self._web.check_permitted(cached.article.url)
            return cached.article
        self._awaited_since[url] = time.monotonic()
        try:
            reply = await self._web.download(url, cached.conditions if cached else None)
        except FetchError as error:
            if cached and error.status == 304:
                return cached.article
            raise
        finally:
            self._awaited_since.pop(url, None)
        # One at a time: threads would only take the interpreter from one another.
        async with self._extracting:
            article = await asyncio.to_thread(article_in, decode(reply.body, reply.charset), reply.url)
        self._cache.put(url, article, reply)
        return article

    def _unless_repeated(self, article: Article) -> Article:
        marks = (link_key(article.url), " ".join(words(article.text)))
        for mark in marks:
            if mark in self._seen:
                raise FetchError(f"the same article as {self._seen[mark]}")
        self._seen |= dict.fromkeys(marks, article.url)
        return article
