"""Calling another service."""

import asyncio
import json as json_text
import time
from contextlib import suppress
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import BeforeValidator, JsonValue, StringConstraints
from typing_extensions import TypedDict

import crewroom
from crewroom.errors import FetchError, OutcomeUnknown
from crewroom.text import decode, one_line
from crewroom.web import Unreachable, Web

Method = Annotated[Literal["GET", "POST", "PUT", "PATCH", "DELETE"], BeforeValidator(lambda name: str(name).upper())]
HeaderText = Annotated[str, StringConstraints(pattern=r"^[ -~]*$")]

_PAUSES = (1, 2, 4, 8)  # Between tries, unless the server says how long.
_LONGEST_PAUSE = 60
_MOVED = (301, 307, 308)


class Response(TypedDict):
    """The body is parsed, if it is JSON."""

    status: int
    body: Any


class _Busy(crewroom.RunError):
    """The server has refused the request for now."""

    seconds: int | None = None


@crewroom.tool(timeout=600)
def http(
    ctx: crewroom.Context,
    url: str,
    method: Method | None = None,
    json: JsonValue = None,
    headers: dict[HeaderText, HeaderText] | None = None,
) -> Response:
    """Send a request: a GET, or with `json` a POST. Only a GET is ever sent twice, unless the server was busy."""
    verb = method or ("GET" if json is None else "POST")
    what = f"The {verb} to {urlsplit(url).hostname or 'that address'}"

    def send() -> Response:
        return _send(Web(ctx.settings), what, verb, url, json, headers or {})

    pauses = list(_PAUSES)
    while True:
        try:
            response: Response = send() if verb == "GET" else ctx.once(what, send)
        except _Busy as busy:
            if not pauses or ctx.is_stopped or (busy.seconds or 0) > _LONGEST_PAUSE:
                raise
            usual = pauses.pop(0)
            time.sleep(usual if busy.seconds is None else busy.seconds)
        else:
            ctx.say(f"{what} was answered with HTTP {response['status']}.")
            return response


def _send(web: Web, what: str, method: str, url: str, json: JsonValue, headers: dict[str, str]) -> Response:
    try:
        reply = asyncio.run(web.call(method, url, json, headers))
    except FetchError as error:
        raise _failure(what, method, error) from None
    if reply.status in _MOVED:
        raise crewroom.RunError(f"{what} was not taken: the address has moved (HTTP {reply.status}). Use the new one.")
    if 300 <= reply.status < 400 and method != "GET":  # To the result, or to a login page.
        raise OutcomeUnknown(f"{what} was answered with a redirect (HTTP {reply.status}).")
    with suppress(ValueError, RecursionError):
        return {"status": reply.status, "body": json_text.loads(reply.body)}
    return {"status": reply.status, "body": reply.text}


def _failure(what: str, method: str, error: FetchError) -> crewroom.RunError:
    said = " ".join(one_line(decode(error.body)).split()[:50])  # Whole words, so that a secret is still recognised.
    message = f"{what} failed: {error}. {said}".strip()
    if error.status in (429, 503):
        busy = _Busy(message)
        with suppress(ValueError):
            busy.seconds = max(int(error.headers.get("retry-after", "")), 0)
        return busy
    was_refused = isinstance(error, Unreachable) or 400 <= (error.status or 0) < 500
    return crewroom.RunError(message) if was_refused or method == "GET" else OutcomeUnknown(message)
