"""The search services: what to send to each, and how to read its reply."""

import asyncio
import json
import math
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from crewroom.errors import FetchError
from crewroom.news.articles import Hit
from crewroom.news.search.feeds import make_hits, parse_feed, without_markup
from crewroom.news.search.json_services import endpoint, json_object, json_rows
from crewroom.settings import Settings
from crewroom.text import decode, one_line
from crewroom.web import Web

KEYLESS = ["tavily", "gdelt", "hackernews"]
_accepted: set[int] = set()  # The Serper accounts that were seen to work.


@dataclass(frozen=True)
class Query:
    text: str
    count: int
    since: datetime | None
    web: Web
    settings: Settings

    @property
    def days(self) -> int | None:
        if self.since is None:
            return None
        return max(1, math.ceil((datetime.now(UTC) - self.since).total_seconds() / 86_400 - 0.01))

    @property
    def period(self) -> str | None:
        """The shortest period that services know which covers `since`."""
        periods = {"day": 1, "week": 7, "month": 31, "year": 365}
        return next((name for name, days in periods.items() if self.days and self.days <= days), None)


@dataclass(frozen=True)
class Service:
    label: str
    find: Callable[[Query], Awaitable[list[Hit]]]
    key_name: str | None = None


async def serper(query: Query, kind: str = "news") -> list[Hit]:
    async def rows_of(page: int) -> list[dict[str, Any]]:
        # Free accounts may be refused more than ten results a request.
        request = _given(q=query.text, num=10, page=page, tbs=query.period and f"qdr:{query.period[0]}")
        headers = {"X-API-KEY": _key(query, "SERPER_API_KEY")}
        reply = await query.web.ask_service(f"{query.settings.serper_url}/{kind}", json=request, headers=headers)
        return json_rows(reply, "news") or json_rows(reply, "organic")

    hits: list[Hit] = []
    pages, account = (
        range(1, math.ceil(query.count / 10) + 1),
        hash(query.settings.serper_url + _key(query, "SERPER_API_KEY")),
    )
    # Two at once at most, as each costs a credit and the results may end at any. A key not yet seen to work gets one.
    at_once = 2 if account in _accepted else 1
    for start in range(0, len(pages), at_once):
        for rows in await asyncio.gather(*map(rows_of, pages[start : start + at_once]), return_exceptions=True):
            if isinstance(rows, BaseException) and not (hits and isinstance(rows, FetchError)):
                _accepted.discard(account)
                raise rows
            _accepted.add(account)
            hits += _hits(rows, "link", "date", "snippet") if isinstance(rows, list) else []
            if not isinstance(rows, list) or len(rows) < 10:
                return hits
    return hits


async def _tavily(query: Query) -> list[Hit]:
    key = query.settings.variable("TAVILY_API_KEY")
    reply = await query.web.ask_service(
        f"{query.settings.tavily_url}/search",
        json=_given(query=query.text, topic="news", time_range=query.period, max_results=min(query.count, 20)),
        headers={"Authorization": f"Bearer {key}"} if key else {"X-Tavily-Access-Mode": "keyless"},
    )
    return _hits(json_rows(reply, "results"), "url", "published_date", "content")


async def _brave(query: Query) -> list[Hit]:
    reply = await query.web.ask_service(
        endpoint(query.settings.brave_url, "/res/v1/news/search"),
        params=_given(
            q=" ".join(query.text.split()[:50]),
            count=min(query.count, 50),
            freshness=query.period and f"p{query.period[0]}",
        ),
        headers={"X-Subscription-Token": _key(query, "BRAVE_API_KEY"), "Accept": "application/json"},
    )
    rows = [row | {"page_age": row.get("page_age") or row.get("age")} for row in json_rows(reply, "results")]
    return _hits(rows, "url", "page_age", "description")


async def _searxng(query: Query) -> list[Hit]:
    if not query.settings.searxng_url:
        raise FetchError("CREWROOM_SEARXNG_URL is not set")
    params = _given(q=query.text, format="json", categories="news", time_range=query.period)
    try:
        reply = await query.web.ask_service(endpoint(query.settings.searxng_url, "/search"), params=params)
    except FetchError as error:
        if error.status == 403:
            raise FetchError(f"{error}; add json to search.formats in its settings.yml") from None
        raise
    rows = json_rows(reply, "results")
    if not rows and json_object(reply).get("unresponsive_engines"):
        raise FetchError("its search engines did not answer")
    return _hits(rows, "url", "publishedDate", "content")


async def _gdelt(query: Query) -> list[Hit]:
    reply = await query.web.ask_service(
        endpoint(query.settings.gdelt_url, "/api/v2/doc/doc"),
        params={
            # Its index spans 65 languages, and it matches English words against translations of them.
            "query": f"{query.text} sourcelang:english" if query.text.isascii() else query.text,
            "mode": "artlist",
            "format": "json",
            "sort": "hybridrel",
            "timespan": f"{min(query.days or 90, 90)}d",
            "maxrecords": min(query.count, 250),
        },
    )
    return _hits(json_rows(reply, "articles"), "url", "seendate", "snippet")


async def _hackernews(query: Query) -> list[Hit]:
    since = query.since and f"created_at_i>{int(query.since.timestamp())}"
    reply = await query.web.ask_service(
        endpoint(query.settings.hackernews_url, "/api/v1/search"),
        params=_given(query=query.text, tags="story", hitsPerPage=query.count, numericFilters=since),
    )
    return _hits(json_rows(reply, "hits"), "url", "created_at_i", "story_text")


async def _bing(query: Query) -> list[Hit]:
    url = endpoint(query.settings.bing_url, "/news/search")
    reply = await query.web.ask_service(url, params={"q": query.text, "format": "rss", "mkt": "en-US"})
    return parse_feed(decode(reply.body, reply.charset), url)


SERVICES = {
    "bing": Service("Bing News (for personal, non-commercial use only)", _bing),
    "serper": Service("Serper", serper, "SERPER_API_KEY"),
    "tavily": Service("Tavily", _tavily, "TAVILY_API_KEY"),
    "brave": Service("Brave", _brave, "BRAVE_API_KEY"),
    "searxng": Service("SearXNG", _searxng),
    "gdelt": Service("GDELT (gdeltproject.org)", _gdelt),
    "hackernews": Service("Hacker News", _hackernews),
}


def default_services(settings: Settings) -> list[list[str]]:
    """The services to ask when no source is named, in groups: a later group is asked if those before give nothing."""
    if settings.search:
        return [sorted(settings.search, key=lambda name: name != "bing")]
    own = [name for name, service in SERVICES.items() if service.key_name and settings.variable(service.key_name)]
    own += ["searxng"] if settings.searxng_url else []
    return [group for group in (own, [name for name in KEYLESS if name not in own]) if group]


async def ask(service: Service, query: Query) -> list[Hit]:
    """A service's hits. A refusal is explained in the service's own words, and never retried."""
    try:
        return await service.find(query)
    except FetchError as error:
        reason = f"{error}: {detail}" if (detail := _error_detail(error.body, query.settings)) else str(error)
        if error.status in (401, 403, 422) and service.key_name and query.settings.variable(service.key_name):
            reason += f"; check the key in {service.key_name}"
        raise FetchError(reason) from None


def _error_detail(body: bytes, settings: Settings) -> str:
    try:
        detail = json.loads(body)
    except (ValueError, RecursionError):
        detail = "" if body.lstrip().startswith(b"<") else decode(body)
    while isinstance(detail, dict):
        detail = next((detail[key] for key in ("message", "detail", "error", "code") if detail.get(key)), "")
    return one_line(settings.redact(str(detail)))[:160].rstrip(".")


def _key(query: Query, name: str) -> str:
    if key := query.settings.variable(name):
        return key
    raise FetchError(f"{name} is not set")


def _given(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value}


def _hits(rows: list[dict[str, Any]], link: str, date: str, snippet: str) -> list[Hit]:
    return make_hits(
        [(row.get("title"), row.get(link), row.get(date), without_markup(row.get(snippet))) for row in rows]
    )
