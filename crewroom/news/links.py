"""Links to articles: which are usable, and which are the same."""

import re
from urllib.parse import parse_qs, quote, urlsplit, urlunsplit

MAX_LINK_LENGTH = 2000
_TRACKING = re.compile(
    r"(utm_\w*|mc_[ce]id|at_(medium|campaign)|[fg]b?clid|dclid|msclkid|yclid|[gw]braid|igshid|ocid|cmpid|cmp|smid|ncid"
    r"|ref|ref_src|_ga|_gl|_hsenc|_hsmi|mkt_tok|guccounter|spm|wt[._]mc(_id)?)(=|$)",
    re.IGNORECASE,
)
_WRAPPERS = ("bing.com/news/apiclick.aspx", "google.com/url")


def clean_link(url: str) -> str | None:
    """The publisher's http(s) link without tracking parameters or a login, or None if there is no such link."""
    try:
        parts = urlsplit(url.strip())
        if f"{outlet_of(url)}{parts.path}" in _WRAPPERS:
            parts = urlsplit(parse_qs(parts.query).get("url", [""])[0])
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            return None
        query = "&".join(pair for pair in parts.query.split("&") if not _TRACKING.match(pair))
        link = urlunsplit((parts.scheme, parts.netloc.rpartition("@")[2], parts.path, query, ""))
        link = re.sub(r"""[\s\x00-\x1f\x7f-\x9f<>"\\`]""", lambda unsafe: quote(unsafe[0]), link)
        return link if len(link.encode()) <= MAX_LINK_LENGTH else None
    except ValueError:
        return None


def require_link(text: str) -> str:
    """For a link that a person typed, perhaps without its scheme."""
    if link := clean_link(f"https://{text}" if re.fullmatch(r"[\w-]+(\.[\w-]+)+(/\S*)?", text) else text):
        return link
    raise ValueError(f"'{text[:60]}' is not a link that starts with http:// or https://")


def link_key(url: str) -> str:
    """Equal for links that lead to the same article."""
    parts = urlsplit(clean_link(url) or url)
    host = parts.netloc.lower().removeprefix("www.")
    return f"{host}{parts.path.rstrip('/')}?{'&'.join(sorted(parts.query.split('&')))}"


def outlet_of(url: str) -> str:
    return (urlsplit(url.strip()).hostname or "").removeprefix("www.")
