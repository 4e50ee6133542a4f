"""Which texts bear on a question, by keywords (BM25) and by meaning."""

import math
from collections import Counter

from crewroom.models.local.embeddings import embed
from crewroom.text import COMMON_WORDS, is_english, stem, words

_CLOSE_ENOUGH = 0.25  # The cosine from which a text counts though it shares no word.


def best(question: str, texts: list[str], most: int) -> list[int]:
    """Their places, best first. Texts with no bearing are left out."""
    scores = _keyword_scores(question, texts)
    top = max(scores, default=0) or 1
    scores = [score / top / 2 for score in scores]
    if texts and is_english(question) and (vectors := embed([question, *texts])) is not None:
        cosines = vectors[1:] @ vectors[0]
        scores = [
            score + float(cosine) if score or cosine > _CLOSE_ENOUGH else 0
            for score, cosine in zip(scores, cosines, strict=True)
        ]
    return sorted((place for place, score in enumerate(scores) if score > 0), key=lambda place: -scores[place])[:most]


def _keyword_scores(question: str, texts: list[str]) -> list[float]:
    wanted, *counts = (
        Counter(stem(word) for word in words(text) if word not in COMMON_WORDS) for text in [question, *texts]
    )
    spread = Counter(word for count in counts for word in count if word in wanted)
    usual = sum(count.total() for count in counts) / (len(counts) or 1) or 1
    return [
        sum(
            math.log(1 + len(counts) / spread[word]) * count[word] / (count[word] + 0.3 + 0.9 * count.total() / usual)
            for word in spread
            if word in count
        )
        for count in counts
    ]
