"""Hedges of a source that a claim drops: "allegedly took" told as "took"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from crewroom.news.factcheck.grammar import pattern, terms
from crewroom.text import sentences

_HEDGES = ("allegation", "possibility", "plan", "attribution", "closing_hedge")
# The classes of words in a claim that keep each kind of hedge. "He said that it will last" drops a "may".
_KEPT_BY = {
    "allegation": (*_HEDGES, "reporting", "uncertainty"),
    "attribution": (*_HEDGES, "reporting", "uncertainty"),
    "possibility": (*_HEDGES, "uncertainty"),
    "plan": (*_HEDGES, "uncertainty", "future"),
    "closing_hedge": (*_HEDGES, "reporting", "uncertainty", "future"),
}
_PUNCTUATION = re.compile(r"[;:()—–；：，。、]|,(?!\d)| -+ ")
_ASIDE = re.compile(r"\s*,(?: (?:dass|que|that)\b)?")  # As in "is suspected, ..." and "wird beschuldigt, ...".
_ADJECTIVE = re.compile(r"alleged|suspected|rumou?red|(mutmaßlich|angeblich)e.?|présumé.*|(presunt|supuest)[oa]s?")
_OPENS_A_CLAUSE = re.compile(r"\s*(,|(that|of|to|he|she|it|they|the|his|her)\b)")
_AND_A_MODAL = re.compile(r" (?:and|but) (?:\w+ )?(?:may|might|could|can|would|will) ")
_MAX_CLAUSE_CHARACTERS = 200
_MIN_SHARED = 0.5  # Of the claim's terms: with fewer, it is not taken from this sentence.
_MOST = 0.6


@dataclass(frozen=True)
class _Hedge:
    """A hedge in a sentence, and the terms that it governs, the nearest first."""

    text: str
    kind: str
    governed: tuple[str, ...]


def dropped_hedges(claim: str, source: str, language: str) -> list[str]:
    """The hedges on words that the claim takes over and states flatly, unless the source does so elsewhere."""
    wanted = set(terms(claim, language))
    shares = {sentence: len(wanted.intersection(terms(sentence, language))) for sentence in sentences(source)}
    most = max(shares.values(), default=0)
    if most < max(2, _MIN_SHARED * len(wanted)):
        return []

    closest = max(shares, key=shares.__getitem__)
    for hedge in _hedges_in(closest, language):
        taken = _taken_over(hedge, wanted, is_reworded=most < len(wanted))
        if not taken or _is_kept(hedge, claim, taken, language):
            continue
        others = (sentence for sentence, share in shares.items() if sentence != closest and share >= most / 2)
        if not any(_states_flatly(sentence, taken, language) for sentence in others):
            return [hedge.text]
    return []


def _taken_over(hedge: _Hedge, wanted: set[str], is_reworded: bool) -> set[str]:
    """The governed terms that the claim has, if they are the heart of what is hedged.

    Of "is reportedly selling its stake in the port", "sheds its stake in the port" has it, and "has a stake" has not.
    """
    governed = set(hedge.governed)
    taken = governed & wanted
    if governed and hedge.governed[0] in wanted and hedge.kind != "attribution":
        needed = min(2, len(governed) / 3)
    elif is_reworded or hedge.kind == "attribution":
        needed = max(2, min(len(governed) / 2, _MOST * len(wanted)))
    else:
        needed = max(3, _MOST * min(len(governed), len(wanted)))
    return taken if len(taken) >= needed else set()


def _is_kept(hedge: _Hedge, claim: str, taken: set[str], language: str) -> bool:
    """Whether the claim hedges in any wording. A word that the hedge governs, as in "hid the report", does not."""
    plain = pattern(language, "no_hedge").sub(" ", claim)
    first_clause = _AND_A_MODAL.split(plain)[0]  # In "he took it and may resign", the taking is not hedged.
    if taken <= set(terms(first_clause, language)):
        plain = first_clause
    for match in pattern(language, *_KEPT_BY[hedge.kind]).finditer(plain):
        own = terms(match[0], language)
        is_governed = bool(own) and own[0] in hedge.governed
        if not is_governed or pattern(language, *_HEDGES).fullmatch(match[0]):
            return True
    return False


def _states_flatly(sentence: str, taken: set[str], language: str) -> bool:
    hedged = {term for hedge in _hedges_in(sentence, language) for term in hedge.governed}
    flat = set(terms(sentence, language)) - hedged
    return len(taken & flat) >= _MOST * len(taken)


@lru_cache(maxsize=1024)
def _hedges_in(sentence: str, language: str) -> list[_Hedge]:
    plain = pattern(language, "no_hedge").sub(lambda match: "_" * len(match[0]), sentence)
    return [
        _Hedge(match[0].lower(), kind, tuple(_governed(match, kind, language)))
        for kind in _HEDGES
        for match in pattern(language, kind).finditer(plain)
        if not _is_the_month(match)
    ]


def _is_the_month(match: re.Match[str]) -> bool:
    following = match.string[match.end() : match.end() + 2].strip()
    return match[0].lower() == "may" and (following.isdigit() or (match[0] == "May" and not match.string.istitle()))


def _governed(match: re.Match[str], kind: str, language: str) -> Iterator[str]:
    before = match.string[max(0, match.start() - _MAX_CLAUSE_CHARACTERS) : match.start()]
    after = match.string[match.end() : match.end() + _MAX_CLAUSE_CHARACTERS]
    if kind == "closing_hedge":
        yield from reversed(terms(_PUNCTUATION.split(before)[-1], language))
    elif kind == "attribution":
        _who, *rest = _PUNCTUATION.split(after)
        yield from terms(before, language) or terms(" ".join(rest) or after, language)
    elif _ADJECTIVE.fullmatch(match[0].lower()) and not _OPENS_A_CLAUSE.match(after):
        yield from terms(after, language)[:1]
    else:
        aside = _ASIDE.match(after)
        clause = _PUNCTUATION.split(after[aside.end() :] if aside else after)[0]
        clause = pattern(language, "clause_end").split(clause)[0]
        yield from terms(_without_opening_name(clause, language), language)


def _without_opening_name(clause: str, language: str) -> str:
    """In "accused Tom Lee of hiding it", what is in doubt is the hiding. German has capitals on all nouns."""
    if language == "de" or clause.istitle():
        return clause
    return re.sub(r"^(?: that)?(?: [A-Z][\w.'’-]*)+(?= \w)", "", clause)
