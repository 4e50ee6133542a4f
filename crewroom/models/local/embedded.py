"""The embedded model: a llama.cpp server inside this process, on loopback, behind a random key."""

import os
import secrets
import threading
from pathlib import Path
from typing import Any

from crewroom.models.choice import Model
from crewroom.models.failures import ModelRefused
from crewroom.models.local.weights import WAITING_FOR_ANOTHER_RUN, OnProgress, fetch_weights

CONTEXT_TOKENS = 8192
_starting = threading.Lock()
_servers: dict[str, tuple[Any, Model]] = {}  # A server lives as long as it is held here.


def start(name: str, on_progress: OnProgress) -> Model:
    """Fetch and load the model, unless that was done before, and return where it listens."""
    while not _starting.acquire(timeout=2):
        on_progress(WAITING_FOR_ANOTHER_RUN, None)
    try:
        if name not in _servers:
            path = fetch_weights(name, on_progress)
            on_progress("Loading the embedded model", None)
            _servers[name] = _serve(path)
        on_progress("Writing with the embedded model, which can take a few minutes", None)
        _server, model = _servers[name]
        return model
    finally:
        _starting.release()


def is_loaded(model: Model) -> bool:
    return model.provider == "embedded" and model.name in _servers


def _serve(path: Path) -> tuple[Any, Model]:
    """Start the server, on a GPU if the build finds one. On a CPU, more slots and n-gram speculation gain nothing."""
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")  # Idle threads would otherwise spin.
    import xllamacpp  # noqa: PLC0415  xllamacpp is slow to import, and reads that variable then.

    key = secrets.token_urlsafe(24)
    params = xllamacpp.CommonParams()
    params.model.path = str(path)
    params.api_keys = [key]
    params.n_ctx = CONTEXT_TOKENS
    params.n_parallel = 1
    params.cache_ram_mib = 0
    params.ui = False
    params.verbosity = 0
    params.cpuparams.n_threads = _thread_count()
    params.cpuparams_batch.n_threads = _thread_count()

    try:
        server = xllamacpp.Server(params)
    except RuntimeError:
        raise ModelRefused(f"{path} cannot be loaded. It is damaged, not a model, or too big for the memory.") from None
    return server, Model("embedded", path.stem, f"{server.listening_address}/v1", key)


def _thread_count() -> int:
    """Every core up to four. Beyond that, half of the count is usually hyperthreads, which only slow it down."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 2
    return max(min(cores, 4), cores // 2)
