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
_STUB_TOKENS, _WALL_TOKENS = 250, 900
_FEWEST_ENTRIES = 6


def why_no_article(page: Article) -> str | None:
    tokens, parts, lines = estimate_tokens(page.text), sentences(page.text), paragraphs(page.text)
    if tokens < _WALL_TOKENS and sum(bool(_CONSENT.search(part)) for part in parts) >= max(2, len(parts) / 4):
        return "a consent wall"
    if tokens < _STUB_TOKENS and _PAYWALL.search(page.text):
        return "a paywall, with only the start of the article"
    headlines = [line for line in lines if 20 < len(line) < 160 and line[-1].isalnum()]
    is_a_list = len(headlines) >= _FEWEST_ENTRIES and sum(map(len, headlines)) > 0.8 * len(page.text)
    if is_a_list or sum(bool(_TEASER.search(line)) for line in lines) >= max(_FEWEST_ENTRIES - 2, len(lines) / 3):
        return "an index page"
    return None
