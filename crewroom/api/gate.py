"""Decides who each request is from, for the API and the chat alike."""

from collections.abc import Callable
from ipaddress import ip_address
from urllib.parse import urlencode, urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from crewroom.accounts import LOCAL_USER, Accounts, User
from crewroom.errors import StoreError
from crewroom.store.database import Database

COOKIE = "crewroom"
MAX_BODY_BYTES = 100_000
_MAX_UPLOAD_BYTES = 21_000_000  # A document, and the form around it. Only uploads use PUT.
_OPEN_PATHS = ("/login", "/logout", "/register", "/_stcore/health", "/api/docs", "/api/openapi.json")


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


def needs_login(database: Database, address: str | None) -> bool:
    """`address` is the one that the server listens on."""
    return not is_loopback(address) or Accounts(database).exist()


class Gate:
    def __init__(self, app: ASGIApp, database: Callable[[], Database], address: Callable[[], str | None]) -> None:
        self._app = app
        self._database = database
        self._address = address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        try:
            refusal = await run_in_threadpool(self._admit, HTTPConnection(scope))
        except StoreError as error:
            refusal = _refusal(503, str(error))
        if scope["type"] == "websocket" and refusal:
            return await send({"type": "websocket.close", "code": 1008})
        if not refusal and scope["type"] == "http" and scope["method"] not in ("GET", "HEAD"):
            limit = _MAX_UPLOAD_BYTES if scope["method"] == "PUT" and scope["state"]["user"] else MAX_BODY_BYTES
            if (body := await _read_body(receive, limit)) is None:
                refusal = _refusal(413, f"The request is over the limit of {limit // 1000:,} kB.")
            else:
                receive = _replaying(body, receive)
        return await (refusal or self._app)(scope, receive, _unframed(send))

    def _admit(self, request: HTTPConnection) -> Response | None:
        """Notes the user on the request, or gives the refusal."""
        database, path = self._database(), request.scope["path"]
        request.state.database = database
        if path.startswith("/p/"):  # For readers and their mail services, under any host name.
            request.state.user = None
            return None
        user: User | None
        if not needs_login(database, self._address()):
            # A page elsewhere can point its own name at 127.0.0.1, but cannot change the Host that the browser sends.
            if not is_loopback(_split(f"//{request.headers.get('host')}")[0]):
                return _refusal(403, "With no accounts, Crewroom answers only as localhost. Run `crewroom users add`.")
            user = LOCAL_USER
        elif path.startswith("/api/"):
            scheme, _, token = request.headers.get("authorization", "").partition(" ")
            user = Accounts(database).holder_of(token.strip(), "token") if scheme.lower() == "bearer" else None
        else:
            user = Accounts(database).holder_of(request.cookies.get(COOKIE, ""), "cookie")
        origin = request.headers.get("origin")
        if origin and _split(origin)[1] != request.headers.get("host", "").lower():
            return _refusal(403, "Requests from other sites' pages are refused.")
        request.state.user = user
        if user or path in _OPEN_PATHS or path.startswith("/api/docs/"):
            return None
        if path.startswith("/api/"):
            advice = "Send `Authorization: Bearer TOKEN`. `crewroom users token NAME` makes one."
            return JSONResponse({"detail": advice}, 401, {"WWW-Authenticate": "Bearer"})
        return RedirectResponse(f"/login{destination(request)}", 303)


def destination(request: HTTPConnection) -> str:
    """The part of the address that outlasts a login."""
    kept = {name: value for name, value in request.query_params.items() if name in ("run", "thread", "desk")}
    return f"?{urlencode(kept)}" if kept else ""


def _split(url: str) -> tuple[str | None, str]:
    """The host name, and the host with its port."""
    try:
        return urlsplit(url).hostname, urlsplit(url).netloc.lower()
    except ValueError:
        return None, ""


def _refusal(status: int, detail: str) -> Response:
    return JSONResponse({"detail": detail}, status)


async def _read_body(receive: Receive, limit: int) -> bytes | None:
    body = bytearray()
    while len(body) <= limit:
        message = await receive()
        body += message.get("body", b"")
        if not message.get("more_body"):
            break
    return bytes(body) if len(body) <= limit else None


def _replaying(body: bytes, receive: Receive) -> Receive:
    unread = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay


def _unframed(send: Send) -> Send:
    """Another site could otherwise show the chat in a frame, and trick a visitor into clicking in it."""

    async def send_with_header(message: Message) -> None:
        if message["type"] == "http.response.start":
            message["headers"] = [*message.get("headers", []), (b"x-frame-options", b"SAMEORIGIN")]
        await send(message)

    return send_with_header
