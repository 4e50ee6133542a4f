"""A feed's entries as candidates: which page each stands for, and what text it brings itself."""

import hashlib
from collections import Counter, defaultdict
from dataclasses import dataclass
from urllib.parse import quote, urlsplit

from crewroom.news.links import absolute_link, is_home_page, is_social, link_key, outlet_of, with_fragment
from crewroom.news.model import MIN_ENTRY_TOKENS, Article, Candidate, Hit
from crewroom.news.sources.blocks import Block, Link, blocks_in
from crewroom.news.sources.feeds import Entry, feed_entries, make_hits
from crewroom.text import estimate_tokens

MAX_ENTRIES = 2000
_MAX_TEXT_CHARACTERS = 30_000
_FULL_TEXT_TOKENS = 55
_MAX_TEASER_TOKENS = 250
_CUT_MARKS = ("…", "...", "…]", "...]", "…)", "...)")
_MAX_LABEL_LENGTH = 30
_MAX_CREDIT_LENGTH = 100


@dataclass
class _Post:
    hit: Hit
    fragment: str
    text: str = ""  # The entry's own, if it speaks for the page.
    is_whole: bool = False  # Its text is all there is: its page adds only other people's comments, or is none.


def candidates_in_feed(text: str, url: str) -> list[Candidate]:
    """A candidate for each entry that has a link, in the feed's order."""
    posts = [post for entry in feed_entries(text)[:MAX_ENTRIES] if (post := _post(entry, url))]
    by_page = defaultdict(list)
    for post in posts:
        by_page[link_key(post.hit.url)].append(post)

    fragments = Counter(post.fragment for post in posts)
    candidates = []
    for on_page in by_page.values():
        candidates += _candidates_on_page(on_page, fragments)
    return candidates


def _post(entry: Entry, feed_url: str) -> _Post | None:
    hits = make_hits([entry], feed_url)
    if not hits:
        return None
    hit = hits[0]
    blocks = blocks_in(entry.content[: 10 * _MAX_TEXT_CHARACTERS])

    discussed = _discussed_link(entry, hit.url, blocks)
    if discussed and link_key(discussed) != link_key(hit.url):
        return _Post(hit.model_copy(update={"url": discussed, "snippet": ""}), fragment="")

    text = "" if entry.is_commentary else _own_text(blocks, hit.title)
    if not entry.has_a_page:
        return _Post(hit, fragment="", text=text, is_whole=True)
    return _Post(hit, fragment=str(entry.link).strip().partition("#")[2], text=text, is_whole=bool(discussed))


def _discussed_link(entry: Entry, url: str, blocks: list[Block]) -> str | None:
    """What an aggregator's entry is about, if its own link is the comments. For a post without a link, that link."""
    links = [link for block in blocks for link in block.links]
    targets = [absolute_link(link.href, url) or "" for link in links]
    if entry.comments == entry.link and not _is_full(_own_text(blocks, "")):
        return next((target for target in targets if target and outlet_of(target) != outlet_of(url)), None)

    # Such an entry ends in two short links side by side: first the article, then the entry's own.
    if len(links) < 2 or link_key(targets[-1]) != link_key(url) or not _are_a_pair(links[-2], links[-1], blocks):
        return None
    article = targets[-2]
    if not article or is_home_page(article):
        return None
    is_elsewhere = outlet_of(article) != outlet_of(url) and not is_social(article)
    are_marked_alike = links[-2].label[0] == links[-1].label[0] and not links[-1].label[0].isalnum()
    is_the_same_page = urlsplit(article).path == urlsplit(url).path and not is_elsewhere
    if are_marked_alike and is_the_same_page:
        return url
    return article if are_marked_alike or (is_elsewhere and not _is_full(_own_text(blocks, ""))) else None


def _are_a_pair(first: Link, second: Link, blocks: list[Block]) -> bool:
    """Whether two links have short labels, and end the text with no word between them."""
    ending = _letters("".join(block.text for block in blocks[-2:]))
    are_short = max(len(first.label), len(second.label)) <= _MAX_LABEL_LENGTH
    return are_short and ending.endswith(_letters(first.label + second.label))


def _letters(text: str) -> str:
    return "".join(character for character in text if character.isalnum())


def _own_text(blocks: list[Block], title: str) -> str:
    """An entry's paragraphs, without its title and without the links and credits that follow them."""
    kept = [block for block in blocks if not block.is_only_links and block.text != title]
    while len(kept) > 1 and _is_credit(kept[-1], title):
        kept.pop()
    return "\n".join(block.text for block in kept)[:_MAX_TEXT_CHARACTERS]


def _is_credit(block: Block, title: str) -> bool:
    """Whether a last line is such as "submitted by NAME" or "The post TITLE appeared first on SITE"."""
    if not block.links or block.is_item:
        return False
    names_itself = any(link.label == title for link in block.links)
    return names_itself or (len(block.text) < _MAX_CREDIT_LENGTH and block.text.endswith(block.links[-1].label))


def _is_full(text: str) -> bool:
    """Whether an entry's text could be a whole article, and is not a teaser."""
    tokens = estimate_tokens(text)
    is_cut = any(mark in text[-2 * _MAX_LABEL_LENGTH :] for mark in _CUT_MARKS)
    return tokens >= _FULL_TEXT_TOKENS and not (is_cut and tokens < _MAX_TEASER_TOKENS)


def _candidates_on_page(posts: list[_Post], fragments: Counter[str]) -> list[Candidate]:
    """One candidate for the page, or one for each of its entries if those are different things."""
    distinct = list({post.text: post for post in posts}.values())
    have_text = any(estimate_tokens(post.text) >= MIN_ENTRY_TOKENS for post in distinct)
    if len(distinct) > 1 and have_text:
        names = Counter(_name_on_page(post) for post in distinct)
        return [_from_own_text(post, _fragment(post, names)) for post in distinct]

    post = posts[0]
    # A fragment that all entries have, or one like #ref=rss, only tells the site where its reader came from.
    is_a_section = post.fragment and fragments[post.fragment] == 1 and "=" not in post.fragment
    if is_a_section and _is_full(post.text):
        return [_from_own_text(post, post.fragment)]
    if post.is_whole:
        return [_from_own_text(post, "")]
    return [Candidate(**post.hit.model_dump(), feed_text=post.text if _is_full(post.text) else "")]


def _name_on_page(post: _Post) -> str:
    """The entry's own fragment, or else one by which a browser scrolls to its title."""
    if post.fragment and "=" not in post.fragment:
        return post.fragment
    return ":~:text=" + quote(post.hit.title[:60], safe="").replace("-", "%2D")


def _fragment(post: _Post, names: Counter[str]) -> str:
    """A fragment that no other entry on the page has, and that the entry will still have in the next edition."""
    name = _name_on_page(post)
    if names[name] == 1:
        return name
    return "entry-" + hashlib.sha256(post.text.encode()).hexdigest()[:8]


def _from_own_text(post: _Post, fragment: str) -> Candidate:
    hit = post.hit
    url = with_fragment(hit.url, fragment)
    article = Article(title=hit.title, text=post.text, url=url, published=hit.published, outlet=outlet_of(url))
    return Candidate(title=hit.title, url=url, published=hit.published, snippet=hit.snippet, article=article)
