"""Leases: how one process shows that it is still at work on a run or a mailing, and how others tell that it is not.

The holder locks a file and keeps changing a heartbeat in the database. The system frees a dead process's locks, so on
its own machine a death shows at once. Anywhere else, and for a frozen process, it shows as a heartbeat that stops.
"""

import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from crewroom.errors import StoreError
from crewroom.store.database import Database

SILENCE_SECONDS = 15
_HEARTBEAT_SECONDS = 3


@contextmanager
def holding_lease(database: Database, name: str, heartbeat: Callable[[], None]) -> Iterator[None]:
    """Lock the lease's file, and call `heartbeat` every few seconds. `name` has to be unique to this holder."""
    is_released = threading.Event()

    def beat() -> None:
        while not is_released.wait(_HEARTBEAT_SECONDS):
            with suppress(StoreError):
                heartbeat()

    path = _lock_path(database, name)
    path.parent.mkdir(exist_ok=True)
    try:
        with FileLock(path):
            threading.Thread(target=beat, daemon=True).start()
            yield
    finally:
        is_released.set()
        path.unlink(missing_ok=True)


class LeaseWatch:
    """Finds abandoned leases. It times their silence on this machine's clock, so clocks need not agree."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._last_look = time.monotonic()
        self._silence: dict[tuple[str, object], float] = {}

    def abandoned(self, heartbeats: Mapping[str, object]) -> list[str]:
        """The names of the leases whose holders are gone. Call it every second or two, with each lease's heartbeat."""
        now = time.monotonic()
        # A long gap means that this process was frozen or the database away, and tells nothing about others.
        passed = min(now - self._last_look, _HEARTBEAT_SECONDS)
        self._last_look = now

        before = self._silence
        self._silence = {lease: before[lease] + passed if lease in before else 0 for lease in heartbeats.items()}
        return [
            name
            for (name, _), seconds in self._silence.items()
            if seconds > SILENCE_SECONDS or self._has_died_here(name)
        ]

    def _has_died_here(self, name: str) -> bool:
        path = _lock_path(self._database, name)
        if not path.exists():
            return False
        try:
            FileLock(path).acquire(blocking=False).lock.release()
        except Timeout:
            return False
        path.unlink(missing_ok=True)
        return True


def _lock_path(database: Database, name: str) -> Path:
    return database.home / "running" / f"{name}.lock"
