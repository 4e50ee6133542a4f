"""Downloads and calls to services: their deadlines, redirects and robots.txt."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Coroutine, Hashable
from contextlib import asynccontextmanager
from dataclasses import replace
from importlib.metadata import version
from typing import Any, Generic, TypeVar

import httpx
from protego import Protego

from crewroom.errors import FetchError
from crewroom.settings import Settings
from crewroom.text import decode
from crewroom.web.connection import Reply, Request, Unreachable, send
from crewroom.web.guard import permitted_addresses

MAX_REDIRECTS = 5
PER_HOST = 4
_PICTURE_SECONDS = 5
Objection = Callable[[str], str | None]  # Gives the reason, if an address must not be opened.
_PRODUCT = f"Crewroom/{version('crewroom')}"

Result = TypeVar("Result")


class Web:
    """Downloads pages and calls services.

    Use one within one event loop: it remembers each site's robots.txt and counts requests to each host.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._headers = {"User-Agent": _user_agent(settings), "Accept-Encoding": "gzip"}
        self._robots: dict[httpx.URL, asyncio.Task[Protego | str]] = {}
        self._slots: dict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(PER_HOST))

    async def download(
        self, url: str, conditions: dict[str, str] | None = None, objection: Objection | None = None
    ) -> Reply:
        """A page or feed at an address that anyone may have supplied. `conditions` can give a FetchError for 304."""
        async with self._deadline():
            return await self._follow(Request(httpx.URL(url), conditions or {}), obey_robots=True, objection=objection)

    async def download_picture(self, url: str) -> Reply:
        """A picture that a person is waiting to see. As in their browser, robots.txt has no say."""
        async with self._deadline(min(_PICTURE_SECONDS, self._settings.web_timeout)):
            return await self._follow(Request(httpx.URL(url), any_type=True), obey_robots=False)

    async def check_permitted(self, url: str) -> None:
        """Raise a FetchError if a download may not reach this address."""
        async with self._deadline():
            await permitted_addresses(httpx.URL(url), self._settings)

    async def call(self, method: str, url: str, json: Any, headers: dict[str, str]) -> Reply:
        """A request to an address from a crew file. A GET follows redirects, without the headers.

        Unreachable says that nothing was sent.
        """
        try:
            async with self._deadline():
                addresses = await permitted_addresses(httpx.URL(url), self._settings)
        except FetchError as error:
            raise Unreachable(str(error)) from None
        async with self._deadline():
            reply = await self._send(Request(httpx.URL(url), headers, json, method=method, any_type=True), addresses)
            if reply.redirect and method == "GET":
                return await self._follow(Request(reply.redirect, any_type=True), obey_robots=False)
            return reply

    async def ask_service(
        self,
        url: str,
        *,
        params: dict[str, Any] | None = None,
        json: Any = None,
        headers: dict[str, str] | None = None,
        timeout: float | None = None,
        method: str = "",
    ) -> Reply:
        """A request to an address from the settings. A redirect gets neither that trust nor the headers.

        With a `method`, a redirect is not followed.
        """
        async with self._deadline(timeout):
            address = httpx.URL(url, params=params) if params else httpx.URL(url)  # No params would drop its query.
            request = Request(address, headers or {}, json, method=method)
            reply = await self._send(request, addresses=[])
            if reply.redirect and not method:
                return await self._follow(Request(reply.redirect, cookies=request.cookies), obey_robots=False)
            return reply

    @asynccontextmanager
    async def _deadline(self, seconds: float | None = None) -> AsyncIterator[None]:
        seconds = seconds or self._settings.web_timeout
        try:
            async with asyncio.timeout(seconds):
                yield
        except TimeoutError:
            raise FetchError(f"timed out after {seconds:g} s") from None
        except (httpx.InvalidURL, UnicodeError):
            raise FetchError("not a valid address") from None

    async def _follow(self, request: Request, *, obey_robots: bool, objection: Objection | None = None) -> Reply:
        """Get a URL, checking it and each redirect before connecting. Cookies last until the last redirect."""
        for _ in range(MAX_REDIRECTS + 1):
            if objection and (reason := objection(str(request.url))):
                raise FetchError(reason)
            addresses = await permitted_addresses(request.url, self._settings)
            if obey_robots:
                await self._obey_robots(request.url)
            reply = await self._send(request, addresses)
            if not reply.redirect:
                return reply
            request = replace(request, url=reply.redirect)
        raise FetchError("too many redirects")

    async def _obey_robots(self, url: httpx.URL) -> None:
        location = url.join("/robots.txt")
        if location not in self._robots:
            self._robots[location] = asyncio.create_task(self._read_robots(location))
        # Pages of one site share this task, so one page's deadline must not cancel it.
        rules = await asyncio.shield(self._robots[location])
        if isinstance(rules, str):
            raise FetchError(rules)
        if not rules.can_fetch(str(url), "Crewroom"):
            raise FetchError("the site's robots.txt forbids it")

    async def _read_robots(self, url: httpx.URL) -> Protego | str:
        """A site's rules, or why there are none. By RFC 9309 a 4xx allows everything, and a 5xx or silence nothing."""
        try:
            async with self._deadline():
                reply = await self._follow(Request(url, any_type=True), obey_robots=False)
        except FetchError as error:
            if error.status and error.status < 500:
                return Protego.parse("")
            return str(error) if isinstance(error, Unreachable) else f"the site gave no robots.txt: {error}"
        return Protego.parse(decode(reply.body, "utf-8"))

    async def _send(self, request: Request, addresses: list[str]) -> Reply:
        async with self._slots[request.url.host]:
            return await send(replace(request, headers=self._headers | request.headers), addresses)


def _user_agent(settings: Settings) -> str:
    """Crewroom's name, and this server's public address as the contact that Wikimedia and others ask for."""
    if settings.public_url:
        return f"{_PRODUCT} (+{settings.public_url}; a newsletter tool)"
    return f"{_PRODUCT} (a newsletter tool; fetches pages for one user)"


class SharedTasks(Generic[Result]):
    """Does each piece of work once. All who ask for it get its result or its error."""

    def __init__(self) -> None:
        self._tasks: dict[Hashable, asyncio.Task[Result]] = {}

    async def result(self, key: Hashable, work: Callable[[], Coroutine[Any, Any, Result]]) -> Result:
        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(work())
            # If all have stopped waiting, asyncio would log an error that nobody retrieved.
            self._tasks[key].add_done_callback(lambda task: task.cancelled() or task.exception())
        return await asyncio.shield(self._tasks[key])  # One who gives up must not cancel it for the others.


class SharedWeb(Web):
    """A client that remembers each download."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._replies: SharedTasks[Reply] = SharedTasks()

    async def download(
        self, url: str, conditions: dict[str, str] | None = None, objection: Objection | None = None
    ) -> Reply:
        download = super().download
        key = (url, str(conditions), objection)
        return await self._replies.result(key, lambda: download(url, conditions, objection))
