"""Whether a passage entails a sentence, by a small model on this machine. It knows only English."""

import threading
from functools import lru_cache
from pathlib import Path

from threadpoolctl import threadpool_limits

from crewroom.models.local.deberta import FILES, Classifier
from crewroom.models.local.weights import fetch_files, has_files

_REPOSITORY = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
_MAX_TOKENS = 250
_loading = threading.Lock()


def is_fetched() -> bool:
    return has_files(_REPOSITORY, FILES)


def entailment(passage: str, sentence: str) -> float | None:
    """The probability that the passage entails the sentence, or None if the model cannot be had."""
    folder = fetch_files(_REPOSITORY, FILES)
    return _probability(folder, passage, sentence) if folder else None


@lru_cache(maxsize=4096)
def _probability(folder: Path, passage: str, sentence: str) -> float:
    with _loading:
        classifier = _load(folder)
    return classifier.probabilities(passage, sentence)["entailment"]


@lru_cache(maxsize=1)
def _load(folder: Path) -> Classifier:
    threadpool_limits(1, "blas")  # Stories are checked side by side, and idle threads would spin.
    return Classifier(folder, _MAX_TOKENS)
