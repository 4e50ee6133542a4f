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
_PARAGRAPH = 100
_STATED_DATE = re.compile(r"""(?:article:published_time["']\s+content=|"datePublished"\s*:\s*)["'](\d{4}-[^"']+)""")
# Without the extensive search, a copyright year in the footer does not pass for the date.
_DATE_SEARCH = {"extensive_search": False, "original_date": True}


def extract_article(html: bytes, url: str) -> Article:
    """The article in a page of any language and encoding. Its text is empty if there is none."""
    return article_in(html if isinstance(html, str) else decode(html), url)


def article_in(html: str, url: str) -> Article:
    """A saved page, which has no web address, gets the one that it names as its own."""
    import trafilatura  # Slow to import, and most commands never get here.

    html = re.sub(r"^\s*<\?xml[^>]*>", "", html).replace("\x00", "")
    link = clean_link(url or "")
    if (tree := trafilatura.load_html(html)) is None:
        return Article(title="", text="", url=url or "")
    prose = [" ".join(element.text_content().split()) for element in tree.iter("p")]
    # Apart from the text, because together they would also have it work out the language.
    found: Any = trafilatura.extract_metadata(tree, link, dict(_DATE_SEARCH))
    body: Any = trafilatura.bare_extraction(tree, url=link, favor_precision=True, include_comments=False)
    text = (body and body.text) or ""
    other_text, published = _second_opinion(html, link) if _may_be_cut_short(text, prose) else ("", None)
    stated = _STATED_DATE.search(html)
    if len(other_text) > _MUCH_LONGER * len(text):
        text = other_text
    address = url if link else clean_link((found and found.url) or "") or url or ""
    outlet = _outlet((found and found.sitename) or "", address)
    title = _without_outlet((found and found.title) or "", outlet)
    lines = paragraphs(text)
    if lines and words(lines[0]) == words(title):
        del lines[0]
    return Article(
        title=title,
        text="\n".join(lines),
        url=address,
        published=published or parse_date(stated and stated[1]) or parse_date(found and found.date),
        outlet=outlet,
    )


def _may_be_cut_short(text: str, prose: list[str]) -> bool:
    """newspaper4k takes three times as long, so it is asked only if the page has much more prose than was found."""
    flat = " ".join(text.split())
    left_out = sum(len(part) for part in set(prose) if len(part) > _PARAGRAPH and part[:_PARAGRAPH] not in flat)
    return not is_unspaced(text) and (len(text) < 6 * _PARAGRAPH or left_out > 0.75 * len(text))


def _second_opinion(html: str, url: str | None) -> tuple[str, datetime | None]:
    """newspaper4k's text, and its date, which is right more often than trafilatura's where it finds one."""
    import newspaper

    try:
        page = newspaper.Article(url or "http://saved.invalid/", fetch_images=False)
        page.download(input_html=html, ignore_read_more=True)
        page.parse()
    except Exception:  # It raises all sorts, for one on each language whose extra is not installed.
        return "", None
    return page.text or "", parse_date(page.publish_date)


def _outlet(site_name: str, url: str) -> str:
    is_a_name = 1 < len(site_name) <= 40 and not re.search(r"[/@]|^[\d.:]+$", site_name)
    return site_name if is_a_name else outlet_of(clean_link(url) or "")


def _without_outlet(title: str, outlet: str) -> str:
    headline, *rest = re.split(r" [|–—-] (?!.* [|–—-] )", title)
    return headline if rest and words(rest[0]) == words(outlet) else title
