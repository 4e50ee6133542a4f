"""Fetches a model from the Hugging Face hub, once."""

import io
import os
import shutil
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from crewroom.errors import CrewroomError
from crewroom.models.failures import ModelRefused, ModelUnavailable

OnProgress = Callable[[str, float | None], None]

os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
_not_before: dict[Path, float] = {}
DEFAULT_MODEL = "ibm-granite/granite-3.3-2b-instruct"
_READY_MADE = (f"{DEFAULT_MODEL}-GGUF", "granite-3.3-2b-instruct-Q4_K_M.gguf")


def weights_path(name: str) -> Path:
    """The GGUF file for a path, a name on the hub, or "" for the default."""
    if name.lower().endswith(".gguf"):
        return Path(name)
    return _cached(f"{name or DEFAULT_MODEL}.gguf")


def fetch_files(repository: str, names: list[str]) -> Path | None:
    """The folder of a small model that Crewroom can do without. After a failure it does so for ten minutes."""
    folder = _cached(repository)
    if has_files(repository, names):
        return folder
    if time.monotonic() < _not_before.get(folder, 0):
        return None
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            _download(repository, [name for name in names if not (folder / name).is_file()], folder, lambda *_: None)
    except Exception:  # The hub's client raises its own errors, its HTTP library's and the disk's.
        _not_before[folder] = time.monotonic() + 600
        return None
    return folder


def has_files(repository: str, names: list[str]) -> bool:
    return all((_cached(repository) / name).is_file() for name in names)


def _cached(name: str) -> Path:
    return user_cache_path("crewroom", appauthor=False) / "models" / name.replace("/", "--")


def fetch_weights(name: str, on_progress: OnProgress) -> Path:
    repository, target = name or DEFAULT_MODEL, weights_path(name)
    if name.lower().endswith(".gguf"):
        return target
    try:
        while not target.is_file():
            target.parent.mkdir(parents=True, exist_ok=True)
            try:
                with FileLock(f"{target}.lock", timeout=2):
                    if not target.is_file():
                        _fetch(repository, target, on_progress)
            except Timeout:
                on_progress("Waiting for the embedded model, which another run is fetching", None)
    except CrewroomError:
        raise
    except Exception as error:  # The hub's client raises its own errors, its HTTP library's and the disk's.
        cause = getattr(error, "strerror", None) or type(error).__name__
        reason = f"the embedded model {repository} could not be fetched ({cause})"
        if name:
            raise ModelRefused(f"The run cannot go on: {reason}. Check the name and the network.") from None
        raise ModelUnavailable(reason) from None
    return target


def _fetch(repository: str, target: Path, on_progress: OnProgress) -> None:
    from huggingface_hub.errors import HfHubHTTPError

    from crewroom.models.local.convert import convert

    folder = target.with_suffix(".download")  # Kept until the end, so that finished files are not fetched again.
    if repository == DEFAULT_MODEL:
        try:
            _download(_READY_MADE[0], [_READY_MADE[1]], folder, on_progress)
            (folder / _READY_MADE[1]).replace(target)
        except HfHubHTTPError:
            pass  # Some mirrors carry only the original weights.
    if not target.is_file():
        _download(repository, _weight_files(repository, folder), folder, on_progress)
        convert(folder, folder / "model.gguf", lambda done: on_progress("Converting the embedded model", done))
        (folder / "model.gguf").replace(target)
    shutil.rmtree(folder)


def _weight_files(repository: str, folder: Path) -> list[str]:
    from huggingface_hub import list_repo_files

    from crewroom.models.local.convert import read_config

    _download(repository, ["config.json"], folder, lambda *_: None)
    read_config(folder)  # Refuses a model that cannot be converted before its gigabytes are fetched.
    names = list_repo_files(repository)  # Only now, because with no network it would retry for a minute.
    weights = [name for name in names if name.startswith("model") and name.endswith(".safetensors")]
    return ["tokenizer.json", "tokenizer_config.json", *weights]


def _download(repository: str, names: list[str], folder: Path, on_progress: OnProgress) -> None:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
    from tqdm import tqdm

    hub = os.environ.get("HF_ENDPOINT")  # Its client reads this only once, on import.
    sizes = [get_hf_file_metadata(hf_hub_url(repository, name, endpoint=hub)).size or 0 for name in names]
    total = sum(sizes) or 1
    size = f"{total / 1e9:.1f} GB" if total > 1e9 else f"{total / 1e6:.0f} MB"
    label = f"Downloading the embedded model ({size}, once)"
    finished, reported = 0, 0.0

    class Bar(tqdm):  # type: ignore[type-arg]
        def __init__(self, *args: Any, **options: Any) -> None:
            options.update(file=io.StringIO(), disable=False)
            super().__init__(*args, **options)

        def display(self, *_: Any, **__: Any) -> None:
            nonlocal reported
            if time.monotonic() - reported > 1:
                reported = time.monotonic()
                on_progress(label, min(1, (finished + self.n) / total))

    on_progress(label, 0)
    for name, file_size in zip(names, sizes, strict=True):
        hf_hub_download(repository, name, local_dir=folder, tqdm_class=Bar, endpoint=hub)
        finished += file_size
