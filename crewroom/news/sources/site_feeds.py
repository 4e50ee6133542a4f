"""Whether a page stands for a whole site or section, and which feed has its posts."""

import re
from typing import Any
from urllib.parse import urlsplit

from crewroom.news.links import absolute_link, is_home_page, link_key
from crewroom.news.sources.blocks import Block, blocks_in
from crewroom.text import estimate_tokens

_FEED_TYPES = ("application/rss+xml", "application/atom+xml", "application/rdf+xml", "application/feed+json")
_COMMENTS = re.compile(r"(?i)\b(comments?|kommentare?|commentaires|comentarios|commenti)\b|评论|コメント|комментари")
_ARTICLE_TYPE = re.compile(r'"@type"\s*:\s*\[?\s*"\w*(Article|Posting)"')
_PROSE_TOKENS = 15
_ARTICLE_TOKENS = 50
_MANY_TEASERS = 5
_TEASER_PARAGRAPHS = 2
_MAX_TEASER_TOKENS = 200
_LONG_ARTICLE_TOKENS = 250


def feed_of_site(html: str, url: str) -> str | None:
    """The feed that a home or section page names. None for an article, which may name its site's feed too."""
    import trafilatura  # noqa: PLC0415  trafilatura is slow to import.

    tree = trafilatura.load_html(re.sub(r"^\s*<\?xml[^>]*>", "", html).replace("\x00", ""))
    feed = _named_feed(tree, url) if tree is not None else None
    if not feed or is_home_page(url):
        return feed
    if _says_it_is_an_article(tree):
        return None
    return feed if _is_made_of_teasers(blocks_in(html), url) else None


def _named_feed(tree: Any, url: str) -> str | None:
    """The section's own feed, or else the first. Never one of comments."""
    feeds = []
    for link in tree.iter("link"):
        is_a_feed = "alternate" in link.get("rel", "").lower() and link.get("type", "").lower().startswith(_FEED_TYPES)
        feed = absolute_link(link.get("href"), url)
        if is_a_feed and feed:
            # Only the end of a title, since it starts with the site's name.
            name = f"{link.get('href').removeprefix(url)} {link.get('title', '')[-30:]}"
            if not _COMMENTS.search(name):
                feeds.append(feed)

    section = urlsplit(url).path.rstrip("/")
    own = [feed for feed in feeds if urlsplit(feed).path.startswith(section)]
    return next(iter(own + feeds), None)


def _says_it_is_an_article(tree: Any) -> bool:
    """Whether the page's structured data describes one article. A list of posts may describe each of them."""
    described = _ARTICLE_TYPE.findall(" ".join(tree.xpath('//script[@type="application/ld+json"]/text()')))
    return len(described) == 1 or "article" in tree.xpath('//meta[@property="og:type"]/@content')


def _is_made_of_teasers(blocks: list[Block], url: str) -> bool:
    """Whether the page's prose stands under headlines that lead to other pages."""
    teasers = 0
    teaser_tokens = 0
    own_tokens = 0
    room = 0  # How many more paragraphs the last headline's teaser may have.
    for block in blocks:
        if _leads_away(block, url):
            teasers += 1
            room = _TEASER_PARAGRAPHS if block.is_heading else 1
        elif block.is_heading:
            room = 0

        tokens = estimate_tokens(block.text)
        if tokens < _PROSE_TOKENS or block.is_only_links or block.is_footer:
            continue
        if room and tokens < _MAX_TEASER_TOKENS:
            room -= 1
            teaser_tokens += tokens
        else:
            own_tokens += tokens

    if own_tokens < _ARTICLE_TOKENS:
        return teasers > 1 or teaser_tokens < _ARTICLE_TOKENS
    return teasers >= _MANY_TEASERS and own_tokens < min(teaser_tokens / 3, _LONG_ARTICLE_TOKENS)


def _leads_away(block: Block, url: str) -> bool:
    """Whether the block is a headline that links to another page."""
    if not block.links or block.links[0].start:
        return False
    link = block.links[0]
    target = absolute_link(link.href, url)
    if not target or is_home_page(target) or link_key(target) == link_key(url):
        return False
    return block.is_heading or (not block.is_item and estimate_tokens(link.label) > _PROSE_TOKENS / 3)
