"""Carries out one attempt at a run, in this process."""

import sys
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import nullcontext
from dataclasses import asdict
from functools import partial
from subprocess import Popen
from threading import Thread
from typing import Any

from sqlalchemy import Row, select, update

from crewroom.crewfile.loading import Crew, parse_crew
from crewroom.engine.conversation import Conversation
from crewroom.engine.state import RunState
from crewroom.engine.steps import do_opening_steps
from crewroom.environment import own_environment
from crewroom.errors import CapReached, CrewroomError, RunError, RunPaused, RunStopped, StoreError
from crewroom.models.choice import choose_model
from crewroom.runs.attempt import Attempt, is_running
from crewroom.runs.control import Ticket
from crewroom.runs.pulse import PROCESS, pulsing
from crewroom.settings import Settings, load_settings
from crewroom.store.database import Database
from crewroom.store.tables import events, runs


def carry_out(
    database: Database, ticket: Ticket, conversation: Conversation | None = None, head_start: bool = False
) -> None:
    """A run's failure is stored. A StoreError is raised, and leaves the run for a worker or `resume` to take up."""
    claim = update(runs).where(runs.c.id == ticket.run_id, runs.c.attempt == ticket.attempt, runs.c.status == "queued")
    with pulsing(database, ticket):
        with database.writing() as connection:
            row = connection.execute(claim.values(status="running", process=PROCESS).returning(runs)).first()
        if row:
            _store(database, ticket, _outcome(row, partial(_do_all, database, row, conversation, head_start)))


def carry_out_in_background(
    database: Database, ticket: Ticket, conversation: Conversation | None = None, head_start: bool = False
) -> Future[None]:
    """On a daemon thread, so that an interrupted program need not wait for it."""
    ended: Future[None] = Future()
    ended.set_running_or_notify_cancel()

    def work() -> None:
        try:
            carry_out(database, ticket, conversation, head_start)
            ended.set_result(None)
        except BaseException as error:
            ended.set_exception(error)

    Thread(target=work, daemon=True).start()
    return ended


def carry_out_opening(database: Database, ticket: Ticket) -> None:
    """For head_start.py. It ends the run only if that cannot go on."""
    with database.reading() as connection:
        row = connection.execute(select(runs).where(is_running(*ticket))).first()
    if not row:
        return

    def work(settings: Settings, crew: Crew) -> None:
        with (state := _state_of(database, settings, row, crew)).connections:
            do_opening_steps(state, crew, row.inputs)

    if (outcome := _outcome(row, work)) and outcome["status"] != "done":
        _store(database, ticket, outcome)


def _do_all(
    database: Database, run: Row[Any], talk: Conversation | None, head_start: bool, settings: Settings, crew: Crew
) -> Any:
    is_worth_it = head_start and "crewai" not in sys.modules and next(iter(crew.spec.tasks.values())).run
    command = [sys.executable, "-P", "-m", "crewroom.runs.head_start", run.id, str(run.attempt)]
    # In a session of its own, because Ctrl-C reaches it as a stopped run.
    with Popen(command, env=own_environment(), start_new_session=True) if is_worth_it else nullcontext():
        from crewroom.engine.crew import kick_off  # CrewAI takes seconds to import.

    state = _state_of(database, settings, run, crew)
    state.conversation = _thread_before(database, run) if run.thread else talk
    with state.connections:
        return kick_off(state, crew, run.inputs)


def _state_of(database: Database, settings: Settings, run: Row[Any], crew: Crew) -> RunState:
    from crewroom.knowledge.store import KnowledgeStore  # With numpy, slow to import.

    log, model = Attempt(database, settings, run.id, run.attempt), choose_model(settings, run.model)
    return RunState(
        log, model, settings, crew.toolbox, run.may_read_files, run.id, run.owner, KnowledgeStore(settings, run.owner)
    )


def _store(database: Database, ticket: Ticket, outcome: dict[str, Any] | None) -> None:
    if outcome:
        with database.writing() as connection:
            connection.execute(update(runs).where(is_running(*ticket)).values(outcome))


def _outcome(run: Row[Any], work: Callable[[Settings, Crew], Any]) -> dict[str, Any] | None:
    try:
        settings = load_settings()  # Read anew, as a key may have been mended since the last attempt.
    except CrewroomError as error:
        return {"status": "failed", "error": str(error)}
    try:
        result = work(settings, parse_crew(run.crew_file, run.crew, f"The crew {run.crew}"))
    except RunStopped:
        return None
    except RunPaused:
        return {"status": "waiting"}
    except CapReached as error:
        return {"status": "cancelled", "error": str(error)}
    except StoreError:
        raise
    except Exception as error:
        cause = str(error) if isinstance(error, CrewroomError) else f"Unexpected {type(error).__name__}: {error}"
        storable = cause.replace("\x00", "").encode(errors="replace").decode()
        offer = error.offer if isinstance(error, RunError) else None
        fitting = asdict(offer) if offer and offer.inputs.keys() <= run.inputs.keys() else None
        return settings.redact({"status": "failed", "error": storable, "offer": fitting})
    return {"status": "done", "result": settings.redact(result)}


def _thread_before(database: Database, run: Row[Any]) -> Conversation:
    earlier = (runs.c.thread == run.thread) & (runs.c.created < run.created)
    compactions = select(events.c.data).join(runs).where(earlier, events.c.type == "compacted")
    with database.reading() as connection:
        turns = connection.execute(select(runs.c.title, runs.c.result).where(earlier).order_by(runs.c.created)).all()
        last = connection.scalar(compactions.order_by(events.c.id.desc()).limit(1)) or {"summary": "", "turns": 0}
    return Conversation([(message, reply or "") for message, reply in turns], last["summary"], last["turns"])
