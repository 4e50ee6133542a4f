"""Small questions about a page's elements and lines."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, takewhile
from typing import NamedTuple

from lxml import etree
from lxml.html import HtmlElement

from crewroom.text import fold, is_unspaced, key_words, words

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_INLINE = {"a", "abbr", "b", "cite", "em", "font", "i", "img", "small", "span", "strong", "sub", "sup", "time", "u"}
_UNSEEN = {"head", "script", "noscript", "template"}
_SENTENCE_END = re.compile(r"""[.!?…。！？؟।][\s"'”“’»«」』)）\]]*$""")
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])")
_LINES_ABOVE = 3
_LINES_BELOW = 30


class Line(NamedTuple):
    """A line as a browser would show it, and the element that it begins in."""

    element: HtmlElement
    text: str


def text_of(element: HtmlElement) -> str:
    return " ".join(element.text_content().split())


def names_of(element: HtmlElement) -> str:
    """The element's class and id in lower case, with cookieBanner as cookie-banner."""
    return _hyphenated(f"{element.get('class', '')} {element.get('id', '')}")


@lru_cache(maxsize=4096)  # Several steps ask this of every element, and a page uses few names.
def _hyphenated(names: str) -> str:
    return _WORD_START.sub("-", names).lower()


def is_hidden(element: HtmlElement) -> bool:
    return any(
        part.get("hidden") is not None or "display:none" in part.get("style", "").replace(" ", "")
        for part in (element, *element.iterancestors())
    )


def holds(outer: HtmlElement, inner: HtmlElement | None) -> bool:
    return inner is not None and (outer is inner or outer in inner.iterancestors())


def ends_a_sentence(line: str) -> bool:
    return bool(_SENTENCE_END.search(line))


def letters(text: str) -> str:
    """The text without spaces and punctuation, which extraction changes."""
    return re.sub(r"[\W_]+", "", text)


def has_to_do_with(subject: str, text: str) -> bool:
    """Whether the text has some of the subject's words. Their first letters do, since endings change."""
    wanted = {word[:5] for word in key_words(subject) if len(word) > 3 or is_unspaced(word)}
    present = {word[:5] for word in key_words(text)}
    return len(wanted & present) >= max(1, len(wanted) / 5)


def find_headline(tree: HtmlElement, title: str) -> HtmlElement | None:
    """The heading that shows the title. The first <h1> may be the site's name."""
    wanted = set(words(title))

    def likeness(heading: HtmlElement) -> float:
        shown = set(words(heading.text_content()))
        return len(shown & wanted) / (len(shown | wanted) or 1)

    for tags in (["h1"], ["h2", "h3"]):
        best = max(tree.iter(*tags), key=likeness, default=None)
        if best is not None and likeness(best) > 0.5:
            return best
    for element in tree.iter("div", "td", "span", "p", "b", "font"):
        if element.text and title and fold(element.text.strip()) == fold(title):
            return element
    return next(iter(tree.xpath("//article//h1") or tree.xpath("//h1[normalize-space()]")), None)


def lines_around(tree: HtmlElement, headline: HtmlElement | None) -> tuple[list[Line], list[Line]]:
    """The last lines above the headline, and the first below it. Without a headline, all are below."""
    lines = _lines(tree)
    above: list[Line] = []
    if headline is not None:
        in_headline = set(headline.iter())
        above = list(takewhile(lambda line: line.element not in in_headline, lines))
    return above[-_LINES_ABOVE:], list(islice(lines, _LINES_BELOW))


def _lines(tree: HtmlElement) -> Iterator[Line]:
    first = tree
    parts: list[str] = []
    for element, text in _pieces(tree):
        if text is None and parts:
            yield Line(first, " ".join(" ".join(parts).split()))
            parts = []
        elif text and text.strip():
            first = first if parts else element
            parts.append(text)


def _pieces(tree: HtmlElement) -> Iterator[tuple[HtmlElement, str | None]]:
    """Each piece of text with its element, and None for each break between lines."""
    walk = etree.iterwalk(tree, events=("start", "end"))
    for event, element in walk:
        is_seen = element.tag not in _UNSEEN
        if is_seen and element.tag not in _INLINE:
            yield element, None
        if event == "end":
            yield element.getparent(), element.tail or ""
        elif is_seen:
            yield element, element.text or ""
        else:
            walk.skip_subtree()
