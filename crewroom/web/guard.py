"""The guard that keeps downloads off private networks."""

import asyncio
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx

from crewroom.errors import FetchError
from crewroom.settings import Settings
from crewroom.web.connection import proxy_for

_IPV4_IN_IPV6 = (ip_network("::ffff:0:0/96"), ip_network("64:ff9b::/96"), ip_network("::/96"))
_VPN_NETWORK = ip_network("198.18.0.0/15")  # Some VPNs answer every lookup with a stand-in address from here.
_PRIVATE_SUFFIXES = {"arpa", "corp", "home", "internal", "intranet", "lan", "local", "localdomain", "localhost"}
_OPTIONAL_LOOKUP_SECONDS = 1


async def permitted_addresses(url: httpx.URL, settings: Settings) -> list[str]:
    """The host's IP addresses, IPv4 first, or none if only the proxy can tell. A private one is a FetchError."""
    if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65_535:
        raise FetchError("not a web address")

    is_listed = url.host in settings.allow_hosts
    has_proxy = proxy_for(url) is not None
    proxy_may_look_up = has_proxy and (is_listed or (settings.proxy_dns and _looks_public(url)))

    # Where only the proxy knows names, a lookup here may hang instead of failing.
    addresses = await _look_up(url, timeout=_OPTIONAL_LOOKUP_SECONDS if proxy_may_look_up else None)
    if not addresses and not proxy_may_look_up:
        raise FetchError(_why_unknown(url, has_proxy))

    refused = [address for address in addresses if not is_permitted(address, settings.allow_hosts)]
    if refused and not is_listed:
        raise FetchError(_why_refused(url, refused[0]))
    return addresses


def seems_permitted(link: str, allowed: list[str]) -> bool:
    """Whether a link's host is public or allowed, as far as that shows without a lookup."""
    try:
        url = httpx.URL(link)
        return url.host in allowed or _looks_public(url) or is_permitted(url.host, allowed)
    except (httpx.InvalidURL, ValueError):
        return False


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


async def _look_up(url: httpx.URL, timeout: float | None) -> list[str]:
    try:
        async with asyncio.timeout(timeout):
            found = await asyncio.get_running_loop().getaddrinfo(url.raw_host, None, type=socket.SOCK_STREAM)
    except OSError:  # TimeoutError is one.
        return []
    return sorted({str(entry[4][0]) for entry in found}, key=lambda address: ":" in address)


def _looks_public(url: httpx.URL) -> bool:
    """Whether the host is a name of the public kind: not a number, a single word, or a name such as wiki.lan."""
    rest, _, suffix = url.raw_host.decode().rstrip(".").rpartition(".")
    is_a_word = suffix.isalpha() or suffix.startswith("xn--")
    return bool(rest) and is_a_word and suffix not in _PRIVATE_SUFFIXES


def _why_unknown(url: httpx.URL, has_proxy: bool) -> str:
    problem = f"cannot look up {url.host}"
    if not has_proxy:
        return problem
    if _looks_public(url):
        return f"{problem}; if only your proxy looks up names, set CREWROOM_PROXY_DNS=true"
    return f"{problem}; list it in CREWROOM_ALLOW_HOSTS to leave that to your proxy"


def _why_refused(url: httpx.URL, address: str) -> str:
    if _looks_public(url) and _unwrapped(ip_address(address)) in _VPN_NETWORK:
        return (
            f"{url.host} was given the address {address}, as some VPNs do for every site; "
            f"if you use one, list {_VPN_NETWORK} in CREWROOM_ALLOW_HOSTS"
        )
    return f"{url.host} is on a private network; list it in CREWROOM_ALLOW_HOSTS to allow it"
