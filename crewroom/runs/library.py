"""Runs from Python."""

import asyncio
import os
from typing import Any

from crewroom.engine.crews import load_crew
from crewroom.runs.control import cancel_run, carry_out_in_background, create_run
from crewroom.runs.record import Run, read_run
from crewroom.settings import load_settings
from crewroom.store.database import open_database


def run(crew: str | os.PathLike[str], /, *, model: str | None = None, **inputs: Any) -> Run:
    """Run a crew, by name or path, to its end. Bad input raises InputError; a failed run is returned."""
    settings = load_settings()
    run_id = create_run(settings, load_crew(os.fspath(crew)), inputs, model)
    try:
        carry_out_in_background(settings, run_id).join()
    except KeyboardInterrupt:
        cancel_run(settings, run_id)
        raise
    return read_run(open_database(settings), run_id).record()


async def arun(crew: str | os.PathLike[str], /, *, model: str | None = None, **inputs: Any) -> Run:
    """As `run`, without blocking the event loop. Cancelling the coroutine cancels the run."""
    settings = load_settings()
    run_id = await asyncio.to_thread(lambda: create_run(settings, load_crew(os.fspath(crew)), inputs, model))
    try:
        await asyncio.to_thread(carry_out_in_background(settings, run_id).join)
    except asyncio.CancelledError:
        cancel_run(settings, run_id)
        raise
    return read_run(open_database(settings), run_id).record()
