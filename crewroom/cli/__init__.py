"""The `crewroom` command. Exit status: 0 done, 1 the run failed, 2 bad input or configuration."""

import atexit
import gc
import io
import sys
from typing import Annotated

import typer

from crewroom.cli import publish, runs, serve, subscribers, threads, users, workspace
from crewroom.cli.terminal import output, tell
from crewroom.errors import CrewroomError, InputError

_ANY_FLAGS = {"allow_extra_args": True, "ignore_unknown_options": True}
app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(serve.serve)
app.command()(serve.worker)
app.command(context_settings=_ANY_FLAGS)(runs.run)
app.command("runs")(runs.list_runs)
app.command()(runs.show)
app.command()(runs.cancel)
app.command()(runs.resume)
app.command()(runs.answer)
app.command()(runs.revise)
app.command()(runs.delete)
app.command()(threads.chat)
app.command()(threads.agents)
app.command()(publish.publications)
app.command()(publish.draft)
app.command()(publish.send)
app.command()(workspace.crews)
app.command()(workspace.tools)
app.command(context_settings=_ANY_FLAGS)(workspace.tool)
app.command()(workspace.check)
app.command()(workspace.new)
app.command()(workspace.init)
app.command()(workspace.schema)
app.command()(workspace.doctor)
app.add_typer(subscribers.app, name="subscribers")
app.add_typer(threads.app, name="threads")
app.add_typer(users.app, name="users")


@app.callback(invoke_without_command=True)
def _default(
    context: typer.Context, wants_version: Annotated[bool, typer.Option("--version", help="Print the release.")] = False
) -> None:
    """Crews of AI agents: a topic in, a cited newsletter out. With no command, opens the chat."""
    if wants_version:
        from importlib.metadata import version

        output(version("crewroom"))
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve.serve()


def main() -> None:
    gc.set_threshold(50_000)  # At Python's 700, the collector walks all that was imported again and again.
    atexit.register(gc.freeze)  # Its last walks would delay the exit by up to a second.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace", encoding=stream.encoding if stream.isatty() else "utf-8")
    try:
        app(prog_name="crewroom")
    except CrewroomError as error:
        tell(str(error))
        sys.exit(2 if isinstance(error, InputError) else 1)
