"""Writes to a run. Every write names its attempt, so a process that was stopped or replaced writes nothing."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import ColumnElement, Connection, insert, select, update

from crewroom.engine.events import Event
from crewroom.errors import RunStopped
from crewroom.store.database import Database
from crewroom.store.tables import events, runs, steps


class Attempt:
    """The engine's Log."""

    def __init__(self, database: Database, run_id: str, number: int) -> None:
        self._database = database
        self._run_id = run_id
        self._number = number

    def emit(self, event: Event) -> None:
        with self._writing() as connection:
            self._append(connection, event)

    def keep(self, step: str, result: Any, event: Event) -> None:
        with self._writing() as connection:
            connection.execute(
                insert(steps).values(run_id=self._run_id, name=step, attempt=self._number, result=result)
            )
            self._append(connection, event)

    def kept(self) -> dict[str, Any]:
        with self._database.transaction() as connection:
            rows = connection.execute(select(steps.c.name, steps.c.result).where(steps.c.run_id == self._run_id))
            return {row.name: row.result for row in rows}

    def ensure_current(self) -> None:
        with self._database.transaction() as connection:
            if connection.scalar(select(runs.c.id).where(self._is_current)) is None:
                raise RunStopped

    def end(self, **outcome: Any) -> None:
        with self._database.transaction() as connection:
            connection.execute(update(runs).where(self._is_current).values(**outcome))

    @property
    def _is_current(self) -> ColumnElement[bool]:
        return (runs.c.id == self._run_id) & (runs.c.attempt == self._number) & (runs.c.status == "running")

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        with self._database.transaction() as connection:
            # An update, not a read: it holds the run's row until the write is committed.
            if not connection.execute(update(runs).where(self._is_current).values(attempt=self._number)).rowcount:
                raise RunStopped
            yield connection

    def _append(self, connection: Connection, event: Event) -> None:
        row = {"run_id": self._run_id, "attempt": self._number, "created": time.time()}
        connection.execute(insert(events).values(**row, data=event.model_dump(mode="json")))
