"""What a page says by its layout alone, put into its text before that is extracted."""

import re
import unicodedata

from lxml.html import HtmlElement

from crewroom.news.read.markup import text_of

_STRUCK = "//del | //s | //strike | //*[contains(@style, 'line-through')]"
_POWER = re.compile(r"[-−–+]?\d{1,3}")
_BASE_OF_A_POWER = re.compile(r"(?<![\d.,])(10|\d)$")
_UNIT = re.compile(r"(?<![^\W\d])(k?m|[cm]m|ft|mi|yd|s)$")
_RAISED = str.maketrans("0123456789-−–+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻⁺")
_LONGEST_LABEL = 3  # In words, as in "Read more here:".
_LONGEST_ITEM = 5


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
