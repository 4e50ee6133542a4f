"""Carries out one attempt at a run, in this process."""

from concurrent.futures import Future
from dataclasses import asdict
from threading import Thread
from typing import Any

from sqlalchemy import Row, select, update

from crewroom.engine.conversation import Conversation
from crewroom.engine.crews import parse_crew
from crewroom.engine.state import RunState
from crewroom.errors import CapReached, CrewroomError, RunError, RunPaused, RunStopped, StoreError
from crewroom.models.choice import choose_model
from crewroom.runs.attempt import Attempt, is_running
from crewroom.runs.control import Ticket
from crewroom.runs.pulse import PROCESS, pulsing
from crewroom.settings import load_settings
from crewroom.store.database import Database
from crewroom.store.tables import events, runs


def carry_out(database: Database, ticket: Ticket, conversation: Conversation | None = None) -> None:
    """A run's failure is stored. A StoreError is raised, and leaves the run for a worker or `resume` to take up."""
    claim = update(runs).where(runs.c.id == ticket.run_id, runs.c.attempt == ticket.attempt, runs.c.status == "queued")
    with pulsing(database, ticket):
        with database.writing() as connection:
            row = connection.execute(claim.values(status="running", process=PROCESS).returning(runs)).first()
        if outcome := row and _outcome(database, row, conversation):
            with database.writing() as connection:
                connection.execute(update(runs).where(is_running(*ticket)).values(outcome))


def carry_out_in_background(
    database: Database, ticket: Ticket, conversation: Conversation | None = None
) -> Future[None]:
    """On a daemon thread, so that an interrupted program need not wait for it."""
    ended: Future[None] = Future()
    ended.set_running_or_notify_cancel()

    def work() -> None:
        try:
            carry_out(database, ticket, conversation)
            ended.set_result(None)
        except BaseException as error:
            ended.set_exception(error)

    Thread(target=work, daemon=True).start()
    return ended


def _outcome(database: Database, run: Row[Any], conversation: Conversation | None) -> dict[str, Any] | None:
    try:
        settings = load_settings()  # Read anew, as a key may have been mended since the last attempt.
    except CrewroomError as error:
        return {"status": "failed", "error": str(error)}
    try:
        # CrewAI takes seconds to import. Nothing runs meanwhile: two threads that import numpy get half of it.
        from crewroom.engine.kickoff import kick_off
        from crewroom.recall.shelf import Shelf

        crew = parse_crew(run.crew_file, run.crew, f"The crew {run.crew}")
        log = Attempt(database, settings, run.id, run.attempt)
        state = RunState(log, choose_model(settings, run.model), settings, crew.toolbox, run.may_read_files)
        state.id, state.owner, state.recall = run.id, run.owner, Shelf(settings, run.owner)
        state.conversation = _thread_before(database, run) if run.thread else conversation
        with state.connections:
            result = kick_off(state, crew, run.inputs)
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
