"""Whether a source supports a claim, and the passage that shows it. Rules find facts that it lacks; a model scores."""

import math
import re
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from crewroom.news.factcheck.evidence import closest_sentences, is_copied, premise_for
from crewroom.news.factcheck.rules import unsupported_facts
from crewroom.text import is_english, join_sentences, key_words, sentences, words

_LIST_MARK = re.compile(r"(?m)^\s*(\d\d?[.)]|[-*•])\s")
# A logistic regression, fitted by benchmarks/claims.py: a constant, then a weight for each of the Features.
_WEIGHTS = (-2.66, 1.61, 2.23, -1.37, 0.23)
_MIN_SCORE = 0.2
_MIN_LOG_ODDS = -1
_MIN_OVERLAP = 0.5


@dataclass(frozen=True)
class Check:
    """`supported` says that the source backs the claim, not that the claim is true."""

    supported: bool
    evidence: str
    score: float
    lacking: tuple[str, ...] = ()


class Features(NamedTuple):
    """What a sentence's score is computed from."""

    shared_words: float  # The share of its key words that the source has.
    shared_trigrams: float
    lacks_facts: bool
    log_odds: float | None  # Of entailment. None if the source is not English, or the model cannot be had.


def check_claim(claim: str, source: str) -> Check:
    """Find the claim's best passage, and any number, name, quotation, link or negation in it that the source lacks."""
    checks = [check_sentence(sentence, source) for sentence in statements(claim)]
    if not checks:
        return Check(supported=False, evidence="", score=0)
    return Check(
        supported=all(check.supported for check in checks),
        evidence=" … ".join(dict.fromkeys(check.evidence for check in checks if check.evidence)),
        score=math.prod(check.score for check in checks),
        lacking=tuple(dict.fromkeys(fact for check in checks for fact in check.lacking)),
    )


def statements(claim: str) -> list[str]:
    """The claim's sentences, without the marks of a list."""
    return sentences(_LIST_MARK.sub("", claim))


def check_sentence(sentence: str, source: str, by_words_alone: bool = False) -> Check:
    """Check one sentence. `by_words_alone` leaves out the entailment model, which takes a third of a second."""
    lacking = tuple(unsupported_facts(sentence, source))
    if not lacking and is_copied(sentence, source):
        return Check(supported=True, evidence=sentence, score=1)

    evidence = best_passage(sentence, source)
    features = None if by_words_alone else features_of(sentence, source)
    if features is None or features.log_odds is None:
        overlap = _overlap(sentence, evidence, source)
        score = overlap / 4 if lacking else overlap
        return Check(not lacking and overlap >= _MIN_OVERLAP, evidence, score, lacking)

    values = (1, features.shared_words, features.shared_trigrams, int(features.lacks_facts), features.log_odds)
    log_odds = sum(weight * value for weight, value in zip(_WEIGHTS, values, strict=True))
    score = 1 / (1 + math.exp(-log_odds))
    # The model can veto: shared words alone would pass a sentence that is made of the source's own.
    is_likely = score >= _MIN_SCORE and features.log_odds >= _MIN_LOG_ODDS
    return Check(not lacking and is_likely, evidence, score, lacking)


def features_of(sentence: str, source: str) -> Features:
    keys = key_words(sentence)
    own_words = words(sentence)
    trigrams = [" ".join(own_words[start : start + 3]) for start in range(len(own_words) - 2)]
    source_words = " ".join(words(source))
    return Features(
        shared_words=len(keys & key_words(source)) / (len(keys) or 1),
        shared_trigrams=fmean([trigram in source_words for trigram in trigrams] or [0]),
        lacks_facts=bool(unsupported_facts(sentence, source)),
        log_odds=_entailment_log_odds(sentence, source),
    )


def best_passage(text: str, source: str) -> str:
    """The sentence that shares most with the text, and a second one if that adds much."""
    chosen = sorted(closest_sentences(text, source))
    texts = [sentence.text for sentence in chosen]
    are_apart = len(chosen) == 2 and chosen[1].position - chosen[0].position > 1
    return " … ".join(texts) if are_apart else join_sentences(texts)


def _overlap(sentence: str, evidence: str, source: str) -> float:
    """The share of a sentence's key words that the source has. Those outside the evidence count for half."""
    keys = {word for word in key_words(sentence) if not word.isdigit()}  # Numbers have their own check.
    found = len(keys & key_words(evidence)) + len(keys & key_words(source))
    return found / (2 * len(keys) or 1)


def _entailment_log_odds(sentence: str, source: str) -> float | None:
    from crewroom.models.local.entailment import entailment  # noqa: PLC0415  numpy is slow to import.

    if not is_english(source[:2000]):
        return None
    probability = entailment(premise_for(sentence, source), sentence)
    if probability is None:
        return None
    return math.log((probability + 1e-3) / (1 - probability + 1e-3))
