"""The links in a text that a person wrote: a list of picks, notes in Markdown, or a chat message."""

import csv
import re
from collections.abc import Iterator

from crewroom.errors import FetchError
from crewroom.news.links import clean_link, link_key
from crewroom.news.model import Candidate
from crewroom.news.sources.blocks import blocks_in

MAX_PICKS = 50
# A link ends at a space, a quote or full-width punctuation, or where the next one in a row begins. Brackets inside it
# come in pairs. linkify-it would miss links in Chinese text, in tables and between Markdown's marks.
_ENDS = r"""\s<>"`|\\()\[\]“”„‘’«»…—\u3000-\u303f\uff01-\uff65\x00-\x1f\u200b\ufeff"""
_CHARACTER = rf"(?![,;](?:https?://|www\.))[^{_ENDS}]"
_PAIR = rf"\((?:{_CHARACTER})*\)|\[(?:{_CHARACTER})*\]"
_LINK = re.compile(rf"(?i)(?:https?://|(?<![a-z0-9@./-])www\.)(?:{_CHARACTER}|{_PAIR})+")
_CLOSING_MARKS = ".,;:!?*~'"
# What looks like a link in Markdown, but is a picture or the words of another link.
_PICTURE_OR_LABEL = re.compile(r"!\[[^\[\]\n]*\]\([^()\n]*\)|\[[^\[\]\n]*\](?=\((?:https?://|www\.))")
_BARE_LINE = re.compile(r"(?m)^[-*•\d.) \t]{0,8}?([a-z][\w-]*(?:\.[\w-]+)*\.[a-z]{2,}/\S+)[ \t\r]*$")


def picks_in_text(text: str) -> list[Candidate]:
    """A candidate for each link of a list. One that has a line to itself needs no https://."""
    return _picks(dict.fromkeys(links_in(_BARE_LINE.sub(r"https://\1", text)), ""))


def picks_in_table(text: str) -> list[Candidate]:
    """A candidate for each link in a CSV file, where a comma or semicolon ends a link."""
    separator = max(",;\t", key=text.count)
    try:
        cells = [cell for row in csv.reader(text.splitlines(), delimiter=separator) for cell in row]
    except csv.Error as error:
        raise FetchError(f"not a table: {error}") from None
    return picks_in_text("\n".join(cells))


def picks_in_bookmarks(html: str) -> list[Candidate]:
    """A candidate for each bookmark that a browser has exported."""
    links = [link for block in blocks_in(html) for link in block.links]
    return _picks({url: link.label for link in links if (url := clean_link(link.href))})


def links_in(text: str) -> list[str]:
    """Each link that starts with http://, https:// or www., cleaned, once, and in the order written."""
    links: dict[str, str] = {}
    for written in _written_links(text):
        url = f"https://{written}" if written.lower().startswith("www.") else written
        if link := clean_link(url.replace("&amp;", "&")):
            links.setdefault(link_key(link), link)
    return list(links.values())


def without_links(text: str) -> str:
    """The text with a space in place of each link."""
    return _LINK.sub(" ", text)


def _picks(titles: dict[str, str]) -> list[Candidate]:
    if not titles:
        raise FetchError("it is not a feed, a page, a mail or a PDF, and it holds no links")
    if len(titles) > MAX_PICKS:
        raise FetchError(f"it holds {len(titles)} links, and the limit is {MAX_PICKS}")
    return [Candidate(title=title, url=url, is_pick=True) for url, title in titles.items()]


def _written_links(text: str) -> Iterator[str]:
    text = _PICTURE_OR_LABEL.sub(" ", text)
    for match in _LINK.finditer(text):
        link = match[0].rstrip(_CLOSING_MARKS)
        is_in_italics = text.endswith("_", 0, match.start())
        yield link.rstrip("_") if is_in_italics else link
