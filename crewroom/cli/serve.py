"""Commands that keep running. Each imports what it needs, so that --help is quick."""

import signal
import time
from contextlib import suppress
from typing import Annotated

import typer

from crewroom.cli.terminal import tell


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="Default: the first free one from 8501.")] = None,
    no_worker: Annotated[bool, typer.Option("--no-worker", help="Leave the runs to `crewroom worker`.")] = False,
) -> None:
    """Start the chat, the API and a worker."""
    from crewroom.ui.server import serve

    serve(host, port, with_worker=not no_worker)


def worker() -> None:
    """Carry out queued runs until stopped."""
    from crewroom.publish.clock import working_and_publishing
    from crewroom.settings import load_settings

    settings = load_settings()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), working_and_publishing(settings):
        tell(f"Working on up to {settings.runs_at_once} runs at once. Ctrl-C hands them back to the queue.")
        while True:
            time.sleep(3600)
