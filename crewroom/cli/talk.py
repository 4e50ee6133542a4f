"""A thread in the terminal. Replies go to stdout as they are written, and all else to stderr."""

import sys
from contextlib import suppress
from pathlib import Path

from crewroom.cli.foreground import follow
from crewroom.cli.progress import Display
from crewroom.cli.terminal import printable, tell
from crewroom.crewfile.profiles import load_profile
from crewroom.engine.events import Event, Message, TaskStarted, TextStreamed
from crewroom.errors import InputError
from crewroom.knowledge.reading import MAX_BYTES
from crewroom.knowledge.store import KnowledgeStore
from crewroom.runs.control import resume_run
from crewroom.runs.record import StoredRun, Ticket
from crewroom.runs.store import RunStore
from crewroom.runs.threads import Thread, Threads
from crewroom.settings import load_settings
from crewroom.store.database import open_database


def upload(agent: str, paths: list[Path]) -> bool:
    """Whether all were taken. A file that is refused is named, and the rest are kept."""
    has_all = True
    for path in paths:
        try:
            with path.open("rb") as file:
                tell(
                    f"Added {KnowledgeStore(load_settings(), None).upload(agent, path.name, file.read(MAX_BYTES + 1))}."
                )
        except (InputError, OSError) as error:
            tell(str(error) if isinstance(error, InputError) else f"{path} cannot be read: {error.strerror}.")
            has_all = False
    return has_all


def talk(threads: Threads, thread: Thread, only: str | None) -> bool:
    """Sends `only` one message, or else each line of input. Returns whether the last reply came."""
    for warning in load_profile(thread.agent).warnings:
        tell(warning)
    prompt = "\nYou: " if only is None and sys.stdin.isatty() else ""
    last = next(reversed(threads.turns(thread)), None)
    try:
        with suppress(KeyboardInterrupt):
            print(prompt, end="", file=sys.stderr, flush=True)
            for text in sys.stdin if only is None else [only]:
                if text.strip() == "/retry" and last and last.status != "done":
                    last = _reply(resume_run(load_settings(), last, thread.model))
                elif text.strip() or only is not None:
                    last = _reply(threads.say(threads.read(thread.id), text))
                print(prompt, end="", file=sys.stderr, flush=True)
    finally:
        if last:
            tell(f"\nTo go on: crewroom chat {thread.agent} --thread {thread.id}")
        else:
            threads.delete(thread)
    return not last or last.status == "done"


def _reply(ticket: Ticket) -> StoredRun:
    database = open_database(load_settings())
    try:
        follow(database, ticket.run_id, ticket, _Replying())
    except KeyboardInterrupt:
        RunStore(database).cancel(ticket.run_id)
    run = RunStore(database).read(ticket.run_id)
    if run.status != "done":
        tell(f"\n{run.error or f'The reply is {run.status}.'} Your message is kept: say /retry to try again.")
    return run


class _Replying(Display):
    def __init__(self) -> None:
        super().__init__()
        self.progress.disable = True  # A bar would be drawn over a line that is still being written.
        self._written = ""

    def show(self, event: Event) -> None:
        if isinstance(event, TextStreamed) and event.task == "reply":
            text, self._written = event.text, self._written + event.text
        elif isinstance(event, Message) and event.task == "reply" and event.kind == "text" and not event.heading:
            # The finished reply may have gained its sources, or lost the model's reasoning.
            written, self._written = self._written.strip(), ""
            text = (event.body.removeprefix(written) if event.body.startswith(written) else f"\n{event.body}") + "\n"
        elif isinstance(event, TaskStarted) and event.task == "reply":
            text, self._agent, self._tasks[event.task] = "", event.agent, event
        else:
            return super().show(event)
        self.shown += 1
        return print(printable(text), end="", flush=True)
