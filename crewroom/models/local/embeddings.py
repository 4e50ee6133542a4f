"""Sentence embeddings on this machine. The model knows only English, so every use of it has keywords beside it."""

import os
import threading
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crewroom.models.local.weights import fetch_files

_REPOSITORY, _MODEL, _TOKENIZER = "Xenova/all-MiniLM-L6-v2", "onnx/model_quantized.onnx", "tokenizer.json"
_MOST_TOKENS = 160
_loading = threading.Lock()


def embed(texts: list[str]) -> NDArray[np.float32] | None:
    """A row of length 1 for each text, or None if the model cannot be had."""
    folder = fetch_files(_REPOSITORY, [_MODEL, _TOKENIZER]) if texts else None
    return np.stack([_embed_one(folder, text[: _MOST_TOKENS * 8]) for text in texts]) if folder else None


@lru_cache(maxsize=20_000)
def _embed_one(folder: Path, text: str) -> NDArray[np.float32]:
    """Alone, because a quantised model's answer would depend on the rest of a batch."""
    with _loading:
        session, tokenizer = _load(folder)
    ids = np.array([tokenizer.encode(text).ids], np.int64)
    feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    vector: NDArray[np.float32] = session.run(None, feed)[0][0].mean(axis=0)
    return vector / np.linalg.norm(vector)


@lru_cache(maxsize=1)
def _load(folder: Path) -> tuple[Any, Any]:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime
    from tokenizers import Tokenizer

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    tokenizer = Tokenizer.from_file(str(folder / _TOKENIZER))
    tokenizer.no_padding()
    tokenizer.enable_truncation(_MOST_TOKENS)
    return onnxruntime.InferenceSession(folder / _MODEL, options, ["CPUExecutionProvider"]), tokenizer
