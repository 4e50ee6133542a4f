"""Writes to a run. Every write names its attempt, so a process that was stopped or replaced writes nothing."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from crewroom.engine.events import Answered, Event, Message
from crewroom.errors import RunStopped
from crewroom.models.usage import Usage
from crewroom.runs.record import read_run
from crewroom.settings import Settings
from crewroom.store.database import Database
from crewroom.store.tables import events, files, runs, steps


class Attempt:
    """The engine's Log."""

    def __init__(self, database: Database, settings: Settings, run_id: str, number: int) -> None:
        self._database = database
        self._settings = settings
        self._run_id = run_id
        self._number = number
        before = read_run(database, run_id)
        self._used = before.usage
        # A step that was cut short starts again, and will say again what it had said.
        self._said_before: list[Message] = []
        for event in before.events:
            if isinstance(event, Message):
                self._said_before.append(event)
            elif isinstance(event, Answered):
                self._said_before.clear()

    def emit(self, event: Event) -> None:
        event = self._redacted(event)
        if isinstance(event, Message) and event in self._said_before:
            self._said_before.remove(event)
            return
        with self._writing() as connection:
            append_event(connection, self._run_id, self._number, event)

    def keep(self, step: str, result: Any, event: Event) -> None:
        row = {"run_id": self._run_id, "name": step, "attempt": self._number, "result": self._settings.redact(result)}
        with self._writing() as connection:
            connection.execute(self._database.insert_if_new(steps).values(row))
            append_event(connection, self._run_id, self._number, self._redacted(event))

    def attach(self, name: str, content: bytes) -> None:
        # Latin-1 maps every byte to itself, so keys are found in any file that has them as plain text.
        content = self._settings.redact(content.decode("latin-1")).encode("latin-1", errors="replace")
        with self._writing() as connection:
            connection.execute(delete(files).where(files.c.run_id == self._run_id, files.c.name == name))
            connection.execute(insert(files).values(run_id=self._run_id, name=name, content=content))

    def kept(self) -> dict[str, Any]:
        with self._database.reading() as connection:
            rows = connection.execute(select(steps.c.name, steps.c.result).where(steps.c.run_id == self._run_id))
            return {row.name: row.result for row in rows}

    def forget(self, prefix: str) -> None:
        with self._writing() as connection:
            connection.execute(
                delete(steps).where(steps.c.run_id == self._run_id, steps.c.name.startswith(prefix, autoescape=True))
            )

    def used(self) -> Usage:
        return self._used

    def ensure_current(self) -> None:
        with self._database.reading() as connection:
            if connection.scalar(select(runs.c.id).where(is_running(self._run_id, self._number))) is None:
                raise RunStopped

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        with self._database.writing() as connection:
            # An update, not a read: it holds the run's row until the write is committed.
            beat = update(runs).where(is_running(self._run_id, self._number)).values(pulse=runs.c.pulse + 1)
            if not connection.execute(beat).rowcount:
                raise RunStopped
            yield connection

    def _redacted(self, event: Event) -> Event:
        return event.model_validate(self._settings.redact(event.model_dump(mode="json")))


def is_running(run_id: str, attempt: int) -> ColumnElement[bool]:
    return (runs.c.id == run_id) & (runs.c.attempt == attempt) & (runs.c.status == "running")


def append_event(connection: Connection, run_id: str, attempt: int, event: Event) -> None:
    row = {"run_id": run_id, "attempt": attempt, "created": time.time(), "type": event.type}
    connection.execute(insert(events).values(**row, data=event.model_dump(mode="json")))
