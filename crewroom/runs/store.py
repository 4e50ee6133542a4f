"""The run store: all the SQL of runs, and of their events, steps and files."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, Table, delete, func, insert, select, true, update

from crewroom.accounts import LOCAL_USER, User
from crewroom.engine.events import EVENT, Answered, ApprovalWanted, CallTraced, Event, Interrupted
from crewroom.errors import NotFound, Offer, RunStopped, WrongState
from crewroom.models.usage import Usage
from crewroom.runs.record import ActiveRun, Call, Listing, StoredRun, Ticket
from crewroom.store.database import Database
from crewroom.store.tables import (
    approvers,
    deleted_calls,
    drafts,
    events,
    files,
    memories,
    runs,
    steps,
    threads,
    users,
    versions,
)
from crewroom.text import without_surrogates
from crewroom.uploads import Uploads, uploads_named_in


class RunStore:
    """Reads and writes runs. It stores what it is given, so callers redact secrets first."""

    def __init__(self, database: Database) -> None:
        self._database = database

    # Reading

    def read(self, run_id: str, user: User = LOCAL_USER, after: int = 0) -> StoredRun:
        """The run with its events, leaving out the first `after` of them. Admins share publications' drafts."""
        is_shared = select(drafts.c.run_id).where(drafts.c.run_id.in_([runs.c.id, runs.c.parent])).exists()
        query = select(runs).where(runs.c.id == run_id, _may_see(user) | is_shared if user.is_admin else _may_see(user))
        rows = self._rows(query) if run_id.isalnum() else []
        if not rows:
            raise NotFound(f"There is no run '{run_id[:40]}'.")
        row = rows[0]
        # Read after the status, so that a run that is over comes with all its events.
        log = select(events.c.data, events.c.created).where(events.c.run_id == run_id, events.c.type != "call_traced")
        logged = self._rows(log.order_by(events.c.id).offset(after))
        run = StoredRun(
            id=row.id,
            crew=row.crew,
            title=row.title,
            inputs=without_surrogates(row.inputs),
            model=row.model,
            status=row.status,
            error=row.error,
            error_kind=row.error_kind,
            offer=Offer(**row.offer) if row.offer else None,
            result=self.latest_result(run_id) if row.status == "done" else None,
            owner=row.owner,
            thread=row.thread,
            may_read_files=row.may_read_files,
            crew_file=row.crew_file,
            events=[EVENT.validate_python(data) for data in without_surrogates([event.data for event in logged])],
            name=row.name,
            crew_path=row.crew_path,
            event_times=[event.created for event in logged],
        )
        if not run.question:
            return run
        is_the_draft = (steps.c.run_id == run_id) & (steps.c.name == run.question.step.removesuffix("/answer"))
        draft, *_ = self._value(select(steps.c.result).where(is_the_draft))
        return replace(run, draft=without_surrogates(draft))

    def traced_calls(self, run_id: str) -> list[CallTraced]:
        """The events that `read` leaves out."""
        query = select(events.c.data).where(events.c.run_id == run_id, events.c.type == "call_traced")
        return [CallTraced.model_validate(row.data) for row in self._rows(query.order_by(events.c.id))]

    def latest_done(self, crew: str, model: str) -> str | None:
        """The id of the newest run that this crew finished with this model."""
        query = select(runs.c.id).where(runs.c.crew == crew, runs.c.model == model, runs.c.status == "done")
        run_id: str | None = self._value(query.order_by(runs.c.created.desc()).limit(1))
        return run_id

    def original_result(self, run_id: str) -> Any:
        return without_surrogates(self._value(select(runs.c.result).where(runs.c.id == run_id)))

    def latest_result(self, run_id: str) -> Any:
        """The result as it stands after any edits."""
        edits = select(versions.c.result).where(versions.c.run_id == run_id).order_by(versions.c.number.desc())
        return without_surrogates(self._value(edits.limit(1))) or self.original_result(run_id)

    def list_runs(
        self, user: User = LOCAL_USER, limit: int | None = None, offset: int = 0, **wanted: str | None
    ) -> list[Listing]:
        """Newest first, and without the turns of threads and the messages about editions.

        `wanted` may give a `status` and a `crew`.
        """
        title = func.coalesce(runs.c.name, runs.c.title).label("title")
        query = (
            select(runs.c.id, runs.c.crew, title, runs.c.status, runs.c.created)
            .where(_may_see(user), runs.c.thread.is_(None), runs.c.parent.is_(None))
            .where(*(runs.c[name] == value for name, value in wanted.items() if value))
            .order_by(runs.c.created.desc())
            .limit(limit)
            .offset(offset)
        )
        return [Listing(row.id, row.crew, row.title, row.status, _time(row.created)) for row in self._rows(query)]

    def first_messages(self, user: User) -> dict[str, str]:
        """What each renamed run was called at first, by its id."""
        return dict(self._rows(select(runs.c.id, runs.c.title).where(visible_to(user), runs.c.name.is_not(None))))

    def list_calls(self, user: User, since: datetime) -> list[Call]:
        """The model calls since then, those of deleted runs too."""
        start = since.timestamp()
        kept = _calls_of(visible_to(user)).where(events.c.created >= start)
        deleted = select(deleted_calls).where(visible_to(user, deleted_calls), deleted_calls.c.created >= start)
        rows = self._rows(kept.union_all(deleted))
        return [
            Call(_time(row.created), row.crew, row.data["model"], Usage(**row.data["usage"]), row.owner) for row in rows
        ]

    def list_active(self, run_id: str | None = None) -> list[ActiveRun]:
        return self._list_active(runs.c.id == run_id if run_id else true())

    def list_inputs(self, owner: str | None, name: str) -> dict[str, str | None]:
        """The input of this name in each of the owner's finished runs, by run id and newest first."""
        query = (
            select(runs.c.id, runs.c.inputs[name].as_string())
            .where(runs.c.status == "done", runs.c.owner.is_not_distinct_from(owner))
            .order_by(runs.c.created.desc())
        )
        return dict(self._rows(query))

    def set_inputs(self, run_id: str, inputs: dict[str, Any]) -> None:
        with self._database.writing() as connection:
            connection.execute(update(runs).where(runs.c.id == run_id).values(inputs=inputs))

    def children(self, run_id: str) -> list[StoredRun]:
        return self._read_all(runs.c.parent == run_id)

    def parent_of(self, run_id: str | None) -> str | None:
        parent: str | None = self._value(select(runs.c.parent).where(runs.c.id == run_id))
        return parent

    @staticmethod
    def is_done(run_id: ColumnElement[str]) -> ColumnElement[bool]:
        """A condition for a query on another table: whether the run that a column names is done."""
        return select(runs.c.id).where(runs.c.id == run_id, runs.c.status == "done").exists()

    # The runs of threads

    def turns(self, thread_id: str) -> list[StoredRun]:
        return self._read_all(runs.c.thread == thread_id)

    def unanswered_before(self, run: StoredRun) -> list[ActiveRun]:
        """The earlier turns of the run's thread that are still queued or running."""
        return self._list_active(self._is_earlier_turn(run))

    def thread_texts(self, user: User) -> list[tuple[str, str]]:
        """Each turn of the user's threads, as the thread's id and the message with its reply."""
        query = select(runs.c.thread, runs.c.title, runs.c.result).join(threads).where(visible_to(user, threads))
        return [(row.thread, f"{row.title} {row.result or ''}") for row in self._rows(query)]

    def turns_before(self, run: StoredRun) -> list[tuple[str, str]]:
        """Each earlier message of the run's thread, with its reply."""
        query = select(runs.c.title, runs.c.result).where(self._is_earlier_turn(run)).order_by(runs.c.created)
        return [(row.title, row.result or "") for row in self._rows(query)]

    def compaction_before(self, run: StoredRun) -> Event | None:
        """The latest summary of the older part of the run's thread."""
        query = select(events.c.data).join(runs).where(self._is_earlier_turn(run), events.c.type == "compacted")
        data = self._value(query.order_by(events.c.id.desc()).limit(1))
        return EVENT.validate_python(data) if data else None

    # Files

    def file(self, run_id: str, name: str) -> bytes | None:
        """The content of any of the run's files, hidden ones too."""
        content = self._value(select(files.c.content).where(_is_file(run_id, name)))
        return None if content is None else bytes(content)

    def files(self, run_id: str) -> dict[str, bytes]:
        rows = self._rows(select(files.c.name, files.c.content).where(files.c.run_id == run_id))
        return {row.name: bytes(row.content) for row in rows}

    def uploads(self, run: StoredRun) -> Uploads:
        """The files that the run was given. No attachment can replace one, as those have no colon in their names."""
        contents = {entry: self.file(run.id, entry) for entry in uploads_named_in(run.inputs)}
        return {entry: content for entry, content in contents.items() if content is not None}

    def download(self, run: StoredRun, name: str) -> bytes:
        content = self.file(run.id, name) if name in run.files else None
        if content is None:
            raise NotFound(f"The run {run.id} has no file '{name[:100]}'.")
        return content

    def change_file(self, run_id: str, name: str, change: Callable[[bytes], bytes]) -> None:
        with self._database.writing() as connection:
            content = connection.scalar(select(files.c.content).where(_is_file(run_id, name)).with_for_update())
            connection.execute(update(files).where(_is_file(run_id, name)).values(content=change(content)))

    # Changing a run's status. Whatever queues a run gives a new ticket, or None if the run's status rules that out.

    def create(
        self,
        run_id: str,
        columns: dict[str, Any],
        notices: Sequence[Event],
        uploads: Uploads | None = None,
        done_steps: dict[str, Any] | None = None,
    ) -> Ticket:
        """Store a queued run, unless there is one with this id."""
        ticket = Ticket(run_id, 1)
        with self._database.writing() as connection:
            if thread_id := columns["thread"]:
                # Locks the thread's row, so that turns are committed in the order of their times.
                connection.execute(update(threads).where(threads.c.id == thread_id).values(updated=time.time()))
            start = {"id": run_id, "created": time.time(), "status": "queued", "attempt": ticket.attempt, "pulse": 0}
            created = self._database.insert_if_new(runs).values(columns | start).returning(runs.c.id)
            if not connection.execute(created).first():
                return ticket
            for entry, content in (uploads or {}).items():
                row = {"run_id": run_id, "name": entry, "content": content}
                connection.execute(self._database.insert_if_new(files).values(row))
            for name, result in (done_steps or {}).items():
                connection.execute(insert(steps).values(run_id=run_id, name=name, attempt=0, result=result))
            for notice in notices:
                _append(connection, ticket, notice)
        return ticket

    def claim(self, ticket: Ticket, process: str) -> bool:
        return self._update(_has_status(ticket, "queued"), status="running", process=process)

    def finish(self, ticket: Ticket, **outcome: Any) -> None:
        self._update(_has_status(ticket, "running"), **outcome)

    def cancel(self, run_id: str) -> bool:
        """Stop the run, and return whether there was anything to stop. It keeps what is done."""
        is_unfinished = _is_active() | (runs.c.status == "waiting")
        return self._update((runs.c.id == run_id) & is_unfinished, status="cancelled")

    def rename(self, run_id: str, name: str) -> None:
        self._update(runs.c.id == run_id, name=name)

    def rename_crew(self, old: str, new: str) -> None:
        self._update((runs.c.crew == old) & runs.c.crew_path.is_(None) & runs.c.thread.is_(None), crew=new)

    def delete(self, run_id: str) -> None:
        """Delete the run but for its usage. That stops it too: an attempt whose run is gone can write no more."""
        with self._database.writing() as connection:
            _delete(connection, (runs.c.id == run_id) | (runs.c.parent == run_id))

    def delete_thread(self, thread_id: str) -> None:
        """Delete the thread and its turns, but for their usage."""
        with self._database.writing() as connection:
            _delete(connection, runs.c.thread == thread_id)
            connection.execute(delete(threads).where(threads.c.id == thread_id))

    def resume(self, run_id: str, model: str) -> Ticket | None:
        with self._database.writing() as connection:
            return _requeue(connection, (runs.c.id == run_id) & runs.c.status.not_in(["done", "waiting"]), model=model)

    def answer(self, run_id: str, step: str, answer: Any, event: Answered) -> Ticket | None:
        """Store a person's answer as the step that the run waits for, and queue the run.

        A rejection cancels it, and stores no step: if the run is resumed, it waits again.
        """
        with self._database.writing() as connection:
            ticket = _requeue(connection, (runs.c.id == run_id) & (runs.c.status == "waiting"))
            if not ticket:
                return None
            if connection.scalar(select(steps.c.name).where(steps.c.run_id == run_id, steps.c.name == step)):
                raise WrongState("That draft was answered meanwhile. Read the new one first.")
            if event.is_rejected:
                error = f"The draft was rejected by {event.by}." if event.by else "The draft was rejected."
                connection.execute(update(runs).where(runs.c.id == run_id).values(status="cancelled", error=error))
            else:
                connection.execute(
                    insert(steps).values(run_id=run_id, name=step, attempt=ticket.attempt, result=answer)
                )
            _append(connection, ticket, event)
        return ticket

    def add_notice(self, ticket: Ticket, notice: Event) -> None:
        """Add to the log of a run whose attempt is over."""
        with self._database.writing() as connection:
            _append(connection, ticket, notice)

    def hand_back(self, ticket: Ticket) -> Ticket | None:
        """Queue again a run that this process is executing."""
        with self._database.writing() as connection:
            return _requeue(connection, _has_status(ticket, "running"))

    def take_over(self, run: ActiveRun, cause: str) -> Ticket | None:
        """Queue again a run that was abandoned, unless it has shown life since it was listed."""
        with self._database.writing() as connection:
            ticket = _requeue(connection, _is_unchanged(run))
            if ticket:
                _append(connection, run.ticket, Interrupted(task="", cause=cause))
        return ticket

    def interruptions_without_progress(self, run_id: str) -> list[str]:
        """The cause of each interruption since the last attempt that finished a step."""
        last_fruitful = self._value(select(func.max(steps.c.attempt)).where(steps.c.run_id == run_id)) or 0
        since = (events.c.run_id == run_id) & (events.c.attempt > last_fruitful)
        rows = self._rows(select(events.c.data).where(since, events.c.type == "interrupted"))
        return [row.data["cause"] for row in rows]

    def give_up(self, run: ActiveRun, error: str) -> None:
        """Fail a run that was abandoned, unless it has shown life since it was listed."""
        self._update(_is_unchanged(run), status="failed", error=error)

    @staticmethod
    def lock(connection: Connection, run_id: str) -> None:
        """Lock the run's row until the transaction ends, so that of an edit and an approval one comes first."""
        connection.execute(update(runs).where(runs.c.id == run_id).values(pulse=runs.c.pulse))

    # An attempt's work. Each write raises RunStopped if the run was cancelled or has a newer ticket.

    def is_running(self, ticket: Ticket) -> bool:
        return bool(self._rows(select(runs.c.id).where(_has_status(ticket, "running"))))

    def heartbeat(self, ticket: Ticket) -> None:
        self._update(_has_status(ticket, "running"), pulse=runs.c.pulse + 1)

    def steps(self, run_id: str) -> dict[str, Any]:
        """The result of each finished step, by its name."""
        return dict(self._rows(select(steps.c.name, steps.c.result).where(steps.c.run_id == run_id)))

    def add_event(self, ticket: Ticket, event: Event) -> None:
        with self._writing_as(ticket) as connection:
            _append(connection, ticket, event)

    def add_step(self, ticket: Ticket, name: str, result: Any, event: Event | None) -> None:
        row = {"run_id": ticket.run_id, "name": name, "attempt": ticket.attempt, "result": result}
        with self._writing_as(ticket) as connection:
            connection.execute(self._database.insert_if_new(steps).values(row))
            if event:
                _append(connection, ticket, event)
            if isinstance(event, ApprovalWanted) and event.approvers is not None:
                named = select(users.c.id).where(users.c.name.in_([name.lower() for name in event.approvers]))
                for user_id in ["", *connection.scalars(named)]:
                    shared = self._database.insert_if_new(approvers).values(run_id=ticket.run_id, user_id=user_id)
                    connection.execute(shared)

    def delete_steps(self, ticket: Ticket, name: str) -> None:
        """Delete a step, and those under it."""
        is_meant = (steps.c.name == name) | steps.c.name.startswith(f"{name}/", autoescape=True)
        with self._writing_as(ticket) as connection:
            connection.execute(delete(steps).where(steps.c.run_id == ticket.run_id, is_meant))

    def add_file(self, ticket: Ticket, name: str, content: bytes) -> None:
        with self._writing_as(ticket) as connection:
            connection.execute(delete(files).where(_is_file(ticket.run_id, name)))
            connection.execute(insert(files).values(run_id=ticket.run_id, name=name, content=content))

    @contextmanager
    def _writing_as(self, ticket: Ticket) -> Iterator[Connection]:
        # An update, not a read: it holds the run's row until the write is committed.
        heartbeat = update(runs).where(_has_status(ticket, "running")).values(pulse=runs.c.pulse + 1)
        with self._database.writing() as connection:
            if not connection.execute(heartbeat).rowcount:
                raise RunStopped
            yield connection

    def _is_earlier_turn(self, run: StoredRun) -> ColumnElement[bool]:
        created: float = self._value(select(runs.c.created).where(runs.c.id == run.id)) or 0
        return (runs.c.thread == run.thread) & (runs.c.created < created)

    def _list_active(self, which: ColumnElement[bool]) -> list[ActiveRun]:
        query = select(runs.c.id, runs.c.attempt, runs.c.process, runs.c.pulse).where(_is_active(), which)
        rows = self._rows(query.order_by(runs.c.created))
        return [ActiveRun(Ticket(row.id, row.attempt), row.process, row.pulse) for row in rows]

    def _read_all(self, which: ColumnElement[bool]) -> list[StoredRun]:
        return [self.read(row.id) for row in self._rows(select(runs.c.id).where(which).order_by(runs.c.created))]

    def _rows(self, query: Any) -> Sequence[Any]:
        with self._database.reading() as connection:
            return connection.execute(query).all()

    def _value(self, query: Any) -> Any:
        with self._database.reading() as connection:
            return connection.scalar(query)

    def _update(self, which: ColumnElement[bool], **changes: Any) -> bool:
        with self._database.writing() as connection:
            return bool(connection.execute(update(runs).where(which).values(changes)).rowcount)


def visible_to(user: User, table: Table = runs) -> ColumnElement[bool]:
    """People see their own rows. Admins also see those with no owner: from the terminal, or from before accounts."""
    if user == LOCAL_USER:
        return true()
    own = table.c.owner == user.id
    return own | table.c.owner.is_(None) if user.is_admin else own


def _may_see(user: User) -> ColumnElement[bool]:
    """Their own runs, and those that have asked them to decide."""
    is_asked = approvers.c.user_id == ("" if user.is_admin else user.id)
    return visible_to(user) | select(approvers).where(approvers.c.run_id == runs.c.id, is_asked).exists()


def _is_active() -> ColumnElement[bool]:
    return runs.c.status.in_(["queued", "running"])


def _has_status(ticket: Ticket, status: str) -> ColumnElement[bool]:
    return (runs.c.id == ticket.run_id) & (runs.c.attempt == ticket.attempt) & (runs.c.status == status)


def _is_unchanged(run: ActiveRun) -> ColumnElement[bool]:
    return _has_status(run.ticket, "running" if run.process else "queued") & (runs.c.pulse == run.heartbeat)


def _is_file(run_id: str, name: str) -> ColumnElement[bool]:
    return (files.c.run_id == run_id) & (files.c.name == name)


def _calls_of(which_runs: ColumnElement[bool]) -> Select[Any]:
    """The model calls of some runs, in the columns of `deleted_calls`."""
    query = select(runs.c.owner, events.c.created, runs.c.crew, events.c.data).join_from(events, runs)
    return query.where(which_runs, events.c.type == "model_used")


def _delete(connection: Connection, which: ColumnElement[bool]) -> None:
    # Locks the rows first, so that no call is logged after the copy, and two deletions do not both make one.
    connection.execute(update(runs).where(which).values(pulse=runs.c.pulse))
    connection.execute(insert(deleted_calls).from_select(list(deleted_calls.c), _calls_of(which)))
    connection.execute(delete(memories).where(memories.c.run_id.in_(select(runs.c.id).where(which))))
    connection.execute(delete(runs).where(which))


def _requeue(connection: Connection, which: ColumnElement[bool], **changes: Any) -> Ticket | None:
    fresh = {"status": "queued", "attempt": runs.c.attempt + 1, "process": None}
    fresh |= {"error": None, "error_kind": None, "offer": None}
    statement = update(runs).where(which).values(fresh | changes).returning(runs.c.id, runs.c.attempt)
    row = connection.execute(statement).first()
    return Ticket(*row) if row else None


def _append(connection: Connection, ticket: Ticket, event: Event) -> None:
    row = {"run_id": ticket.run_id, "attempt": ticket.attempt, "created": time.time(), "type": event.type}
    connection.execute(insert(events).values(**row, data=event.model_dump(mode="json")))


def _time(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
