"""Shows other processes that this one is alive and still has its runs."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import update

from crewroom.errors import StoreError
from crewroom.runs.attempt import is_running
from crewroom.runs.control import Ticket
from crewroom.store.database import Database
from crewroom.store.tables import runs

PROCESS = secrets.token_hex(6)
_BEAT_SECONDS = 3
in_hand: set[Ticket] = set()


@contextmanager
def pulsing(database: Database, ticket: Ticket) -> Iterator[None]:
    """For as long as this lasts, the run's pulse counts up, and a file for it in the data folder is locked."""
    over = threading.Event()

    def beat() -> None:
        while not over.wait(_BEAT_SECONDS):
            with suppress(StoreError), database.writing() as connection:
                connection.execute(update(runs).where(is_running(*ticket)).values(pulse=runs.c.pulse + 1))

    path = _lock_path(database, ticket.run_id, PROCESS, ticket.attempt)
    path.parent.mkdir(exist_ok=True)
    with ExitStack() as afterwards:
        afterwards.callback(path.unlink, missing_ok=True)
        afterwards.enter_context(FileLock(path))
        afterwards.callback(in_hand.discard, ticket)
        afterwards.callback(over.set)
        in_hand.add(ticket)
        threading.Thread(target=beat, daemon=True).start()
        yield


def has_died_here(database: Database, ticket: Ticket, process: str) -> bool:
    """The system frees a dead process's locks, so on one machine nobody has to wait for a pulse to go missing."""
    path = _lock_path(database, ticket.run_id, process, ticket.attempt)
    if not path.exists():
        return False
    try:
        FileLock(path).acquire(blocking=False).lock.release()
    except Timeout:
        return False
    path.unlink(missing_ok=True)
    return True


def _lock_path(database: Database, run_id: str, process: str, attempt: int) -> Path:
    return database.home / "running" / f"{run_id}-{attempt}-{process}.lock"
