"""Recent public posts on a subject."""

import asyncio
import json
import re
from collections.abc import Awaitable
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from urllib.parse import quote

from crewroom.errors import FetchError
from crewroom.news.dates import is_too_old, parse_date
from crewroom.news.sources.feeds import without_markup
from crewroom.news.sources.services import endpoint, json_rows
from crewroom.settings import Settings
from crewroom.text import counted, one_line
from crewroom.web import Web

RawPost = tuple[Any, Any]  # Its HTML and its date, as the site gave them.

MAX_POSTS = 40
_MAX_POST_LENGTH = 240


@dataclass(frozen=True)
class Posts:
    """The texts of the posts that were read, and a line on what each site gave."""

    texts: list[str]
    facts: str


async def recent_posts(subject: str, since: datetime | None, limit: int, settings: Settings) -> Posts:
    """The newest posts on Mastodon and Hacker News, up to `limit` from each. A site that fails is named."""
    sites = await asyncio.gather(
        _read_site("Mastodon", _mastodon(subject, settings), since, limit),
        _read_site("Hacker News", _hackernews(subject, settings), since, limit),
    )
    return Posts([text for site in sites for text in site.texts], "\n".join(site.facts for site in sites))


async def _read_site(site: str, request: Awaitable[list[RawPost]], since: datetime | None, limit: int) -> Posts:
    try:
        posts = await request
    except FetchError as error:
        return Posts([], f"{site} is missing: {error}.")

    recent = [one_line(without_markup(html)) for html, date in posts if not is_too_old(parse_date(date), since)]
    texts = [text[:_MAX_POST_LENGTH] for text in recent if text][:MAX_POSTS]

    found = counted(len(texts), "post")
    if len(texts) == MAX_POSTS:
        found += " or more"
    if len(texts) > limit:
        found += f", of which the newest {limit} were read"
    return Posts(texts[:limit], f"{site}: {found}.")


async def _mastodon(subject: str, settings: Settings) -> list[RawPost]:
    tag = quote(re.sub(r"\W", "", subject.lower()))
    url = endpoint(settings.mastodon_url, f"/api/v1/timelines/tag/{tag}")
    reply = await Web(settings).ask_service(url, params={"limit": MAX_POSTS})
    try:
        return [(post.get("content"), post.get("created_at")) for post in json.loads(reply.body)]
    except (ValueError, TypeError, AttributeError, RecursionError):
        raise FetchError("it answered with a notice in place of posts") from None


async def _hackernews(subject: str, settings: Settings) -> list[RawPost]:
    url = endpoint(settings.hackernews_url, "/api/v1/search_by_date")
    params = {"query": subject, "tags": "(story,comment)", "hitsPerPage": MAX_POSTS}
    reply = await Web(settings).ask_service(url, params=params)
    return [(hit.get("comment_text") or hit.get("title"), hit.get("created_at_i")) for hit in json_rows(reply, "hits")]
