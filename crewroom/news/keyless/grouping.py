"""Which articles report the same event: by their words, their meaning and their dates."""

import math
import re
from collections import Counter, defaultdict
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from crewroom.language import language_of
from crewroom.models.local.embeddings import closeness, embed
from crewroom.news.model import Article
from crewroom.text import COMMON_WORDS, stems, words

Matrix = NDArray[Any]  # A row and a column for each article.

SAME_EVENT = 0.34  # The similarity from which articles are grouped.
SURELY_THE_SAME = 0.38  # With no help from their dates.
_LATE_DAYS = 7
_OPENING_CHARACTERS = 3000
_MEANING_WEIGHT = 0.4
# These put one measure alone on the same scale: words with no embedding model, and meaning across languages.
_WORDS_ALONE_WEIGHT = 2.55
_MEANING_ALONE_WEIGHT = 0.65
_DATE_PENALTY = 0.07
_UNKNOWN_GAP_DAYS = 2
_MAX_GAP_DAYS = 30


def groups_of(articles: list[Article], topic: str = "") -> list[list[int]]:
    """The indexes of the articles on each event, in the order given."""
    days = np.array([article.published.timestamp() / 86_400 if article.published else np.nan for article in articles])
    gaps = np.nan_to_num(abs(np.subtract.outer(days, days)), nan=_UNKNOWN_GAP_DAYS)
    penalties = _DATE_PENALTY * np.log1p(gaps.clip(0, _MAX_GAP_DAYS))
    scores = similarity(articles, topic)
    groups = _cluster(scores - penalties, SAME_EVENT)
    return _with_latecomers(groups, np.where(gaps <= _LATE_DAYS, scores, 0))


def similarity(articles: list[Article], topic: str = "") -> Matrix:
    """For each pair, about 0 if they share nothing and 1 or more if they are the same.

    All articles on a `topic` have its words, so those say nothing about which event one reports.
    """
    all_terms = [_terms(article.title, article.text, topic) for article in articles]
    by_words = _tf_idf_cosines(all_terms)
    vectors = embed([article.with_title for article in articles])

    if vectors is None:
        result = _WORDS_ALONE_WEIGHT * by_words
    else:
        by_meaning = closeness(vectors @ vectors.T)
        languages = np.array([terms.language for terms in all_terms])
        by_both = _MEANING_WEIGHT * by_meaning + (1 - _MEANING_WEIGHT) * by_words
        result = np.where(languages[:, None] == languages, by_both, _MEANING_ALONE_WEIGHT * by_meaning)

    result[_have_other_subjects(all_terms)] = 0
    return result


class _Terms(NamedTuple):
    language: str
    words: set[str]
    headline_names: set[str]
    stem_counts: Counter[str]  # In the opening, with the title counted twice.


@lru_cache(maxsize=256)
def _terms(title: str, text: str, topic: str) -> _Terms:
    capitalised = re.findall(r"(?<=[a-z,] )[A-Z]\w+", text)  # Inside a sentence, and so a name.
    names = set(words(" ".join(capitalised))) - COMMON_WORDS - set(words(topic))
    language = language_of(text)
    opening = stems(f"{title}\n{title}\n{text[:_OPENING_CHARACTERS]}", language)
    topic_stems = stems(topic, language)
    return _Terms(
        language=language,
        words=set(words(f"{title} {text}")),
        headline_names=names.intersection(words(title)),
        stem_counts=Counter(stem for stem in opening if stem not in topic_stems),
    )


def _have_other_subjects(all_terms: list[_Terms]) -> Matrix:
    """The pairs where neither has any name of the other's headline, as with two reports from one template."""
    all_names = {name for terms in all_terms for name in terms.headline_names}
    mentioned_by: dict[str, list[int]] = defaultdict(list)
    for index, terms in enumerate(all_terms):
        for name in terms.words & all_names:
            mentioned_by[name].append(index)

    lacks_names = np.zeros((len(all_terms), len(all_terms)), bool)
    for index, terms in enumerate(all_terms):
        if terms.headline_names:
            mentioning = [other for name in terms.headline_names for other in mentioned_by[name]]
            lacks_names[index] = True
            lacks_names[index, mentioning] = False
    both_ways: Matrix = lacks_names & lacks_names.T
    return both_ways


def _tf_idf_cosines(all_terms: list[_Terms]) -> Matrix:
    """The cosines of TF-IDF vectors, summed word by word, so that only the pairs that share a word cost anything."""
    frequencies_by_word: dict[str, dict[int, float]] = defaultdict(dict)
    for index, terms in enumerate(all_terms):
        for word, count in terms.stem_counts.items():
            frequencies_by_word[word][index] = 1 + math.log(count)

    products = np.zeros((len(all_terms), len(all_terms)), np.float32)
    squares = [0.0] * len(all_terms)
    for frequencies in frequencies_by_word.values():
        # With 30 added, a word that three of a few articles share is still rare.
        idf = math.log((len(all_terms) + 30) / len(frequencies))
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
    return list(groups.values())


def _with_latecomers(groups: list[list[int]], scores: Matrix) -> list[list[int]]:
    """Add each lone article to a story of several outlets that it surely tells, though some days later."""
    stories = [group for group in groups if len(group) > 1]
    lone = []
    for (index,) in (group for group in groups if len(group) == 1):
        fits = [scores[index, story].mean() for story in stories]
        if fits and max(fits) >= SURELY_THE_SAME:
            stories[int(np.argmax(fits))].append(index)
        else:
            lone.append([index])
    return sorted(sorted(group) for group in stories + lone)


def _merge(groups: dict[int, list[int]], scores: Matrix, kept: int, absorbed: int) -> None:
    """Join two groups. The joint one's score with any other is the average over their articles."""
    kept_size = len(groups[kept])
    absorbed_size = len(groups[absorbed])
    average = (kept_size * scores[kept] + absorbed_size * scores[absorbed]) / (kept_size + absorbed_size)
    scores[kept] = scores[:, kept] = average
    scores[absorbed] = scores[:, absorbed] = -np.inf
    groups[kept] += groups.pop(absorbed)
