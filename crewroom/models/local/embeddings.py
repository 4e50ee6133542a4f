"""Text embeddings on this machine, in any language."""

from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from crewroom.models.local.runtime import load
from crewroom.models.local.weights import ONNX_FILE, REVISIONS, fetch_files, has_files

Vectors = NDArray[np.float32]

_REPOSITORY = "ibm-granite/granite-embedding-97m-multilingual-r2"
VERSION = REVISIONS[_REPOSITORY][:12]  # Stored vectors hold only for the model that made them.
_FILES = ["config.json", "tokenizer.json", "model.safetensors"]
_MAX_TOKENS = 128
_MAX_CHARACTERS = 8 * _MAX_TOKENS  # Spares the tokenizer what would be cut off anyway.
_UNRELATED = 0.7  # The cosine of two texts that share nothing.


def is_fetched() -> bool:
    return has_files(_REPOSITORY, [ONNX_FILE])


def embed(texts: list[str]) -> Vectors | None:
    """A row of length 1 for each text, or None if the model cannot be had."""
    if not texts:
        return None
    folder = fetch_files(_REPOSITORY, _FILES, _export, "the model that compares texts by meaning")
    if not folder:
        return None
    return np.stack([_embed_one(folder, text[:_MAX_CHARACTERS]) for text in texts])


def closeness(cosines: Vectors) -> Vectors:
    """Cosines on a scale from 0, for unrelated texts, to 1."""
    return ((cosines - _UNRELATED) / (1 - _UNRELATED)).clip(0)


def _export(folder: Path, target: Path) -> None:
    from crewroom.models.local.modernbert import export  # noqa: PLC0415  onnx is slow to import.

    export(folder, target, _MAX_TOKENS)


@lru_cache(maxsize=20_000)
def _embed_one(folder: Path, text: str) -> Vectors:
    """Embed a text by itself, because a quantised model's answer would depend on the rest of a batch."""
    session, tokenizer = load(folder, _MAX_TOKENS)
    ids = np.array([tokenizer.encode(text).ids], np.int64)
    positions = np.arange(ids.size, dtype=np.int64)[None]
    vector: Vectors = session.run(None, {"ids": ids, "positions": positions})[0][0]
    return vector / np.linalg.norm(vector)
