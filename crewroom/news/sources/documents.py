"""What one document offers, whatever its kind and wherever its bytes came from."""

import hashlib
import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Literal
from urllib.parse import quote, unquote, urlsplit

from crewroom.errors import FetchError
from crewroom.news.links import clean_link
from crewroom.news.model import Candidate
from crewroom.news.read.extract import article_in
from crewroom.news.read.pdf import pdf_article
from crewroom.news.sources.entries import candidates_in_feed
from crewroom.news.sources.feeds import document_kind, parse_feed
from crewroom.news.sources.link_lists import picks_in_bookmarks, picks_in_table, picks_in_text
from crewroom.news.sources.mails import candidates_in_mail, is_mail
from crewroom.news.sources.site_feeds import feed_of_site
from crewroom.text import decode_page
from crewroom.web import MAX_BYTES, MAX_FILE_BYTES, is_pdf, too_large

Kind = Literal["pdf", "mail", "feed", "opml", "bookmarks", "table", "links", "page"]

MAX_FEEDS = 300
_MAX_LIST_BYTES = 1_000_000
_PAGE_SUFFIXES = (".html", ".htm", ".xhtml")
_TEXT_SUFFIXES = (".txt", ".md", ".markdown", ".url")
_TABLE_SUFFIXES = (".csv", ".tsv")
_FEED_SUFFIXES = (".xml", ".rss", ".atom", ".rdf", ".json", ".opml")
SUFFIXES = (*_PAGE_SUFFIXES, ".pdf", ".eml", *_TEXT_SUFFIXES, *_TABLE_SUFFIXES, *_FEED_SUFFIXES)
_HTML_TAG = re.compile(r"(?i)<(!doctype html|html|head|body|title|article|div|p)[\s>]")


@dataclass(frozen=True)
class Document:
    """Bytes, and their `name`: a link, a file's URI, or just the name of an uploaded file."""

    name: str
    content: bytes = field(repr=False)
    charset: str | None = None  # As an HTTP header gave it.

    @property
    def file_name(self) -> str:
        path = unquote(urlsplit(self.name).path) if "://" in self.name else self.name
        return PurePosixPath(path.replace("\\", "/")).name

    @property
    def text(self) -> str:
        return decode_page(self.content, self.charset)


@dataclass
class Contents:
    """Candidates, feeds that are still to be fetched, and what went wrong with parts of a source."""

    candidates: list[Candidate] = field(default_factory=list)
    feeds: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def read_document(document: Document) -> Contents:
    """What the document offers. It fetches nothing. A FetchError says why the document cannot be used."""
    url = _url_of(document)
    match _kind_of(document):
        case "pdf":
            return Contents([Candidate.of(pdf_article(document.content, url), is_named=True)])
        case "mail":
            return Contents(candidates_in_mail(document.content, url))
        case "feed":
            return Contents(candidates_in_feed(document.text, url))
        case "opml":
            return Contents(feeds=_listed_feeds(document.text, url))
        case "bookmarks":
            return Contents(picks_in_bookmarks(document.text))
        case "table":
            return Contents(picks_in_table(document.text))
        case "links":
            return Contents(picks_in_text(document.text))
        case "page":
            return _read_page(document)


def check_document(document: Document) -> None:
    """Raise now the FetchError that reading the document would raise during the run."""
    if _kind_of(document) != "page":  # Any page can be read, and that takes a second to set up.
        read_document(document)


def _kind_of(document: Document) -> Kind:
    """What the document is, by its content first and its name second. One over its kind's limit is a FetchError."""
    suffix = PurePosixPath(document.file_name).suffix.lower()
    is_a_file = not clean_link(document.name)
    if not document.content.strip():
        raise FetchError("it is empty")

    if is_pdf(document.content) or (is_a_file and suffix == ".pdf"):
        _require_size(document, MAX_FILE_BYTES)
        return "pdf"
    if suffix not in _TEXT_SUFFIXES and is_mail(document.content):
        _require_size(document, MAX_FILE_BYTES)
        return "mail"
    if is_a_file and suffix == ".eml":
        raise FetchError("not a mail: it has no From and Subject headers")
    _require_size(document, MAX_BYTES)
    kind = _kind_of_text(document.text, suffix, is_a_file)
    if kind in ("links", "table", "bookmarks"):
        _require_size(document, _MAX_LIST_BYTES)
    return kind


def _kind_of_text(text: str, suffix: str, is_a_file: bool) -> Kind:
    start = text[:20_000].lstrip()
    is_markup = start.startswith(("<", "{")) or suffix not in _TEXT_SUFFIXES
    kind = document_kind(text) if is_markup else "page"
    if kind != "page":
        return "opml" if kind == "opml" else "feed"
    if start.upper().startswith("<!DOCTYPE NETSCAPE-BOOKMARK-FILE"):
        return "bookmarks"

    is_own_text = is_a_file and suffix in _TEXT_SUFFIXES and not start.lower().startswith(("<!doctype", "<html"))
    if suffix in _PAGE_SUFFIXES or (_HTML_TAG.search(start) and not is_own_text):
        return "page"
    if "\x00" in start:
        raise FetchError("it is not a feed, a page, a mail, a PDF or a text with links")
    if suffix in _TABLE_SUFFIXES:
        return "table"
    return "page" if start.startswith("<") and not start.startswith("<http") and not is_own_text else "links"


def _require_size(document: Document, limit: int) -> None:
    if len(document.content) > limit:
        raise FetchError(too_large(limit))


def _url_of(document: Document) -> str:
    """The document's link. A file has none, and gets one that tells it from others but not where it is kept."""
    if link := clean_link(document.name):
        return link
    digest = hashlib.sha256(document.content).hexdigest()[:8]
    return f"file:{digest}/{quote(document.file_name, errors='replace')}"


def _listed_feeds(opml: str, url: str) -> list[str]:
    feeds = [feed.url for feed in parse_feed(opml, url)]
    if len(feeds) > MAX_FEEDS:
        raise FetchError(f"it lists {len(feeds)} feeds, and the limit is {MAX_FEEDS}")
    return feeds


def _read_page(document: Document) -> Contents:
    html = document.text
    if clean_link(document.name) and (feed := feed_of_site(html, document.name)):
        return Contents(feeds=[feed])
    # A run's record has always shown where a saved page is. No edition does.
    url = document.name if document.name.startswith("file:") else _url_of(document)
    return Contents([Candidate.of(article_in(html, url), is_named=True)])
