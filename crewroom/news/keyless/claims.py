"""Whether a source supports a claim, with no capable model to ask: code finds missing facts, and small models score."""

import math
import re
from dataclasses import dataclass

from crewroom.language import language_of
from crewroom.news.facts import missing_facts
from crewroom.news.facts.languages import language_of_claim
from crewroom.news.keyless.qualifiers import flips_negation, states_flatly
from crewroom.news.keyless.scoring import copied_part, nearest_in_meaning, verdict
from crewroom.news.passages import GAP, best_passage
from crewroom.text import sentences

_LIST_MARK = re.compile(r"(?m)^\s*(\d\d?[.)]|[-*•])\s")
_MIN_CLOSENESS_OF_A_TRANSLATION = 0.55


@dataclass(frozen=True)
class Check:
    """`supported` says that the source backs the claim, not that the claim is true."""

    supported: bool
    evidence: str
    score: float
    lacking: tuple[str, ...] = ()


def check_claim(claim: str, source: str) -> Check:
    """Find the claim's best passage, and any number, date, name, quotation or link in it that the source lacks."""
    checks = [_check_sentence(sentence, source) for sentence in statements(claim)]
    if not checks:
        return Check(supported=False, evidence="", score=0)
    return Check(
        supported=all(check.supported for check in checks),
        evidence=GAP.join(dict.fromkeys(check.evidence for check in checks if check.evidence)),
        score=math.prod(check.score for check in checks),
        lacking=tuple(dict.fromkeys(fact for check in checks for fact in check.lacking)),
    )


def statements(claim: str) -> list[str]:
    """The claim's sentences, without the marks of a list."""
    return sentences(_LIST_MARK.sub("", claim))


def _check_sentence(sentence: str, source: str) -> Check:
    lacking = tuple(missing_facts(sentence, source, every_name=True))
    texts = sentences(source)
    if not lacking and sentence in texts:
        return Check(supported=True, evidence=sentence, score=1)
    if not texts:
        return Check(supported=False, evidence="", score=0, lacking=lacking)

    language = language_of_claim(sentence, source)
    if language != language_of(source):  # One can then only tell whether the evidence is about the same thing.
        evidence, closeness = nearest_in_meaning(sentence, source)
        is_likely = closeness >= _MIN_CLOSENESS_OF_A_TRANSLATION and not lacking
        return Check(is_likely, evidence, closeness / 4 if lacking else closeness, lacking)

    is_likely, score = verdict(sentence, source, language, bool(lacking))
    evidence = best_passage(sentence, source)
    if original := copied_part(sentence, evidence):
        is_likely = is_likely and not flips_negation(sentence, original) and not states_flatly(sentence, original)
    return Check(is_likely, evidence, score, lacking)
