"""Executes one attempt at a run, in this process: claims it, kicks off its crew, and stores the outcome."""

import secrets
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from typing import Any

from crewroom.background import in_background
from crewroom.crewfile.files import with_files_read
from crewroom.crewfile.loading import parse_crew
from crewroom.engine.conversation import Conversation
from crewroom.engine.events import Compacted
from crewroom.engine.state import RunState
from crewroom.error_log import log_traceback, log_unexpected
from crewroom.errors import CapReached, CrewroomError, InputError, RunError, RunPaused, RunStopped, StoreError
from crewroom.models.choice import choose_model
from crewroom.runs.approvals import call_for_approval
from crewroom.runs.attempt import AttemptLog
from crewroom.runs.record import StoredRun, Ticket
from crewroom.runs.store import RunStore
from crewroom.settings import Settings, load_settings
from crewroom.store.database import Database
from crewroom.store.lease import LeaseWatch, holding_lease

PROCESS = secrets.token_hex(6)  # This process's name.
PROCESS_GONE = "its process died or stopped responding"
_POLL_SECONDS = 0.2
executing: set[Ticket] = set()


def execute(database: Database, ticket: Ticket, conversation: Conversation | None = None) -> None:
    """Run until the crew ends, fails or waits. Only a StoreError is raised, and leaves the run to be resumed."""
    store = RunStore(database)
    began = time.time()
    executing.add(ticket)
    try:
        with holding_lease(database, lease_name(ticket, PROCESS), partial(store.heartbeat, ticket)):
            if store.claim(ticket, PROCESS) and (outcome := _outcome(database, ticket, conversation)):
                store.finish(ticket, **outcome)
                _report(ticket, began, is_waiting=outcome["status"] == "waiting")
    finally:
        executing.discard(ticket)


def _report(ticket: Ticket, began: float, is_waiting: bool) -> None:
    """Tell others how the attempt has ended."""
    with suppress(InputError):  # The settings may be broken, or the run deleted.
        settings = load_settings()
        if is_waiting:
            call_for_approval(settings, ticket)
        if settings.variable("OTEL_EXPORTER_OTLP_ENDPOINT"):
            from crewroom.runs.spans import send_spans  # noqa: PLC0415  OpenTelemetry is slow to import.

            send_spans(settings, ticket, began)


def execute_in_background(database: Database, ticket: Ticket, conversation: Conversation | None = None) -> Future[None]:
    """As `execute`, on a daemon thread, so that an interrupted program need not wait for it."""
    return in_background(partial(execute, database, ticket, conversation))


def see_through(database: Database, run_id: str, after: int = 0) -> Iterator[StoredRun]:
    """Yield the run with its new events, until it ends or waits. Whenever nobody has it, this process executes it."""
    store = RunStore(database)
    leases = LeaseWatch(database)
    while True:
        for active in store.list_active(run_id):
            if not active.process and active.ticket not in executing:
                execute_in_background(database, active.ticket)
            elif leases.abandoned({lease_name(active.ticket, active.process): active.heartbeat}):
                store.take_over(active, PROCESS_GONE)
        run = store.read(run_id, after=after)
        after += len(run.events)
        yield run
        if not run.is_active:
            return
        time.sleep(_POLL_SECONDS)


def lease_name(ticket: Ticket, process: str | None) -> str:
    return f"{ticket.run_id}-{ticket.attempt}-{process}"


def _outcome(database: Database, ticket: Ticket, conversation: Conversation | None) -> dict[str, Any] | None:
    """The run's new status, with its result or error. None if the run is no longer this attempt's."""
    store = RunStore(database)
    try:
        run = store.read(ticket.run_id)
        settings = load_settings()  # Read anew, as a key may have been mended since the last attempt.
    except StoreError:
        raise
    except CrewroomError as error:
        return {"status": "failed", "error": str(error)}

    try:
        if run.thread:
            _wait_for_earlier_turns(database, ticket, run)
        result = _run_crew(store, settings, ticket, run, conversation)
    except RunStopped:
        return None
    except RunPaused:
        return {"status": "waiting"}
    except CapReached as error:
        return {"status": "cancelled", "error": str(error)}
    except StoreError:
        raise
    except Exception as error:
        return settings.redact(_failure(run, error))
    return {"status": "done", "result": settings.redact_result(result)}


def _wait_for_earlier_turns(database: Database, ticket: Ticket, run: StoredRun) -> None:
    """Let a thread's messages be answered in order. One that nobody is answering is answered here first."""
    store = RunStore(database)
    leases = LeaseWatch(database)
    while earlier := store.unanswered_before(run):
        first = earlier[0]
        if not store.is_running(ticket):
            raise RunStopped
        if not first.process and first.ticket not in executing:
            execute(database, first.ticket)  # Waiting for a worker could last for ever: this may be the only one.
        elif leases.abandoned({lease_name(first.ticket, first.process): first.heartbeat}):
            store.take_over(first, PROCESS_GONE)
        else:
            time.sleep(_POLL_SECONDS)


def _run_crew(
    store: RunStore, settings: Settings, ticket: Ticket, run: StoredRun, conversation: Conversation | None
) -> Any:
    from crewroom.engine.crew import kick_off  # noqa: PLC0415  CrewAI takes seconds to import.

    try:
        crew = parse_crew(run.crew_file, run.crew, f"The crew {run.crew}")
    except InputError as error:
        advice = f"`crewroom rerun {run.id}` starts it again with today's crew file."
        raise RunError(f"The run's own copy of its crew no longer fits the tools. {advice}\n{error}") from None

    state = RunState(
        log=AttemptLog(store, settings, ticket, run),
        model=choose_model(settings, run.model),
        settings=settings,
        toolbox=crew.toolbox,
        kick_off=kick_off,
        id=run.id,
        owner=run.owner,
        saved_steps=store.steps(run.id),
        used_before=run.usage,
        conversation=_thread_before(store, run) if run.thread else conversation,
        uploads=store.uploads(run),
    )
    with state.connections:
        return kick_off(state, crew, with_files_read(crew.spec, run.inputs, state.uploads), "", run.may_read_files)


def _failure(run: StoredRun, error: Exception) -> dict[str, Any]:
    storable = _cause(error).replace("\x00", "").encode(errors="replace").decode()
    offer = error.offer if isinstance(error, RunError) else None
    fits_the_crew = offer and offer.inputs.keys() <= run.inputs.keys()
    return {
        "status": "failed",
        "error": storable,
        "error_kind": error.kind if isinstance(error, RunError) else None,
        "offer": asdict(offer) if offer and fits_the_crew else None,
    }


def _cause(error: Exception) -> str:
    """Why the run failed. A fault in code, ours or a tool's, also leaves its traceback in the log file."""
    if not isinstance(error, CrewroomError):
        return log_unexpected(error)
    origin: BaseException | None = error
    while isinstance(origin, CrewroomError):
        origin = origin.__cause__
    return f"{error}\n{log_traceback(origin)}" if origin else str(error)


def _thread_before(store: RunStore, run: StoredRun) -> Conversation:
    conversation = Conversation(store.turns_before(run))
    compaction = store.compaction_before(run)
    if isinstance(compaction, Compacted):
        conversation.summary = compaction.summary
        conversation.summarised = compaction.turns
    return conversation
