"""A worker: takes tickets from the queue, and puts back the runs of processes that have died."""

import importlib
import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from dbos import DBOS
from sqlalchemy import ColumnElement, func, select, update

from crewroom.errors import StoreError
from crewroom.runs import queue
from crewroom.runs.attempt import is_running
from crewroom.runs.control import Ticket, requeue
from crewroom.runs.execution import carry_out
from crewroom.runs.pulse import PROCESS, has_died_here, in_hand
from crewroom.settings import Settings
from crewroom.store.database import Database, open_database
from crewroom.store.tables import runs, steps

SILENCE_SECONDS = 15
_LOOK_SECONDS = 1
_MOST_FRUITLESS_ATTEMPTS = 10
_log = logging.getLogger(__name__)


@contextmanager
def working(settings: Settings) -> Iterator[None]:
    """Once in a process. On leaving, unfinished runs go back into the queue for the next worker."""
    database = open_database(settings)

    @DBOS.workflow(name=queue.WORKFLOW)
    def attempt(run_id: str, number: int) -> None:
        try:
            carry_out(database, Ticket(run_id, number))
        except StoreError as error:
            _log.warning("%s The run %s will go on when the database is back.", error, run_id)

    DBOS(
        config={
            "name": queue.APPLICATION,
            "application_version": queue.VERSION,
            "executor_id": PROCESS,  # With a shared id, a starting worker would take its siblings' live runs.
            "system_database_url": queue.queue_url(database),
            "sys_db_pool_size": 5,
            "sys_db_idle_transaction_timeout_sec": 10,
            "scheduler_polling_interval_sec": 2,
            "log_level": "ERROR",
        }
    )
    with database.setting_up():
        DBOS.launch()
        # A queue's limit is stored with it, so it holds for every worker.
        DBOS.register_queue(queue.QUEUE, worker_concurrency=settings.runs_at_once, polling_interval_sec=0.1)
    # CrewAI takes seconds to import, which can pass before the first run comes.
    threading.Thread(target=importlib.import_module, args=["crewroom.engine.crew"], daemon=True).start()
    watch = _Watch(database)
    watch.start()
    try:
        yield
    finally:
        watch.is_over.set()
        logging.getLogger("dbos").disabled = True  # It would print a traceback for each run that is handed back.
        DBOS.destroy()
        with suppress(StoreError):
            for ticket in list(in_hand):
                _put_back(database, is_running(*ticket))


def _put_back(database: Database, if_still: ColumnElement[bool]) -> None:
    with database.writing() as connection:
        fresh = requeue(connection, if_still)
    if fresh:
        queue.enqueue(database, fresh)


class _Watch(threading.Thread):
    """Silence is measured on this machine's clock while the database answers, so clocks need not agree."""

    def __init__(self, database: Database) -> None:
        super().__init__(daemon=True)
        self.is_over = threading.Event()
        self._database = database
        self._silence: dict[tuple[Any, ...], float] = {}

    def run(self) -> None:
        last_look, was_failing = time.monotonic(), False
        while not self.is_over.is_set():
            # A long gap means that this process was frozen or the database away, and tells nothing of others.
            passed, last_look = min(time.monotonic() - last_look, 3 * _LOOK_SECONDS), time.monotonic()
            try:
                self._look(passed)
                was_failing = False
            except Exception as error:  # The watch has to outlive any outage, of the queue's tables too.
                if not was_failing:
                    _log.warning(
                        "%s", error if isinstance(error, StoreError) else f"The queue failed: {type(error).__name__}"
                    )
                self._silence, was_failing = {}, True
            self.is_over.wait(_LOOK_SECONDS)

    def _look(self, passed: float) -> None:
        query = select(runs.c.id, runs.c.attempt, runs.c.status, runs.c.pulse, runs.c.process)
        with self._database.reading() as connection:
            unfinished = connection.execute(
                query.where(runs.c.status.in_(["queued", "running"])).order_by(runs.c.created)
            ).all()
        self._silence = {tuple(run): self._silence.get(tuple(run), -passed) + passed for run in unfinished}
        for run in unfinished:
            ticket, is_silent = Ticket(run.id, run.attempt), self._silence[tuple(run)] > SILENCE_SECONDS
            if (
                run.status == "running"
                and ticket not in in_hand
                and (is_silent or has_died_here(self._database, ticket, run.process))
            ):
                self._take_over(ticket, run)
        self._mend_queue([run for run in unfinished if run.status == "queued"])

    def _take_over(self, ticket: Ticket, run: Any) -> None:
        unchanged = is_running(*ticket) & (runs.c.pulse == run.pulse)
        with self._database.writing() as connection:
            last_fruitful = connection.scalar(select(func.max(steps.c.attempt)).where(steps.c.run_id == run.id)) or 0
            if run.attempt - last_fruitful >= _MOST_FRUITLESS_ATTEMPTS:
                error = (
                    f"The run's process died {_MOST_FRUITLESS_ATTEMPTS} times at one step, perhaps for lack of memory."
                )
                connection.execute(update(runs).where(unchanged).values(status="failed", error=error))
        _put_back(self._database, unchanged)

    def _mend_queue(self, queued: list[Any]) -> None:
        """A process can die between storing a run and enqueuing it, or between taking a ticket and using it."""
        ids = {queue.workflow_id(Ticket(run.id, run.attempt)): run for run in queued if self._silence[tuple(run)]}
        known = DBOS.list_workflows(workflow_ids=list(ids), load_input=False, load_output=False) if ids else []
        states = {workflow.workflow_id: workflow.status for workflow in known}
        for workflow_id, run in ids.items():
            ticket = Ticket(run.id, run.attempt)
            if workflow_id not in states:
                queue.enqueue(self._database, ticket)
            elif states[workflow_id] == "ENQUEUED":
                self._silence[tuple(run)] = _LOOK_SECONDS  # Waiting for a free worker is no silence.
            elif self._silence[tuple(run)] > SILENCE_SECONDS:
                _put_back(
                    self._database,
                    (runs.c.id == run.id) & (runs.c.attempt == run.attempt) & (runs.c.status == "queued"),
                )
