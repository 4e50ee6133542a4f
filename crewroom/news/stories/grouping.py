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

Matrix = NDArray[Any]  # A row and a column for each article.

SAME_EVENT = 0.27  # The similarity from which articles are grouped.
_OPENING_CHARACTERS = 3000
_EMBEDDING_WEIGHT = 0.3
_WORDS_ALONE_WEIGHT = 2.1  # Puts the words' cosine on the same scale where there are no embeddings.
_DATE_PENALTY = 0.07
_UNKNOWN_GAP_DAYS = 2
_MAX_GAP_DAYS = 30


def groups_of(articles: list[Article]) -> list[list[int]]:
    """The indexes of the articles on each event, in the order given."""
    days = np.array([article.published.timestamp() / 86_400 if article.published else np.nan for article in articles])
    gaps = np.nan_to_num(abs(np.subtract.outer(days, days)), nan=_UNKNOWN_GAP_DAYS)
    penalties = _DATE_PENALTY * np.log1p(gaps.clip(0, _MAX_GAP_DAYS))
    return _cluster(similarity(articles) - penalties, SAME_EVENT)


def similarity(articles: list[Article]) -> Matrix:
    """For each pair, about 0 if they share nothing and 1 or more if they are the same."""
    by_words = _tf_idf_cosines(articles)
    result = _WORDS_ALONE_WEIGHT * by_words

    english = english_among(articles)
    vectors = embed([f"{articles[index].title}. {articles[index].text}" for index in english])
    if vectors is not None:
        pairs = np.ix_(english, english)
        result[pairs] = _EMBEDDING_WEIGHT * (vectors @ vectors.T) + (1 - _EMBEDDING_WEIGHT) * by_words[pairs]

    result[_have_other_subjects(articles)] = 0
    return result


class _Terms(NamedTuple):
    words: set[str]
    headline_names: set[str]
    stem_counts: Counter[str]  # In the opening, with the title counted twice.


@lru_cache(maxsize=256)
def _terms(title: str, text: str) -> _Terms:
    capitalised = re.findall(r"(?<=[a-z,] )[A-Z]\w+", text)  # Inside a sentence, and so a name.
    names = set(words(" ".join(capitalised))) - COMMON_WORDS
    opening = words(f"{title}\n{title}\n{text[:_OPENING_CHARACTERS]}")
    return _Terms(
        words=set(words(f"{title} {text}")),
        headline_names=names.intersection(words(title)),
        stem_counts=Counter(stem(word) for word in opening if word not in COMMON_WORDS),
    )


def _have_other_subjects(articles: list[Article]) -> Matrix:
    """The pairs where neither has any name of the other's headline, as with two reports from one template."""
    all_terms = [_terms(article.title, article.text) for article in articles]
    all_names = {name for terms in all_terms for name in terms.headline_names}
    mentioned_by: dict[str, list[int]] = defaultdict(list)
    for index, terms in enumerate(all_terms):
        for name in terms.words & all_names:
            mentioned_by[name].append(index)

    lacks_names = np.zeros((len(articles), len(articles)), bool)
    for index, terms in enumerate(all_terms):
        if terms.headline_names:
            mentioning = [other for name in terms.headline_names for other in mentioned_by[name]]
            lacks_names[index] = True
            lacks_names[index, mentioning] = False
    both_ways: Matrix = lacks_names & lacks_names.T
    return both_ways


def _tf_idf_cosines(articles: list[Article]) -> Matrix:
    """The cosines of TF-IDF vectors, summed word by word, so that only the pairs that share a word cost anything."""
    frequencies_by_word: dict[str, dict[int, float]] = defaultdict(dict)
    for index, article in enumerate(articles):
        for word, count in _terms(article.title, article.text).stem_counts.items():
            frequencies_by_word[word][index] = 1 + math.log(count)

    products = np.zeros((len(articles), len(articles)), np.float32)
    squares = [0.0] * len(articles)
    for frequencies in frequencies_by_word.values():
        # With 30 added, a word that three of a few articles share is still rare.
        idf = math.log((len(articles) + 30) / len(frequencies))
        for index, frequency in frequencies.items():
            squares[index] += (frequency * idf) ** 2
        if len(frequencies) > 1:
            indexes = np.array(list(frequencies))
            weights = np.array(list(frequencies.values())) * idf
            products[indexes[:, None], indexes] += weights[:, None] * weights

    lengths = np.sqrt(squares) + 1e-9
    cosines: Matrix = products / np.outer(lengths, lengths)
    return cosines


def _cluster(scores: Matrix, threshold: float) -> list[list[int]]:
    """Average-link clustering. It follows a chain of nearest neighbours until two groups are each other's nearest."""
    np.fill_diagonal(scores, -np.inf)
    groups = {index: [index] for index in range(len(scores))}
    may_grow = set(groups)
    chain: list[int] = []

    while may_grow:
        chain = chain or [min(may_grow)]
        last = chain[-1]
        nearest = int(scores[last].argmax())
        if scores[last, nearest] < threshold:
            may_grow.discard(chain.pop())
        elif len(chain) > 1 and scores[last, chain[-2]] >= scores[last, nearest]:
            previous = chain[-2]
            _merge(groups, scores, last, previous)
            may_grow.discard(previous)
            del chain[-2:]
        else:
            chain.append(nearest)
    return sorted(sorted(group) for group in groups.values())


def _merge(groups: dict[int, list[int]], scores: Matrix, kept: int, absorbed: int) -> None:
    """Join two groups. The joint one's score with any other is the average over their articles."""
    kept_size = len(groups[kept])
    absorbed_size = len(groups[absorbed])
    average = (kept_size * scores[kept] + absorbed_size * scores[absorbed]) / (kept_size + absorbed_size)
    scores[kept] = scores[:, kept] = average
    scores[absorbed] = scores[:, absorbed] = -np.inf
    groups[kept] += groups.pop(absorbed)
