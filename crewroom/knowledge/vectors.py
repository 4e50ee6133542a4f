"""The embeddings of documents, kept in the data folder so that each is computed once."""

import hashlib
import json
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import FileLock

_KEPT_SECONDS = 90 * 86_400  # After its last use. An edited document leaves its old vectors behind.


class VectorCache:
    """A file for each document, named by a digest of its passages."""

    def __init__(self, home: Path) -> None:
        self._folder = home / "embeddings"

    def vectors(self, documents: list[list[str]]) -> Any:
        """A row for each passage of each document, or None if the embedding model cannot be had."""
        import numpy as np  # noqa: PLC0415  numpy is slow to import.

        self._folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self._folder / "lock"):  # The items of a for_each all come at once.
            parts = [self._load_or_compute(passages) for passages in documents if passages]
        if not parts or any(part is None for part in parts):
            return None
        return np.concatenate(parts)

    def forget(self, passages: list[str]) -> None:
        for path in self._folder.glob(f"{_digest(passages)}-*"):
            path.unlink(missing_ok=True)

    def _load_or_compute(self, passages: list[str]) -> Any:
        import numpy as np  # noqa: PLC0415  numpy is slow to import.

        from crewroom.models.local import embeddings  # noqa: PLC0415  As above.

        path = self._folder / f"{_digest(passages)}-{embeddings.VERSION}.npy"
        with suppress(OSError, ValueError, EOFError):  # It is not there yet, or a crash cut it short.
            vectors = np.load(path)
            path.touch()
            return vectors

        vectors = embeddings.embed(passages)
        if vectors is not None:
            self._remove_unused()
            with suppress(OSError):  # A full disk costs only time.
                np.save(path, vectors)
        return vectors

    def _remove_unused(self) -> None:
        for path in self._folder.glob("*.npy"):
            with suppress(FileNotFoundError):
                if time.time() - path.stat().st_mtime > _KEPT_SECONDS:
                    path.unlink()


def _digest(passages: list[str]) -> str:
    return hashlib.sha256(json.dumps(passages).encode()).hexdigest()[:32]
