"""What people do to runs. Whatever makes a run ready to go gives a Ticket, to enqueue or to carry out here."""

import secrets
import time
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from crewroom.accounts import LOCAL_USER, User
from crewroom.crewfile.inputs import resolve_inputs
from crewroom.crewfile.loading import Crew
from crewroom.engine.events import Answered, ApprovalWanted, Message
from crewroom.errors import InputError, WrongState
from crewroom.models.budget import check_cap_can_hold
from crewroom.models.choice import choose_model, model_for_agent
from crewroom.runs.attempt import append_event
from crewroom.runs.record import StoredRun
from crewroom.settings import Settings
from crewroom.store.database import Database, open_database
from crewroom.store.tables import runs, steps
from crewroom.toolkit.results import as_text

MAX_CHANGE_LENGTH = 5000


class Ticket(NamedTuple):
    """The right to make one attempt at a run. A later ticket voids it."""

    run_id: str
    attempt: int


def create_run(
    settings: Settings,
    crew: Crew,
    given: Mapping[str, Any],
    model: str | None = None,
    user: User = LOCAL_USER,
    thread: str | None = None,
    parent: str | None = None,
    run_id: str | None = None,
) -> Ticket:
    """Checks the inputs and the model, and stores a queued run with its own copy of the crew file, once for an id."""
    inputs = resolve_inputs(crew.spec, crew.toolbox, given, may_read_files=user.is_admin)
    first = next(iter(inputs.values()), None)
    title = ", ".join(first) if isinstance(first, list) else as_text(first)
    texts = {"crew_file": crew.text, "title": title or crew.title, "inputs": inputs}
    ticket = Ticket(run_id or secrets.token_hex(6), 1)
    row = {
        "id": ticket.run_id,
        "created": time.time(),
        "owner": user.id,
        "thread": thread,
        "parent": parent,
        "may_read_files": user.is_admin,
        "crew": crew.name,
        "model": _usable_model(settings, model, [agent.model for agent in crew.spec.agents.values()]),
        "status": "queued",
        "attempt": ticket.attempt,
        "pulse": 0,
    }
    database = open_database(settings)
    with database.writing() as connection:
        connection.execute(database.insert_if_new(runs).values(row | settings.redact(texts)))
        for warning in crew.warnings:
            notice = Message(task="", kind="notice", agent="Crewroom", avatar="⚠️", body=settings.redact(warning))
            append_event(connection, *ticket, notice)
    return ticket


def resume_run(settings: Settings, run: StoredRun, model: str | None = None) -> Ticket:
    """Goes on from what is stored, taking the run from any process that has it."""
    name = _usable_model(settings, model) if model else run.model
    with open_database(settings).writing() as connection:
        ticket = requeue(connection, (runs.c.id == run.id) & runs.c.status.not_in(["done", "waiting"]), model=name)
    if not ticket:
        raise WrongState(f"The run {run.id} is done or waits for an answer, so there is nothing to resume.")
    return ticket


def answer_run(settings: Settings, run: StoredRun, change: str = "") -> Ticket:
    """Approves the draft that `run` shows, or asks for a change to it."""
    change = settings.redact(change.strip().encode(errors="replace").decode())
    if len(change) > MAX_CHANGE_LENGTH:
        raise InputError(f"The change is over the limit of {MAX_CHANGE_LENGTH:,} characters.")
    asked = next((event for event in reversed(run.events) if isinstance(event, ApprovalWanted)), None)
    with open_database(settings).writing() as connection:
        ticket = requeue(connection, (runs.c.id == run.id) & (runs.c.status == "waiting"))
        if not ticket or not asked:
            raise WrongState(f"The run {run.id} is not waiting for an answer.")
        if connection.scalar(select(steps.c.name).where(steps.c.run_id == run.id, steps.c.name == asked.step)):
            raise WrongState("That draft was answered meanwhile. Read the new one first.")
        connection.execute(insert(steps).values(run_id=run.id, name=asked.step, attempt=ticket.attempt, result=change))
        append_event(connection, *ticket, Answered(task=asked.task, change=change))
    return ticket


def cancel_run(database: Database, run_id: str) -> bool:
    """Whether there was anything to stop. The run keeps what is done, and makes no new model call."""
    unfinished = runs.c.status.in_(["queued", "running", "waiting"])
    with database.writing() as connection:
        return bool(
            connection.execute(update(runs).where(runs.c.id == run_id, unfinished).values(status="cancelled")).rowcount
        )


def delete_run(database: Database, run_id: str) -> None:
    """Stops it too, because an attempt whose run is gone can write no more."""
    with database.writing() as connection:
        connection.execute(delete(runs).where(runs.c.id == run_id))


def hold_run(connection: Connection, run_id: str) -> None:
    """Until the transaction ends, so that of an edit and an approval one comes first."""
    connection.execute(update(runs).where(runs.c.id == run_id).values(pulse=runs.c.pulse))


def requeue(connection: Connection, which: ColumnElement[bool], **changes: Any) -> Ticket | None:
    fresh = {"status": "queued", "attempt": runs.c.attempt + 1, "process": None, "error": None, "offer": None}
    row = connection.execute(
        update(runs).where(which).values(fresh | changes).returning(runs.c.id, runs.c.attempt)
    ).first()
    return Ticket(*row) if row else None


def _usable_model(settings: Settings, wanted: str | None, of_agents: Sequence[str | None] = (None,)) -> str:
    model = choose_model(settings, wanted)
    for own in of_agents:
        check_cap_can_hold(model_for_agent(settings, own, model), settings)
    return str(model)
