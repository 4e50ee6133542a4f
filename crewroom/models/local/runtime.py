"""Loads a small model's ONNX file and its tokenizer."""

import os
import threading
from functools import lru_cache
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

from crewroom.models.local.weights import ONNX_FILE

_loading = threading.Lock()


def load(folder: Path, max_tokens: int) -> tuple[Any, Tokenizer]:
    """The model's session and tokenizer, which all threads share."""
    with _loading:
        return _load(folder, max_tokens)


@lru_cache(maxsize=2)
def _load(folder: Path, max_tokens: int) -> tuple[Any, Tokenizer]:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime  # noqa: PLC0415  onnxruntime is slow to import, and reads that variable then.

    # First, so that the session can reuse the 150 MB that reading this takes.
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(max_tokens)

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(folder / ONNX_FILE, options, ["CPUExecutionProvider"])
    return session, tokenizer
