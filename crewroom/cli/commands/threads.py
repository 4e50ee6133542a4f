"""`crewroom threads`, and its subcommands."""

from typing import Annotated

import typer

from crewroom.accounts import LOCAL_USER
from crewroom.cli.json_output import to_json
from crewroom.cli.options import AsJson
from crewroom.cli.terminal import output
from crewroom.runs.threads import Threads
from crewroom.settings import load_settings

ThreadId = Annotated[str, typer.Argument(metavar="ID")]

app = typer.Typer(name="threads", help="List, search, rename, export and delete threads.", invoke_without_command=True)


@app.callback()
def list_threads(
    context: typer.Context, search: Annotated[str, typer.Option(help="Words to find.")] = "", as_json: AsJson = False
) -> None:
    if context.invoked_subcommand:
        return
    found = _open_threads().find(search)
    if as_json:
        output(to_json(found))
        return
    if not found:
        output("No threads.")
    for thread in found:
        output(f"{thread.id}  {thread.updated.astimezone():%Y-%m-%d %H:%M}  {thread.agent}: {thread.title}")


@app.command()
def rename(thread_id: ThreadId, title: str) -> None:
    """Give a thread another title."""
    threads = _open_threads()
    threads.change(threads.read(thread_id), title=title)


@app.command()
def export(thread_id: ThreadId) -> None:
    """Print a thread as Markdown."""
    threads = _open_threads()
    output(threads.export(threads.read(thread_id)))


@app.command()
def delete(thread_id: ThreadId) -> None:
    """Delete a thread and its messages."""
    threads = _open_threads()
    threads.delete(threads.read(thread_id))


def _open_threads() -> Threads:
    return Threads(load_settings(), LOCAL_USER)
