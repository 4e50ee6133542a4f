"""`crewroom worker`."""

import signal
import time
from contextlib import suppress

import typer

from crewroom.cli.terminal import tell
from crewroom.publish.worker import working_and_publishing
from crewroom.settings import load_settings

app = typer.Typer()


@app.command()
def worker() -> None:
    """Execute queued runs until stopped."""
    settings = load_settings()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that it acts as Ctrl-C does.
    with suppress(KeyboardInterrupt), working_and_publishing(settings):
        tell(f"Working on up to {settings.runs_at_once} runs at once. Ctrl-C hands them back to the queue.")
        while True:
            time.sleep(3600)
