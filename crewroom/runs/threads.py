"""Threads: talks with one agent. Each message is a run, so it is queued, stopped and recovered like any other."""

import secrets
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import insert, select, update

from crewroom.accounts import User
from crewroom.crewfile.loading import Crew, crew_of_one
from crewroom.crewfile.profiles import load_profile
from crewroom.engine.events import Message
from crewroom.errors import InputError, NotFound, WrongState, unknown
from crewroom.markdown import to_safe_markdown
from crewroom.models.choice import choose_model, model_choices
from crewroom.runs.control import create_run, resume_run, valid_title
from crewroom.runs.record import StoredRun, Ticket
from crewroom.runs.store import RunStore, visible_to
from crewroom.settings import Settings
from crewroom.store.database import open_database
from crewroom.store.tables import threads
from crewroom.text import escape_markdown, escape_markdown_around_links, fold, one_line
from crewroom.toolkit.toolbox import scan_tools
from crewroom.workspace import crew_files

_ONLY_BY_PROFILE = "An MCP server or a class of crewai-tools has to be listed in the agent's profile."


@dataclass(frozen=True)
class Thread:
    """A talk with one agent."""

    id: str
    title: str
    agent: str
    model: str | None  # None stands for the profile's, here and in tools.
    tools: list[str] | None
    updated: datetime


class Threads:
    """The threads that one person may see."""

    def __init__(self, settings: Settings, user: User) -> None:
        self._settings = settings
        self._database = open_database(settings)
        self._runs = RunStore(self._database)
        self._user = user

    def start(
        self, agent: str, model: str | None = None, tools: list[str] | None = None, thread_id: str = ""
    ) -> Thread:
        self._check(agent, model, tools)
        row = {"id": thread_id or secrets.token_hex(6), "owner": self._user.id, "updated": time.time(), "title": ""}
        with self._database.writing() as connection:
            connection.execute(insert(threads).values(**row, agent=agent, model=model, tools=tools))
        return self.read(str(row["id"]))

    def read(self, thread_id: str) -> Thread:
        query = select(threads).where(threads.c.id == thread_id, visible_to(self._user, threads))
        with self._database.reading() as connection:
            row = connection.execute(query).first() if thread_id.isalnum() else None
        if row is None:
            raise NotFound(f"There is no thread '{thread_id[:40]}'.")
        return _thread(row)

    def find(self, words: str = "", limit: int | None = None) -> list[Thread]:
        """Newest first: all, or those whose title and messages hold each of the words."""
        wanted = fold(words).split()
        query = select(threads).where(visible_to(self._user, threads)).order_by(threads.c.updated.desc())
        with self._database.reading() as connection:
            found = [_thread(row) for row in connection.execute(query if wanted else query.limit(limit))]
        if not wanted:
            return found

        said = defaultdict(list)
        for thread_id, text in self._runs.thread_texts(self._user):
            said[thread_id].append(text)

        def matches(thread: Thread) -> bool:
            text = fold(" ".join([thread.title, *said[thread.id]]))
            return all(word in text for word in wanted)

        return list(filter(matches, found))[:limit]

    def change(self, thread: Thread, **changes: Any) -> Thread:
        """Set any of title, agent, model and tools."""
        if "title" in changes:
            changes["title"] = valid_title(self._settings, changes["title"] or "")
        if changes.keys() - {"title"}:
            self._check(changes.get("agent", thread.agent), changes.get("model"), changes.get("tools"))
        with self._database.writing() as connection:
            connection.execute(update(threads).where(threads.c.id == thread.id).values(updated=time.time(), **changes))
        return self.read(thread.id)

    def delete(self, thread: Thread) -> None:
        self._runs.delete_thread(thread.id)

    def turns(self, thread: Thread) -> list[StoredRun]:
        return self._runs.turns(thread.id)

    def say(self, thread: Thread, text: str, attached: Sequence[str] = ()) -> Ticket:
        """Create the run that answers a message, which names its uploads. It waits for those of earlier messages."""
        crew, model = _crew_and_model(thread)
        message = f"{text}\n\nAttached: {', '.join(attached)}" if attached else text
        ticket = create_run(self._settings, crew, {"message": message}, model, self._user, thread.id)
        self.change(thread, title=thread.title or one_line(self._settings.redact(text)) or thread.agent)
        return ticket

    def retry(self, thread: Thread, turn: StoredRun) -> Ticket:
        """Try a failed or stopped turn again, with the profile, model and tools that the thread has now."""
        if turn.status not in ("failed", "cancelled"):
            raise WrongState("That message has not failed, so there is nothing to retry.")
        crew, model = _crew_and_model(thread)
        if self._settings.redact(crew.text) == turn.crew_file:
            return resume_run(self._settings, turn, str(choose_model(self._settings, model)))
        # A run cannot change its crew, so a new one takes its place.
        ticket = self.say(thread, turn.inputs["message"])
        self._runs.delete(turn.id)
        return ticket

    def export(self, thread: Thread) -> str:
        return thread_as_markdown(thread.title, self.turns(thread))

    def _check(self, agent: str, model: str | None, tools: list[str] | None) -> None:
        offered = tool_choices(agent)
        for name in set(tools or []) - set(offered):
            raise InputError(f"The thread was given an {unknown('tool', name, offered)} {_ONLY_BY_PROFILE}")
        # Any other name could be a file on the server, or a download of gigabytes.
        if model and not self._user.is_admin and model not in model_choices(self._settings):
            raise InputError(f"The thread was given an {unknown('model', model, model_choices(self._settings))}")
        if model:
            choose_model(self._settings, model)


def tool_choices(agent: str) -> list[str]:
    """The tools that a thread may pick. Those of crewai-tools and MCP reach files, so only a profile offers them."""
    own = [tool for tool in load_profile(agent).spec.tools if isinstance(tool, str)]
    return list(dict.fromkeys([*own, *scan_tools().listed, *(f"crew:{name}" for name in crew_files())]))


def _crew_and_model(thread: Thread) -> tuple[Crew, str | None]:
    spec = load_profile(thread.agent).spec
    tools = {} if thread.tools is None else {"tools": thread.tools}
    crew = crew_of_one(thread.agent, spec.model_copy(update={"model": None} | tools))
    return crew, thread.model or spec.model


def _thread(row: Any) -> Thread:
    return Thread(row.id, row.title, row.agent, row.model, row.tools, datetime.fromtimestamp(row.updated, UTC))


def thread_as_markdown(title: str, turns: list[StoredRun]) -> str:
    """Each message is made safe by itself, so that a code block left open cannot swallow the next."""
    parts = [f"# {escape_markdown(title)}"]
    for turn in turns:
        parts += ["**You**", to_safe_markdown(turn.inputs.get("message", turn.title))]
        for message in turn.messages:
            parts += [f"**{escape_markdown(message.agent)}**", _message_as_markdown(message)]
    return "\n\n".join(parts) + "\n"


def _message_as_markdown(message: Message) -> str:
    if message.is_markdown:
        return to_safe_markdown(message.text)
    return "  \n".join(escape_markdown_around_links(line.strip()) for line in message.text.splitlines())
