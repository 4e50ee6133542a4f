"""The search services. To add one, write a function from a Query to hits here, and register it:

    @service("acme", label="Acme News", key_name="ACME_API_KEY")
    async def acme(query: Query) -> list[Hit]:
        params = {"q": query.text, "key": query.key("ACME_API_KEY")}
        reply = await query.web.ask_service(f"{query.settings.acme_url}/news", params=params)
        return hits_in(json_rows(reply, "results"), link="url", date="published", snippet="summary")

Then, in crewroom/settings.py, add `acme_url` to the settings and "acme" to _SEARCH_SERVICES. A service that needs
no key, and is to be asked by default, also goes into KEYLESS below.
"""

import asyncio
import json
import math
import re
import threading
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice
from textwrap import shorten
from typing import Any, TypeVar

from crewroom.errors import FetchError
from crewroom.news.model import Hit
from crewroom.news.sources.feeds import Entry, make_hits, parse_feed, without_markup
from crewroom.news.sources.gdelt import gdelt_query, pausing
from crewroom.settings import Settings
from crewroom.text import decode, one_line
from crewroom.web import Reply, Web

KEYLESS = ["tavily", "gdelt", "hackernews"]
FORUMS = ["hackernews"]  # Quick, but with one trade's view of any topic.
_PERIOD_DAYS = {"day": 1, "week": 7, "month": 31, "year": 365}
_SERPER_PAGE_SIZE = 10  # Free accounts may be refused more.
_BING_PERIODS = {"day": 'interval="7"', "week": 'interval="8"', "month": 'interval="9"'}
_SECONDS_BETWEEN_TURNS = 1.1
_working_serper_accounts: set[int] = set()
_next_turns: dict[str, float] = {}
_turns_lock = threading.Lock()

Row = dict[str, Any]
_ESCAPE = re.compile(r"""(\\u[0-9a-fA-F]{4}|\\["\\/bfnrt])|\\""")


@dataclass(frozen=True)
class Query:
    """What to search for, and the means to do it."""

    text: str
    count: int
    since: datetime | None
    web: Web
    settings: Settings

    @property
    def days(self) -> int | None:
        """The whole days that cover `since`. Seven days and a moment are seven."""
        if self.since is None:
            return None
        days = (datetime.now(UTC) - self.since).total_seconds() / 86_400
        return max(1, math.ceil(days - 0.01))

    @property
    def period(self) -> str | None:
        """The shortest period that services know which covers `since`."""
        return next((name for name, days in _PERIOD_DAYS.items() if self.days and self.days <= days), None)

    def key(self, name: str) -> str:
        """An API key that the service cannot do without."""
        if key := self.settings.variable(name):
            return key
        raise FetchError(f"{name} is not set")


@dataclass(frozen=True)
class Service:
    """A search service. `key_name` is the environment variable with its API key."""

    label: str
    find: Callable[[Query], Awaitable[list[Hit]]]
    key_name: str | None = None


SERVICES: dict[str, Service] = {}
Find = TypeVar("Find", bound=Callable[[Query], Awaitable[list[Hit]]])


def service(name: str, label: str, key_name: str | None = None) -> Callable[[Find], Find]:
    """Register a function as the search service `name`."""

    def register(find: Find) -> Find:
        SERVICES[name] = Service(label, find, key_name)
        return find

    return register


@service("bing", label="Bing News (for personal, non-commercial use only)")
async def bing(query: Query) -> list[Hit]:
    url = endpoint(query.settings.bing_url, "/news/search")
    params = without_empty(q=query.text, format="rss", mkt="en-US", qft=_BING_PERIODS.get(query.period or ""))
    await _take_turn(url)
    reply = await query.web.ask_service(url, params=params)
    return parse_feed(reply.text, url)


@service("serper", label="Serper", key_name="SERPER_API_KEY")
async def serper(query: Query, kind: str = "news") -> list[Hit]:
    account = hash(query.settings.serper_url + query.key("SERPER_API_KEY"))
    # Two pages at once at most, as each costs a credit and the results may end at any. An untried key gets one.
    at_once = 2 if account in _working_serper_accounts else 1
    pages = iter(range(1, math.ceil(query.count / _SERPER_PAGE_SIZE) + 1))

    hits: list[Hit] = []
    while requests := [_serper_page(query, kind, page) for page in islice(pages, at_once)]:
        for rows in await asyncio.gather(*requests, return_exceptions=True):
            if isinstance(rows, FetchError) and hits:
                return hits
            if isinstance(rows, BaseException):
                _working_serper_accounts.discard(account)
                raise rows
            _working_serper_accounts.add(account)
            hits += hits_in(rows, link="link", date="date", snippet="snippet")
            if len(rows) < _SERPER_PAGE_SIZE:
                return hits
    return hits


async def _serper_page(query: Query, kind: str, page: int) -> list[Row]:
    period = f"qdr:{query.period[0]}" if query.period else None
    reply = await query.web.ask_service(
        f"{query.settings.serper_url}/{kind}",
        json=without_empty(q=query.text, num=_SERPER_PAGE_SIZE, page=page, tbs=period),
        headers={"X-API-KEY": query.key("SERPER_API_KEY")},
    )
    return json_rows(reply, "news") or json_rows(reply, "organic")


@service("tavily", label="Tavily", key_name="TAVILY_API_KEY")
async def tavily(query: Query) -> list[Hit]:
    key = query.settings.variable("TAVILY_API_KEY")
    reply = await query.web.ask_service(
        f"{query.settings.tavily_url}/search",
        json=without_empty(query=query.text, topic="news", time_range=query.period, max_results=min(query.count, 20)),
        headers={"Authorization": f"Bearer {key}"} if key else {"X-Tavily-Access-Mode": "keyless"},
    )
    return hits_in(json_rows(reply, "results"), link="url", date="published_date", snippet="content")


@service("brave", label="Brave", key_name="BRAVE_API_KEY")
async def brave(query: Query) -> list[Hit]:
    first_words = shorten(" ".join(query.text.split()[:50]), 400, placeholder="") or query.text[:400]
    url = endpoint(query.settings.brave_url, "/res/v1/news/search")
    await _take_turn(url)
    period = f"p{query.period[0]}" if query.period else None
    reply = await query.web.ask_service(
        url,
        params=without_empty(q=first_words, count=min(query.count, 50), freshness=period),
        headers={"X-Subscription-Token": query.key("BRAVE_API_KEY"), "Accept": "application/json"},
    )
    rows = [row | {"date": row.get("page_age") or row.get("age")} for row in json_rows(reply, "results")]
    return hits_in(rows, link="url", date="date", snippet="description")


@service("searxng", label="SearXNG")
async def searxng(query: Query) -> list[Hit]:
    if not query.settings.searxng_url:
        raise FetchError("CREWROOM_SEARXNG_URL is not set")
    params = {"q": query.text, "format": "json", "categories": "news"}  # A period would leave out most of its engines.
    try:
        reply = await query.web.ask_service(endpoint(query.settings.searxng_url, "/search"), params=params)
    except FetchError as error:
        if error.status == 403:
            raise FetchError(f"{error}; add json to search.formats in its settings.yml") from None
        if error.status == 429:
            raise FetchError(f"{error}; its limiter blocks programs, so set server.limiter to false") from None
        raise

    rows = json_rows(reply, "results")
    if not rows and json_object(reply).get("unresponsive_engines"):
        raise FetchError("its search engines did not answer")
    return hits_in(rows, link="url", date="publishedDate", snippet="content")


@service("gdelt", label="GDELT (gdeltproject.org)")
async def gdelt(query: Query) -> list[Hit]:
    params = {
        "query": gdelt_query(query.text),
        "mode": "artlist",
        "format": "json",
        "sort": "hybridrel",
        "timespan": f"{min(query.days or 90, 90)}d",
        "maxrecords": min(query.count, 250),
    }
    url = endpoint(query.settings.gdelt_url, "/api/v2/doc/doc")
    timeout = 2 * query.settings.web_timeout  # It commonly takes 13 to 22 s.
    async with pausing(query.settings.home):
        reply = await query.web.ask_service(url, params=params, timeout=timeout)
    return hits_in(json_rows(reply, "articles"), link="url", date="seendate", snippet="snippet")


@service("hackernews", label="Hacker News")
async def hackernews(query: Query) -> list[Hit]:
    newer = f"created_at_i>{int(query.since.timestamp())}" if query.since else None
    # Unless told otherwise, Algolia needs all words, also "OR", and takes Rust for "rest". More words rank higher.
    terms = [term for term in re.split(r'[\s,()"]+', query.text) if term not in ("", "OR", "AND")]
    params = without_empty(
        query=" ".join(terms),
        optionalWords=",".join(terms) if len(terms) > 1 else None,
        typoTolerance="false",
        tags="story",
        hitsPerPage=query.count,
        numericFilters=newer,
    )
    reply = await query.web.ask_service(endpoint(query.settings.hackernews_url, "/api/v1/search"), params=params)
    return hits_in(json_rows(reply, "hits"), link="url", date="created_at_i", snippet="story_text")


def default_services(settings: Settings) -> list[list[str]]:
    """The services to ask when no source is named, in groups: a later group is asked if those before give nothing."""
    if settings.search:
        return [sorted(settings.search, key=lambda name: name != "bing")]

    configured = [name for name, service in SERVICES.items() if _has_key(service, settings)]
    if settings.searxng_url:
        configured.append("searxng")
    keyless = [name for name in KEYLESS if name not in configured]
    return [group for group in (configured, keyless) if group]


async def ask(service: Service, query: Query) -> list[Hit]:
    """A service's hits. A refusal is explained in the service's own words, and never retried."""
    try:
        return await service.find(query)
    except FetchError as error:
        reason = str(error)
        message = one_line(query.settings.redact(error_message(error.body)))[:160].rstrip(".")
        if message:
            reason += f": {message}"
        if error.status in (401, 403, 422) and _has_key(service, query.settings):
            reason += f"; check the key in {service.key_name}"
        raise FetchError(reason) from None


async def _take_turn(url: str) -> None:
    """Wait for this request's turn at a service that takes one a second."""
    with _turns_lock:
        turn = _next_turns[url] = max(time.monotonic(), _next_turns.get(url, 0) + _SECONDS_BETWEEN_TURNS)
    await asyncio.sleep(turn - time.monotonic())


def _has_key(service: Service, settings: Settings) -> bool:
    return bool(service.key_name and settings.variable(service.key_name))


def endpoint(base: str, path: str) -> str:
    """Join a base address and a path. The base may hold the path's start, as https://hn.algolia.com/api/v1 does."""
    shared = path
    while not base.endswith(shared):
        shared = shared.rpartition("/")[0]
    return base + path.removeprefix(shared)


def without_empty(**values: Any) -> dict[str, Any]:
    """A request's parameters, less those that have no value."""
    return {name: value for name, value in values.items() if value}


def json_object(reply: Reply) -> dict[str, Any]:
    """The reply's JSON object. Anything else, or one with an error in it, is a FetchError."""
    try:
        document = json.loads(_without_broken_escapes(decode(reply.body, "utf-8")), strict=False)
    except (ValueError, RecursionError):
        document = None
    if not isinstance(document, dict) or document.get("error"):
        raise FetchError("it answered with a notice in place of results", body=reply.body)
    return document


def _without_broken_escapes(text: str) -> str:
    """Drop each backslash that starts no JSON escape. GDELT leaves them in titles, as before an apostrophe."""
    return _ESCAPE.sub(lambda escape: escape[1] or "", text)


def json_rows(reply: Reply, name: str) -> list[Row]:
    """The objects that the reply lists under `name`."""
    rows = json_object(reply).get(name)
    if not isinstance(rows, list):
        return []
    return [row for row in rows if isinstance(row, dict)]


def hits_in(rows: list[Row], *, link: str, date: str, snippet: str) -> list[Hit]:
    """Hits from a service's rows, given its names for their fields."""
    entries = [Entry(row.get("title"), row.get(link), row.get(date), without_markup(row.get(snippet))) for row in rows]
    return make_hits(entries)


def error_message(body: bytes) -> str:
    """What a service says in the body of a refusal, unless that is a whole web page."""
    try:
        message = json.loads(body)
    except (ValueError, RecursionError):
        message = "" if body.lstrip().startswith(b"<") else decode(body)
    while isinstance(message, dict):
        message = message.get("message") or message.get("detail") or message.get("error") or message.get("code") or ""
    return str(message)
