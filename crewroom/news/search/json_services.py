"""What asking any service takes: its address, and reading its JSON."""

import json
from typing import Any

from crewroom.errors import FetchError
from crewroom.text import decode
from crewroom.web import Reply


def endpoint(base: str, path: str) -> str:
    """A base address may already hold the start of the path, as in https://hn.algolia.com/api/v1."""
    shared = next(
        size for size in range(len(path), -1, -1) if path[size : size + 1] in "/" and base.endswith(path[:size])
    )
    return base + path[shared:]


def json_object(reply: Reply) -> dict[str, Any]:
    try:
        document = json.loads(decode(reply.body, "utf-8"), strict=False)
    except (ValueError, RecursionError):
        document = None
    if not isinstance(document, dict) or document.get("error"):
        raise FetchError("it answered with a notice in place of results", body=reply.body)
    return document


def json_rows(reply: Reply, name: str) -> list[dict[str, Any]]:
    rows = json_object(reply).get(name)
    return [row for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []
