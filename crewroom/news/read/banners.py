"""Cookie banners and paywalls' offers: as a page's markup shows them, and as sentences."""

import re
from typing import Literal, NamedTuple

import numpy as np
from lxml.html import HtmlElement

from crewroom.models.local.embeddings import Vectors, embed
from crewroom.news.read.markup import holds, is_hidden, names_of, text_of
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

Kind = Literal["consent", "paywall", ""]

# The model reads every language, so the examples need only one.
_EXAMPLES: dict[Kind, list[str]] = {
    "consent": [
        "We use cookies to improve your experience on our website.",
        "We and our partners store and access information on your device and process your personal data.",
        "By clicking Accept all, you agree to personalised advertising and content.",
        "You can change your choices or withdraw your consent at any time in the privacy settings.",
        "Some cookies are necessary for this site to work, and others help us to measure visits.",
    ],
    "paywall": [
        "Subscribe now to continue reading this article.",
        "This article is only for paying subscribers.",
        "The rest of this post is for members only.",
        "Already a subscriber? Log in to your account.",
        "Register or sign in to read the full story.",
        "You have reached your limit of free articles this month.",
        "Get unlimited access to all our articles for 1 euro a month, and cancel at any time.",
        "You still have most of this article left to read.",
        "Read on with Plus, our digital subscription.",
        "Choose your subscription and start your free trial today.",
    ],
    # What is near to those in subject, and is no wall.
    "": [
        "The regulator fined the company because its cookie banners misled users.",
        "The court ruled that websites must ask visitors for consent before tracking them.",
        "The browser will block third-party cookies next year, the company said.",
        "Researchers found that most people accept cookies without reading the notice.",
        "The newspaper said that its number of digital subscribers rose last year.",
        "The streaming service is raising the price of its monthly subscription.",
        "The publisher will put its articles behind a paywall, and readers will have to pay.",
        "Existing customers will keep the old price until next year.",
        "Tickets cost 5 euros, and members get in free.",
        "Sign up for our newsletter and follow us on social media.",
        "Read more about this in our earlier report.",
        "This story will be updated.",
        "This article first appeared on another site; read the original there.",
        "Thank you for reading, and leave a comment below.",
        "Copyright 2020, all rights reserved.",
        "The service is free for the first month, and passengers can register in the app.",
        "The council approved the plan on Monday, and work begins in May.",
        "“I am very happy with the result,” she said.",
    ],
}
_RIDGE = 0.1
_MIN_PITCH_SCORE = 0.45
_MIN_LIKENESS = 0.83
_MIN_NOTICE_TOKENS = 6
_QUOTES = ('"', "“", "„", "«", "「")
_MAX_NOTICE_TOKENS = 90

COOKIE = re.compile(r"(?i)cookie|куки|çerez|ciastecz|eväste|クッキー|쿠키|คุกกี้|تعريف الارتباط")
PRICE = re.compile(r"[$€£¥₹₽₩] ?\d|\d ?(?:[$€£₽円元원]|(?:zł|kr|Kč|CHF|EUR|USD|[Ee]uros?|TL|руб)\b)")

# By its words, a notice is a sentence with a word of each pair.
_WE_OR_YOU = re.compile(
    r"(?i)\b(we|our|your?|wir|unsere\w*|ihre[rn]?|nous|nos|vous|vo(s|tre)|\w+amos|nuestr\w+|noss\w+|\w+iamo"
    r"|nostr\w+|wij|onze|мы|ваш\w*|this (web)?site|(accept|reject) all)\b|我们|本网?站|您|当サイト|お客様"
)
_CONSENT = re.compile(
    rf"{COOKIE.pattern}|consent|einwillig|согласи|同意|personal data|your (data|device|choices|preferences)|privacy"
)
SUBSCRIPTION = re.compile(
    r"(?i)\b(subscri|paywall|sign (in|up)|log ?in|register\b|members?\b|free articles|abo\b|abon[nea]|abbon|suscr"
    r"|prenumer|assin[ae]|подпис)|订阅|登录|付费|会员|会員|購読|구독"
)
_TO_READ = re.compile(
    r"(?i)\b(to (read|unlock)|(continue|keep) reading|already an? |(subscribers|members) only|(unlimited|full) access"
    r"|only.{0,15}(for|to) \w* ?subscribers|your? .{0,30}(access|free articles)|weiter\w*lesen|jetzt abonnieren"
    r"|lire la suite|réservée? aux|leyendo|leggere|lendo|lezen|czyta|читать|дочитать)|阅读|続きを|会員限定|읽[으을]"
)
_SUBSCRIBERS = re.compile(r"(?i)\b(subscri|abo\b|ab+on[nea]|suscr|assinant|prenumer|подпис[кч])|订阅|有料会員|구독")
_THIS_TEXT = re.compile(
    r"(?i)\b(arti[ck]|artíc|artig|artyk|conte[nú]|inhalt|lesen|lire|leer|стать[иья])|全文|記事|기사"
)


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


def kinds_of(sentences: list[str]) -> list[Kind]:
    """For each sentence, the kind of notice that it is, or ""."""
    by_meaning = _kinds_by_meaning(sentences)
    return [kind or kind_by_words(sentence) for kind, sentence in zip(by_meaning, sentences, strict=True)]


def kind_by_words(sentence: str) -> Kind:
    """The plainest notices, which must be known without the model too."""
    if estimate_tokens(sentence) > _MAX_NOTICE_TOKENS or sentence.startswith(_QUOTES):
        return ""
    if SUBSCRIPTION.search(sentence) and _TO_READ.search(sentence):
        return "paywall"
    if _SUBSCRIBERS.search(sentence) and (_THIS_TEXT.search(sentence) or sentence.endswith(("?", "？"))):
        return "paywall"
    if _WE_OR_YOU.search(sentence) and _CONSENT.search(sentence):
        return "consent"
    return ""


def _kinds_by_meaning(sentences: list[str]) -> list[Kind]:
    """For each sentence, the kind of the nearest example, if that is near enough."""
    kinds = [kind for kind, group in _EXAMPLES.items() for _ in group]
    vectors = embed([example for group in _EXAMPLES.values() for example in group] + sentences) if sentences else None
    if vectors is None:
        return ["" for _ in sentences]

    examples, asked = np.split(vectors, [len(kinds)])
    # One sales pitch condemns a page, so it needs a second test.
    pitch_scores = _linear_fit(examples, [kind == "paywall" for kind in kinds], asked)
    found: list[Kind] = []
    for sentence, likeness, pitch_score in zip(sentences, asked @ examples.T, pitch_scores, strict=True):
        kind = kinds[likeness.argmax()]
        is_near = likeness.max() > _MIN_LIKENESS and estimate_tokens(sentence) >= _MIN_NOTICE_TOKENS
        found.append(kind if is_near and (kind != "paywall" or pitch_score > _MIN_PITCH_SCORE) else "")
    return found


def _linear_fit(examples: Vectors, labels: list[bool], asked: Vectors) -> Vectors:
    """Ridge regression: near 1 for what is like the examples labelled true, and near 0 for what is like the others."""
    targets = np.array(labels, float)
    centre = examples.mean(axis=0)
    spread = examples - centre
    weights = np.linalg.solve(spread @ spread.T + _RIDGE * np.eye(len(labels)), targets - targets.mean())
    scores: Vectors = (asked - centre) @ spread.T @ weights + targets.mean()
    return scores
