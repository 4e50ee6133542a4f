"""Commands about agents and threads. Each imports what it needs, so that --help is quick."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crewroom.cli.runs import AsJson, Model
from crewroom.cli.terminal import output, tell, to_json
from crewroom.errors import InputError

if TYPE_CHECKING:
    from crewroom.runs.threads import Threads

ThreadId = Annotated[str, typer.Argument(metavar="ID")]
app = typer.Typer(help="List, search, rename, export and delete threads.", invoke_without_command=True)


def agents() -> None:
    """List the agents that you can chat with."""
    from crewroom.crewfile.profiles import load_profile, profile_files

    for name in profile_files():
        try:
            output(f"{name}: {load_profile(name).title}")
        except InputError as error:
            tell(str(error))


def chat(
    agent: str,
    text: Annotated[str | None, typer.Argument(help="One message. Left out, each line of input is one.")] = None,
    thread_id: Annotated[str | None, typer.Option("--thread", metavar="ID", help="Go on in this thread.")] = None,
    model: Model = None,
    tools: Annotated[list[str] | None, typer.Option("--tool", help="In place of the profile's.")] = None,
    uploads: Annotated[list[Path] | None, typer.Option("--upload", help="A document for the agent.")] = None,
) -> None:
    """Talk to one agent."""
    from crewroom.cli.talk import talk, upload

    threads = _threads()
    if thread_id:
        given = {"agent": agent, "model": model, "tools": tools}
        thread = threads.change(threads.read(thread_id), **{key: value for key, value in given.items() if value})
    else:
        thread = threads.start(agent, model, tools)
    has_all_uploads, was_answered = upload(agent, uploads or []), talk(threads, thread, text)
    raise typer.Exit(1 if not was_answered else 0 if has_all_uploads else 2)


@app.callback()
def list_threads(
    context: typer.Context, search: Annotated[str, typer.Option(help="Words to find.")] = "", as_json: AsJson = False
) -> None:

    if context.invoked_subcommand is None:
        found = _threads().find(search)
        lines = [f"{one.id}  {one.updated.astimezone():%Y-%m-%d %H:%M}  {one.agent}: {one.title}" for one in found]
        output(to_json(found) if as_json else "\n".join(lines) or "No threads.")


@app.command()
def rename(thread_id: ThreadId, title: str) -> None:
    """Give a thread another title."""
    _threads().change(_threads().read(thread_id), title=title)


@app.command()
def export(thread_id: ThreadId) -> None:
    """Print a thread as Markdown."""
    output(_threads().export(_threads().read(thread_id)))


@app.command()
def delete(thread_id: ThreadId) -> None:
    """Delete a thread and its messages."""
    _threads().delete(_threads().read(thread_id))


def _threads() -> "Threads":
    from crewroom.accounts import LOCAL_USER
    from crewroom.runs.threads import Threads
    from crewroom.settings import load_settings

    return Threads(load_settings(), LOCAL_USER)
