"""What a worker does for publications. DBOS keeps their schedules; a watch does what DBOS would have missed."""

import hashlib
import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from dbos import DBOS
from sqlalchemy import delete, func, select, update

from crewroom.errors import CrewroomError, InputError
from crewroom.publish.approval import settle, tell_owner
from crewroom.publish.delivery import deliver
from crewroom.publish.drafts import Draft, list_drafts, start_draft
from crewroom.publish.publications import Publication, load_publication, publication_files
from crewroom.publish.schedule import Schedule
from crewroom.runs.queue import enqueue
from crewroom.runs.store import RunStore
from crewroom.runs.worker import working
from crewroom.settings import Settings, load_settings
from crewroom.store.database import Database, open_database
from crewroom.store.tables import drafts, schedules

STALE_AFTER = timedelta(hours=1)
_LOOK_SECONDS = 2
_LEFT_TO_DBOS = timedelta(seconds=20)
_HEARTBEAT, _SILENT_SECONDS = "", 30  # The row of `schedules` that says when a worker was last seen.
_log = logging.getLogger(__name__)


@contextmanager
def working_and_publishing(settings: Settings) -> Iterator[None]:
    watch = _Watch(open_database(settings))
    with working(settings):
        watch.start()
        try:
            yield
        finally:
            watch.is_over.set()
            for thread in [watch, *watch.senders.values()]:
                thread.join(10)  # A message that is being handed over gets its answer.


def has_a_worker(database: Database) -> bool:
    with database.reading() as connection:
        seen = connection.scalar(select(schedules.c.last).where(schedules.c.publication == _HEARTBEAT))
    return time.time() - (seen or 0) < _SILENT_SECONDS


def draft_if_due(settings: Settings, publication: Publication, now: datetime, wait: timedelta = timedelta()) -> None:
    """For the latest time only, however many were missed, and once, however many workers ask."""
    database, schedule = open_database(settings), publication.spec.schedule
    which, rule = schedules.c.publication == publication.name, str(schedule)
    with database.reading() as connection:
        known = connection.execute(select(schedules).where(which)).first()
    if not known or known.rule != rule:  # A new schedule owes nothing for the past.
        with database.writing() as connection:
            connection.execute(delete(schedules).where(which, schedules.c.rule != rule))
            row = {"publication": publication.name, "rule": rule, "last": now.timestamp()}
            connection.execute(database.insert_if_new(schedules).values(row))
        return
    if not schedule or (due := schedule.last(now - wait)).timestamp() <= known.last:
        return
    problem = None
    try:
        run_id = hashlib.sha256(f"{publication.name} {due}".encode()).hexdigest()[:12]
        enqueue(database, start_draft(settings, publication, run_id, is_stale=now - due > STALE_AFTER))
    except InputError as error:
        problem = str(error)
    with database.writing() as connection:
        done = update(schedules).where(which, schedules.c.last < due.timestamp())
        is_first = connection.execute(done.values(last=due.timestamp(), problem=problem)).rowcount
    if problem and is_first:
        tell_owner(settings, publication, "the draft could not be started", problem)


def last_problem(database: Database, name: str) -> str | None:
    with database.reading() as connection:
        problem: str | None = connection.scalar(select(schedules.c.problem).where(schedules.c.publication == name))
    return problem


@DBOS.workflow(name="draft")
def _on_schedule(_time: datetime, name: Any) -> None:
    with suppress(CrewroomError):  # The watch comes back to it.
        draft_if_due(load_settings(), load_publication(name), datetime.now(UTC))


class _Watch(threading.Thread):
    def __init__(self, database: Database) -> None:
        super().__init__(daemon=True)
        self.is_over = threading.Event()
        self.senders: dict[str, threading.Thread] = {}
        self._database = database
        self._applied: dict[str, Any] | None = None
        self._said: set[str] = set()

    def run(self) -> None:
        while not self.is_over.is_set():
            for look in (self._look_at_schedules, self._look_at_drafts):
                with self._surviving():
                    look(load_settings())
            self.is_over.wait(_LOOK_SECONDS)

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        """The watch has to outlive any outage, and any one broken publication."""
        try:
            yield
        except Exception as error:
            text = str(error) if isinstance(error, CrewroomError) else f"Publishing failed: {type(error).__name__}"
            if text not in self._said and not self.is_over.is_set():
                self._said.add(text)
                _log.warning("%s", text)

    def _look_at_schedules(self, settings: Settings) -> None:
        with self._database.writing() as connection:
            connection.execute(self._database.insert_if_new(schedules).values(publication=_HEARTBEAT, rule="", last=0))
            connection.execute(update(schedules).where(schedules.c.publication == _HEARTBEAT).values(last=time.time()))
        wanted: dict[str, Schedule] = {}
        for name in publication_files():
            with self._surviving():
                publication = load_publication(name)
                wanted |= {name: publication.spec.schedule} if publication.spec.schedule else {}
                draft_if_due(settings, publication, datetime.now(UTC), _LEFT_TO_DBOS)
        if wanted != self._applied:
            for gone in {known["schedule_name"] for known in DBOS.list_schedules()} - wanted.keys():
                DBOS.delete_schedule(gone)
            DBOS.apply_schedules(
                [
                    {
                        "schedule_name": name,
                        "workflow_fn": _on_schedule,
                        "context": name,
                        "schedule": schedule.cron,
                        "cron_timezone": schedule.timezone,
                    }
                    for name, schedule in wanted.items()
                ]
            )
            self._applied = wanted

    def _look_at_drafts(self, settings: Settings) -> None:
        was_retried = drafts.c.state.in_(["failed", "no news"]) & RunStore.is_done(drafts.c.run_id)
        for draft in list_drafts(self._database, (drafts.c.state == "drafting") | was_retried):
            with self._surviving():
                settle(settings, draft)
        self.senders = {run_id: thread for run_id, thread in self.senders.items() if thread.is_alive()}
        is_due = (drafts.c.state == "sending") & (func.coalesce(drafts.c.not_before, 0) <= time.time())
        for draft in list_drafts(self._database, is_due):
            if draft.run_id not in self.senders:
                self.senders[draft.run_id] = threading.Thread(target=self._send, args=(settings, draft), daemon=True)
                self.senders[draft.run_id].start()

    def _send(self, settings: Settings, draft: Draft) -> None:
        with self._surviving():
            deliver(settings, draft, self.is_over.is_set)
