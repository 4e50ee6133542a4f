"""One request, by way of this machine's proxy and with its certificates."""

import os
import platform
import ssl
import urllib.request
import zlib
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
from crewroom.web.replies import Reply, read_reply

_PROXY_VARIABLES = "HTTPS_PROXY, HTTP_PROXY and ALL_PROXY"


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
