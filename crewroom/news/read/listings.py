"""Pages that string many small texts together: index pages and live blogs."""

import re
from collections import Counter
from itertools import pairwise
from urllib.parse import urldefrag, urljoin, urlsplit

from lxml.html import HtmlElement

from crewroom.news.links import link_key, outlet_of
from crewroom.news.read.markup import HEADINGS, holds, letters, text_of
from crewroom.news.read.metadata import Metadata
from crewroom.text import estimate_tokens, paragraphs, sentences

_INDEX_TYPES = {"CollectionPage", "SearchResultsPage"}
_MIN_HEADLINE_TOKENS = 6
_MAX_LOOSE_ENTRY_ELEMENTS = 3
_MAX_ENTRIES = 300
_MAX_TEASER_LETTERS = 250
_MAX_TEASERS_BELOW = 6
_MIN_UPDATES = 4  # So many entries with a time make a live blog.
_CLOCK = re.compile(r"(?<![\d.:])([01]?\d|2[0-3])(?::|h|時|时|\.(?=\d\d ?(?:Uhr|uur|[ap]m|[A-Z]{3}\b)))([0-5]\d)(?!\d)")
_AGE = re.compile(r"(?i)\d\d? ?[a-z]{1,7}\.? (ago|fa|geleden)|(vor|il y a|hace|há) \d\d? ?\w{1,8}\.?|\d\d? ?\w{1,2}前")


def find_teasers(tree: HtmlElement, url: str, headline: HtmlElement | None) -> list[str]:
    """The letters of each headline that links to another page of the site, with the text that goes with it."""
    links = [link for link in tree.iter("a") if _is_headline(link) and not holds(link, headline)][:_MAX_ENTRIES]
    by_target = {link.get("href", ""): link for link in reversed(links)}
    links = [link for target, link in by_target.items() if _leads_to_other_article(target, url)]
    # An article with a "see also" link in it is no teaser, which has its link at the top.
    entries = zip(links, _entries(links, headline), strict=True)
    return [entry for link, entry in entries if entry.find(letters(link.text_content())) < 60]


def without_teasers(text: str, teasers: list[str]) -> str:
    """An article without the few teasers that follow it. An index page has more of them, or less before them."""
    short = [teaser for teaser in teasers if len(teaser) < _MAX_TEASER_LETTERS]
    lines = paragraphs(text)
    end = len(lines)
    while end and _entry_of(letters(lines[end - 1]), short) is not None:
        end -= 1
    article = "\n".join(lines[:end])
    count = len(_shares(short, "\n".join(lines[end:])))
    return article if 2 <= count <= _MAX_TEASERS_BELOW and len(sentences(article)) > 3 else text


def is_index(metadata: Metadata, url: str, teasers: list[str], text: str) -> bool:
    """Whether the page says so, or the text that was found is mostly teasers."""
    if metadata.types & _INDEX_TYPES and not metadata.is_article:
        return True
    shares = _shares(teasers, text)
    if len(shares) >= 2 and sum(shares) > 0.7 and max(shares) < 0.75:
        return True
    is_home_page = bool(url) and not urlsplit(url).path.strip("/") and not urlsplit(url).query
    return is_home_page and len(teasers) >= 2


def is_live_blog(tree: HtmlElement, metadata: Metadata, headline: HtmlElement | None, text: str) -> bool:
    """Whether the page says so, or its text is mostly entries that each have a time, the latest first."""
    if "LiveBlogPosting" in metadata.types or tree.xpath("//*[contains(@itemtype, 'LiveBlogPosting')]"):
        return True

    stamps: dict[HtmlElement, str] = {}
    ages = []
    for element in tree.iter("time", "p", "span", "div", "li", "b", "strong", *HEADINGS):
        own_text = (element.text or "").strip()
        clock = _CLOCK.search(own_text[:30] if len(own_text) < 30 else own_text[:12])
        if _AGE.fullmatch(own_text):
            ages.append(element)
        elif element.tag == "time" and "T" in element.get("datetime", ""):
            stamps[element] = element.get("datetime")
        elif clock and next(element.iterancestors("table"), None) is None:
            stamps[element] = f"{int(clock[1]):02}:{clock[2]}"

    # A programme, or a report's timeline, runs forwards.
    steps_back = sum(later < earlier for earlier, later in pairwise(stamps.values()))
    runs_backwards = len(set(stamps.values())) >= _MIN_UPDATES and steps_back >= len(stamps) / 2
    if not runs_backwards and len(ages) < _MIN_UPDATES:
        return False
    shares = _shares(_entries((list(stamps) if runs_backwards else ages)[:_MAX_ENTRIES], headline), text)
    return len(shares) >= _MIN_UPDATES - 1 and sum(shares) > 0.6 and max(shares) < 0.6


def _is_headline(link: HtmlElement) -> bool:
    """Whether the link is a heading or stands by itself, as a link in a sentence does not."""
    parent = link.getparent()
    text = text_of(link)
    if parent.tag in HEADINGS or next(link.iter(*HEADINGS), None) is not None:
        return bool(text)
    in_sentence = (parent.text or "").strip() or (parent.tag == "p" and len((link.tail or "").strip()) > 1)
    return estimate_tokens(text) >= _MIN_HEADLINE_TOKENS and not in_sentence


def _leads_to_other_article(href: str, url: str) -> bool:
    """Whether the link leads to another page of the site. Those in a list of deals or tips lead to other sites."""
    try:
        target = urldefrag(urljoin(url, href)).url
        is_same_site = outlet_of(target).endswith(outlet_of(url))
        return is_same_site and urlsplit(target).path.strip("/") != "" and link_key(target) != link_key(url)
    except ValueError:
        return False


def _entries(marks: list[HtmlElement], headline: HtmlElement | None) -> list[str]:
    """For each mark, the text of the largest box that holds no other mark, nor the page's headline."""
    marks_inside = Counter(box for mark in marks for box in (mark, *mark.iterancestors()))
    if headline is not None:
        marks_inside.update([headline, *headline.iterancestors()] * 2)

    entries = []
    for mark in marks:
        box = mark
        while box.getparent() is not None and marks_inside[box.getparent()] == 1:
            box = box.getparent()
        parts = [box.text_content(), box.tail or ""]
        if len(letters(parts[0])) <= len(letters(mark.text_content())):  # Entries with no box of their own.
            for sibling in list(box.itersiblings("*"))[:_MAX_LOOSE_ENTRY_ELEMENTS]:
                if marks_inside[sibling] or sibling.find(".//p") is not None:
                    break
                parts.append(sibling.text_content())
        entries.append(letters("".join(parts)))
    return entries


def _shares(entries: list[str], text: str) -> list[float]:
    """For each entry that the text has lines of, the share of the text that they make."""
    lines = [line for line in map(letters, paragraphs(text)[: 2 * _MAX_ENTRIES]) if line]
    lengths: Counter[int] = Counter()
    for line in lines:
        index = _entry_of(line, entries)
        if index is not None:
            lengths[index] += len(line)
    return [length / sum(map(len, lines)) for length in lengths.values()]


def _entry_of(line: str, entries: list[str]) -> int | None:
    """The index of the entry that a line's letters come from."""
    return next((index for index, entry in enumerate(entries) if line[:40] in entry or line[-40:] in entry), None)
