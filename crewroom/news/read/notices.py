"""Whether a sentence is a site's notice to its visitor: a request for consent, or for payment."""

import re
from typing import Literal

import numpy as np

from crewroom.models.local.embeddings import Vectors, embed
from crewroom.text import estimate_tokens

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
