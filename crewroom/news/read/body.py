"""The text of a page's article: with what its layout says, and without what stands around it."""

import re
import unicodedata
from collections import Counter
from copy import deepcopy
from typing import Any

from lxml.html import HtmlElement

from crewroom.news.read.markup import ends_a_sentence, has_to_do_with, holds, names_of, text_of
from crewroom.news.read.page_date import dates_in
from crewroom.text import estimate_tokens, paragraphs, words

_NEXT_TO_NOTHING = 50  # Tokens, as are the next four.
_SHORT = 150
_PARAGRAPH = 25
_LABEL = 16
_CREDIT = 50
_MAX_LINES_BEFORE_TEXT = 8
_CREDIT_NAME = re.compile(r"byline|(?<![a-z])(credits?|caption|read(ing)?[-_]?time)(?![a-z])")
_PICTURE_CREDIT = re.compile(
    r"©|^\(?(?:[PF]h?oto|Bild|Image|Фото|写真|图片?|사진)\w{0,8}(?: \w+)? ?[:：=]", re.IGNORECASE
)

_STRUCK = "//del | //s | //strike | //*[contains(@style, 'line-through')]"
_POWER = re.compile(r"[-−–+]?\d{1,3}")
_BASE_OF_A_POWER = re.compile(r"(?<![\d.,])(10|\d)$")
_UNIT = re.compile(r"(?<![^\W\d])(k?m|[cm]m|ft|mi|yd|s)$")
_RAISED = str.maketrans("0123456789-−–+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻⁺")
_LONGEST_LABEL = 3  # In words, as in "Read more here:".
_LONGEST_ITEM = 5


def body_text(tree: HtmlElement, url: str | None, title: str) -> str:
    """The article's text, as trafilatura finds it when it leaves out what is doubtful."""
    tree = deepcopy(tree)
    _remove_credits(tree)
    for article in tree.iter("article"):
        _join_parts(article)

    text = _trafilatura_text(tree, url, favor_precision=True)
    tokens = estimate_tokens(text)
    if tokens < _NEXT_TO_NOTHING or (tokens < _SHORT and not has_to_do_with(title, text)):
        text = max(text, _trafilatura_text(tree, url, favor_precision=False), key=len)
    if estimate_tokens(text) < _NEXT_TO_NOTHING:
        text = max(text, "\n".join(map(text_of, tree.xpath("//article//p"))), key=len)
    return text


def without_heading(text: str, titles: list[str], author: str) -> str:
    """The text without the title, byline, date line and such labels as stand before its first paragraph."""
    lines = [line for line in paragraphs(text) if not _is_picture_credit(line)]
    top = lines[:_MAX_LINES_BEFORE_TEXT]
    first_paragraph = next((index for index, line in enumerate(top) if _is_paragraph(line)), 0)
    title_words = [words(title) for title in titles if title]

    kept: list[str] = []
    for index, line in enumerate(top):
        is_label = index < first_paragraph and not kept and _is_label(line)
        is_byline = (index <= first_paragraph + 1 or not kept) and _is_byline(line, author)
        if not (is_label or is_byline or words(line) in title_words):
            kept.append(line)
    return "\n".join(kept + lines[len(top) :])


def _trafilatura_text(tree: HtmlElement, url: str | None, favor_precision: bool) -> str:
    import trafilatura  # noqa: PLC0415  trafilatura is slow to import.

    # Its second opinions take as long again, and help only where it has found little.
    body: Any = trafilatura.bare_extraction(
        tree, url=url, favor_precision=favor_precision, fast=favor_precision, include_comments=False
    )
    return body.text if body and body.text else ""


def _remove_credits(tree: HtmlElement) -> None:
    """Remove the bylines, captions and reading times that the markup names as such."""
    for element in list(tree.iter("figcaption", "p", "div", "span")):
        if element.tag != "figcaption" and not _CREDIT_NAME.search(names_of(element)):
            continue
        in_sentence = element.tag == "span" and element.getparent().tag == "p" and (element.tail or "").strip()
        if not in_sentence and estimate_tokens(text_of(element)) < _CREDIT and element.find(".//h1") is None:
            element.drop_tree()


def _join_parts(article: HtmlElement) -> None:
    """Join a text that is cut into like boxes, with advertisements between. trafilatura would read only one."""
    parents = [part.getparent() for part in article.iter("p") if estimate_tokens(part.text_content()) > _PARAGRAPH]
    if not parents:
        return
    fullest, count = Counter(parents).most_common(1)[0]
    if count < 2 or not fullest.get("class"):
        return
    first, *others = [box for box in dict.fromkeys(parents) if box.get("class") == fullest.get("class")]
    for box in others:
        is_apart = not holds(first, box) and not holds(box, first)
        if is_apart and next(box.iterancestors("article"), None) is next(first.iterancestors("article"), None):
            first.extend(list(box))


def _is_paragraph(line: str) -> bool:
    tokens = estimate_tokens(line)
    return tokens > 2 * _PARAGRAPH or (tokens > _LABEL and ends_a_sentence(line))


def _is_label(line: str) -> bool:
    """Whether the line is short and no sentence, nor a part of one, a list or a table."""
    if line.startswith(("- ", "|")) or line.endswith((",", ":", "：", "，", "、")):
        return False
    return estimate_tokens(line) <= _LABEL and not ends_a_sentence(line)


def _is_byline(line: str, author: str) -> bool:
    """Whether the line is little more than the author's name or a date."""
    tokens = estimate_tokens(line)
    if line.startswith(("- ", "|")) or tokens > 2 * _LABEL:
        return False
    names = [name.strip() for name in author.split(";") if name.strip() and name.strip().lower() in line.lower()]
    if ends_a_sentence(line) and not line.endswith(("a.m.", "p.m.", " г.")):
        other_words = len(words(line)) - len(words(" ".join(names)))
        return bool(names) and other_words <= 1
    return bool(names or dates_in(line, "de"))


def _is_picture_credit(line: str) -> bool:
    return estimate_tokens(line) <= _LABEL and bool(_PICTURE_CREDIT.search(line))


def spell_out(tree: HtmlElement) -> None:
    for struck in tree.xpath(_STRUCK):
        if struck.getparent() is not None:
            struck.drop_tree()
    for raised in list(tree.iter("sup")):
        _replace(raised, raised_as_text(_text_before(raised), text_of(raised), raised.tail or "", _is_linked(raised)))
    for listed in list(tree.iter("ul", "ol")):
        _keep_list(listed)


def raised_as_text(before: str, raised: str, after: str, is_linked: bool) -> str:
    """What is written above the line, in plain text. A footnote's mark is nothing."""
    is_a_number = bool(re.fullmatch(r"[\W\d]+", raised))
    if is_a_number and is_linked:
        return ""
    if not _POWER.fullmatch(raised):
        return "" if is_a_number and re.search(r"\d", raised) else raised  # Such as [1] or 1,2. Or the "st" of 1st.
    if after.startswith(("/", "⁄")):
        return f" {raised}"
    amount = before.rstrip("0123456789,")
    if len(raised) == 2 and amount != before and amount and unicodedata.category(amount[-1]) == "Sc":
        return f".{raised}"
    if _BASE_OF_A_POWER.search(before):
        return "^" + re.sub("[−–]", "-", raised)
    return raised.translate(_RAISED) if _UNIT.search(before) else ""


def _text_before(element: HtmlElement) -> str:
    return "".join(element.xpath("preceding::text()[1]"))[-30:]


def _is_linked(element: HtmlElement) -> bool:
    return bool(element.xpath(".//a | parent::a[starts-with(@href, '#')]"))


def _replace(element: HtmlElement, text: str) -> None:
    element.tail = text + (element.tail or "")
    element.drop_tree()


def _keep_list(listed: HtmlElement) -> None:
    """Extraction drops a list in a table's cell, and takes one of links for a menu, even if a sentence announces it."""
    items = [text_of(item) for item in listed.iterchildren("li")]
    parent = listed.getparent()
    if parent is not None and parent.tag in ("td", "th") and parent.find(".//p") is None:
        _replace(listed, f" {'; '.join(items)} ")
        return

    previous = listed.getprevious()
    lead_in = text_of(previous) if previous is not None and previous.tag == "p" else ""
    are_headlines = any(len(item.split()) > _LONGEST_ITEM for item in items)
    if lead_in.endswith((":", "：")) and (len(lead_in.split()) > _LONGEST_LABEL or not are_headlines):
        for link in list(listed.iter("a")):
            link.drop_tag()
