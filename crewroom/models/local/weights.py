"""Fetches a model from the Hugging Face hub, once."""

import io
import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from platformdirs import user_cache_path
from tqdm import tqdm

from crewroom.errors import CrewroomError
from crewroom.models.failures import ModelRefused, ModelUnavailable

OnProgress = Callable[[str, float | None], None]  # What is being done, and the share of it that is done.
Export = Callable[[Path, Path], None]

DEFAULT_MODEL = "ibm-granite/granite-3.3-2b-instruct"
ONNX_FILE = "model-1.onnx"  # The number rises when an export changes.
WAITING_FOR_ANOTHER_RUN = "Waiting for the embedded model, which another run is fetching"
_DEFAULT_GGUF_REPOSITORY = f"{DEFAULT_MODEL}-GGUF"
_DEFAULT_GGUF_FILE = "granite-3.3-2b-instruct-Q4_K_M.gguf"
# A model that a user names, and that is not here, is fetched as it stands.
REVISIONS = {
    DEFAULT_MODEL: "707f574c62054322f6b5b04b6d075f0a8f05e0f0",
    _DEFAULT_GGUF_REPOSITORY: "7cdf86ccd1f1bb3491c9b7017b033f2e51367397",
    "HuggingFaceTB/SmolLM2-135M-Instruct": "12fd25f77366fa6b3b4b768ec3050bf629380bac",
    "MoritzLaurer/deberta-v3-base-zeroshot-v2.0": "8e7e5af5983a0ddb1a5b45a38b129ab69e2258e8",
    "ibm-granite/granite-embedding-97m-multilingual-r2": "d0638e6c9b1f30388df3fd3187951b547c422883",
}
_NOT_THERE = (401, 403, 404)
_PASSING = (408, 429, 500, 502, 503, 504)
_PAUSES_SECONDS = (1, 2, 4, 8)
_RETRY_SECONDS = 600
_retry_at: dict[Path, float] = {}
_latest_report: dict[Path, tuple[str, float | None]] = {}
_listener: ContextVar[OnProgress] = ContextVar("download_listener", default=lambda *_: None)

os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")


@contextmanager
def reporting_downloads(on_progress: OnProgress) -> Iterator[None]:
    """Report any download of a small model in this block, also on threads that were given its context variables.

    Those models are fetched at their first use, deep inside code that knows nothing of runs.
    """
    token = _listener.set(on_progress)
    try:
        yield
    finally:
        _listener.reset(token)


def fetch_files(repository: str, names: list[str], export: Export, what: str) -> Path | None:
    """The folder of a small model that Crewroom can do without. After a failure it is None for ten minutes.

    `export` is given the folder and a path, where it writes what becomes the folder's ONNX_FILE.
    `what` is the model's name for people.
    """
    folder = _cache_path(repository)
    if has_files(repository, [*names, ONNX_FILE]):
        return folder
    if time.monotonic() < _retry_at.get(folder, 0):
        return None

    listener = _listener.get()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with _holding_lock(folder, what, listener) as on_progress:
            if missing := [name for name in names if not (folder / name).is_file()]:
                _download(repository, missing, folder, on_progress, what)
            if not (folder / ONNX_FILE).is_file():
                on_progress(f"Preparing {what}", None)
                export(folder, folder / "unfinished")
                (folder / "unfinished").replace(folder / ONNX_FILE)
    except CrewroomError:
        raise  # The run was stopped, which says nothing about the hub.
    except Exception:  # The hub's client raises its own errors, its HTTP library's and the disk's.
        _retry_at[folder] = time.monotonic() + _RETRY_SECONDS
    listener("", None)
    return folder if has_files(repository, [*names, ONNX_FILE]) else None


@contextmanager
def _holding_lock(folder: Path, what: str, listener: OnProgress) -> Iterator[OnProgress]:
    """Take the folder's lock, and give a function for reports. Threads that wait for the lock pass those on too."""

    def on_progress(text: str, fraction: float | None) -> None:
        _latest_report[folder] = (text, fraction)
        listener(text, fraction)

    lock = FileLock(f"{folder}.lock")
    while not lock.is_locked:
        try:
            lock.acquire(timeout=1)
        except Timeout:
            text, fraction = _latest_report.get(folder, (f"Waiting for {what}, which another run is fetching", None))
            listener(text, fraction)
    try:
        yield on_progress
    finally:
        _latest_report.pop(folder, None)
        lock.release()


def has_files(repository: str, names: list[str]) -> bool:
    folder = _cache_path(repository)
    return all((folder / name).is_file() for name in names)


def weights_path(name: str) -> Path:
    """The GGUF file for a path, a name on the hub, or "" for the default."""
    if name.lower().endswith(".gguf"):
        return Path(name)
    return _cache_path(f"{name or DEFAULT_MODEL}.gguf")


def fetch_weights(name: str, on_progress: OnProgress) -> Path:
    """The embedded model's GGUF file, which is fetched if need be.

    If that fails, a model that was named raises ModelRefused. The default raises ModelUnavailable, for a fallback.
    """
    target = weights_path(name)
    if name.lower().endswith(".gguf"):
        return target

    repository = name or DEFAULT_MODEL
    try:
        _fetch_once(repository, target, on_progress)
    except CrewroomError:
        raise
    except Exception as error:  # The hub's client raises its own errors, its HTTP library's and the disk's.
        reason = f"the embedded model {repository} could not be fetched ({_cause(error)})"
        if name:
            raise ModelRefused(f"The run cannot go on: {reason}. Check the name and the network.") from None
        raise ModelUnavailable(reason) from None
    return target


def _status(error: Exception) -> int | None:
    return getattr(getattr(error, "response", None), "status_code", None)


def _cause(error: Exception) -> str:
    if status := _status(error):
        return f"HTTP {status}"
    return getattr(error, "strerror", None) or type(error).__name__


def _with_retries(ask_the_hub: Callable[[], Any]) -> Any:
    """Retry while the hub says that it is busy. Its client does so for downloads, but not for questions."""
    for pause in _PAUSES_SECONDS:
        try:
            return ask_the_hub()
        except Exception as error:
            if _status(error) not in _PASSING:
                raise
        time.sleep(pause)
    return ask_the_hub()


def _cache_path(name: str) -> Path:
    return user_cache_path("crewroom", appauthor=False) / "models" / name.replace("/", "--")


def _fetch_once(repository: str, target: Path, on_progress: OnProgress) -> None:
    """Fetch the model, or wait for the process that is doing so."""
    while not target.is_file():
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(f"{target}.lock", timeout=2):
                if not target.is_file():
                    _fetch(repository, target, on_progress)
        except Timeout:
            on_progress(WAITING_FOR_ANOTHER_RUN, None)


def _fetch(repository: str, target: Path, on_progress: OnProgress) -> None:
    """Download the publisher's GGUF file if there is one, and else convert the original weights."""
    folder = target.with_suffix(".download")  # Kept until the end, so that finished files are not fetched again.
    if repository == DEFAULT_MODEL:
        try:
            _download(_DEFAULT_GGUF_REPOSITORY, [_DEFAULT_GGUF_FILE], folder, on_progress)
            (folder / _DEFAULT_GGUF_FILE).replace(target)
        except Exception as error:
            if _status(error) not in _NOT_THERE:  # Some mirrors carry only the original weights.
                raise
    if not target.is_file():
        _download_and_convert(repository, folder, on_progress).replace(target)
    shutil.rmtree(folder)


def _download_and_convert(repository: str, folder: Path, on_progress: OnProgress) -> Path:
    from huggingface_hub import HfApi  # noqa: PLC0415  huggingface_hub is slow to import.

    from crewroom.models.local.convert import convert, read_config  # noqa: PLC0415  numpy is slow to import.

    _download(repository, ["config.json"], folder)
    read_config(folder)  # Refuses a model that cannot be converted before its gigabytes are fetched.
    hub = HfApi(os.environ.get("HF_ENDPOINT"))
    names = _with_retries(partial(hub.list_repo_files, repository, revision=REVISIONS.get(repository)))
    weights = [name for name in names if name.startswith("model") and name.endswith(".safetensors")]
    _download(repository, ["tokenizer.json", "tokenizer_config.json", *weights], folder, on_progress)

    converted = folder / "model.gguf"
    convert(folder, converted, lambda share: on_progress("Converting the embedded model", share))
    return converted


def _download(
    repository: str,
    names: list[str],
    folder: Path,
    on_progress: OnProgress = lambda *_: None,
    what: str = "the embedded model",
) -> None:
    """Download files of a repository, and report their progress as one, at most once a second."""
    import huggingface_hub as hub  # noqa: PLC0415  huggingface_hub is slow to import.
    from huggingface_hub import constants  # noqa: PLC0415  huggingface_hub again.

    constants.HF_HUB_DISABLE_XET = True  # Xet's threads would swallow a stop.
    endpoint = os.environ.get("HF_ENDPOINT")  # The hub's client reads this only once, on import.
    revision = REVISIONS.get(repository)
    urls = [hub.hf_hub_url(repository, name, revision=revision, endpoint=endpoint) for name in names]
    sizes = [_with_retries(partial(hub.get_hf_file_metadata, url)).size or 0 for url in urls]
    total = sum(sizes) or 1
    total_in_words = f"{total / 1e9:.1f} GB" if total > 1e9 else f"{total / 1e6:.0f} MB"
    label = f"Downloading {what} ({total_in_words}, once)"
    finished_bytes = 0
    reported_at = 0.0

    class ProgressBar(tqdm):  # type: ignore[type-arg]
        def __init__(self, *args: Any, **options: Any) -> None:
            options.update(file=io.StringIO(), disable=False)
            super().__init__(*args, **options)

        def update(self, n: float | None = 1) -> None:
            """Report from here. A stop raises, and in `display` that would leave the lock of all bars taken."""
            nonlocal reported_at
            super().update(n)
            if time.monotonic() - reported_at > 1:
                reported_at = time.monotonic()
                on_progress(label, min(1, (finished_bytes + self.n) / total))

    on_progress(label, 0)
    for name, size in zip(names, sizes, strict=True):
        hub.hf_hub_download(
            repository, name, revision=revision, local_dir=folder, tqdm_class=ProgressBar, endpoint=endpoint
        )
        finished_bytes += size
