"""Causes that a claim gives and its source does not."""

import re
from collections.abc import Iterator

from crewroom.news.factcheck.grammar import pattern, terms
from crewroom.text import sentences

_CLAUSE_END = re.compile(r"[;；，、。]|,(?!\d)")
_SENTENCES_APART = 2
_TOLD = 0.5  # The share of a half's terms that the source needs, to have told it.
_HARDLY_TOLD = 0.34


def invented_causes(claim: str, source: str, language: str) -> Iterator[str]:
    """Each cause that the source does not mention, or mentions without connecting it with the effect."""
    told = [(sentence, set(terms(sentence, language))) for sentence in sentences(source)]
    known = {term for _sentence, found in told for term in found}
    for cause, effect in _causes_and_effects(claim, language):
        cause_terms = set(terms(cause, language))
        effect_terms = set(terms(effect, language)) - cause_terms
        if not cause_terms:
            continue
        is_mentioned = len(cause_terms & known) >= _HARDLY_TOLD * len(cause_terms)
        if not is_mentioned or _are_told_apart(
            cause_terms - set(terms(effect, language)), effect_terms, told, language
        ):
            yield cause.strip(" ,.。，、")


def _causes_and_effects(claim: str, language: str) -> Iterator[tuple[str, str]]:
    claim = pattern(language, "no_cause").sub(" ", claim)  # "It is due to open in May."
    if because := pattern(language, "because").search(claim):
        cause, *rest = _CLAUSE_END.split(claim[because.end() :])
        before = claim[: because.start()]
        yield cause, before if terms(before, language) else " ".join(rest)
    elif therefore := pattern(language, "therefore").search(claim):
        clauses = [clause for clause in _CLAUSE_END.split(claim[: therefore.start()]) if terms(clause, language)]
        if clauses:
            yield clauses[-1], claim[therefore.end() :]


def _are_told_apart(cause: set[str], effect: set[str], told: list[tuple[str, set[str]]], language: str) -> bool:
    """Whether the source tells both, but nowhere near each other with a word that connects them."""
    of_cause = _telling(cause, told)
    of_effect = _telling(effect, told)
    if not of_cause or not of_effect:
        return False

    strong = pattern(language, "because", "therefore", "explanation")
    loose = pattern(language, "because", "therefore", "explanation", "connection")
    for position in of_cause:
        if position in of_effect and loose.search(told[position][0]):
            return False
        for other in range(position - _SENTENCES_APART, position + _SENTENCES_APART + 1):
            if other in of_effect and strong.search(f"{told[position][0]} {told[other][0]}"):
                return False
    return True


def _telling(wanted: set[str], told: list[tuple[str, set[str]]]) -> set[int]:
    """The positions of the sentences that have enough of these terms."""
    needed = max(1, _TOLD * len(wanted))
    return {position for position, (_sentence, found) in enumerate(told) if len(wanted & found) >= needed}
