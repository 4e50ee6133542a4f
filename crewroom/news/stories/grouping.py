"""Which articles report the same event: by their words, their meaning and their dates."""

import math
import re
from collections import Counter, defaultdict
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from crewroom.models.local.embeddings import embed
from crewroom.news.articles import Article, english_among
from crewroom.text import COMMON_WORDS, stem, words

Matrix = NDArray[Any]
SAME_EVENT = 0.27
_READ_CHARACTERS = 3000
_MEANING = 0.3  # The share of the embeddings in a likeness.
_WORDS_ALONE = 2.1  # Puts the words' cosine on the same scale where there are no embeddings.
_DAYS_COST = 0.07
_UNKNOWN_GAP_DAYS = 2


def groups_of(articles: list[Article]) -> list[list[int]]:
    days = np.array([article.published.timestamp() / 86_400 if article.published else np.nan for article in articles])
    gaps = np.nan_to_num(abs(np.subtract.outer(days, days)), nan=_UNKNOWN_GAP_DAYS)
    return _average_link(likeness(articles) - _DAYS_COST * np.log1p(gaps.clip(0, 30)), SAME_EVENT)


def likeness(articles: list[Article]) -> Matrix:
    """For each pair, about 0 if they share nothing and 1 or more if they are the same."""
    by_words = _word_cosines(articles)
    result = _WORDS_ALONE * by_words
    english = english_among(articles)
    vectors = embed([f"{articles[place].title}. {articles[place].text}" for place in english])
    if vectors is not None:
        pairs = np.ix_(english, english)
        result[pairs] = _MEANING * (vectors @ vectors.T) + (1 - _MEANING) * by_words[pairs]
    result[_about_others(articles)] = 0
    return result


class _Terms(NamedTuple):
    words: set[str]
    names: set[str]  # Those in the headline.
    counts: Counter[str]  # Of the stems in its opening.


@lru_cache(maxsize=256)
def _terms(title: str, text: str) -> _Terms:
    capitals = set(words(" ".join(re.findall(r"(?<=[a-z,] )[A-Z]\w+", text))))
    opening = words(f"{title}\n{title}\n{text[:_READ_CHARACTERS]}")
    counts = Counter(stem(word) for word in opening if word not in COMMON_WORDS)
    return _Terms(set(words(f"{title} {text}")), (set(words(title)) & capitals) - COMMON_WORDS, counts)


def _about_others(articles: list[Article]) -> Matrix:
    """Pairs where neither has any name of the other's headline, as with two reports from one template."""
    having: dict[str, list[int]] = defaultdict(list)
    terms = [_terms(article.title, article.text) for article in articles]
    wanted = {name for own in terms for name in own.names}
    for place, own in enumerate(terms):
        for word in own.words & wanted:
            having[word].append(place)
    lacks = np.zeros((len(articles),) * 2, bool)
    for place, own in enumerate(terms):
        if own.names:
            lacks[place] = True
            lacks[place, [other for name in own.names for other in having[name]]] = False
    both: Matrix = lacks & lacks.T
    return both


def _word_cosines(articles: list[Article]) -> Matrix:
    """Of TF-IDF vectors, word by word, so that only the pairs that share a word cost anything."""
    holders: dict[str, dict[int, float]] = defaultdict(dict)
    for place, article in enumerate(articles):
        for word, count in _terms(article.title, article.text).counts.items():
            holders[word][place] = 1 + math.log(count)
    products, squares = np.zeros((len(articles),) * 2, np.float32), [0.0] * len(articles)
    for counts in holders.values():
        # Among few articles, a word that three of them share is still rare.
        rarity = math.log((len(articles) + 30) / len(counts))
        for place, weight in counts.items():
            squares[place] += (weight * rarity) ** 2
        if len(counts) > 1:
            places, weights = np.array([*counts]), np.array([*counts.values()]) * rarity
            products[places[:, None], places] += weights[:, None] * weights
    lengths = np.sqrt(squares) + 1e-9
    cosines: Matrix = products / np.outer(lengths, lengths)
    return cosines


def _average_link(scores: Matrix, least: float) -> list[list[int]]:
    """Follows a chain of nearest neighbours, and joins two groups when each is the other's nearest."""
    groups = {place: [place] for place in range(len(scores))}
    unsettled, chain = set(groups), list[int]()
    np.fill_diagonal(scores, -np.inf)
    while unsettled:
        chain = chain or [min(unsettled)]
        one = chain[-1]
        other = int(scores[one].argmax())
        if scores[one, other] < least:
            unsettled.discard(chain.pop())
        elif len(chain) > 1 and scores[one, chain[-2]] >= scores[one, other]:
            other, chain = chain[-2], chain[:-2]
            sizes = len(groups[one]), len(groups[other])
            scores[one] = scores[:, one] = (sizes[0] * scores[one] + sizes[1] * scores[other]) / sum(sizes)
            scores[other] = scores[:, other] = -np.inf
            groups[one] += groups.pop(other)
            unsettled.discard(other)
        else:
            chain.append(other)
    return sorted(sorted(group) for group in groups.values())
