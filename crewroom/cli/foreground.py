"""Carries out a run in the terminal's own process, with no worker."""

import os
import sys
from concurrent.futures import Future, wait
from pathlib import Path

import typer

from crewroom.cli.progress import Display
from crewroom.cli.results import deliver
from crewroom.errors import StoreError
from crewroom.runs.control import answer_run
from crewroom.runs.execution import execute_in_background
from crewroom.runs.record import Ticket
from crewroom.runs.store import RunStore
from crewroom.settings import Settings
from crewroom.store.database import Database, open_database

_POLL_SECONDS = 0.2


def see_through(settings: Settings, run_id: str, ticket: Ticket | None, as_json: bool, file: Path | None) -> None:
    """Until the run is over, or waits for an answer with nobody at the keyboard."""
    database, display, was_interrupted = open_database(settings), Display(), False
    try:
        follow(database, run_id, ticket, display)
        while (run := RunStore(database).read(run_id)).status == "waiting" and sys.stdin and sys.stdin.isatty():
            display.say("\nPress Enter to approve, or say what to change. Ctrl-D leaves the run waiting.", "bold")
            if not (line := sys.stdin.readline()):
                break
            follow(database, run_id, answer_run(settings, run, line), display)
    except KeyboardInterrupt:
        was_interrupted = RunStore(database).cancel(run_id)
    except StoreError as error:
        raise StoreError(f"{error} `crewroom resume {run_id}` goes on from there.") from None
    run = RunStore(database).read(run_id)
    display.say(f"\nRun {run.id}: {run.status}. {run.usage}.", "dim")
    if run.files:
        display.say(f"`crewroom show {run.id} --files FOLDER` saves {', '.join(run.files)}.", "dim")
    deliver(run, as_json, file)
    if was_interrupted:
        sys.stdout.flush()
        os._exit(1)  # Python would wait for a tool that is still at work, though it can store nothing more.
    raise typer.Exit(0 if run.status in ("done", "waiting") else 1)


def follow(database: Database, run_id: str, ticket: Ticket | None, display: Display) -> None:
    """Shows the log to its end, also if another process takes the run over."""
    attempt = execute_in_background(database, ticket) if ticket else None
    with display.progress:
        while True:
            if attempt and attempt.done():
                attempt.result()
                attempt = None
            run = RunStore(database).read(run_id, after=display.shown)
            for event in run.events:
                display.show(event)
            if not run.is_active:
                if attempt and run.status == "failed":
                    wait([attempt])  # Python can crash if it ends while a thread imports CrewAI.
                return
            wait([attempt or Future()], _POLL_SECONDS)
