"""Creates, carries out and cancels runs."""

import secrets
import threading
import time
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from sqlalchemy import insert, update

from crewroom.engine.crews import Crew, parse_crew
from crewroom.engine.inputs import resolve_inputs
from crewroom.engine.placeholders import as_text
from crewroom.errors import CrewroomError, RunError, RunStopped
from crewroom.models.choice import choose_model
from crewroom.runs.attempt import Attempt
from crewroom.settings import Settings
from crewroom.store.database import open_database
from crewroom.store.tables import runs


def create_run(settings: Settings, crew: Crew, given: Mapping[str, Any], model: str | None = None) -> str:
    """Checks the inputs and the model, and stores a queued run."""
    inputs = resolve_inputs(crew.spec, crew.tools, given)
    run_id = secrets.token_hex(6)
    row = {
        "id": run_id,
        "created": time.time(),
        "crew": crew.name,
        "crew_file": crew.text,
        "title": as_text(next(iter(inputs.values()), None)) or crew.title,
        "inputs": inputs,
        "model": str(choose_model(settings, model)),
        "status": "queued",
        "attempt": 0,
    }
    with open_database(settings).transaction() as connection:
        connection.execute(insert(runs).values(row))
    return run_id


def carry_out(settings: Settings, run_id: str) -> None:
    """Takes a queued run to its end. A failure is stored, not raised."""
    database = open_database(settings)
    claim = update(runs).where(runs.c.id == run_id, runs.c.status == "queued")
    with database.transaction() as connection:
        row = connection.execute(claim.values(status="running", attempt=runs.c.attempt + 1).returning(runs)).first()
    if row is None:
        return
    attempt = Attempt(database, run_id, row.attempt)
    try:
        from crewroom.engine.kickoff import kick_off  # CrewAI takes seconds to import.

        crew = parse_crew(row.crew_file, row.crew, f"The crew {row.crew}")
        result = kick_off(crew, row.inputs, choose_model(settings, row.model), settings, attempt)
    except RunStopped:
        pass
    except Exception as error:
        cause = str(error) if isinstance(error, CrewroomError) else f"Unexpected {type(error).__name__}: {error}"
        offer = error.offer if isinstance(error, RunError) else None
        fits = offer and offer.inputs.keys() <= row.inputs.keys()
        attempt.end(status="failed", error=settings.redact(cause), offer=asdict(offer) if offer and fits else None)
    else:
        attempt.end(status="done", result=result)


def carry_out_in_background(settings: Settings, run_id: str) -> threading.Thread:
    thread = threading.Thread(target=carry_out, args=(settings, run_id), name=f"run-{run_id}", daemon=True)
    thread.start()
    return thread


def cancel_run(settings: Settings, run_id: str) -> None:
    """The run keeps what is done. Its attempt stops at its next write or model call."""
    unfinished = runs.c.status.in_(["queued", "running", "waiting"])
    with open_database(settings).transaction() as connection:
        connection.execute(update(runs).where(runs.c.id == run_id, unfinished).values(status="cancelled"))
