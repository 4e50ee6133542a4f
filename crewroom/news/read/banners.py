"""Cookie banners and paywalls' offers, as a page's markup shows them."""

import re
from typing import NamedTuple

from lxml.html import HtmlElement

from crewroom.news.read.markup import holds, is_hidden, names_of, text_of
from crewroom.news.read.notices import COOKIE, PRICE, SUBSCRIPTION, kind_by_words
from crewroom.text import estimate_tokens

# Class names are English on sites in every language.
_CONSENT_NAME = re.compile(r"cookie|consent|gdpr|onetrust|didomi|usercentrics|sp_message|privacy-(wall|banner|notice)")
_PAYWALL_NAME = re.compile(
    r"pay-?wall|reg-?wall|(login|sub)-wall|upgrade-cta|(subscriber|member)s?-only|\b(barrier|gate|gated|locked|piano)\b"
)
_OFFER_NAME = re.compile(r"subscri|\babo\b|abonn|premium|membership")
_CONTROLS = ".//button | .//form | .//input | .//a[contains(@class, 'btn') or contains(@class, 'button')]"
_BUTTON_NAME = re.compile("btn|button")
_BOXES = ("div", "section", "aside", "form", "dialog", "p", "span")
_MAX_BANNER_TOKENS = 200
_MAX_PLAIN_OFFER_TOKENS = 70


class Banners(NamedTuple):
    """What was found on a page."""

    asks_consent: bool
    asks_payment: bool
    is_overlay: bool  # The offer lies over the text, and does not take the place of its end.
    has_paid_part: bool  # The part for subscribers came with the page.


def remove_banners(tree: HtmlElement, headline: HtmlElement | None, paid_parts: list[str]) -> Banners:
    """Take the banners out of the page, and leave in it any text for subscribers that it holds."""
    consent = []
    offers = []
    paid = []
    dialogs = []
    for box in tree.iter(*_BOXES):
        names = names_of(box)
        is_dialog = _is_dialog(box)
        if _PAYWALL_NAME.search(names) or (paid_parts and _is_named(box, paid_parts)):
            paid.append(box)
        elif (is_dialog or _CONSENT_NAME.search(names) or _has_own_button(box)) and _asks_consent(box, headline):
            consent.append(box)
        elif _offers_subscription(box, headline):
            offers.append(box)
        elif is_dialog and not _holds_article(box, headline):
            dialogs.append(box)

    # Sites give one name both to the offer and to the text that it guards.
    paid = [box for box in paid if text_of(box)]
    offers += [box for box in paid if _is_offer(box) and not _holds_article(box, headline)]
    shown = [box for box in offers if not is_hidden(box)]
    asks_payment = bool(shown)
    is_overlay = bool(shown) and all(any(map(_is_dialog, (box, *box.iterancestors()))) for box in shown)
    _drop(consent + offers + dialogs)

    paid = [box for box in paid if holds(tree, box)]
    rest = [box for box in paid if not _holds_article(box, headline)]
    rest_text = " ".join(text_of(box) for box in rest if not any(outer in rest for outer in box.iterancestors()))
    has_paid_part = estimate_tokens(rest_text) > _MAX_PLAIN_OFFER_TOKENS
    if not has_paid_part:
        unlisted = [box for box in rest if not _is_named(box, paid_parts)]
        asks_payment = asks_payment or any(not is_hidden(box) for box in unlisted)
        _drop(unlisted)
    for box in paid:  # trafilatura would discard them for their names.
        for attribute in ("class", "id"):
            box.set(attribute, " ".join(name for name in box.get(attribute, "").split() if not _is_wall_name(name)))
    return Banners(bool(consent), asks_payment, is_overlay, has_paid_part)


def _drop(boxes: list[HtmlElement]) -> None:
    for box in boxes:
        if box.getparent() is not None:
            box.drop_tree()


def _is_wall_name(name: str) -> bool:
    return bool(_PAYWALL_NAME.search(name.lower())) or "premium" in name


def _is_named(box: HtmlElement, names: list[str]) -> bool:
    return box.get("id") in names or any(name in names for name in box.get("class", "").split())


def _is_dialog(box: HtmlElement) -> bool:
    return box.tag == "dialog" or box.get("role") in ("dialog", "alertdialog") or box.get("aria-modal") == "true"


def _has_own_button(box: HtmlElement) -> bool:
    return any(
        child.tag in ("button", "form") or _BUTTON_NAME.search(child.get("class", ""))
        for child in box.iterchildren("a", "button", "form")
    )


def _holds_article(box: HtmlElement, headline: HtmlElement | None) -> bool:
    return holds(box, headline) or next(box.iter("article", "main"), None) is not None


def _asks_consent(box: HtmlElement, headline: HtmlElement | None) -> bool:
    """An article on cookies may have the word in its text or its class, but it has no buttons to accept them."""
    if _holds_article(box, headline):
        return False
    text = text_of(box)
    is_short = estimate_tokens(text) < _MAX_BANNER_TOKENS
    in_article = next(box.iterancestors("article"), None) is not None
    if _CONSENT_NAME.search(names_of(box)):
        return bool(text) and (bool(box.xpath(_CONTROLS)) or (is_short and not (in_article and len(box) > 2)))
    may_be_banner = _is_dialog(box) or (is_short and not (in_article and len(box.findall("p")) > 2))
    return may_be_banner and bool(COOKIE.search(text))


def _offers_subscription(box: HtmlElement, headline: HtmlElement | None) -> bool:
    """Whether a box that is not named as a paywall sells access. One in the site's frame is on free articles too."""
    is_named_so = _is_dialog(box) or bool(_OFFER_NAME.search(names_of(box)))
    if not (is_named_so or _has_own_button(box)) or _holds_article(box, headline):
        return False
    if any(part.tag in ("header", "footer", "nav", "aside") for part in (box, *box.iterancestors())):
        return False
    text = text_of(box)
    if PRICE.search(text) and (is_named_so or SUBSCRIPTION.search(text)):
        return _is_offer(box) and (is_named_so or estimate_tokens(text) < 2 * _MAX_PLAIN_OFFER_TOKENS)
    return kind_by_words(text) == "paywall"


def _is_offer(box: HtmlElement) -> bool:
    """Whether the box has something to press, and little prose."""
    prose = " ".join(text for text in map(text_of, box.iter("p")) if estimate_tokens(text) > 30)
    if estimate_tokens(prose) > _MAX_BANNER_TOKENS:
        return False
    has_bare_link = any(
        text_of(link) == text_of(link.getparent()) or link.getparent().tag == "div" for link in box.iter("a")
    )
    return bool(box.xpath(_CONTROLS)) or has_bare_link
