"""The one HTTP client. It keeps downloads off private networks, and bounds their time and size."""

import asyncio
import socket
import ssl
import urllib.request
import zlib
from collections import defaultdict
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import version
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any

import httpx
from protego import Protego

from crewroom.errors import FetchError
from crewroom.settings import Settings
from crewroom.text import decode

USER_AGENT = f"Crewroom/{version('crewroom')} (a newsletter tool; fetches pages for one user)"
MAX_BYTES = 5_000_000
TOO_LARGE = f"larger than the limit of {MAX_BYTES // 1_000_000} MB"
MAX_REDIRECTS = 5
PER_HOST = 4
_TEXT_TYPES = ("html", "xml", "json", "text/plain", "opml", "rss", "atom")
_IPV4_IN_IPV6 = (ip_network("::ffff:0:0/96"), ip_network("64:ff9b::/96"), ip_network("::/96"))


@dataclass(frozen=True)
class Reply:
    """A successful response, or a redirect."""

    url: str
    body: bytes
    charset: str | None = None
    redirect: httpx.URL | None = None
    headers: Mapping[str, str] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return decode(self.body, self.charset)


class Web:
    """Downloads pages and calls services.

    Use one within one event loop: it remembers each site's robots.txt and counts requests to each host.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._robots: dict[httpx.URL, asyncio.Task[Protego | str]] = {}
        self._slots: dict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(PER_HOST))

    async def download(self, url: str, conditions: dict[str, str] | None = None) -> Reply:
        """A page or feed at an address that anyone may have supplied. `conditions` can give a FetchError for 304."""
        async with self._deadline():
            return await self._follow(httpx.URL(url), obey_robots=True, headers=conditions)

    async def check_permitted(self, url: str) -> None:
        """Raise a FetchError if a download may not reach this address."""
        async with self._deadline():
            await self._permitted_addresses(httpx.URL(url))

    async def ask_service(
        self, url: str, *, params: dict[str, Any] | None = None, json: Any = None, headers: dict[str, str] | None = None
    ) -> Reply:
        """A request to an address from the settings. A redirect gets neither that trust nor the headers."""
        async with self._deadline():
            reply = await self._send(httpx.URL(url, params=params), None, json, headers)
            if reply.redirect:
                return await self._follow(reply.redirect, obey_robots=False)
            return reply

    @asynccontextmanager
    async def _deadline(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(self._settings.web_timeout):
                yield
        except TimeoutError:
            raise FetchError(f"timed out after {self._settings.web_timeout:g} s") from None
        except (httpx.InvalidURL, UnicodeError):
            raise FetchError("not a valid address") from None

    async def _follow(self, url: httpx.URL, *, obey_robots: bool, headers: dict[str, str] | None = None) -> Reply:
        """Get a URL, checking it and each redirect before connecting."""
        for _ in range(MAX_REDIRECTS + 1):
            addresses = await self._permitted_addresses(url)
            if obey_robots:
                await self._obey_robots(url)
            reply = await self._send(url, addresses, headers=headers)
            if not reply.redirect:
                return reply
            url = reply.redirect
        raise FetchError("too many redirects")

    async def _permitted_addresses(self, url: httpx.URL) -> list[str]:
        """The host's IP addresses, IPv4 first. A private one that is not allowed is a FetchError."""
        if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65_535:
            raise FetchError("not a web address")
        try:
            found = await asyncio.get_running_loop().getaddrinfo(url.raw_host, None, type=socket.SOCK_STREAM)
        except OSError:
            raise FetchError(f"cannot look up {url.host}") from None

        addresses = sorted({str(entry[4][0]) for entry in found}, key=lambda address: ":" in address)
        allowed = self._settings.allow_hosts
        if url.host not in allowed and not all(is_permitted(address, allowed) for address in addresses):
            raise FetchError(f"{url.host} is on a private network; list it in CREWROOM_ALLOW_HOSTS to allow it")
        return addresses

    async def _obey_robots(self, url: httpx.URL) -> None:
        location = url.join("/robots.txt")
        if location not in self._robots:
            self._robots[location] = asyncio.create_task(self._read_robots(location))
        # Pages of one site share this task, so one page's deadline must not cancel it.
        rules = await asyncio.shield(self._robots[location])
        if isinstance(rules, str):
            raise FetchError(f"the site gave no robots.txt: {rules}")
        if not rules.can_fetch(str(url), "Crewroom"):
            raise FetchError("the site's robots.txt forbids it")

    async def _read_robots(self, url: httpx.URL) -> Protego | str:
        """A site's rules, or why there are none. By RFC 9309 a 4xx allows everything, and a 5xx or silence nothing."""
        try:
            async with self._deadline():
                reply = await self._follow(url, obey_robots=False)
        except FetchError as error:
            if error.status and error.status < 500:
                return Protego.parse("")
            return str(error)
        return Protego.parse(decode(reply.body, "utf-8"))

    async def _send(
        self, url: httpx.URL, addresses: list[str] | None, json: Any = None, headers: dict[str, str] | None = None
    ) -> Reply:
        """Make one request, to the first of the host's `addresses` that takes the connection."""
        proxy = _proxy_for(url)
        method = "GET" if json is None else "POST"
        own_headers = {"Host": url.netloc.decode(), "User-Agent": USER_AGENT, "Accept-Encoding": "gzip"}
        headers = own_headers | (headers or {})
        extensions = {} if proxy else {"sni_hostname": url.raw_host.decode()}
        targets = [url]
        if addresses and not proxy:
            # Connecting to the checked address leaves no second lookup to answer differently.
            targets = [url.copy_with(host=address) for address in addresses]

        async with (
            self._slots[url.host],
            httpx.AsyncClient(verify=_tls(), trust_env=False, proxy=proxy, timeout=None) as client,
        ):
            for target in targets:
                try:
                    request = client.stream(method, target, json=json, headers=headers, extensions=extensions)
                    async with request as response:
                        return await _read_reply(url, response)
                except httpx.ConnectError as error:
                    problem = "has an invalid certificate" if "CERTIFICATE" in str(error) else "cannot be reached"
                except (httpx.HTTPError, zlib.error, OSError):
                    raise FetchError("the connection broke or the reply was malformed") from None
        raise FetchError(f"{url.host} {problem}")


def is_permitted(address: str, allowed: list[str]) -> bool:
    """Whether an IP address is public, or in one of the allowed networks."""
    ip = _unwrapped(ip_address(address))
    for entry in allowed:
        with suppress(ValueError):  # An entry may be a host name.
            if ip in ip_network(entry, strict=False):
                return True
    return ip.is_global and not ip.is_multicast


def _unwrapped(ip: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    """The IPv4 address that an IPv6 one carries inside it, or else the address itself."""
    if isinstance(ip, IPv4Address) or int(ip) <= 1:  # :: and ::1 only look as if they carried one.
        return ip
    if any(ip in network for network in _IPV4_IN_IPV6):
        return IPv4Address(int(ip) & 0xFFFFFFFF)
    return ip.sixtofour or ip


async def _read_reply(url: httpx.URL, response: httpx.Response) -> Reply:
    if response.has_redirect_location:
        return Reply(str(url), b"", redirect=url.join(response.headers["location"]))

    status = response.status_code
    media_type = response.headers.get("content-type", "").split(";")[0].strip().lower()
    if response.is_success and media_type and not any(part in media_type for part in _TEXT_TYPES):
        raise FetchError(f"not a page or feed but {media_type[:60]}", status)

    body = await _read_body(response)
    if not response.is_success:
        raise FetchError(f"HTTP {status} {httpx.codes.get_reason_phrase(status)}".strip(), status, body)
    return Reply(str(url), body, response.charset_encoding, headers=response.headers)


async def _read_body(response: httpx.Response) -> bytes:
    """The body, up to the size limit. It is inflated here because httpx would inflate a whole chunk, however large."""
    compression = response.headers.get("content-encoding", "").lower()
    if compression in ("br", "zstd"):
        raise FetchError(f"compressed with {compression}, which was not asked for", response.status_code)
    inflater = zlib.decompressobj(zlib.MAX_WBITS | 32) if compression in ("gzip", "x-gzip", "deflate") else None

    body = bytearray()
    async for chunk in response.aiter_raw():
        body += inflater.decompress(chunk, MAX_BYTES + 1 - len(body)) if inflater else chunk
        if len(body) > MAX_BYTES:
            raise FetchError(TOO_LARGE, response.status_code)
        if inflater and inflater.eof:
            break
    return bytes(body)


def _proxy_for(url: httpx.URL) -> str | None:
    if url.host == "localhost" or url.host.startswith("127.") or urllib.request.proxy_bypass(url.host):
        return None
    proxy = urllib.request.getproxies().get(url.scheme)
    if proxy and "://" not in proxy:
        return f"http://{proxy}"
    return proxy


@cache
def _tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()
