"""Reads runs."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal

from sqlalchemy import select

from crewroom.engine.events import EVENT, Event, Message, ModelUsed
from crewroom.errors import InputError, Offer
from crewroom.models.usage import Usage
from crewroom.store import tables
from crewroom.store.database import Database

Status = Literal["queued", "running", "waiting", "done", "failed", "cancelled"]


@dataclass(frozen=True)
class RunMessage:
    agent: str
    task: str
    text: str


@dataclass(frozen=True)
class Run:
    """A run's record, as `--json` prints it."""

    id: str
    crew: str
    status: Status
    error: str | None
    messages: list[RunMessage]
    usage: Usage
    result: Any


@dataclass(frozen=True)
class Listing:
    id: str
    crew: str
    title: str
    status: Status
    created: datetime


@dataclass(frozen=True)
class StoredRun:
    id: str
    crew: str
    title: str
    inputs: dict[str, Any]
    model: str
    status: Status
    error: str | None
    offer: Offer | None
    result: Any
    events: Sequence[Event] = field(repr=False)

    @property
    def is_active(self) -> bool:
        return self.status in ("queued", "running")

    @property
    def usage(self) -> Usage:
        return sum((event.usage for event in self.events if isinstance(event, ModelUsed)), Usage())

    def record(self) -> Run:
        messages = [
            RunMessage(event.agent, event.task, event.text) for event in self.events if isinstance(event, Message)
        ]
        return Run(self.id, self.crew, self.status, self.error, messages, self.usage, self.result)


def read_run(database: Database, run_id: str) -> StoredRun:
    runs, events = tables.runs, tables.events
    with database.transaction() as connection:
        row = connection.execute(select(runs).where(runs.c.id == run_id)).first() if run_id.isalnum() else None
        if row is None:
            raise InputError(f"There is no run '{run_id[:40]}'. `crewroom runs` lists them.")
        logged = connection.scalars(select(events.c.data).where(events.c.run_id == run_id).order_by(events.c.id))
        return StoredRun(
            id=row.id,
            crew=row.crew,
            title=row.title,
            inputs=row.inputs,
            model=row.model,
            status=row.status,
            error=row.error,
            offer=row.offer and Offer(**row.offer),
            result=row.result,
            events=[EVENT.validate_python(data) for data in logged],
        )


def list_runs(database: Database, limit: int | None = None) -> list[Listing]:
    """Newest first."""
    runs = tables.runs.c
    query = select(runs.id, runs.crew, runs.title, runs.status, runs.created).order_by(runs.created.desc()).limit(limit)
    with database.transaction() as connection:
        rows = connection.execute(query).all()
    return [Listing(row.id, row.crew, row.title, row.status, datetime.fromtimestamp(row.created, UTC)) for row in rows]
