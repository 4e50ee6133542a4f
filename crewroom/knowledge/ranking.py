"""Which texts bear on a question, by keywords (BM25) and by meaning."""

import math
from collections import Counter
from collections.abc import Callable
from typing import Any

from crewroom.text import COMMON_WORDS, stem, words

_KEYWORD_WEIGHT = 0.5  # What the best match by keywords counts, beside a closeness in meaning of up to 1.
_MIN_CLOSENESS = 0.33  # From here on a text counts though it shares no word.
# BM25's usual constants: how soon repeating a word stops counting, and how much a text's length counts against it.
_K1 = 1.2
_B = 0.75


def rank(question: str, texts: list[str], limit: int, stored_vectors: Callable[[], Any] | None = None) -> list[int]:
    """The indices of the texts that bear on the question, best first. `stored_vectors` gives their embeddings."""
    if not texts:
        return []
    keyword_scores = bm25(question, texts)
    top_score = max(keyword_scores) or 1
    by_meaning = _by_meaning(question, texts, stored_vectors) or [0.0] * len(texts)

    scores = {}
    for index, (keyword_score, closeness) in enumerate(zip(keyword_scores, by_meaning, strict=True)):
        if keyword_score or closeness > _MIN_CLOSENESS:
            scores[index] = _KEYWORD_WEIGHT * keyword_score / top_score + closeness
    return sorted(scores, key=lambda index: scores[index], reverse=True)[:limit]


def bm25(question: str, texts: list[str]) -> list[float]:
    """Each text's score for the question's key words. A rare word counts more, and a long text less."""
    wanted = _count_terms(question)
    documents = [_count_terms(text) for text in texts]
    document_frequency = Counter(term for terms in documents for term in terms if term in wanted)
    average_length = sum(terms.total() for terms in documents) / len(documents) or 1

    scores = []
    for terms in documents:
        saturation = _K1 * (1 - _B + _B * terms.total() / average_length)
        score = 0.0
        for term, frequency in document_frequency.items():
            rarity = math.log(1 + len(documents) / frequency)
            score += rarity * terms[term] / (terms[term] + saturation)
        scores.append(score)
    return scores


def _count_terms(text: str) -> Counter[str]:
    return Counter(stem(word) for word in words(text) if word not in COMMON_WORDS)


def _by_meaning(question: str, texts: list[str], stored_vectors: Callable[[], Any] | None) -> list[float] | None:
    """How close each text is to the question in meaning. None if the embedding model cannot say."""
    from crewroom.models.local.embeddings import closeness, embed  # noqa: PLC0415  numpy is slow to import.

    wanted = embed([question])
    if wanted is None:
        return None
    vectors = stored_vectors() if stored_vectors else embed(texts)
    return None if vectors is None else [float(value) for value in closeness(vectors @ wanted[0])]
