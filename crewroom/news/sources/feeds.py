"""RSS, Atom, JSON Feed and OPML, from bytes that were already fetched."""

import calendar
import html
import io
import json
import re
from typing import Any, Literal, NamedTuple

import feedparser

from crewroom.errors import FetchError
from crewroom.news.dates import parse_date
from crewroom.news.links import absolute_link, clean_link
from crewroom.news.model import Hit, believed
from crewroom.text import decode_page

DocumentKind = Literal["json", "feed", "opml", "page"]

_KINDS_BY_FIRST_TAG: dict[str, DocumentKind] = {"rss": "feed", "feed": "feed", "rdf": "feed", "opml": "opml"}
_FIRST_TAG = re.compile(r"<(?:\w+:)?([A-Za-z]+)")
_OUTLINE = re.compile(r"""(?i)<outline\b(?:"[^"]*"|'[^']*'|[^<>"'])*""")
_ATTRIBUTE = re.compile(r"""\b(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")


class Entry(NamedTuple):
    """A feed's entry or a service's result as it came, so each value may be of any type."""

    title: object
    link: object
    date: object = None
    snippet: object = ""
    content: str = ""  # The longest text that the entry has, as HTML.
    comments: object = None  # The link to its comments.
    is_commentary: bool = False  # Its text is a remark on another site's page, which its link leads to.
    has_a_page: bool = True  # Otherwise its link is the next best, such as a podcast's audio file.


def read_feed(data: bytes, url: str) -> list[Hit]:
    """The entries of an RSS, Atom or JSON feed that link to a page, or the feeds that an OPML file lists."""
    return parse_feed(decode_page(data), url)


def parse_feed(text: str, url: str) -> list[Hit]:
    """As read_feed, for text that is decoded already."""
    return make_hits(feed_entries(text), url)


def feed_entries(text: str) -> list[Entry]:
    readers = {"json": _json_entries, "feed": _xml_entries, "opml": _opml_entries}
    kind = document_kind(text)
    if kind not in readers:
        raise FetchError("not an RSS, Atom, JSON or OPML feed")
    return readers[kind](text)


def document_kind(text: str) -> DocumentKind:
    if text.lstrip().startswith("{"):
        return "json"
    without_comments = re.sub(r"(?s)<!--.*?-->", "", text[:20_000])
    if first_tag := _FIRST_TAG.search(without_comments):
        return _KINDS_BY_FIRST_TAG.get(first_tag[1].lower(), "page")
    return "page"


def make_hits(entries: list[Entry], base_url: str = "") -> list[Hit]:
    """A hit for each entry that has a usable link."""
    hits = []
    for entry in entries:
        if url := absolute_link(entry.link, base_url):
            snippet = str(entry.snippet or "")
            title = str(entry.title or snippet[:80])
            hits.append(Hit(title=title, url=url, published=believed(parse_date(entry.date)), snippet=snippet))
    return hits


def without_markup(markup: object) -> str:
    """The text of a piece of HTML."""
    text = re.sub(r"(?i)</?(p|br|div|li)\b[^<>]*>", " ", str(markup or ""))
    text = re.sub(r"</?[A-Za-z!][^<>]*>", "", text)
    return html.unescape(text)


def _xml_entries(text: str) -> list[Entry]:
    # The text is decoded already, so its declaration no longer holds; and entities could expand without end.
    text = re.sub(r"<\?xml [^>]*>|<!ENTITY[^>]*>", "", text).lstrip()
    try:
        feed = feedparser.parse(io.BytesIO(text.encode(errors="replace")), sanitize_html=False)
    except (ValueError, OverflowError):
        raise FetchError("the feed has a broken character reference") from None
    except (LookupError, AttributeError, TypeError):  # feedparser trips over some elements in the wrong place.
        raise FetchError("the feed is not well-formed XML") from None
    if feed.bozo and not feed.entries:
        raise FetchError("the feed is not well-formed XML")

    return [
        Entry(
            title=_xml_title(item),
            link=item.get("link") or _other_link(item, feed.feed),
            has_a_page=bool(item.get("link")),
            date=_xml_date(item),
            snippet=without_markup(item.get("summary")),
            content=_xml_content(item),
            comments=item.get("comments"),
            is_commentary=any(link.get("rel") == "related" for link in item.get("links", [])),
        )
        for item in feed.entries
    ]


def _other_link(item: Any, channel: Any) -> object:
    files = [enclosure.get("href") for enclosure in item.get("enclosures", [])]
    return next(filter(None, [clean_link(str(item.get("id"))), *files, channel.get("link")]), None)


def _xml_content(item: Any) -> str:
    details = [*item.get("content", []), item.get("summary_detail", {})]
    longest = max(details, key=lambda detail: len(detail.get("value", "")))
    return _as_html(longest.get("value", ""), is_html="html" in longest.get("type", ""))


def _as_html(text: str, is_html: bool) -> str:
    """HTML as it is, and plain text with its paragraphs. Many feeds give plain text where HTML belongs."""
    if is_html and "<" in text:
        return text
    return re.sub(r"\n[ \t\r]*\n", "<p>", text if is_html else html.escape(text))


def _xml_title(item: Any) -> object:
    is_html = "html" in item.get("title_detail", {}).get("type", "")
    return without_markup(item.get("title")) if is_html else item.get("title")


def _xml_date(item: Any) -> object:
    """The date as written, which keeps its zone; or, if we cannot read that, feedparser's reading of it."""
    fields = dict(item)  # feedparser's own dictionary answers for one date with the other, and warns.
    key = "published" if "published" in fields else "updated"
    if parse_date(fields.get(key)):
        return fields[key]
    parsed = fields.get(f"{key}_parsed")
    return calendar.timegm(parsed) if parsed else None


def _json_entries(text: str) -> list[Entry]:
    try:
        return [
            Entry(
                title=item.get("title"),
                link=item.get("url") or item.get("external_url") or clean_link(str(item.get("id"))),
                date=item.get("date_published") or item.get("date_modified"),
                snippet=item.get("summary") or item.get("content_text") or without_markup(item.get("content_html")),
                content=str(item.get("content_html") or _as_html(str(item.get("content_text") or ""), is_html=False)),
            )
            for item in json.loads(text, strict=False)["items"]
        ]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise FetchError("not a complete JSON Feed") from None


def _opml_entries(text: str) -> list[Entry]:
    # Exported lists often hold a bare "&", which an XML parser would refuse.
    entries = []
    for outline in _OUTLINE.findall(text):
        attributes = {
            name.lower(): _unescape(in_double_quotes or in_single_quotes)
            for name, in_double_quotes, in_single_quotes in _ATTRIBUTE.findall(outline)
        }
        entries.append(Entry(title=attributes.get("title") or attributes.get("text"), link=attributes.get("xmlurl")))
    return entries


def _unescape(value: str) -> str:
    """Unescape whole entities only, so that "&region=eu" in a link does not become "®ion=eu"."""
    return re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), value)
