"""`crewroom chat`: a thread in the terminal. Replies go to stdout as they are written, and all else to stderr."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from crewroom.accounts import LOCAL_USER
from crewroom.cli.foreground import follow, wait_until_it_has_stopped
from crewroom.cli.options import Model
from crewroom.cli.progress import ReplyDisplay
from crewroom.cli.terminal import tell
from crewroom.crewfile.profiles import load_profile
from crewroom.errors import InputError
from crewroom.knowledge.reading import MAX_BYTES
from crewroom.knowledge.store import KnowledgeStore
from crewroom.runs.control import resume_run
from crewroom.runs.record import StoredRun, Ticket
from crewroom.runs.store import RunStore
from crewroom.runs.threads import Thread, Threads
from crewroom.settings import load_settings
from crewroom.store.database import open_database

app = typer.Typer()


@app.command()
def chat(
    agent: str,
    text: Annotated[str | None, typer.Argument(help="One message. Left out, each line of input is one.")] = None,
    thread_id: Annotated[str | None, typer.Option("--thread", metavar="ID", help="Go on in this thread.")] = None,
    model: Model = None,
    tools: Annotated[list[str] | None, typer.Option("--tool", help="In place of the profile's.")] = None,
    uploads: Annotated[list[Path] | None, typer.Option("--upload", help="A document for the agent.")] = None,
) -> None:
    """Talk to one agent."""
    threads = Threads(load_settings(), LOCAL_USER)
    if thread_id:
        choices = {"agent": agent, "model": model, "tools": tools}
        changes = {key: value for key, value in choices.items() if value}
        thread = threads.change(threads.read(thread_id), **changes)
    else:
        thread = threads.start(agent, model, tools)

    uploaded = [_upload(agent, path) for path in uploads or []]
    for warning in load_profile(thread.agent).warnings:
        tell(warning)
    last_turn = _talk(threads, thread, _typed_messages() if text is None else [text], list(filter(None, uploaded)))

    if last_turn and last_turn.status != "done":
        raise typer.Exit(1)
    if not all(uploaded):
        raise typer.Exit(2)


def _upload(agent: str, path: Path) -> str | None:
    """Add a document for the agent and return its name, or say why not."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        added = KnowledgeStore(load_settings(), None).upload(agent, path.name, content)
    except OSError as error:
        tell(f"{path} cannot be read: {error.strerror}.")
        return None
    except InputError as error:
        tell(str(error))
        return None
    tell(f"Added {added}.")
    return added


def _typed_messages() -> Iterator[str]:
    prompt = "\nYou: " if sys.stdin.isatty() else ""
    while True:
        print(prompt, end="", file=sys.stderr, flush=True)
        line = sys.stdin.readline()
        if not line:
            return
        if line.strip():
            yield line


def _talk(threads: Threads, thread: Thread, messages: Iterable[str], attached: list[str]) -> StoredRun | None:
    """Send each message, and return the thread's last turn. A thread that stays empty is deleted."""
    turns = threads.turns(thread)
    last_turn = turns[-1] if turns else None
    try:
        with suppress(KeyboardInterrupt):
            for text in messages:
                if text.strip() == "/retry" and last_turn and last_turn.status != "done":
                    ticket = resume_run(load_settings(), last_turn, thread.model)
                else:
                    ticket = threads.say(threads.read(thread.id), text, attached)
                    attached = []
                last_turn = _show_reply(ticket)
    finally:
        if last_turn:
            tell(f"\nTo go on: crewroom chat {thread.agent} --thread {thread.id}")
        else:
            threads.delete(thread)
    return last_turn


def _show_reply(ticket: Ticket) -> StoredRun:
    """Execute one turn. Ctrl-C stops the turn, and not the talk."""
    database = open_database(load_settings())
    store = RunStore(database)
    try:
        follow(database, ticket.run_id, ticket, ReplyDisplay())
    except KeyboardInterrupt:
        store.cancel(ticket.run_id)
        wait_until_it_has_stopped(ticket)

    run = store.read(ticket.run_id)
    if run.status != "done":
        reason = run.error or f"The reply is {run.status}."
        tell(f"\n{reason} Your message is kept: say /retry to try again.")
    return run
