"""How much each article is about a topic."""

import re
from functools import lru_cache

from crewroom.models.local.embeddings import embed
from crewroom.news.articles import Article, english_among
from crewroom.text import fold, is_about, is_english, key_words, stem, words

# Cosines between a topic and an article's opening: without the topic's own words, and with them.
_CLOSE_IN_MEANING, _CLOSE_BY_NAME = 0.13, 0.3
_SHARE_OF_THE_BEST = 0.45
_OFTEN = 3


def relevance(topic: str, articles: list[Article]) -> list[float]:
    """From 0, which is off topic, to 1."""
    mentions = [_mentions(topic, article.title, article.text) for article in articles]
    fewest = 2 if max(mentions, default=0) > _OFTEN else 1  # Beside articles on the topic, one mention is in passing.
    scores = [min(count, 2 * _OFTEN) / (3 * _OFTEN) if count >= fewest else 0 for count in mentions]
    english = english_among(articles)
    texts = [_opening(articles[place]) for place in english]
    # An article that is about the topic stays close to it without its words. A car named SPACE does not.
    masked = [_opening(without_topic(topic, articles[place])) for place in english]
    if not english or not is_english(topic) or (vectors := embed([topic, *texts, *masked])) is None:
        return scores
    cosines = (vectors[1:] @ vectors[0]).tolist()
    plain, without, best = cosines[: len(texts)], cosines[len(texts) :], max(cosines)
    scores = [score / 2 if count >= _OFTEN else 0 for score, count in zip(scores, mentions, strict=True)]
    for place, named, meant in zip(english, plain, without, strict=True):
        is_close = meant >= _CLOSE_IN_MEANING or named >= _CLOSE_BY_NAME
        is_on_topic = is_close and (mentions[place] >= _OFTEN or named >= _SHARE_OF_THE_BEST * best)
        scores[place] = named / best if is_on_topic else 0
    return scores


def without_topic(topic: str, article: Article) -> Article:
    return article.model_copy(update={key: _without(topic, getattr(article, key)) for key in ("title", "text")})


@lru_cache(maxsize=256)
def _without(topic: str, text: str) -> str:
    forms = [rf"\b{re.escape(word)}\w{{0,3}}\b" if word.isascii() else re.escape(word) for word in key_words(topic)]
    return re.sub("|".join(forms) or "$^", "", text, flags=re.IGNORECASE)


def _opening(article: Article) -> str:
    return f"{article.title}. {article.text}"


@lru_cache(maxsize=256)
def _mentions(topic: str, title: str, text: str) -> int:
    """How often the article has more than half of the topic's words. The title counts for several times."""
    text, stems = fold(text), [stem(word) for word in words(text)]
    # A longer word counts inside another, as in German compounds.
    counts = sorted(stems.count(key) if key.isascii() and len(key) < 6 else text.count(key) for key in key_words(topic))
    return (counts[(len(counts) - 1) // 2] if counts else 0) + _OFTEN * is_about(topic, title)
