"""What a worker does besides runs: it keeps DBOS's schedules like the files, settles drafts, and sends mail."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import select, update

from crewroom.crewfile.loading import peek_at_crew
from crewroom.errors import CrewroomError, InputError
from crewroom.publish import outbox
from crewroom.publish.delivery import deliver
from crewroom.publish.drafts import Draft, drafts_to_send, drafts_to_settle
from crewroom.publish.publications import load_publication, publication_files
from crewroom.publish.registry import advice_on_a_list_without_a_file, lists_without_a_file, note_missing_files
from crewroom.publish.scheduling import apply_schedules
from crewroom.publish.settling import settle
from crewroom.runs.worker import working
from crewroom.schedule import Schedule
from crewroom.settings import Settings, load_settings
from crewroom.store.database import Database, open_database
from crewroom.store.tables import schedules
from crewroom.toolkit.toolbox import CREW_PREFIX
from crewroom.workspace import crew_files

_POLL_SECONDS = 2
_WORKER_ROW = ""  # The row of `schedules` that says when a worker was last seen.
_SILENCE_SECONDS = 30
_MISSING_SECONDS = 10
_log = logging.getLogger(__name__)


@contextmanager
def working_and_publishing(settings: Settings) -> Iterator[None]:
    """Be a worker, for runs and for publications."""
    publisher = _Publisher(open_database(settings))
    with working(settings):
        publisher.start()
        try:
            yield
        finally:
            publisher.stop()


def has_a_worker(database: Database) -> bool:
    with database.reading() as connection:
        last_seen = connection.scalar(select(schedules.c.last).where(schedules.c.publication == _WORKER_ROW))
    return time.time() - (last_seen or 0) < _SILENCE_SECONDS


def _record_worker_seen(database: Database) -> None:
    with database.writing() as connection:
        connection.execute(database.insert_if_new(schedules).values(publication=_WORKER_ROW, rule="", last=0))
        connection.execute(update(schedules).where(schedules.c.publication == _WORKER_ROW).values(last=time.time()))


class _Publisher(threading.Thread):
    """Looks for edited publication files, and for drafts to move on. It leaves due times to DBOS."""

    def __init__(self, database: Database) -> None:
        super().__init__(daemon=True)
        self._database = database
        self._is_over = threading.Event()
        self._applied: dict[str, Schedule | None] | None = None
        self._senders: dict[str, threading.Thread] = {}
        self._outbox: threading.Thread | None = None
        self._missing_before: list[str] = []
        self._looked_for_files = time.monotonic()
        self._logged: set[str] = set()

    def run(self) -> None:
        while not self._is_over.is_set():
            with self._logging_errors():
                self._sync_schedules()
            with self._logging_errors():
                settings = load_settings()
                self._settle_drafts(settings)
                self._start_senders(settings)
                self._start_outbox_sender(settings)
            with self._logging_errors():
                self._look_for_missing_files()
            self._is_over.wait(_POLL_SECONDS)

    def stop(self) -> None:
        self._is_over.set()
        self.join(10)
        for sender in list(self._senders.values()):
            sender.join(10)  # A message that is being handed over gets its answer.

    def _sync_schedules(self) -> None:
        """Apply the schedules at the start, after an edit, and after any fault that may have cost a firing."""
        try:
            load_settings()  # No draft can start while the settings are broken.
            _record_worker_seen(self._database)
            wanted = self._read_schedules()
            if wanted != self._applied:
                apply_schedules(self._database, wanted)
                self._applied = wanted
        except Exception:
            self._applied = None
            raise

    def _read_schedules(self) -> dict[str, Schedule | None]:
        found: dict[str, Schedule | None] = {}
        for name in publication_files():
            with self._logging_errors():
                found[name] = load_publication(name).schedule
        for name, path in crew_files().items():
            with self._logging_errors():
                if path.is_file():
                    found[CREW_PREFIX + name] = peek_at_crew(path).triggers.schedule
        return found

    def _settle_drafts(self, settings: Settings) -> None:
        for draft in drafts_to_settle(self._database):
            with self._logging_errors():
                settle(settings, draft)

    def _start_senders(self, settings: Settings) -> None:
        self._senders = {run_id: sender for run_id, sender in self._senders.items() if sender.is_alive()}
        for draft in drafts_to_send(self._database):
            if draft.run_id not in self._senders:
                sender = threading.Thread(target=self._send, args=(settings, draft), daemon=True)
                sender.start()
                self._senders[draft.run_id] = sender

    def _send(self, settings: Settings, draft: Draft) -> None:
        with self._logging_errors():
            deliver(settings, draft, self._is_over.is_set)

    def _start_outbox_sender(self, settings: Settings) -> None:
        def send() -> None:
            with self._logging_errors():
                outbox.send_waiting(settings)

        if not (self._outbox and self._outbox.is_alive()):  # A mail server that is down takes seconds for each.
            self._outbox = threading.Thread(target=send, daemon=True)
            self._outbox.start()

    def _look_for_missing_files(self) -> None:
        """A file counts as gone when it is missed twice, because editors and git remove one for a moment."""
        if time.monotonic() - self._looked_for_files < _MISSING_SECONDS:
            return
        self._looked_for_files = time.monotonic()
        missing = lists_without_a_file(self._database)
        gone = [name for name in missing if name in self._missing_before]
        self._missing_before = missing
        note_missing_files(self._database, gone)
        if gone:
            raise InputError("\n".join(map(advice_on_a_list_without_a_file, gone)))

    @contextmanager
    def _logging_errors(self) -> Iterator[None]:
        """Log each error once and go on: this thread has to outlive any outage, and any one broken publication."""
        try:
            yield
        except Exception as error:
            text = str(error) if isinstance(error, CrewroomError) else f"Publishing failed: {type(error).__name__}"
            if text not in self._logged and not self._is_over.is_set():
                self._logged.add(text)
                _log.warning("%s", text)
