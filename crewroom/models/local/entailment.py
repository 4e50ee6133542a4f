"""Whether a passage entails a sentence, by a small model on this machine. It knows only English."""

import threading
from functools import lru_cache
from pathlib import Path

from threadpoolctl import threadpool_limits

from crewroom.models.local.deberta import FILES, Classifier
from crewroom.models.local.weights import fetch_files, has_files

_REPOSITORY = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
_MOST_TOKENS = 250
_loading = threading.Lock()


def is_fetched() -> bool:
    return has_files(_REPOSITORY, FILES)


def entailment(passage: str, sentence: str) -> float | None:
    """A probability, or None if the model cannot be had."""
    if not (folder := fetch_files(_REPOSITORY, FILES)):
        return None
    return _chance(folder, passage, sentence)


@lru_cache(maxsize=4096)
def _chance(folder: Path, passage: str, sentence: str) -> float:
    with _loading:
        classifier = _load(folder)
    return classifier.probabilities(passage, sentence)["entailment"]


@lru_cache(maxsize=1)
def _load(folder: Path) -> Classifier:
    threadpool_limits(1, "blas")  # Stories are checked side by side, and idle threads would spin.
    return Classifier(folder, _MOST_TOKENS)
