"""What asking any service takes: its address, and reading its results or its refusal."""

import json
import re
from typing import Any

from crewroom.errors import FetchError
from crewroom.news.model import Hit
from crewroom.news.sources.feeds import Entry, make_hits, without_markup
from crewroom.text import decode
from crewroom.web import Reply

Row = dict[str, Any]
_ESCAPE = re.compile(r"""(\\u[0-9a-fA-F]{4}|\\["\\/bfnrt])|\\""")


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
