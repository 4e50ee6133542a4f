"""RSS, Atom, JSON Feed and OPML, from bytes that were already fetched."""

import calendar
import html
import io
import json
import re
from typing import Any
from urllib.parse import urljoin

import feedparser

from crewroom.errors import FetchError
from crewroom.news.articles import Hit
from crewroom.news.dates import parse_date
from crewroom.news.links import clean_link
from crewroom.text import decode

_FIRST_TAG = re.compile(r"<(?:\w+:)?([A-Za-z]+)")


def read_feed(data: bytes, url: str) -> list[Hit]:
    """The entries of an RSS, Atom or JSON feed that link to a page, or the feeds that an OPML file lists."""
    return parse_feed(decode(data), url)


def document_kind(text: str) -> str:
    """One of "json", "feed", "opml" and "page"."""
    if text.lstrip().startswith("{"):
        return "json"
    tag = _FIRST_TAG.search(re.sub(r"(?s)<!--.*?-->", "", text[:20_000]))
    return {"rss": "feed", "feed": "feed", "rdf": "feed", "opml": "opml"}.get(tag[1].lower() if tag else "", "page")


def parse_feed(text: str, url: str) -> list[Hit]:
    reader = {"json": _json_entries, "feed": _xml_entries, "opml": _opml_entries}.get(document_kind(text))
    if reader is None:
        raise FetchError("not an RSS, Atom, JSON or OPML feed")
    return make_hits(reader(text), url)


def make_hits(entries: list[tuple[Any, Any, Any, Any]], base_url: str = "") -> list[Hit]:
    """Hits from (title, link, date, snippet) of any shape. An entry with no usable link is left out."""
    hits = []
    for title, link, date, snippet in entries:
        try:
            address = isinstance(link, str) and link.strip() and clean_link(urljoin(base_url, link.strip()))
        except ValueError:
            continue
        if address:
            text = str(snippet or "")
            hits.append(Hit(title=str(title or text[:80]), url=address, published=parse_date(date), snippet=text))
    return hits


def without_markup(markup: object) -> str:
    text = re.sub(r"(?i)</?(p|br|div|li)\b[^<>]*>", " ", str(markup or ""))
    return html.unescape(re.sub(r"</?[A-Za-z!][^<>]*>", "", text))


def _xml_entries(text: str) -> list[tuple[Any, Any, Any, Any]]:
    # The text is decoded already, so its declaration no longer holds; and entities could expand without end.
    text = re.sub(r"<\?xml [^>]*>|<!ENTITY[^>]*>", "", text).lstrip()
    try:
        feed = feedparser.parse(io.BytesIO(text.encode(errors="replace")), sanitize_html=False)
    except (ValueError, OverflowError):
        raise FetchError("the feed has a broken character reference") from None
    if feed.bozo and not feed.entries:
        raise FetchError("the feed is not well-formed XML")
    entries = []
    for entry in feed.entries:
        title = entry.get("title", "")
        if "html" in entry.get("title_detail", {}).get("type", ""):
            title = without_markup(title)
        key = "published" if "published" in entry else "updated"
        written, parsed = dict.get(entry, key), dict.get(entry, f"{key}_parsed")
        date = written if parse_date(written) else parsed and calendar.timegm(parsed)
        entries.append((title, entry.get("link"), date, without_markup(entry.get("summary"))))
    return entries


def _json_entries(text: str) -> list[tuple[Any, Any, Any, Any]]:
    try:
        return [
            (
                item.get("title"),
                item.get("url") or item.get("external_url") or clean_link(str(item.get("id"))),
                item.get("date_published") or item.get("date_modified"),
                item.get("summary") or item.get("content_text") or without_markup(item.get("content_html")),
            )
            for item in json.loads(text, strict=False)["items"]
        ]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise FetchError("not a complete JSON Feed") from None


def _opml_entries(text: str) -> list[tuple[Any, Any, Any, Any]]:
    # Exported lists often hold a bare "&", which an XML parser would refuse.
    entries = []
    for outline in re.findall(r"""(?i)<outline\b(?:"[^"]*"|'[^']*'|[^<>"'])*""", text):
        pairs = re.findall(r"""\b(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)')""", outline)
        values = {name.lower(): _unescape(double or single) for name, double, single in pairs}
        entries.append((values.get("title") or values.get("text"), values.get("xmlurl"), None, ""))
    return entries


def _unescape(value: str) -> str:
    """Only whole entities, so that "&region=eu" in a link does not become "®ion=eu"."""
    return re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), value)
