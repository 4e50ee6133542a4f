"""Links to articles: which are usable, and which are the same."""

import re
from urllib.parse import parse_qs, quote, urljoin, urlsplit, urlunsplit

MAX_LINK_LENGTH = 2000
_TRACKING = re.compile(
    r"(utm_\w*|mc_[ce]id|at_(medium|campaign)|[fg]b?clid|dclid|msclkid|yclid|[gw]braid|igshid|ocid|cmpid|cmp|smid|ncid"
    r"|ref|ref_src|_ga|_gl|_hsenc|_hsmi|mkt_tok|guccounter|spm|wt[._]mc(_id)?)(=|$)",
    re.IGNORECASE,
)
_UNSAFE = re.compile(r"""[\s\x00-\x1f\x7f-\x9f<>"\\`]""")
_WITHOUT_SCHEME = re.compile(r"[\w-]+(\.[\w-]+)+(/\S*)?")
_WRAPPERS = ("bing.com/news/apiclick.aspx", "google.com/url")
_SOCIAL_SITES = """facebook.com fb.me twitter.com x.com instagram.com linkedin.com threads.net bsky.app tiktok.com
pinterest.com youtube.com youtu.be whatsapp.com wa.me t.me weibo.com apps.apple.com play.google.com"""
_HOME_PATH = re.compile(r"/*(index\.\w+)?")


def clean_link(url: str) -> str | None:
    """The publisher's http(s) link without tracking parameters or a login, or None if there is no such link."""
    try:
        parts = urlsplit(url.strip())
        if f"{outlet_of(url)}{parts.path}" in _WRAPPERS:
            parts = urlsplit(parse_qs(parts.query).get("url", [""])[0])
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            return None

        host = parts.netloc.rpartition("@")[2]
        query = "&".join(pair for pair in parts.query.split("&") if not _TRACKING.match(pair))
        link = urlunsplit((parts.scheme, host, parts.path, query, ""))
        link = _UNSAFE.sub(lambda character: quote(character[0]), link)
        return link if len(link.encode()) <= MAX_LINK_LENGTH else None
    except ValueError:
        return None


def absolute_link(link: object, base_url: str) -> str | None:
    """Clean a link that a page or feed at `base_url` has, which may be relative or no text at all."""
    if not isinstance(link, str) or not link.strip():
        return None
    try:
        return clean_link(urljoin(base_url, link.strip()))
    except ValueError:
        return None


def with_fragment(link: str, fragment: str) -> str:
    """The link to one place on a page."""
    if not fragment:
        return link
    return f"{link}#{quote(fragment[:600], safe='%:~=/!', errors='replace')}"


def cited_link(url: str) -> str | None:
    """As clean_link, but an entry that shares its page with others keeps its place on it."""
    link = clean_link(url)
    return link and with_fragment(link, url.partition("#")[2])


def require_link(text: str) -> str:
    """Clean a link that a person typed, perhaps without its scheme. Anything else is a ValueError."""
    url = f"https://{text}" if _WITHOUT_SCHEME.fullmatch(text) else text
    if link := clean_link(url):
        return link
    raise ValueError(f"'{text[:60]}' is not a link that starts with http:// or https://")


def link_key(url: str) -> str:
    """A key that is equal for links that lead to the same article. A cleaned link has a fragment only if it matters."""
    parts = urlsplit(clean_link(url) or url)
    host = parts.netloc.lower().removeprefix("www.")
    path = parts.path.rstrip("/")
    query = "&".join(sorted(parts.query.split("&")))
    return with_fragment(f"{host}{path}?{query}", url.partition("#")[2])


def outlet_of(url: str) -> str:
    """The link's host name, without "www."."""
    return (urlsplit(url.strip()).hostname or "").removeprefix("www.")


def is_home_page(url: str) -> bool:
    parts = urlsplit(url)
    return not parts.query and bool(_HOME_PATH.fullmatch(parts.path))


def is_social(url: str) -> bool:
    """Whether the link leads to a social network or an app store, where there is no article to read."""
    return any(f".{outlet_of(url)}".endswith(f".{site}") for site in _SOCIAL_SITES.split())
