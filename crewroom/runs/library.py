"""Runs from Python. They are carried out in the caller's process, with no worker."""

import asyncio
import os
from typing import Any

from crewroom.engine.crews import load_crew
from crewroom.runs.control import Ticket, cancel_run, create_run
from crewroom.runs.execution import carry_out_in_background
from crewroom.runs.record import Run, read_run
from crewroom.settings import load_settings
from crewroom.store.database import Database, open_database


def run(crew: str | os.PathLike[str], /, *, model: str | None = None, **inputs: Any) -> Run:
    """Run a crew, by name or path, until it ends or waits. Bad input raises InputError; a failed run is returned."""
    database, ticket = _create(crew, model, inputs)
    try:
        carry_out_in_background(database, ticket).result()
    except KeyboardInterrupt:
        cancel_run(database, ticket.run_id)
        raise
    return read_run(database, ticket.run_id).record()


async def arun(crew: str | os.PathLike[str], /, *, model: str | None = None, **inputs: Any) -> Run:
    """As `run`, without blocking the event loop. Cancelling the coroutine cancels the run."""
    database, ticket = await asyncio.to_thread(_create, crew, model, inputs)
    try:
        await asyncio.wrap_future(carry_out_in_background(database, ticket))
    except asyncio.CancelledError:
        cancel_run(database, ticket.run_id)
        raise
    return read_run(database, ticket.run_id).record()


def _create(crew: str | os.PathLike[str], model: str | None, inputs: dict[str, Any]) -> tuple[Database, Ticket]:
    settings = load_settings()
    return open_database(settings), create_run(settings, load_crew(os.fspath(crew)), inputs, model)
