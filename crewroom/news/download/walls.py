"""Pages that hold no article, though they have text."""

import re

from crewroom.news.articles import Article
from crewroom.text import estimate_tokens, paragraphs, sentences

_CONSENT = re.compile(
    r"(?i)\b(we|our partners|this (web)?site)\b.{0,60}\b(cookies|personal data|your (data|device|consent))"
    r"|(accept|reject) all|your (privacy )?(choices|preferences|consent)|(cookie|privacy) (settings|policy)"
    r"|wir (verwenden|nutzen).{0,40}cookies|alle akzeptieren|nous utilisons.{0,30}cookies"
    r"|(我们|本网?站)使用.{0,9}cookie"
)
_PAYWALL = re.compile(
    r"(?i)(subscribe|sign (in|up)|log ?in|register)\b.{0,40}\b(to (continue|keep) reading|to (read|unlock)|access)"
    r"|already (a|an) (subscriber|member)|(for|to) subscribers only|only (available )?(for|to) subscribers"
    r"|(reached|used).{0,30}(free articles|article limit)|jetzt abonnieren|réservée? aux abonnés"
    r"|(订阅|登录|付费)后?.{0,6}阅读"
)
_TEASER = re.compile(r"(?i)(…|\.\.\.\]?|read more\W*|continue reading\W*|\d+ (min\w*|hours?|days?) ago)$")
_MAX_PAYWALL_TOKENS = 250
_MAX_CONSENT_TOKENS = 900
_MIN_HEADLINES = 6
_MIN_TEASERS = 4


def why_no_article(page: Article) -> str | None:
    """What the page is instead of an article, or None if it is one."""
    if _is_consent_wall(page.text):
        return "a consent wall"
    if _is_paywall(page.text):
        return "a paywall, with only the start of the article"
    if _is_list_of_headlines(page.text) or _is_list_of_teasers(page.text):
        return "an index page"
    return None


def _is_consent_wall(text: str) -> bool:
    if estimate_tokens(text) >= _MAX_CONSENT_TOKENS:
        return False
    parts = sentences(text)
    about_consent = [part for part in parts if _CONSENT.search(part)]
    return len(about_consent) >= max(2, len(parts) / 4)


def _is_paywall(text: str) -> bool:
    return estimate_tokens(text) < _MAX_PAYWALL_TOKENS and bool(_PAYWALL.search(text))


def _is_list_of_headlines(text: str) -> bool:
    headlines = [line for line in paragraphs(text) if 20 < len(line) < 160 and line[-1].isalnum()]
    return len(headlines) >= _MIN_HEADLINES and sum(map(len, headlines)) > 0.8 * len(text)


def _is_list_of_teasers(text: str) -> bool:
    lines = paragraphs(text)
    teasers = [line for line in lines if _TEASER.search(line)]
    return len(teasers) >= max(_MIN_TEASERS, len(lines) / 3)
