"""The embedded model: a llama.cpp server inside this process, on loopback, behind a random key."""

import os
import secrets
import threading
from pathlib import Path
from typing import Any

from crewroom.models.choice import Model
from crewroom.models.failures import ModelRefused
from crewroom.models.local.weights import OnProgress, fetch_weights

CONTEXT_TOKENS = 8192
_starting = threading.Lock()
_servers: dict[str, tuple[Any, Model]] = {}


def start(name: str, on_progress: OnProgress) -> Model:
    """Where the model listens. It is loaded once, and stays loaded."""
    while not _starting.acquire(timeout=2):
        on_progress("Waiting for the embedded model, which another run is fetching", None)
    try:
        if name not in _servers:
            path = fetch_weights(name, on_progress)
            on_progress("Loading the embedded model", None)
            _servers[name] = _serve(path)
        on_progress("Writing with the embedded model, which can take a few minutes", None)
        return _servers[name][1]
    finally:
        _starting.release()


def _serve(path: Path) -> tuple[Any, Model]:
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")  # Idle threads would otherwise spin.
    import xllamacpp

    key = secrets.token_urlsafe(24)
    params = xllamacpp.CommonParams()
    params.model.path = str(path)
    params.api_keys = [key]
    params.n_ctx = CONTEXT_TOKENS
    params.n_parallel = 1
    params.cache_ram_mib = 0
    params.ui = False
    params.verbosity = 0
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 2
    # Beyond a few, half of the count is usually hyperthreads, which only slow it down.
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = max(min(cores, 4), cores // 2)
    try:
        server = xllamacpp.Server(params)
    except RuntimeError:
        raise ModelRefused(f"{path} cannot be loaded. It is damaged, not a model, or too big for the memory.") from None
    return server, Model("embedded", path.stem, f"{server.listening_address}/v1", key)
