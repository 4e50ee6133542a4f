"""Pages that hold no article, though they have text."""

import math

from crewroom.language import language_of
from crewroom.news.model import Article, Problem
from crewroom.news.read.banners import COOKIE, PRICE, SUBSCRIPTION, Banners, kind_by_words, kinds_of
from crewroom.news.read.markup import ends_a_sentence, has_to_do_with
from crewroom.news.read.metadata import Metadata
from crewroom.text import estimate_tokens, is_unspaced, key_words, paragraphs, sentences

_IN_WORDS: dict[Problem, str] = {
    "consent": "a consent wall",
    "paywall": "a paywall, with only the start of the article",
    "index": "an index page",
    "live blog": "a live blog, whose updates make no single article",
}

_NOTHING = 50  # Tokens, as are the next two.
_MAX_STUB = 250
_MAX_WALL = 900
_MIN_WHOLE_SENTENCES = 4
_MAX_STUB_SENTENCES = 6
_SENTENCES_READ = 6
_MIN_HEADLINES = 6
_MIN_TEASERS = 4
_CUT_OFF = ("…", "...", "…]", "...]")


def why_no_article(page: Article) -> str | None:
    """What the page is instead of an article, or None if it is one. For a short page it asks the embedding model."""
    if page.genre == "satire":
        return "satire, which is never told as news"
    is_a_list = _is_list_of_headlines(page) or _is_list_of_teasers(page.text)
    problem = page.problem or ("index" if is_a_list else _wall_in_text(page))
    return _IN_WORDS[problem] if problem else None


def wall_in_markup(title: str, text: str, metadata: Metadata, banners: Banners) -> Problem:
    """The wall that the page's structured data and banners show, or "". The text is without the banners."""
    tokens = estimate_tokens(text)
    if tokens > _MAX_WALL or banners.has_paid_part:
        return ""

    count = len(sentences(text))
    is_stub = tokens < _MAX_STUB
    is_shorter_than_stated = not is_unspaced(text) and metadata.word_count > 2 * len(text.split())
    breaks_off = is_shorter_than_stated or text.endswith(_CUT_OFF) or (is_stub and count < _MIN_WHOLE_SENTENCES)
    ends_in_offer = banners.asks_payment and not banners.is_overlay and is_stub
    if metadata.is_free is False:
        subject = f"{title} {metadata.tag('og:description', 'description')}"
        if breaks_off or ends_in_offer or not has_to_do_with(subject, text):
            return "paywall"
    is_cut_for_offer = breaks_off or (ends_in_offer and count <= _MAX_STUB_SENTENCES)
    if banners.asks_payment and not metadata.is_free and is_cut_for_offer:
        return "paywall"
    if banners.asks_consent and tokens < _NOTHING:
        return "consent"
    return ""


def without_notices(title: str, text: str) -> str:
    """The article without a notice in its first or last lines that no markup set apart. A wall stays as it is."""
    lines = paragraphs(text)
    may_have_pitch = estimate_tokens(text) >= _MAX_STUB and not SUBSCRIPTION.search(title)
    edges = {line: kind_by_words(line) for line in lines[:2] + lines[-2:]}
    # Only in English is a cookie also something to eat.
    unwanted = {
        line for line in edges if COOKIE.search(line) and (edges[line] == "consent" or language_of(line) != "en")
    }
    unwanted |= {line for line, kind in edges.items() if kind == "paywall" and may_have_pitch}
    rest = "\n".join(line for line in lines if line not in unwanted)
    is_article = unwanted and estimate_tokens(rest) >= _NOTHING and has_to_do_with(title, rest)
    return rest if is_article and not COOKIE.search(f"{title} {rest}") else text


def _wall_in_text(page: Article) -> Problem | None:
    """The wall that the text is, by what its sentences say."""
    tokens = estimate_tokens(page.text)
    if tokens > _MAX_WALL or not paragraphs(page.text):
        return None

    parts = sentences(page.text)
    fits_title = has_to_do_with(page.title, page.text)
    may_be_notice = COOKIE.search(page.text) or SUBSCRIPTION.search(page.text) or PRICE.search(page.text)
    if not fits_title or (may_be_notice and not page.published):
        kinds = kinds_of(parts[:: math.ceil(len(parts) / _SENTENCES_READ)])
        notices = [kind for kind in kinds if kind]
        # A report on cookies or subscriptions has some sentences that read like a notice.
        if len(notices) >= max(2, len(kinds) * (0.7 if fits_title else 0.5)):
            return "consent" if notices.count("consent") >= len(notices) / 2 else "paywall"

    if not fits_title and tokens < _MAX_STUB and page.title:
        if COOKIE.search(parts[0]) and not page.published:
            return "consent"
        if PRICE.search(page.text) and SUBSCRIPTION.search(page.text) and not SUBSCRIPTION.search(page.title):
            return "paywall"

    is_on_subscriptions = fits_title and SUBSCRIPTION.search(f"{page.title} {parts[0]}") and not kind_by_words(parts[0])
    if tokens >= _MAX_STUB or is_on_subscriptions:
        return None
    has_pitch = "paywall" in map(kind_by_words, parts) or "paywall" in kinds_of(_last_words(page))
    return "paywall" if has_pitch else None


def _last_words(page: Article) -> list[str]:
    """The last sentences, but for those that go on with the article's subject, as no sales pitch does."""
    parts = sentences(page.text)
    subject = _long_words(" ".join([page.title, *parts[:1]]))
    return [part for part in parts[1:][-3:] if not subject & _long_words(part)]


def _long_words(text: str) -> set[str]:
    return {word for word in key_words(text) if len(word) > 3}


def _is_list_of_headlines(page: Article) -> bool:
    """Headlines without links. Verses and results look the same, but have a date or go with their title."""
    if page.published or is_unspaced(page.text):
        return False
    lines = paragraphs(page.text)
    headlines = [line for line in lines if 45 < len(line) < 160 and line[0].isalpha() and line[-1].isalnum()]
    is_list = len(headlines) >= _MIN_HEADLINES and sum(map(len, headlines)) > 0.8 * len(page.text)
    return is_list and not has_to_do_with(page.title, page.text)


def _is_list_of_teasers(text: str) -> bool:
    lines = paragraphs(text)
    teasers = [line for line in lines if line.endswith(_CUT_OFF)]
    finished = [line for line in lines if ends_a_sentence(line)]
    return len(teasers) >= max(_MIN_TEASERS, 0.75 * len(finished))
