"""Executes a run in the terminal's own process, with no worker."""

import os
import sys
import time
from concurrent.futures import wait
from pathlib import Path

from crewroom.cli.progress import Display
from crewroom.cli.results import output_result
from crewroom.errors import StoreError
from crewroom.runs.approvals import answer_run
from crewroom.runs.execution import execute_in_background, executing
from crewroom.runs.record import Ticket
from crewroom.runs.store import RunStore
from crewroom.settings import Settings
from crewroom.store.database import Database, open_database

_POLL_SECONDS = 0.2
_STOP_SECONDS = 10


def run_in_foreground(
    settings: Settings, run_id: str, ticket: Ticket | None, as_json: bool, file: Path | None = None
) -> int:
    """Execute the run, show its progress and its result, and return the exit status. Ctrl-C cancels it.

    Without a ticket, nothing is executed, but a waiting run can still be answered.
    """
    database = open_database(settings)
    store = RunStore(database)
    display = Display()
    was_interrupted = False
    try:
        follow(database, run_id, ticket, display)
        while answered := _ask_for_approval(settings, store, run_id, display):
            follow(database, run_id, answered, display)
    except KeyboardInterrupt:
        was_interrupted = store.cancel(run_id)
    except StoreError as error:
        raise StoreError(f"{error} `crewroom resume {run_id}` goes on from there.") from None

    run = store.read(run_id)
    outcome = "done, but partial" if run.is_partial else run.status
    display.say(f"\nRun {run.id}: {outcome}. {run.usage}.", "dim")
    if run.is_partial:
        display.say("\n".join([*run.missing, f"`crewroom rerun {run.id} --failed` does what is missing."]), "bold")
    if run.files:
        display.say(f"`crewroom show {run.id} --files FOLDER` saves {', '.join(run.files)}.", "dim")
    output_result(run, as_json, file)

    if was_interrupted:
        sys.stdout.flush()
        os._exit(1)  # Python would wait for a tool that is still at work, though it can store nothing more.
    return 0 if run.status in ("done", "waiting") and not run.is_partial else 1


def follow(database: Database, run_id: str, ticket: Ticket | None, display: Display) -> None:
    """Execute the ticket, and show the run's log to its end, also if another process takes the run over."""
    store = RunStore(database)
    attempt = execute_in_background(database, ticket) if ticket else None
    with display.progress:
        while True:
            if attempt and attempt.done():
                attempt.result()  # Raises a StoreError, if it ended in one.
                attempt = None
            run = store.read(run_id, after=display.events_shown)
            display.show(run.events)
            if not run.is_active:
                break
            if attempt:
                wait([attempt], _POLL_SECONDS)
            else:
                time.sleep(_POLL_SECONDS)

        if attempt and run.status != "cancelled":
            wait([attempt])  # It may be telling a channel. And Python can crash if it ends while a thread imports.


def wait_until_it_has_stopped(ticket: Ticket) -> None:
    """Give a cancelled attempt a moment to end. Python can crash if it ends while a thread is inside a library."""
    deadline = time.monotonic() + _STOP_SECONDS
    while ticket in executing and time.monotonic() < deadline:
        time.sleep(0.05)


def _ask_for_approval(settings: Settings, store: RunStore, run_id: str, display: Display) -> Ticket | None:
    """Have the person at the keyboard answer the run. None if it does not wait, or nobody answers."""
    run = store.read(run_id)
    if run.status != "waiting" or not (sys.stdin and sys.stdin.isatty()):
        return None
    display.say(
        "\nPress Enter to approve, or say what to change. Ctrl-D leaves the run waiting, with other choices.", "bold"
    )
    line = sys.stdin.readline()
    return answer_run(settings, run, line) if line else None
