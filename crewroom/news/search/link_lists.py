"""The links in a text that a person wrote: a list of picks, notes in Markdown, or a chat message."""

import re
from collections.abc import Iterator

from crewroom.news.links import clean_link, link_key

# A link ends at a space, a quote or full-width punctuation, or where the next one in a row begins. Brackets inside it
# come in pairs. linkify-it would miss links in Chinese text, in tables and between Markdown's marks.
_ENDS = r"""\s<>"`|\\()\[\]“”„‘’«»…—\u3000-\u303f\uff01-\uff65\x00-\x1f\u200b\ufeff"""
_CHARACTER = rf"(?![,;](?:https?://|www\.))[^{_ENDS}]"
_PAIR = rf"\((?:{_CHARACTER})*\)|\[(?:{_CHARACTER})*\]"
_LINK = re.compile(rf"(?i)(?:https?://|(?<![a-z0-9@./-])www\.)(?:{_CHARACTER}|{_PAIR})+")
_CLOSING_MARKS = ".,;:!?*~'"
# What looks like a link in Markdown, but is a picture or the words of another link.
_PICTURE_OR_LABEL = re.compile(r"!\[[^\[\]\n]*\]\([^()\n]*\)|\[[^\[\]\n]*\](?=\((?:https?://|www\.))")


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


def _written_links(text: str) -> Iterator[str]:
    text = _PICTURE_OR_LABEL.sub(" ", text)
    for match in _LINK.finditer(text):
        link = match[0].rstrip(_CLOSING_MARKS)
        is_in_italics = text.endswith("_", 0, match.start())
        yield link.rstrip("_") if is_in_italics else link
