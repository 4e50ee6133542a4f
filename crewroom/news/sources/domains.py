"""Whether an entry of `block` or `allow` is a site, a word, or may be either."""

import re
from functools import cache
from typing import TYPE_CHECKING

from crewroom.news.links import clean_link, outlet_of

if TYPE_CHECKING:
    from tldextract import TLDExtract

_ADDRESS = re.compile(r"(?i)https?://\S+|www\.\S+|\d+(\.\d+){3}/?")
_DOTTED_NAME = re.compile(r"[\w-]+(\.[\w-]+)+/?")
_PRIVATE_SUFFIXES = ("example", "test", "invalid", "localhost", "local", "internal", "lan", "corp", "home", "intranet")


def is_only_a_site(entry: str) -> bool:
    return bool(_ADDRESS.fullmatch(entry))


def may_be_a_site(entry: str) -> bool:
    """True for example.org and also for ASP.NET, but not for Node.js: no site's name ends in .js."""
    if is_only_a_site(entry):
        return True
    return bool(_DOTTED_NAME.fullmatch(entry) and _public_suffixes()(entry).suffix)


def is_from(url: str, site: str) -> bool:
    """Whether the link is on the site or one of its subdomains."""
    site_url = site if "://" in site else f"https://{site}"
    domain = outlet_of(clean_link(site_url) or "")
    return f".{outlet_of(url)}".endswith(f".{domain}")


@cache
def _public_suffixes() -> "TLDExtract":
    """The copy of the public suffix list that comes with tldextract. It is never fetched."""
    from tldextract import TLDExtract  # noqa: PLC0415  requests is slow to import.

    return TLDExtract(cache_dir=None, suffix_list_urls=(), extra_suffixes=_PRIVATE_SUFFIXES)
