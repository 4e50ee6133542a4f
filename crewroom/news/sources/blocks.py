"""A piece of HTML as paragraphs, each with its links. Mails, feeds' entries and home pages are judged by this shape."""

from contextlib import suppress
from dataclasses import dataclass, field

from lxml import etree

from crewroom.news.read.body import raised_as_text
from crewroom.text import one_line

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BREAKS = {"p", "div", "br", "hr", "li", "ul", "ol", "dt", "dd", "tr", "td", "th", "table", "blockquote", "pre"}
_BREAKS |= {"article", "section", "header", "footer", "nav", "aside", "main", "figcaption", "center", *_HEADINGS}
_UNSEEN = {"script", "style", "title", "noscript", "template", "svg", "del", "s", "strike"}
_MAX_DEPTH = 1000


@dataclass
class Link:
    """An address as written, the words that carry it, and where in its block those begin."""

    href: str
    label: str = ""
    start: int = 0


@dataclass
class Block:
    """A paragraph, heading, list item or table cell."""

    text: str = ""
    links: list[Link] = field(default_factory=list)
    is_heading: bool = False
    is_item: bool = False
    is_footer: bool = False

    @property
    def unlinked_length(self) -> int:
        """How many of its characters are in no link."""
        return len(self.text) - sum(len(link.label) for link in self.links)

    @property
    def is_only_links(self) -> bool:
        return bool(self.links) and self.unlinked_length <= len(self.text) / 4


def blocks_in(html: str) -> list[Block]:
    """The blocks that a reader would see, in order."""
    reader = _BlockReader()
    parser = etree.HTMLParser(target=reader, encoding="utf-8", huge_tree=True)
    with suppress(_TooDeepError):
        parser.feed((html or " ").encode(errors="replace"))
        parser.close()
    return reader.blocks


@dataclass
class _Element:
    """An open element, with what it and those around it mean for the text inside."""

    href: str = ""
    is_unseen: bool = False
    is_raised: bool = False
    is_heading: bool = False
    is_item: bool = False
    is_footer: bool = False


class _TooDeepError(Exception):
    """Ends the reading. With elements nested this deeply, the rest could take minutes."""


class _BlockReader:
    """A target for lxml's parser, which calls `start`, `data`, `end` and `close`, and ends each element."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._block = Block()
        self._open = [_Element()]
        self._link: Link | None = None

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in _BREAKS:
            self._end_block()
        if len(self._open) > _MAX_DEPTH:
            raise _TooDeepError
        if tag == "a":
            self._link = None

        around = self._open[-1]
        style = attributes.get("style", "").lower().replace(" ", "")
        is_hidden = "display:none" in style or "line-through" in style
        names = f"{tag} {attributes.get('class', '')} {attributes.get('id', '')}".lower()
        element = _Element(
            href=attributes.get("href", "").strip() if tag == "a" else around.href,
            is_unseen=around.is_unseen or is_hidden or tag in _UNSEEN,
            is_raised=around.is_raised or tag == "sup",
            is_heading=around.is_heading or tag in _HEADINGS,
            is_item=around.is_item or tag == "li",
            is_footer=around.is_footer or ("footer" in names and tag != "body"),
        )
        self._open.append(element)

    def end(self, tag: str) -> None:
        if tag in _BREAKS:
            self._end_block()
        if len(self._open) > 1:
            self._open.pop()

    def close(self) -> None:
        self._end_block()

    def data(self, data: str) -> None:
        element = self._open[-1]
        if element.is_unseen:
            return
        if element.is_raised:
            data = raised_as_text(self._block.text[-30:], data.strip(), "", is_linked=element.href.startswith("#"))
        if element.href:
            if not self._link:
                self._link = Link(element.href, start=len(self._block.text.strip()))
                self._block.links.append(self._link)
            self._link.label += data
        self._block.text += data
        if data.strip():
            self._block.is_heading |= element.is_heading
            self._block.is_item |= element.is_item
            self._block.is_footer |= element.is_footer

    def _end_block(self) -> None:
        block = self._block
        self._block = Block()
        self._link = None

        block.text = one_line(block.text)
        for link in block.links:
            link.label = one_line(link.label)
        block.links = [link for link in block.links if link.label]
        if any(character.isalnum() for character in block.text):
            self.blocks.append(block)
