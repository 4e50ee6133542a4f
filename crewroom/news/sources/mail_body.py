"""Which of a mail's paragraphs are its text, and which of its links are articles."""

import re
from itertools import pairwise
from urllib.parse import urlsplit

from crewroom.news.links import clean_link, link_key
from crewroom.news.mailed_links import (
    ACTION_WORDS,
    has_slug,
    holds_address,
    is_opaque,
    may_act,
    unwrapped,
    why_not_to_open,
    without_addresses,
)
from crewroom.news.model import Hit
from crewroom.news.sources.blocks import Block, Link
from crewroom.news.sources.mail_reader import Reader
from crewroom.text import estimate_tokens

MAX_LINKS = 200
_HEADLINE_TOKENS = 6
_BLURB_TOKENS = 14
_MAX_NOTICE_LENGTH = 300
_MIN_BODY_LENGTH = 200
_MAX_FOOTER_LENGTH = 1500
_MAX_ASIDE_LENGTH = 200
_WEB_VERSION = re.compile(r"(?i)browser|navigateur|navegador|浏览器|瀏覽器|ブラウザ|браузер")


class MailBody:
    """A mail's blocks. `list_links` are those of its List- headers."""

    def __init__(self, blocks: list[Block], list_links: list[str], reader: Reader) -> None:
        self._list_links = {link_key(link) for link in list_links}
        self._reader = reader
        self._blocks = self._content(blocks)

    def text(self) -> str:
        """What the mail itself says, without any sentence that names its reader."""
        lines = [block.text for block in self._blocks if not block.is_only_links]
        return "\n".join(line for line in map(self._reader.taken_out_of, lines) if line)

    def articles(self) -> list[Hit]:
        """The links that lead to articles, each once, with the words around it."""
        hits: dict[str, Hit] = {}
        for index, block in enumerate(self._blocks):
            for link in block.links:
                url = clean_link(link.href)
                if url and self._is_article(url, link, index):
                    hit = self._hit(without_addresses(unwrapped(url)), link, index)
                    hits.setdefault(link_key(hit.url), hit)
                if len(hits) == MAX_LINKS:
                    return list(hits.values())
        return list(hits.values())

    def _content(self, blocks: list[Block]) -> list[Block]:
        """The blocks above the footer, without those on the subscription."""
        notices = [self._is_notice(block) for block in blocks]
        for index, (block, below) in enumerate(pairwise(blocks)):
            if _introduces_action(block) and below.is_only_links and not _leads_to_slug(below):
                notices[index] = notices[index + 1] = True

        after = sum(len(block.text) for block in blocks)
        before = 0
        for index, block in enumerate(blocks):
            is_late = after < _MAX_FOOTER_LENGTH and before >= min(_MIN_BODY_LENGTH, after)
            if is_late and notices[index] and not any(map(_has_story, blocks[index + 1 :])):
                blocks = blocks[:index]
                break
            before += len(block.text)
            after -= len(block.text)
        else:
            blocks = _without_unmarked_footer(blocks)
        return [block for block, is_notice in zip(blocks, notices, strict=False) if not is_notice]

    def _is_notice(self, block: Block) -> bool:
        """Whether the block is about the mail and its reader, and not about the news."""
        urls = _urls(block)
        if block.is_footer:
            return True
        if len(block.text) > _MAX_NOTICE_LENGTH:
            return False
        if self._reader.has_address_in(block.text) or any(
            may_act(url) or link_key(url) in self._list_links for url in urls
        ):
            return True
        if not urls or block.is_heading or _leads_to_slug(block):
            return False
        is_web_version = estimate_tokens(block.text) < 2 * _BLURB_TOKENS and _WEB_VERSION.search(block.text)
        return bool(is_web_version or ACTION_WORDS.search(block.text))

    def _is_article(self, url: str, link: Link, index: int) -> bool:
        """Whether the link is placed as a story's is. The downloader decides whether it is safe to open."""
        if why_not_to_open(url) or link_key(url) in self._list_links:
            return False
        if any(map(holds_address, urlsplit(url).path.split("/"))):
            return False
        if has_slug(url):
            return True

        block = self._blocks[index]
        if ACTION_WORDS.search(link.label):
            return False
        if block.is_heading or (block.is_item and len(block.links) == 1):
            return True
        if block.unlinked_length > _BLURB_TOKENS * 4 or estimate_tokens(link.label) >= _HEADLINE_TOKENS:
            return True
        # A short label, such as "Read more", stands alone: under its blurb, or above it. A menu has several.
        if len(block.links) > 1:
            return False
        if not is_opaque(url):
            return True
        return estimate_tokens(self._intro(index)) >= _BLURB_TOKENS

    def _intro(self, index: int) -> str:
        """The paragraph above a block that is little more than a link, unless that has a link of its own."""
        if not index or self._blocks[index].unlinked_length > _BLURB_TOKENS * 4:
            return ""
        above = self._blocks[index - 1]
        return "" if above.links else above.text

    def _hit(self, url: str, link: Link, index: int) -> Hit:
        block = self._blocks[index]
        is_headline = block.is_heading or estimate_tokens(link.label) >= _HEADLINE_TOKENS
        below = self._blocks[index + 1 : index + 2]
        if not block.is_only_links and estimate_tokens(block.text) >= _BLURB_TOKENS:
            blurb = block.text
        elif is_headline:
            blurb = "".join(other.text for other in below if not other.is_only_links and not other.is_heading)
        else:
            blurb = self._intro(index) or block.text

        title = link.label if is_headline else self._heading_above(index) or blurb[:80].rstrip(" :：")
        return Hit(title=self._reader.taken_out_of(title), url=url, snippet=self._reader.taken_out_of(blurb[:2000]))

    def _heading_above(self, index: int) -> str:
        """The heading of the story that a "Read more" ends."""
        for block in reversed(self._blocks[max(0, index - 2) : index]):
            if block.links:
                break
            if block.is_heading:
                return block.text
        return ""


def _urls(block: Block) -> list[str]:
    return [url for link in block.links if (url := clean_link(link.href))]


def _leads_to_slug(block: Block) -> bool:
    return any(map(has_slug, _urls(block)))


def _introduces_action(block: Block) -> bool:
    """Whether the block is such as "To unsubscribe, open this link:", with the link below it."""
    return not block.links and len(block.text) < _MAX_NOTICE_LENGTH and bool(ACTION_WORDS.search(block.text))


def _has_story(block: Block) -> bool:
    """Whether the block shows that the news goes on: a heading, or a blurb with an article's link."""
    is_a_blurb = not block.is_only_links and _leads_to_slug(block)
    return not block.is_footer and (block.is_heading or is_a_blurb)


def _without_unmarked_footer(blocks: list[Block]) -> list[Block]:
    """Nothing names a footer, but nearly every mail has one. So its last link is left out, if that could act."""
    linked = [index for index, block in enumerate(blocks) if block.links]
    if not linked:
        return blocks
    last = blocks[linked[-1]]
    is_at_the_end = sum(len(block.text) for block in blocks[linked[-1] + 1 :]) < _MAX_ASIDE_LENGTH
    could_act = all(map(is_opaque, _urls(last)))
    is_a_headline = last.is_heading or (last.is_item and estimate_tokens(last.text) >= _HEADLINE_TOKENS)
    if not is_at_the_end or not could_act or is_a_headline:
        return blocks
    if len(last.text) > _MAX_NOTICE_LENGTH:
        return [Block(block.text) if block is last else block for block in blocks]
    return blocks[: linked[-1]]
