"""Downloads the best candidates side by side, and replaces those that fail or stall."""

import asyncio
from collections import deque
from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from crewroom.errors import FetchError, RunError
from crewroom.news import sample
from crewroom.news.dates import TOO_OLD, is_too_old
from crewroom.news.links import link_key, outlet_of
from crewroom.news.mailed_links import is_plainly_an_article, why_not_to_open
from crewroom.news.model import (
    MAX_ARTICLE_CHARACTERS,
    MIN_ARTICLE_TOKENS,
    MIN_ENTRY_TOKENS,
    Article,
    Candidate,
    Skip,
    believed,
)
from crewroom.news.read.pages import Pages, article_of
from crewroom.news.read.walls import why_no_article
from crewroom.settings import Settings
from crewroom.text import estimate_tokens, key_words, words
from crewroom.web import Web

_MAX_AT_ONCE = 32
_STALL_SECONDS = 1.5  # After this long, a spare is started beside a page that has not arrived.

_MUCH_LONGER = 1.25
_MIN_SHARED_WORDS = 0.4
_MAX_PITCH_TOKENS = 600


class TooOld(Skip):
    """A page that a longer period would have let in."""


class _TooOldError(FetchError):
    pass


class Downloaded(NamedTuple):
    """An article, and the candidate that it came from. After a redirect their links differ."""

    candidate: Candidate
    article: Article


class _Download(NamedTuple):
    rank: int
    url: str


async def read_whole_page(url: str, settings: Settings) -> Article:
    """One page's article, uncut and never from the cache. A page without one is a RunError."""
    try:
        reply = await Web(settings).download(url)
        article = await asyncio.to_thread(article_of, reply)
        _require_length(article)
    except FetchError as error:
        raise RunError(f"{url} cannot be read: {error}.") from None
    return article


class Downloader:
    """Turns candidates into articles, and tells `on_skip` of each page that gives none."""

    def __init__(
        self, settings: Settings, since: datetime | None, on_skip: Callable[[Skip], None], pages: Pages | None = None
    ) -> None:
        self._pages = pages or Pages(settings)
        self._since = since
        self._on_skip = on_skip
        self._seen: dict[str, str] = {}  # Each article's link, by its link key and by its words.
        self.from_feed: list[Skip] = []  # The pages whose feed's text was used instead, and why.

    def unseen(self, candidates: list[Candidate], read: list[Article], skipped: list[Skip]) -> list[Candidate]:
        """The candidates that an earlier round neither read nor skipped. Copies of what it read will be skipped too."""
        for article in read:
            self._require_new(article)
        known = self._seen.keys() | {link_key(page.url) for page in skipped}
        by_key = {link_key(candidate.url): candidate for candidate in candidates}
        return [candidate for key, candidate in by_key.items() if key not in known]

    async def read(self, candidates: list[Candidate], count: int, enough: int | None = None) -> list[Downloaded]:
        """Up to `count` articles, in the candidates' order. With `enough`, it does not wait for pages that stall.

        Every pick is read, however many there are and however slow.
        """
        picks = {rank for rank, candidate in enumerate(candidates) if candidate.is_pick}
        unread_picks = set(picks)
        queue = deque(sorted(enumerate(candidates), key=lambda ranked: ranked[0] not in picks))
        running: dict[asyncio.Task[Article], _Download] = {}
        articles: dict[int, Article] = {}

        while (unread_picks or len(articles) < count) and (queue or running):
            active = sum(not self._is_stalled(download.url) for download in running.values())
            only_stalled_are_left = not active and not queue
            if only_stalled_are_left and enough and len(articles) >= enough and not unread_picks:
                break

            wanted = min(max(count - len(articles), len(unread_picks)), _MAX_AT_ONCE) - active
            for _ in range(min(wanted, len(queue))):
                rank, candidate = queue.popleft()
                running[asyncio.create_task(self._read_one(candidate))] = _Download(rank, candidate.url)

            done, _ = await asyncio.wait(running, timeout=0.1, return_when=asyncio.FIRST_COMPLETED)
            for task in sorted(done, key=lambda task: running[task].rank):
                download = running.pop(task)
                unread_picks.discard(download.rank)
                if article := self._result_or_skip(task, download.url):
                    articles[download.rank] = article

        self._cancel(running)
        ranks = sorted({*sorted(articles)[:count], *(picks & articles.keys())})
        return [Downloaded(candidates[rank], articles[rank]) for rank in ranks]

    def _result_or_skip(self, task: asyncio.Task[Article], url: str) -> Article | None:
        try:
            article = task.result()
            self._require_new(article)
            return article
        except _TooOldError as error:
            self._on_skip(TooOld(url=url, reason=str(error)))
        except FetchError as error:
            self._on_skip(Skip(url=url, reason=str(error)))
        return None

    def _cancel(self, running: dict[asyncio.Task[Article], _Download]) -> None:
        for task, download in running.items():
            if self._is_stalled(download.url):
                self._on_skip(Skip(url=download.url, reason="too slow; another page took its place"))
            task.cancel()

    def _is_stalled(self, url: str) -> bool:
        return self._pages.seconds_waited(url) > _STALL_SECONDS

    async def _read_one(self, candidate: Candidate) -> Article:
        """The candidate's article. A FetchError says why it has none that can be used."""
        article = await (_usable(candidate.article) if candidate.article else self._page_or_feed_text(candidate))

        # A service's date may be the day when it first saw an old page, so the page's own goes first.
        published = believed(article.published) or believed(candidate.published)
        if is_too_old(published, self._since) and not (candidate.is_pick or sample.is_sample(article.url)):
            raise _TooOldError(f"published on {published:%Y-%m-%d}, {TOO_OLD}")

        return article.model_copy(
            update={
                "title": article.title or candidate.title,
                "text": article.text[:MAX_ARTICLE_CHARACTERS],
                "published": published,
            }
        )

    async def _page_or_feed_text(self, candidate: Candidate) -> Article:
        """The page's article, or the feed's if the page fails or gives less."""
        if candidate.is_mailed and not is_plainly_an_article(candidate.url):
            raise FetchError(f"“{candidate.title[:80]}” might act for you if it were opened. Paste it to have it read")
        page = None
        try:
            page = await self._pages.read(candidate.url, why_not_to_open if candidate.is_mailed else None)
            await _usable(page)
        except FetchError as error:
            if not candidate.feed_text or (page and (page.problem == "live blog" or page.genre == "satire")):
                raise
            reason = str(error)
        else:
            if not candidate.feed_text or not gives_less(page, candidate.feed_text):
                return page
            reason = "the page has less of the article"
        self.from_feed.append(Skip(url=candidate.url, reason=reason))
        return article_from_feed(candidate, page)

    def _require_new(self, article: Article) -> None:
        """Remember the article. One with the link or the text of an earlier one is a FetchError."""
        keys = [link_key(article.url), " ".join(words(article.text))]
        for key in keys:
            if key in self._seen:
                raise FetchError(f"the same article as {self._seen[key]}")
        self._seen |= dict.fromkeys(keys, article.url)


async def _usable(article: Article) -> Article:
    """The article, or a FetchError if it is something else."""
    if _is_a_page(article) and (reason := await asyncio.to_thread(why_no_article, article)):
        raise FetchError(reason)
    _require_length(article)
    return article


def _require_length(article: Article) -> None:
    if estimate_tokens(article.text) < (MIN_ENTRY_TOKENS if "#" in article.url else MIN_ARTICLE_TOKENS):
        hint = "; it may need a script, a login or consent" if _is_a_page(article) else ""
        raise FetchError(f"too short to be an article{hint}")


def _is_a_page(article: Article) -> bool:
    """Whether it is a whole web page. A PDF, or one of a page's entries, can be no wall and no index."""
    return "#" not in article.url and not article.url.lower().endswith(".pdf")


def gives_less(page: Article, feed_text: str) -> bool:
    """Whether the page has only the start of the feed's text, or something else, such as a sales pitch."""
    wanted = key_words(feed_text)
    shared = wanted & key_words(f"{page.title} {page.text}")
    is_shorter = _MUCH_LONGER * estimate_tokens(page.text) < estimate_tokens(feed_text)
    is_other_text = len(shared) < _MIN_SHARED_WORDS * len(wanted)
    return is_shorter or (is_other_text and estimate_tokens(page.text) < _MAX_PITCH_TOKENS)


def article_from_feed(candidate: Candidate, page: Article | None) -> Article:
    """The entry's article, with the date, outlet and picture of its page if that could be fetched."""
    page = page or Article(title="", text="", url=candidate.url, outlet=outlet_of(candidate.url))
    # The page may be a wall, whose title and link are not the article's.
    own = {"title": candidate.title, "text": candidate.feed_text, "url": candidate.url, "problem": ""}
    return page.model_copy(update=own)
