"""How much each article is about a topic."""

import re
from functools import lru_cache
from statistics import median_low

from crewroom.models.local.embeddings import embed
from crewroom.news.articles import Article, english_among
from crewroom.text import fold, is_about, is_english, key_words, stem, words

# Cosines between a topic and an article's opening.
_CLOSE = 0.3
_CLOSE_WITHOUT_THE_WORDS = 0.13
_SHARE_OF_THE_BEST = 0.45
_OFTEN = 3  # Mentions of the topic.


def relevance(topic: str, articles: list[Article]) -> list[float]:
    """A score for each article, from 0, which is off topic, to 1. English is scored by meaning, the rest by words."""
    mentions = [_count_mentions(topic, article.title, article.text) for article in articles]
    by_words = _scores_by_words(mentions)

    english = english_among(articles)
    english_articles = [articles[index] for index in english]
    by_meaning = _scores_by_meaning(topic, english_articles, [mentions[index] for index in english])
    if by_meaning is None:
        return by_words

    # Beside scores by meaning, words alone are weak evidence.
    scores = [score / 2 if count >= _OFTEN else 0 for score, count in zip(by_words, mentions, strict=True)]
    for index, score in zip(english, by_meaning, strict=True):
        scores[index] = score
    return scores


def without_topic(topic: str, article: Article) -> Article:
    """A copy of the article without the topic's words."""
    update = {"title": _without_words(topic, article.title), "text": _without_words(topic, article.text)}
    return article.model_copy(update=update)


def _scores_by_words(mentions: list[int]) -> list[float]:
    # Beside articles that are on the topic, one mention is in passing.
    minimum = 2 if max(mentions, default=0) > _OFTEN else 1
    return [min(count, 2 * _OFTEN) / (3 * _OFTEN) if count >= minimum else 0 for count in mentions]


def _scores_by_meaning(topic: str, articles: list[Article], mentions: list[int]) -> list[float] | None:
    """Each article's cosine with the topic, as a share of the best, or 0. None if the embeddings cannot tell."""
    if not articles or not is_english(topic):
        return None
    # An article that is about the topic stays close to it without its words. A car named SPACE does not.
    masked = [without_topic(topic, article) for article in articles]
    vectors = embed([topic, *(f"{article.title}. {article.text}" for article in [*articles, *masked])])
    if vectors is None:
        return None

    cosines = (vectors[1:] @ vectors[0]).tolist()
    best = max(cosines)
    scores = []
    for count, cosine, masked_cosine in zip(mentions, cosines[: len(articles)], cosines[len(articles) :], strict=True):
        is_close = cosine >= _CLOSE or masked_cosine >= _CLOSE_WITHOUT_THE_WORDS
        is_on_topic = is_close and (count >= _OFTEN or cosine >= _SHARE_OF_THE_BEST * best)
        scores.append(cosine / best if is_on_topic else 0)
    return scores


@lru_cache(maxsize=256)
def _without_words(topic: str, text: str) -> str:
    forms = [rf"\b{re.escape(word)}\w{{0,3}}\b" if word.isascii() else re.escape(word) for word in key_words(topic)]
    return re.sub("|".join(forms), "", text, flags=re.IGNORECASE) if forms else text


@lru_cache(maxsize=256)
def _count_mentions(topic: str, title: str, text: str) -> int:
    """How often the article has more than half of the topic's words. A title that has them counts as often."""
    folded = fold(text)
    stems = [stem(word) for word in words(text)]

    def count(key: str) -> int:
        is_short = key.isascii() and len(key) < 6  # A longer word counts inside another, as in German compounds.
        return stems.count(key) if is_short else folded.count(key)

    mentions = median_low([count(key) for key in key_words(topic)] or [0])
    return mentions + _OFTEN if is_about(topic, title) else mentions
