"""Recent public posts on a subject."""

import asyncio
import json
import re
from datetime import datetime
from typing import Any
from urllib.parse import quote

from crewroom.errors import FetchError
from crewroom.news.dates import is_too_old, parse_date
from crewroom.news.search.feeds import without_markup
from crewroom.news.search.json_services import endpoint, json_rows
from crewroom.settings import Settings
from crewroom.text import one_line
from crewroom.web import Web

MOST_POSTS = 40
_LONGEST_POST = 240


async def recent_posts(subject: str, since: datetime | None, settings: Settings) -> dict[str, list[str] | FetchError]:
    """For each site, its posts' texts from the newest, or why there are none."""

    async def texts(site: Any) -> list[str] | FetchError:
        try:
            posts = [(one_line(without_markup(text)), parse_date(date)) for text, date in await site]
        except FetchError as error:
            return error
        return [text[:_LONGEST_POST] for text, date in posts if text and not is_too_old(date, since)][:MOST_POSTS]

    sites = {"Mastodon": _mastodon(subject, settings), "Hacker News": _hackernews(subject, settings)}
    return dict(zip(sites, await asyncio.gather(*map(texts, sites.values())), strict=True))


async def _mastodon(subject: str, settings: Settings) -> list[tuple[Any, Any]]:
    tag = quote(re.sub(r"\W", "", subject.lower()))
    url = endpoint(settings.mastodon_url, f"/api/v1/timelines/tag/{tag}")
    reply = await Web(settings).ask_service(url, params={"limit": MOST_POSTS})
    try:
        return [(post.get("content"), post.get("created_at")) for post in json.loads(reply.body)]
    except (ValueError, TypeError, AttributeError, RecursionError):
        raise FetchError("it answered with a notice in place of posts") from None


async def _hackernews(subject: str, settings: Settings) -> list[tuple[Any, Any]]:
    reply = await Web(settings).ask_service(
        endpoint(settings.hackernews_url, "/api/v1/search_by_date"),
        params={"query": subject, "tags": "(story,comment)", "hitsPerPage": MOST_POSTS},
    )
    return [(hit.get("comment_text") or hit.get("title"), hit.get("created_at_i")) for hit in json_rows(reply, "hits")]
