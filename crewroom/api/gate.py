"""The gate: middleware that decides who each request is from, for the API and the chat alike."""

import re
from collections.abc import Callable
from ipaddress import ip_address
from urllib.parse import SplitResult, urlencode, urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from crewroom.accounts import LOCAL_USER, Accounts, User
from crewroom.errors import StoreError
from crewroom.store.database import Database

COOKIE = "crewroom"
PAGE_NAME = re.compile("[a-z]+")
NEEDS_AN_ACCOUNT = (
    "With a public address or behind a proxy, a visitor can look like this machine, so Crewroom needs a login. "
    "Add an account: crewroom users add NAME"
)
_MAX_BODY_BYTES = 100_000
_MAX_HOOK_BYTES = 1_000_000
_MAX_UPLOAD_BYTES = 21_000_000  # A document, and the form around it.
_RUN_WITH_FILES = re.compile("/api/crews/[^/]+/runs")
_OPEN_PATHS = ("/login", "/logout", "/register", "/api/docs", "/api/openapi.json")
_HEALTH = ("/_stcore/health", "/api/health")
_KEPT_PARAMETERS = ("page", "run", "thread", "desk", "publication", "crew")
_OF_A_PROXY = re.compile("(x-)?forwarded|via$|.*-ip$")  # Headers such as X-Forwarded-For and X-Real-IP.
_POLICY_VIOLATION = 1008  # A WebSocket's close code.


class Gate:
    """Refuses a request, or passes it on with `request.state.user` and `request.state.database` set."""

    def __init__(self, app: ASGIApp, database: Callable[[], Database], is_exposed: Callable[[], bool]) -> None:
        self._app = app
        self._database = database
        self._is_exposed = is_exposed

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return

        send = _with_safe_headers(send)
        try:
            refusal = await run_in_threadpool(self._admit, HTTPConnection(scope))
        except StoreError as error:
            refusal = _refusal(503, str(error))

        if refusal and scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": _POLICY_VIOLATION})
        elif refusal:
            await refusal(scope, receive, send)
        elif scope["type"] == "http" and scope["method"] not in ("GET", "HEAD"):
            await self._pass_on_unless_too_large(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    def _admit(self, request: HTTPConnection) -> Response | None:
        """Note the user on the request, or return the refusal."""
        database = self._database()
        path = request.scope["path"]
        host = request.headers.get("host", "")
        origin = request.headers.get("origin")
        request.state.database = database
        request.state.user = None
        if path.startswith(("/p/", "/hooks/")) or path in _HEALTH:  # For readers and for services, under any host name.
            return None

        if Accounts(database).exist():
            user = _logged_in_user(request, Accounts(database))
        elif self._is_exposed() or any(map(_OF_A_PROXY.match, request.headers)):
            return _refusal(403, NEEDS_AN_ACCOUNT)
        elif is_loopback(_split_url(f"//{host}").hostname):
            user = LOCAL_USER
        else:
            # A page elsewhere can point its own name at 127.0.0.1, but cannot change the Host that the browser sends.
            return _refusal(403, "With no accounts, Crewroom answers only as localhost. Run `crewroom users add`.")
        if origin and _split_url(origin).netloc.lower() != host.lower():
            return _refusal(403, "Requests from other sites' pages are refused.")

        request.state.user = user
        if user or path in _OPEN_PATHS or path.startswith("/api/docs/"):
            return None
        if path.startswith("/api/"):
            advice = "Send `Authorization: Bearer TOKEN`. `crewroom users token NAME` makes one."
            return JSONResponse({"detail": advice}, 401, {"WWW-Authenticate": "Bearer"})
        return RedirectResponse(f"/login{query_to_keep(request)}", 303)

    async def _pass_on_unless_too_large(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_upload = scope["method"] == "PUT" or _RUN_WITH_FILES.fullmatch(scope["path"])
        limit = _MAX_UPLOAD_BYTES if is_upload and scope["state"]["user"] else _MAX_BODY_BYTES
        if scope["path"].startswith("/hooks/"):
            limit = _MAX_HOOK_BYTES
        body = await _read_body(receive, limit)
        if body is None:
            refusal = _refusal(413, f"The request is over the limit of {limit // 1000:,} kB.")
            await refusal(scope, receive, send)
        else:
            await self._app(scope, _replaying(body, receive), send)


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


def query_to_keep(request: HTTPConnection) -> str:
    """The part of the query string that outlasts a login, so that a link still opens what it names."""
    kept = {name: value for name, value in request.query_params.items() if name in _KEPT_PARAMETERS}
    page = request.scope["path"].strip("/")
    if PAGE_NAME.fullmatch(page) and f"/{page}" not in _OPEN_PATHS:
        kept["page"] = page
    return f"?{urlencode(kept)}" if kept else ""


def _logged_in_user(request: HTTPConnection, accounts: Accounts) -> User | None:
    """The API takes only a token, and the pages only a cookie."""
    if not request.scope["path"].startswith("/api/"):
        return accounts.holder_of(request.cookies.get(COOKIE, ""), "cookie")
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return accounts.holder_of(token.strip(), "token") if scheme.lower() == "bearer" else None


def _split_url(url: str) -> SplitResult:
    """The parts of a URL. Those of a malformed one are empty."""
    try:
        return urlsplit(url)
    except ValueError:
        return urlsplit("")


def _refusal(status: int, detail: str) -> Response:
    return JSONResponse({"detail": detail}, status)


async def _read_body(receive: Receive, limit: int) -> bytes | None:
    """The request's body, or None as soon as it is over the limit."""
    body = bytearray()
    while True:
        message = await receive()
        body += message.get("body", b"")
        if len(body) > limit:
            return None
        if not message.get("more_body"):
            return bytes(body)


def _replaying(body: bytes, receive: Receive) -> Receive:
    """Wrap `receive`, so that the app can read the body that the gate has read already."""
    unread = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay


def _with_safe_headers(send: Send) -> Send:
    """Wrap `send`. Another site could frame the chat, and trick a visitor into a click.

    And after a logout, Back would show a stored page that can never connect.
    """

    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(raw=list(message.get("headers", [])))
            headers["X-Frame-Options"] = "SAMEORIGIN"
            if headers.get("content-type", "").startswith("text/html"):
                headers["Cache-Control"] = "no-store"
            message["headers"] = headers.raw
        await send(message)

    return send_with_headers
