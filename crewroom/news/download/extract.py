"""A page's bytes to its article."""

import os
import re
import warnings
from datetime import datetime
from typing import Any

from crewroom.news.articles import Article
from crewroom.news.dates import parse_date
from crewroom.news.links import clean_link, outlet_of
from crewroom.text import decode, is_unspaced, paragraphs, words

# newspaper4k would otherwise fetch the public suffix list.
os.environ.setdefault("TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS", "")
warnings.filterwarnings("ignore", module="newspaper")
warnings.filterwarnings("ignore", message="tzname .* not understood|SOCKS support")

# trafilatura is the better extractor, but it sometimes stops at a break in the article.
_MUCH_LONGER = 1.25
_PARAGRAPH = 100  # Characters.
_XML_DECLARATION = re.compile(r"^\s*<\?xml[^>]*>")
_LAST_SEPARATOR = re.compile(r" [|–—-] (?!.* [|–—-] )")
_STATED_DATE = re.compile(r"""(?:article:published_time["']\s+content=|"datePublished"\s*:\s*)["'](\d{4}-[^"']+)""")
# Without the extensive search, a copyright year in the footer does not pass for the date.
_DATE_SEARCH = {"extensive_search": False, "original_date": True}


def extract_article(html: bytes, url: str) -> Article:
    """The article in a page of any language and encoding. Its text is empty if there is none."""
    return article_in(html if isinstance(html, str) else decode(html), url)


def article_in(html: str, url: str) -> Article:
    """The article in a decoded page. A saved page, which has no web address, gets the one that it names as its own."""
    import trafilatura  # noqa: PLC0415  trafilatura is slow to import.

    url = url or ""
    link = clean_link(url)
    html = _XML_DECLARATION.sub("", html).replace("\x00", "")
    tree = trafilatura.load_html(html)
    if tree is None:
        return Article(title="", text="", url=url)

    page_paragraphs = {" ".join(element.text_content().split()) for element in tree.iter("p")}
    # Apart from the text, because together they would also have it work out the language.
    metadata = trafilatura.extract_metadata(tree, link, dict(_DATE_SEARCH))
    body: Any = trafilatura.bare_extraction(tree, url=link, favor_precision=True, include_comments=False)
    text = body.text if body and body.text else ""

    published = None
    if _may_be_cut_short(text, page_paragraphs):
        other_text, published = _second_opinion(html, link)
        if len(other_text) > _MUCH_LONGER * len(text):
            text = other_text

    if not link:
        url = clean_link(metadata.url or "") or url
    outlet = _outlet(metadata.sitename or "", url)
    title = _without_outlet(metadata.title or "", outlet)
    return Article(
        title=title,
        text=_without_title(text, title),
        url=url,
        published=published or _stated_date(html) or parse_date(metadata.date),
        outlet=outlet,
    )


def _may_be_cut_short(text: str, page_paragraphs: set[str]) -> bool:
    """Whether the page has much more prose than was found. Only then is newspaper4k worth three times the time."""
    if is_unspaced(text):
        return False
    found = " ".join(text.split())
    left_out = [part for part in page_paragraphs if len(part) > _PARAGRAPH and part[:_PARAGRAPH] not in found]
    return len(text) < 6 * _PARAGRAPH or sum(map(len, left_out)) > 0.75 * len(text)


def _second_opinion(html: str, url: str | None) -> tuple[str, datetime | None]:
    """newspaper4k's text, and its date, which is right more often than trafilatura's where it finds one."""
    import newspaper  # noqa: PLC0415  newspaper4k is slow to import.

    try:
        page = newspaper.Article(url or "http://saved.invalid/", fetch_images=False)
        page.download(input_html=html, ignore_read_more=True)
        page.parse()
    except Exception:  # It raises all sorts, for one on each language whose extra is not installed.
        return "", None
    return page.text or "", parse_date(page.publish_date)


def _stated_date(html: str) -> datetime | None:
    """The date in the page's metadata, with the time of day that trafilatura drops."""
    stated = _STATED_DATE.search(html)
    return parse_date(stated[1]) if stated else None


def _outlet(site_name: str, url: str) -> str:
    """The site's name for itself, or its host name."""
    is_a_name = 1 < len(site_name) <= 40 and not re.search(r"[/@]|^[\d.:]+$", site_name)
    return site_name if is_a_name else outlet_of(clean_link(url) or "")


def _without_outlet(title: str, outlet: str) -> str:
    headline, *rest = _LAST_SEPARATOR.split(title)
    return headline if rest and words(rest[0]) == words(outlet) else title


def _without_title(text: str, title: str) -> str:
    lines = paragraphs(text)
    if lines and words(lines[0]) == words(title):
        del lines[0]
    return "\n".join(lines)
