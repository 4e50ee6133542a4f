"""A page's bytes to its article."""

import re
import warnings
from itertools import takewhile

from lxml.html import HtmlElement

from crewroom.news.links import clean_link, outlet_of
from crewroom.news.model import Article, Problem
from crewroom.news.read import walls
from crewroom.news.read.banners import remove_banners
from crewroom.news.read.body import body_text, spell_out, without_heading
from crewroom.news.read.listings import find_teasers, is_index, is_live_blog, without_teasers
from crewroom.news.read.markup import Line, find_headline, holds, lines_around, names_of, text_of
from crewroom.news.read.metadata import Metadata, genre_of, has_more_pages, publishers_note
from crewroom.news.read.page_date import PageDate
from crewroom.text import decode_page, words

warnings.filterwarnings("ignore", message="tzname .* not understood|SOCKS support")  # Of trafilatura's helpers.

_XML_DECLARATION = re.compile(r"^\s*<\?xml[^>]*>")
_LAST_SEPARATOR = re.compile(r" [|–—-] (?!.* [|–—-] )")
_AD_SLOT = re.compile(r"(?<![a-z])(ads?|advert(isement)?|anzeige|banner|promo)(?![a-z])")
_LONGEST_LABEL = 60
# Often half of a page's elements, which every later step would walk through. JSON-LD may hold the text.
_NO_PART_OF_AN_ARTICLE = """
    /descendant::svg | /descendant::style | /descendant::select | /descendant::script[not(contains(@type, 'ld+json'))]
    | (/descendant::nav | /descendant::footer[not(ancestor::article or ancestor::main)])
      [not(.//h1 or .//article or .//main or .//script[contains(@type, 'ld+json')])]
"""


def extract_article(html: bytes, url: str) -> Article:
    """The article in a page of any language and encoding. Its text is empty if there is none."""
    return article_in(html if isinstance(html, str) else decode_page(html), url)


def article_in(html: str, url: str) -> Article:
    """The article in a decoded page. A saved page, which has no web address, gets the one that it names as its own."""
    import trafilatura  # noqa: PLC0415  trafilatura is slow to import.

    url = url or ""
    tree = trafilatura.load_html(_XML_DECLARATION.sub("", html).replace("\x00", ""))
    if tree is None:
        return Article(title="", text="", url=url)

    is_continued = has_more_pages(tree, clean_link(url) or "")
    for part in tree.xpath(_NO_PART_OF_AN_ARTICLE):
        part.drop_tree()

    # Its date is not used, because it may be a sidebar's or the link's.
    about = trafilatura.extract_metadata(tree, clean_link(url), extensive=False)
    if not clean_link(url):
        url = clean_link(about.url or "") or url
    link = clean_link(url) or ""
    outlet = _outlet(about.sitename or "", url)
    title = _without_outlet(about.title or "", outlet)

    metadata = Metadata(tree)
    spell_out(tree)
    note = publishers_note(tree, metadata)
    headline = find_headline(tree, title)
    titles = [title, about.title or "", "" if headline is None else text_of(headline)]
    banners = remove_banners(tree, headline, metadata.paid_parts)
    above, below = lines_around(tree, headline)
    published = PageDate(tree, metadata, headline).find(above, below, link)
    image, image_alt = metadata.picture(link)

    teasers = [] if metadata.is_article else find_teasers(tree, link, headline)
    text = body_text(tree, link or None, title)
    labels = _labels(above, below, headline)
    genre = genre_of(metadata, link, [*titles, metadata.tag("og:title")], labels, text)
    text = without_heading(text, titles, about.author or "")
    text = without_teasers(text, teasers)
    if is_index(metadata, link, teasers, text):
        problem: Problem = "index"
    elif is_live_blog(tree, metadata, headline, text):
        problem = "live blog"
    else:
        problem = walls.wall_in_markup(title, text, metadata, banners)

    return Article(
        title=title,
        text=walls.without_notices(title, text),
        url=url,
        published=published,
        outlet=outlet,
        image=image,
        image_alt=image_alt,
        genre=genre,
        labels=" · ".join(labels),
        note=note,
        has_more_pages=is_continued,
        problem=problem,
    )


def _labels(above: list[Line], below: list[Line], headline: HtmlElement | None) -> list[str]:
    """The short lines on either side of the headline, such as a kicker and a byline, if they are the article's own."""
    if headline is None:
        return []
    under = takewhile(lambda line: len(line.text) <= _LONGEST_LABEL, below[:3])
    lines = [line for line in [*above[-2:], *under] if len(line.text) <= _LONGEST_LABEL]
    return [line.text for line in lines if _is_own(line.element, headline)]


def _is_own(element: HtmlElement, headline: HtmlElement) -> bool:
    """Whether it stands with the headline. Any other line may be a menu's, or the label of an advertisement."""
    around = list(takewhile(lambda box: not holds(box, headline), (element, *element.iterancestors())))
    if element.get("href", "").startswith("#") or any(
        box.tag in ("nav", "aside") or _AD_SLOT.search(names_of(box)) for box in around
    ):
        return False
    is_beside = len(around) <= 2 and not any(box.xpath(".//iframe | .//ins | .//img") for box in around)
    may_label_a_slot = _AD_SLOT.fullmatch(text_of(element).lower())
    is_in_the_article = bool(element.xpath("ancestor::article"))
    return not holds(headline, element) and (is_in_the_article or (is_beside and not may_label_a_slot))


def _outlet(site_name: str, url: str) -> str:
    """The site's name for itself, or its host name."""
    is_a_name = 1 < len(site_name) <= 40 and not re.search(r"[/@]|^[\d.:]+$", site_name)
    return site_name if is_a_name else outlet_of(clean_link(url) or "")


def _without_outlet(title: str, outlet: str) -> str:
    headline, *rest = _LAST_SEPARATOR.split(title)
    return headline if rest and words(rest[0]) == words(outlet) else title
