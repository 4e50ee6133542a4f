"""Reads runs."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, Table, select, true

from crewroom.accounts import LOCAL_USER, User
from crewroom.engine.events import EVENT, Event, Message, ModelUsed
from crewroom.errors import NotFound, Offer
from crewroom.models.usage import Usage
from crewroom.store.database import Database
from crewroom.store.tables import events, files, runs, versions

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
    files: list[str]


@dataclass(frozen=True)
class Listing:
    id: str
    crew: str
    title: str
    status: Status
    created: datetime


@dataclass(frozen=True)
class Call:
    time: datetime
    crew: str
    model: str
    usage: Usage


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

    @property
    def files(self) -> list[str]:
        posted = [event for event in self.events if isinstance(event, Message) and event.kind == "file"]
        return list(dict.fromkeys(event.data["name"] for event in posted))

    def record(self) -> Run:
        messages = [
            RunMessage(event.agent, event.task, event.text) for event in self.events if isinstance(event, Message)
        ]
        return Run(self.id, self.crew, self.status, self.error, messages, self.usage, self.result, self.files)


def read_run(database: Database, run_id: str, user: User = LOCAL_USER, after: int = 0) -> StoredRun:
    """`after` leaves out so many of the first events."""
    with database.reading() as connection:
        query = select(runs).where(runs.c.id == run_id, visible_to(user))
        row = connection.execute(query).first() if run_id.isalnum() else None
        if row is None:
            raise NotFound(f"There is no run '{run_id[:40]}'.")
        # Read after the status, so that a run that is over comes with all its events.
        logged = select(events.c.data).where(events.c.run_id == run_id).order_by(events.c.id).offset(after)
        return StoredRun(
            id=row.id,
            crew=row.crew,
            title=row.title,
            inputs=row.inputs,
            model=row.model,
            status=row.status,
            error=row.error,
            offer=row.offer and Offer(**row.offer),
            result=latest_result(connection, run_id) if row.status == "done" else None,
            events=[EVENT.validate_python(data) for data in connection.scalars(logged)],
        )


def latest_result(connection: Connection, run_id: str) -> Any:
    """As it stands after any edits."""
    edited = select(versions.c.result).where(versions.c.run_id == run_id).order_by(versions.c.number.desc()).limit(1)
    return connection.scalar(edited) or connection.scalar(select(runs.c.result).where(runs.c.id == run_id))


def read_file(database: Database, run: StoredRun, name: str) -> bytes:
    query = select(files.c.content).where(files.c.run_id == run.id, files.c.name == name)
    with database.reading() as connection:
        content = connection.scalar(query) if name in run.files else None
    if content is None:
        raise NotFound(f"The run {run.id} has no file '{name[:100]}'.")
    return bytes(content)


def list_runs(database: Database, user: User = LOCAL_USER, limit: int | None = None, offset: int = 0) -> list[Listing]:
    """Newest first, and without the turns of threads and the messages about editions."""
    listed = visible_to(user) & runs.c.thread.is_(None) & runs.c.parent.is_(None)
    query = select(runs.c.id, runs.c.crew, runs.c.title, runs.c.status, runs.c.created).where(listed)
    with database.reading() as connection:
        rows = connection.execute(query.order_by(runs.c.created.desc()).limit(limit).offset(offset)).all()
    return [Listing(row.id, row.crew, row.title, row.status, datetime.fromtimestamp(row.created, UTC)) for row in rows]


def list_calls(database: Database, user: User, since: datetime) -> list[Call]:
    query = select(events.c.created, runs.c.crew, events.c.data).join(runs).where(visible_to(user))
    with database.reading() as connection:
        rows = connection.execute(
            query.where(events.c.type == "model_used", events.c.created >= since.timestamp())
        ).all()
    return [
        Call(datetime.fromtimestamp(created, UTC), crew, data["model"], Usage(**data["usage"]))
        for created, crew, data in rows
    ]


def visible_to(user: User, table: Table = runs) -> ColumnElement[bool]:
    """People see their own runs. Admins also see those with no owner: from the terminal, or from before accounts."""
    if user == LOCAL_USER:
        return true()
    own = table.c.owner == user.id
    return own | table.c.owner.is_(None) if user.is_admin else own
