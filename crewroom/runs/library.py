"""Runs from Python. They are carried out in the caller's process, with no worker."""

import asyncio
import os
from collections.abc import Iterator
from concurrent.futures import wait
from typing import Any

from crewroom.crewfile.loading import load_crew
from crewroom.engine.conversation import Conversation
from crewroom.runs.control import Ticket, cancel_run, create_run
from crewroom.runs.execution import carry_out_in_background
from crewroom.runs.record import Run, read_run
from crewroom.settings import Settings, load_settings
from crewroom.store.database import open_database

_POLL_SECONDS = 0.1


def run(crew: str | os.PathLike[str], /, *, model: str | None = None, **inputs: Any) -> Run:
    """Run a crew, by name or path, until it ends or waits. Bad input raises InputError; a failed run is returned."""
    return see_out(*_create(crew, model, inputs))


async def arun(crew: str | os.PathLike[str], /, *, model: str | None = None, **inputs: Any) -> Run:
    """As `run`, without blocking the event loop. Cancelling the coroutine cancels the run."""
    settings, ticket = await asyncio.to_thread(_create, crew, model, inputs)
    database = open_database(settings)
    try:
        await asyncio.wrap_future(carry_out_in_background(database, ticket))
    except asyncio.CancelledError:
        cancel_run(database, ticket.run_id)
        raise
    return read_run(database, ticket.run_id).record()


def stream(crew: str | os.PathLike[str], /, *, model: str | None = None, **inputs: Any) -> Iterator[dict[str, Any]]:
    """As `run`, yielding each event as it happens. The last is a `status` with the `run`. Leaving early cancels it."""
    settings, ticket = _create(crew, model, inputs)
    database, sent = open_database(settings), 0
    attempt = carry_out_in_background(database, ticket)
    try:
        while True:
            if wait([attempt], _POLL_SECONDS).done:
                attempt.result()
            news = read_run(database, ticket.run_id, after=sent)
            sent += len(news.events)
            yield from (event.model_dump(mode="json") for event in news.events)
            if not news.is_active:
                break
    except (GeneratorExit, KeyboardInterrupt):
        cancel_run(database, ticket.run_id)
        raise
    yield {"type": "status", "status": news.status, "run": read_run(database, ticket.run_id).record()}


def see_out(settings: Settings, ticket: Ticket, conversation: Conversation | None = None) -> Run:
    database = open_database(settings)
    try:
        carry_out_in_background(database, ticket, conversation).result()
    except KeyboardInterrupt:
        cancel_run(database, ticket.run_id)
        raise
    return read_run(database, ticket.run_id).record()


def _create(crew: str | os.PathLike[str], model: str | None, inputs: dict[str, Any]) -> tuple[Settings, Ticket]:
    settings = load_settings()
    return settings, create_run(settings, load_crew(os.fspath(crew)), inputs, model)
