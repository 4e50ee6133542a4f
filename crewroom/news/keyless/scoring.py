"""How likely it is that a source supports a sentence: a logistic regression on shared words and two small models."""

import math
import re
import unicodedata
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise

from crewroom.news.passages import best_passage, pick
from crewroom.text import UNSPACED, is_unspaced, key_words, sentences, stem

# benchmarks/claims.py fits these.
WEIGHTS = {
    "english": {"constant": -0.66, "lacks_facts": -2.0, "pairs_in_passage": 1.72, "entailment": 0.27},
    "japanese": {"constant": 0.06, "lacks_facts": -2.73, "pairs_outside_passage": -1.06, "closeness": 3.54},
    "japanese by words": {"constant": 1.91, "lacks_facts": -2.99, "shared_words": 1.26, "pairs_outside_passage": -1.1},
    "unspaced": {"constant": -1.66, "lacks_facts": -2.62, "shared_words": 7.49, "pairs_outside_passage": -0.98},
}
# Chosen to mark about one in ten of the supported sentences that the weights were fitted on.
_MIN_SCORES = {"english": 0.25, "japanese": 0.45, "japanese by words": 0.42, "unspaced": 0.45}
_MIN_ENTAILMENT = -2  # The model's veto: shared words alone would pass a sentence that is made of the source's own.
_MIN_SHARED_WORDS = 0.5
_CLOSE_COPY = 0.75  # The share of a sentence's wording that one passage has.
_MAX_TOKENS = 250  # Aligning takes quadratic time, and no real sentence is longer.
_PREMISE_TOKENS = 450  # The entailment model reads 512, with the claim.
_MAX_EMBEDDED = 150  # Sentences, which take about 20 ms each.
_TOKEN = re.compile(f"[{UNSPACED}]|[^\\W_{UNSPACED}]+")

Pairs = set[tuple[str, str]]


def verdict(sentence: str, source: str, language: str, lacks_facts: bool) -> tuple[bool, float]:
    """Whether a sentence in its source's language passes, and its score from 0 to 1."""
    kind, features = features_of(sentence, source, language)
    shared = features["shared_words"]
    if kind is None:
        return shared >= _MIN_SHARED_WORDS and not lacks_facts, shared / 4 if lacks_facts else shared

    features["lacks_facts"] = lacks_facts
    score = 1 / (1 + math.exp(-sum(weight * features[name] for name, weight in WEIGHTS[kind].items())))
    is_vetoed = features["entailment"] < _MIN_ENTAILMENT if kind == "english" else shared < _MIN_SHARED_WORDS
    return score >= _MIN_SCORES[kind] and not is_vetoed and not lacks_facts, score


def features_of(sentence: str, source: str, language: str) -> tuple[str | None, dict[str, float]]:
    """Which of the WEIGHTS apply, if any do, and the features for them. That depends on which models can be had."""
    keys = {word for word in key_words(sentence) if not word.isdigit()}  # Numbers have their own check.
    pairs = _pairs(sentence)
    # A sentence that is pieced together from all over a source is often wrong, though the source has each word.
    in_one_passage = _pairs_in_one_passage(sentence, source)
    features = {
        "constant": 1.0,
        "shared_words": len(keys & key_words(source)) / (len(keys) or 1),
        "pairs_in_passage": in_one_passage / (len(pairs) or 1),
        "pairs_outside_passage": math.log1p(len(pairs) - in_one_passage),
    }
    if language == "ja":
        _nearest, closeness = nearest_in_meaning(sentence, source, among=3)
        return "japanese" if closeness else "japanese by words", features | {"closeness": closeness}
    if is_unspaced(sentence):
        return "unspaced", features
    if language == "en" and (log_odds := _entailment_log_odds(sentence, source)) is not None:
        return "english", features | {"entailment": log_odds}
    return None, features


def copied_part(sentence: str, passage: str) -> str:
    """The stretch of the passage that the sentence follows closely, with the word before it. Else it is empty."""
    own = [stem(token.lower()) for token in _TOKEN.findall(sentence)[:_MAX_TOKENS]]
    theirs = list(_TOKEN.finditer(passage))[:_MAX_TOKENS]
    matcher = SequenceMatcher(None, own, [stem(token[0].lower()) for token in theirs], autojunk=False)
    blocks = [block for block in matcher.get_matching_blocks() if block.size]
    if not blocks or sum(block.size for block in blocks) < _CLOSE_COPY * len(own):
        return ""
    return passage[theirs[max(blocks[0].b - 1, 0)].start() : theirs[blocks[-1].b + blocks[-1].size - 1].end()]


def _is_a_close_copy(sentence: str, source: str) -> bool:
    return _pairs_in_one_passage(sentence, source) >= _CLOSE_COPY * len(_pairs(sentence))


def nearest_in_meaning(claim: str, source: str, among: int = _MAX_EMBEDDED) -> tuple[str, float]:
    """The source's sentence that is nearest to a claim in any language, and how near. 0 if there is no model."""
    from crewroom.models.local.embeddings import closeness, embed  # noqa: PLC0415  numpy is slow to import.

    # Names and numbers survive a translation.
    likeliest = sorted(sentences(source), key=lambda text: -len(key_words(claim) & key_words(text)))[:among]
    vectors = embed([claim, *likeliest])
    if vectors is None:
        return best_passage(claim, source), 0
    found = closeness(vectors[1:] @ vectors[0])
    return likeliest[found.argmax()], min(float(found.max()), 1)


def _entailment_log_odds(sentence: str, source: str) -> float | None:
    """The log odds that an English source entails the sentence. None without the entailment model."""
    from crewroom.models.local.entailment import entailment  # noqa: PLC0415  numpy is slow to import.

    texts = [f"{text}." if text[-1].isalnum() else text for text in sentences(source)]  # A title has no full stop.
    probability = entailment(" ".join(texts[place] for place in pick(texts, sentence, _PREMISE_TOKENS)), sentence)
    if probability is None:
        return None
    if probability < 0.5 and _is_a_close_copy(sentence, source):
        # Among other sentences, the model can overlook the very one that was copied.
        probability = max(probability, entailment(best_passage(sentence, source), sentence) or 0)
    return math.log((probability + 1e-3) / (1 - probability + 1e-3))


def _pairs_in_one_passage(sentence: str, source: str) -> int:
    pairs = _pairs(sentence)
    return max((len(pairs & passage) for passage in _pairs_by_passage(source)), default=0)


def _pairs(text: str) -> Pairs:
    """Each two neighbouring words, or characters in a script without spaces."""
    tokens = _TOKEN.findall(unicodedata.normalize("NFKC", text).casefold())
    return set(pairwise(map(stem, tokens)))


@lru_cache(maxsize=64)
def _pairs_by_passage(source: str) -> list[Pairs]:
    """A passage here is two sentences in a row."""
    by_sentence = [_pairs(sentence) for sentence in sentences(source)]
    return [first | second for first, second in pairwise([*by_sentence, set()])]
