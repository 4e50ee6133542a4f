"""Finds the sentences of a source that bear on a claim."""

import math
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from crewroom.text import estimate_tokens, key_words, sentences

_PREMISE_TOKENS = 150
_WEIGHT_ONCE_COVERED = 0.3


class Sentence(NamedTuple):
    """A sentence of a source. Sentences sort in the source's order."""

    position: int
    text: str
    keys: set[str]


def is_copied(claim: str, source: str) -> bool:
    """Whether the claim is one of the source's sentences, word for word."""
    return any(sentence.text == claim for sentence in _sentences_of(source))


def closest_sentences(claim: str, source: str) -> list[Sentence]:
    """The sentence that shares most key words with the claim, and then a second if that has two of the rest."""
    wanted = key_words(claim)
    chosen = []
    for min_shared in (1, 2):
        best = _closest(wanted, source)
        if best and len(wanted & best.keys) >= min_shared:
            chosen.append(best)
            wanted = wanted - best.keys
    return chosen


def premise_for(claim: str, source: str) -> str:
    """As much of the source as the entailment model reads. Sentences with the claim's rarest words are taken first."""
    wanted = key_words(claim)
    candidates = list(_sentences_of(source))
    frequencies = Counter(word for sentence in candidates for word in sentence.keys & wanted)
    weights = {word: math.log(1 + len(candidates) / count) for word, count in frequencies.items()}

    chosen: list[Sentence] = []
    tokens = 0
    while candidates:
        best = max(candidates, key=lambda sentence: sum(weights[word] for word in sentence.keys & wanted))
        tokens += estimate_tokens(best.text)
        if chosen and tokens > _PREMISE_TOKENS:
            break
        candidates.remove(best)
        chosen.append(best)
        for word in best.keys & wanted:
            weights[word] *= _WEIGHT_ONCE_COVERED
    return " ".join(sentence.text for sentence in sorted(chosen))


def _closest(wanted: set[str], source: str) -> Sentence | None:
    """The sentence with most of these words. Of two with as many, the shorter."""
    return max(_sentences_of(source), key=lambda one: (len(wanted & one.keys), -len(one.keys)), default=None)


@lru_cache(maxsize=16)
def _sentences_of(source: str) -> list[Sentence]:
    return [Sentence(position, text, key_words(text)) for position, text in enumerate(sentences(source))]
