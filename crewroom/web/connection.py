"""One request, by way of this machine's proxy and with its certificates, and its reply within the limits."""

import os
import platform
import ssl
import urllib.request
import zlib
from collections.abc import Mapping
from contextlib import aclosing
from dataclasses import dataclass, field
from functools import cache
from http.cookiejar import CookieJar, DefaultCookiePolicy
from typing import Any

import certifi
import httpx
import truststore
from socksio import SOCKSError

from crewroom.errors import FetchError
from crewroom.text import decode_page

MAX_BYTES = 5_000_000
MAX_FILE_BYTES = 20_000_000  # Of a PDF or a mail.
_TEXT_TYPES = ("html", "xml", "json", "text/plain", "opml", "rss", "atom", "markdown", "text/csv", "rfc822")
_PDF_TYPES = ("pdf", "octet-stream", "download")  # Servers call a PDF by any of these.
_PDF_MARK = b"%PDF-"
_PDF_MARK_WITHIN = 1024

_PROXY_VARIABLES = "HTTPS_PROXY, HTTP_PROXY and ALL_PROXY"


@dataclass(frozen=True)
class Reply:
    """A successful response, or a redirect."""

    url: str
    body: bytes
    charset: str | None = None
    redirect: httpx.URL | None = None
    headers: Mapping[str, str] = field(default_factory=dict)
    status: int = 200

    @property
    def text(self) -> str:
        return decode_page(self.body, self.charset)


def is_pdf(body: bytes | bytearray) -> bool:
    """Whether the bytes start as a PDF does. Some have a few stray bytes first, but a page has a tag."""
    before, mark, _rest = body[:_PDF_MARK_WITHIN].partition(_PDF_MARK)
    return bool(mark) and b"<" not in before and b":" not in before


def too_large(limit: int) -> str:
    return f"larger than the limit of {limit // 1_000_000} MB"


async def read_reply(url: httpx.URL, response: httpx.Response, any_type: bool) -> Reply:
    """The reply from `url`. An error status is a FetchError, as is, unless `any_type`, all but text and PDF."""
    if response.has_redirect_location:
        return Reply(str(url), b"", redirect=url.join(response.headers["location"]), status=response.status_code)

    status = response.status_code
    media_type = response.headers.get("content-type", "").split(";")[0].strip().lower()
    is_text = not media_type or any(part in media_type for part in _TEXT_TYPES)
    must_be_pdf = response.is_success and not (is_text or any_type)
    wrong_type = FetchError(f"not a page, feed or PDF but {media_type[:60]}", status)
    if must_be_pdf and not any(part in media_type for part in _PDF_TYPES):
        raise wrong_type

    body = await _read_body(response, must_be_pdf)
    if must_be_pdf and not is_pdf(body):
        raise FetchError("it is called a PDF, but is none", status) if "pdf" in media_type else wrong_type
    if not response.is_success:
        raise FetchError(
            f"HTTP {status} {httpx.codes.get_reason_phrase(status)}".strip(), status, body, response.headers
        )
    return Reply(str(url), body, response.charset_encoding, headers=response.headers, status=status)


async def _read_body(response: httpx.Response, must_be_pdf: bool) -> bytes:
    """The body, up to the size limit. It is inflated here because httpx would inflate a whole chunk, however large."""
    compression = response.headers.get("content-encoding", "").lower()
    if compression in ("br", "zstd"):
        raise FetchError(f"compressed with {compression}, which was not asked for", response.status_code)
    inflater = zlib.decompressobj(zlib.MAX_WBITS | 32) if compression in ("gzip", "x-gzip", "deflate") else None

    body = bytearray()
    async for chunk in response.aiter_raw():
        body += inflater.decompress(chunk, MAX_FILE_BYTES + 1 - len(body)) if inflater else chunk
        if must_be_pdf and len(body) > _PDF_MARK_WITHIN and not is_pdf(body):
            break
        limit = MAX_FILE_BYTES if is_pdf(body) else MAX_BYTES
        if len(body) > limit:
            raise FetchError(too_large(limit), response.status_code)
        if inflater and inflater.eof:
            break
    return bytes(body)


class Unreachable(FetchError):
    """No connection was made, so the server has seen no request."""


@dataclass(frozen=True)
class Request:
    """A GET, or with `json` a POST. Requests that share their `cookies` get those that the others were given."""

    url: httpx.URL
    headers: dict[str, str] = field(default_factory=dict)
    json: Any = None
    cookies: httpx.Cookies = field(default_factory=httpx.Cookies)
    method: str = ""  # In place of those two.
    any_type: bool = False  # Read the reply even if it is not served as text.


async def send(request: Request, addresses: list[str]) -> Reply:
    """Make the request, to the first of the host's `addresses` that takes the connection, or else to its name."""
    url = request.url
    proxy = proxy_for(url)
    targets = [url]
    if addresses and not proxy:
        # Connecting to the checked address leaves no second lookup to answer differently.
        targets = [url.copy_with(host=address) for address in addresses]

    no_jar = CookieJar(DefaultCookiePolicy(allowed_domains=[]))  # The request has its own.
    client = httpx.AsyncClient(verify=ssl_context(), trust_env=False, proxy=proxy, cookies=no_jar, timeout=None)
    async with client:
        for target in targets:
            try:
                return await _exchange(client, request, target)
            except httpx.ConnectError as error:
                problem = _why_unreachable(url.host, error, proxy)
            except httpx.ProxyError as error:
                problem = f"the proxy did not connect to {url.host}: {str(error).rstrip('.')}"
            except SOCKSError:
                problem = f"the proxy does not speak SOCKS5; check {_PROXY_VARIABLES}"
            except (httpx.HTTPError, zlib.error, OSError):
                raise FetchError("the connection broke or the reply was malformed") from None
    raise Unreachable(problem)


def proxy_for(url: httpx.URL) -> httpx.Proxy | None:
    """The proxy that the environment or the system names for this address."""
    if url.host in ("localhost", "::1") or url.host.startswith("127.") or urllib.request.proxy_bypass(url.host):
        return None
    proxies = urllib.request.getproxies()
    address = proxies.get(url.scheme) or proxies.get("all")
    if not address:
        return None

    if "://" not in address:
        address = f"http://{address}"
    try:
        return httpx.Proxy(address.replace("socks://", "socks5://"))  # GNOME writes socks://.
    except (ValueError, httpx.InvalidURL):
        raise Unreachable(f"a proxy must be http://, https:// or socks5://; check {_PROXY_VARIABLES}") from None


def ssl_context() -> ssl.SSLContext:
    """Trusts SSL_CERT_FILE or SSL_CERT_DIR if one is set, and otherwise both the system's authorities and certifi's."""
    try:
        return _ssl_context(os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR"))
    except OSError:
        raise Unreachable("SSL_CERT_FILE does not name a readable file of certificates") from None


@cache
def _ssl_context(file: str | None, folder: str | None) -> ssl.SSLContext:
    if file:
        return ssl.create_default_context(cafile=file)
    if folder:
        return ssl.create_default_context(capath=folder)

    # Elsewhere OpenSSL finds the system's authorities itself, and truststore would reread them for each connection.
    has_own_store = platform.system() in ("Darwin", "Windows")
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if has_own_store else ssl.create_default_context()
    context.load_verify_locations(certifi.where())  # A bare container has no authorities of its own.
    return context


async def _exchange(client: httpx.AsyncClient, request: Request, target: httpx.URL) -> Reply:
    """Send the request to `target`. The Host header, the certificate and the cookies still go by the host's name."""
    method = request.method or ("GET" if request.json is None else "POST")
    sent = client.build_request(
        method, request.url, json=request.json, headers=request.headers, cookies=request.cookies
    )
    if target != request.url:
        sent.extensions["sni_hostname"] = request.url.raw_host.decode()
        sent.url = target

    async with aclosing(await client.send(sent, stream=True)) as response:
        sent.url = request.url
        _keep_cookies(response, request.cookies)
        return await read_reply(request.url, response, request.any_type)


def _keep_cookies(response: httpx.Response, cookies: httpx.Cookies) -> None:
    """Add the response's cookies, except any that are not ASCII: httpx could not send those back."""
    cookies.extract_cookies(response)
    for cookie in list(cookies.jar):
        if not f"{cookie.name}{cookie.value}".isascii():
            cookies.jar.clear(cookie.domain, cookie.path, cookie.name)


def _why_unreachable(host: str, error: BaseException, proxy: httpx.Proxy | None) -> str:
    cause: BaseException | None = error
    while cause and not isinstance(cause, ssl.SSLError):
        cause = cause.__cause__ or cause.__context__

    if isinstance(cause, ssl.SSLCertVerificationError):
        return f"{host} has an invalid certificate; if your network signs its own, name its authority in SSL_CERT_FILE"
    if proxy and not cause:
        return f"the proxy at {proxy.url.netloc.decode()} cannot be reached; check {_PROXY_VARIABLES}"
    return f"{host} cannot be reached"
