"""Sentence embeddings on this machine. The model knows only English, so every use of it has keywords beside it."""

import os
import threading
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from crewroom.models.local.weights import REVISIONS, fetch_files

_REPOSITORY = "Xenova/all-MiniLM-L6-v2"
VERSION = REVISIONS[_REPOSITORY][:12]  # Stored vectors hold only for the model that made them.
_MODEL = "onnx/model_quantized.onnx"
_TOKENIZER = "tokenizer.json"
_MAX_TOKENS = 160
_MAX_CHARACTERS = 8 * _MAX_TOKENS  # Spares the tokenizer what would be cut off anyway.
_loading = threading.Lock()


def embed(texts: list[str]) -> NDArray[np.float32] | None:
    """A row of length 1 for each text, or None if the model cannot be had."""
    if not texts:
        return None
    folder = fetch_files(_REPOSITORY, [_MODEL, _TOKENIZER])
    if not folder:
        return None
    return np.stack([_embed_one(folder, text[:_MAX_CHARACTERS]) for text in texts])


@lru_cache(maxsize=20_000)
def _embed_one(folder: Path, text: str) -> NDArray[np.float32]:
    """Embed a text by itself, because a quantised model's answer would depend on the rest of a batch."""
    with _loading:
        session, tokenizer = _load(folder)
    ids = np.array([tokenizer.encode(text).ids], np.int64)
    feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    vector: NDArray[np.float32] = session.run(None, feed)[0][0].mean(axis=0)
    return vector / np.linalg.norm(vector)


@lru_cache(maxsize=1)
def _load(folder: Path) -> tuple[Any, Tokenizer]:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime  # noqa: PLC0415  onnxruntime is slow to import, and reads that variable then.

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(folder / _MODEL, options, ["CPUExecutionProvider"])

    tokenizer = Tokenizer.from_file(str(folder / _TOKENIZER))
    tokenizer.no_padding()
    tokenizer.enable_truncation(_MAX_TOKENS)
    return session, tokenizer
