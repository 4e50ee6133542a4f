"""How much each text is about a topic: by its meaning, in any language, with the topic's words as a help."""

import re
from enum import IntEnum
from statistics import median_low
from typing import NamedTuple

import numpy as np

from crewroom.language import language_of
from crewroom.models.local.embeddings import Vectors, embed
from crewroom.text import fold, is_unspaced, stems

# All news is close to any topic. What tells is how a topic differs from the average of these subjects.
_SUBJECTS = """politics, elections, war, diplomacy, crime, the courts, accidents, the weather, business, finance, jobs,
shopping, technology, the internet, science, medicine, nature, energy, farming, transport, housing, schools, religion,
history, football, athletics, films, music, books, celebrities, food, travel, fashion, family life"""
_QUERY = "Latest news on {}"
_RELATED_SUBJECT = 0.15  # A subject that is closer than this to the topic widens it.

# A text's score is its cosine with the topic, plus this much if it has the topic's words often.
_WORDS_BONUS = 0.06
_OFTEN = 3
# For each fit, the least score, and the least share of the best text's. benchmarks/relevance.py measures them.
_CLEAR_SCORE = 0.075
_CLEAR = (_CLEAR_SCORE, 0.4)
_POSSIBLE = (0.02, 0.25)


class Fit(IntEnum):
    """How sure it is that a text is on the topic."""

    UNRELATED = 0
    POSSIBLE = 1
    CLEAR = 2


class Relevance(NamedTuple):
    """One text's relevance. The more relevant sorts higher."""

    fit: Fit
    score: float  # As a share of the best text's.


def relevance(topic: str, texts: list[str]) -> list[Relevance]:
    """Judge texts whose first line is their title. A topic such as "trams, schools" is met by either of its parts."""
    if not topic:
        return [Relevance(Fit.CLEAR, 1)] * len(texts)

    judgements = [_judge(part, texts) for part in _parts_of(topic)]
    return [max(of_one_text) for of_one_text in zip(*judgements, strict=True)]


def has_words_of(topic: str, text: str) -> bool:
    return _mentions(topic, text) > 0


def _parts_of(topic: str) -> list[str]:
    return [part.strip() for part in re.split("[,;，；、]", topic) if part.strip()] or [topic]


def _judge(topic: str, texts: list[str]) -> list[Relevance]:
    scores = _by_meaning(topic, texts)
    if not scores:  # Words can show that a text is on the topic, but never that it is not.
        return [Relevance(Fit.CLEAR if share else Fit.POSSIBLE, share) for share in _by_words(topic, texts)]

    best = max(*scores, _CLEAR_SCORE)
    return [Relevance(_fit(score, best), max(score, 0) / best) for score in scores]


def _by_words(topic: str, texts: list[str]) -> list[float]:
    return [min(_mentions(topic, text), _OFTEN) / _OFTEN for text in texts]


def _by_meaning(topic: str, texts: list[str]) -> list[float] | None:
    """The texts' scores, or None if there is no embedding model."""
    vectors = embed(texts)
    if vectors is None:
        return None
    scores: list[float] = (vectors @ _direction_of(topic) + _WORDS_BONUS * np.array(_by_words(topic, texts))).tolist()
    return scores


def _fit(score: float, best: float) -> Fit:
    for fit, (least, share) in ((Fit.CLEAR, _CLEAR), (Fit.POSSIBLE, _POSSIBLE)):
        if score >= max(least, share * best):
            return fit
    return Fit.UNRELATED


def _direction_of(topic: str) -> Vectors:
    """The way in which the topic differs from news in general."""
    vectors = embed([_QUERY.format(name.strip()) for name in [topic, *_SUBJECTS.split(",")]])
    assert vectors is not None  # The model has just embedded the texts.
    directions = vectors - vectors[1:].mean(axis=0)
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)

    own = directions[0]
    subjects = directions[1:]
    widened: Vectors = own + (subjects @ own - _RELATED_SUBJECT).clip(0) @ subjects
    return widened / np.linalg.norm(widened)


def _mentions(topic: str, text: str) -> int:
    """How often the text has more than half of the topic's words. A title that has them counts as often."""
    language = language_of(text)
    title = text.partition("\n")[0]
    in_title = _OFTEN if _count(topic, title, language) else 0
    return in_title + _count(topic, text, language)


def _count(topic: str, text: str, language: str) -> int:
    found = stems(text, language)
    folded = fold(text)

    def count(key: str) -> int:
        counts_inside_a_word = len(key) > 5 or is_unspaced(key)  # As in German compounds.
        return max(found.count(key), folded.count(key) if counts_inside_a_word else 0)

    return median_low([count(key) for key in set(stems(topic, language))] or [0])
