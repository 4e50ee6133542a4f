"""The `crewroom` command. Exit status: 0 done, 1 the run failed, 2 bad input or configuration."""

import atexit
import gc
import io
import sys
from typing import Annotated

import typer

from crewroom.cli.commands import LazyGroup
from crewroom.cli.terminal import output, tell
from crewroom.errors import CrewroomError, InputError

app = typer.Typer(cls=LazyGroup, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def _options(version: Annotated[bool, typer.Option("--version", help="Print the release.")] = False) -> None:
    """Crews of AI agents: a topic in, a cited newsletter out. With no command, opens the chat."""
    if version:
        from importlib import metadata  # noqa: PLC0415  It would make --help a fifth slower.

        output(metadata.version("crewroom"))
        raise typer.Exit


def main() -> None:
    """Run the command in sys.argv, and turn an error into its message and an exit status."""
    gc.set_threshold(50_000)  # At Python's 700, the collector walks all that was imported again and again.
    atexit.register(gc.freeze)  # Its last walks would delay the exit by up to a second.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="replace")

    try:
        app(prog_name="crewroom")
    except CrewroomError as error:
        tell(str(error))
        sys.exit(2 if isinstance(error, InputError) else 1)
    except Exception as error:
        from crewroom.error_log import log_unexpected  # noqa: PLC0415  pydantic would double the time of --help.

        tell(log_unexpected(error))
        sys.exit(1)
