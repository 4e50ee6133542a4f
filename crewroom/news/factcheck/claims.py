"""Whether a source supports a sentence, and the passage that shows it."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean

from crewroom.news.factcheck.changes import changes
from crewroom.news.factcheck.figures import missing_figures
from crewroom.news.factcheck.names import missing_names
from crewroom.news.factcheck.quotations import missing_quotations
from crewroom.text import estimate_tokens, is_english, join_sentences, key_words, sentences, words

_LINK = re.compile(
    r"(?:\b[a-z]{2,10}://|\bwww\.)[^\s<>\"')\]]+|\b[\w-]{2,63}\.(?:com|org|net|io|example)\b[^\s,)]*", re.I
)
# A logistic regression, from benchmarks/claims.py: a constant, then a weight for each of `signs`.
_WEIGHTS = (-2.66, 1.61, 2.23, -1.37, 0.23)
_LEAST_SCORE, _LEAST_LOG_ODDS = 0.2, -1
_ENOUGH_OVERLAP = 0.5
_PREMISE_TOKENS = 150


@dataclass(frozen=True)
class Check:
    """`supported` says that the source backs the claim, not that the claim is true."""

    supported: bool
    evidence: str
    score: float
    lacking: tuple[str, ...] = ()


def check_claim(claim: str, source: str) -> Check:
    """Find the claim's best passage, and any number, name, quotation, link or negation in it that the source lacks."""
    checks = [check_sentence(part, source) for part in statements(claim)] or [Check(False, "", 0)]
    return Check(
        all(check.supported for check in checks),
        " … ".join(dict.fromkeys(check.evidence for check in checks if check.evidence)),
        math.prod(check.score for check in checks),
        tuple(dict.fromkeys(lack for check in checks for lack in check.lacking)),
    )


def statements(claim: str) -> list[str]:
    """Its sentences, without the marks of a list."""
    return sentences(re.sub(r"(?m)^\s*(\d\d?[.)]|[-*•])\s", "", claim))


def signs(sentence: str, source: str) -> list[float | None]:
    """The shares of its words and word triples in the source, whether a rule objects, and the model's log odds."""
    from crewroom.models.local.entailment import entailment  # With numpy, slow to import.

    wanted, own = key_words(sentence), words(sentence)
    triples, written = [" ".join(own[start : start + 3]) for start in range(len(own) - 2)], " ".join(words(source))
    chance = entailment(_premise(wanted, source), sentence) if is_english(source[:2000]) else None
    return [
        len(wanted & key_words(source)) / (len(wanted) or 1),
        fmean([triple in written for triple in triples] or [0]),
        bool(inventions(sentence, source)),
        None if chance is None else math.log((chance + 1e-3) / (1 - chance + 1e-3)),
    ]


def inventions(text: str, source: str, is_translated: bool = False) -> list[str]:
    """What the text states and the source does not, each as a phrase such as "the number 12"."""
    if _is_copied(text, source) and not _LINK.search(text):
        return []
    links = [link.rstrip(".,;") for link in _LINK.findall(text)]
    prose = _LINK.sub(" ", text)
    found = [f"the link {link}" for link in links if "/" in link or link.lower() not in source.lower()]
    found += [f"the number {figure}" for figure in missing_figures(prose, source)]
    if not is_translated:
        found += [f"the name {name}" for name in missing_names(prose, source)]
        found += [f"the quotation “{quotation}”" for quotation in missing_quotations(prose, source)]
        closest = _closest(key_words(prose), source)
        found = found or [
            change for place in closest[:1] for change in changes(prose, _index(source)[place][0], source)
        ]
    return list(dict.fromkeys(found))


def without_inventions(text: str, source: str) -> str:
    return join_sentences(part for part in sentences(text) if not inventions(part, source))


def best_passage(text: str, source: str) -> str:
    """The sentence that shares most with the text, and a second one if that adds much."""
    chosen = sorted(_closest(key_words(text), source))
    texts = [_index(source)[place][0] for place in chosen]
    return " … ".join(texts) if chosen and chosen[-1] - chosen[0] > 1 else join_sentences(texts)


def check_sentence(sentence: str, source: str, by_words_alone: bool = False) -> Check:
    """The entailment model takes a third of a second."""
    lacking = tuple(inventions(sentence, source))
    if not lacking and _is_copied(sentence, source):
        return Check(True, sentence, 1)
    evidence, measured = best_passage(sentence, source), [None] if by_words_alone else signs(sentence, source)
    if (log_odds := measured[-1]) is None:
        # With no model, words decide. Those found outside the passage count for half, and numbers have their own check.
        prose = {word for word in key_words(sentence) if not word.isdigit()}
        overlap = (len(prose & key_words(evidence)) + len(prose & key_words(source))) / (2 * len(prose) or 1)
        return Check(not lacking and overlap >= _ENOUGH_OVERLAP, evidence, overlap / 4 if lacking else overlap, lacking)
    odds = sum(weight * (sign or 0) for weight, sign in zip(_WEIGHTS, [1, *measured], strict=True))
    score = 1 / (1 + math.exp(-odds))
    # The model can veto: shared words alone would pass a sentence that is made of the source's own.
    return Check(not lacking and score >= _LEAST_SCORE and log_odds >= _LEAST_LOG_ODDS, evidence, score, lacking)


def _is_copied(sentence: str, source: str) -> bool:
    return any(sentence == own for own, _ in _index(source))


def _closest(wanted: set[str], source: str) -> list[int]:
    indexed, chosen = _index(source), list[int]()
    for fewest in (1, 2):
        # Of two that share as much, the shorter is the closer.
        shared = [len(wanted & keys) + 1 / (2 + len(keys)) for _, keys in indexed]
        if max(shared, default=0) >= fewest:
            chosen.append(shared.index(max(shared)))
            wanted = wanted - indexed[chosen[-1]][1]
    return chosen


def _premise(wanted: set[str], source: str) -> str:
    """As much of the source as the model reads: first the sentences with the claim's rarest words not yet covered."""
    indexed = _index(source)
    spread = Counter(word for _, keys in indexed for word in keys & wanted)
    worth = {word: math.log(1 + len(indexed) / count) for word, count in spread.items()}
    left, chosen, size = list(range(len(indexed))), list[int](), 0
    while left:
        place = max(left, key=lambda place: sum(worth[word] for word in indexed[place][1] & wanted))
        if (size := size + estimate_tokens(indexed[place][0])) > _PREMISE_TOKENS and chosen:
            break
        left.remove(place)
        chosen.append(place)
        worth |= {word: worth[word] * 0.3 for word in indexed[place][1] & wanted}
    return " ".join(indexed[place][0] for place in sorted(chosen))


@lru_cache(maxsize=16)
def _index(source: str) -> list[tuple[str, set[str]]]:
    return [(sentence, key_words(sentence)) for sentence in sentences(source)]
