"""What the engine needs from a run, and what a tool may do in one."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Protocol

from pydantic_core import to_jsonable_python

from crewroom.crewfile.spec import AgentSpec
from crewroom.engine.events import Event, Link, Message, Previewed
from crewroom.errors import RunError, RunStopped
from crewroom.models.usage import Usage

if TYPE_CHECKING:
    from crewroom.engine.speaker import Speaker
    from crewroom.engine.state import RunState

MAX_FILE_BYTES = 20_000_000


class Log(Protocol):
    """One attempt's access to the stored run. Each method raises RunStopped once the attempt is over."""

    def emit(self, event: Event) -> None: ...

    def keep(self, step: str, result: Any, event: Event) -> None:
        """Store a finished step together with its event."""

    def attach(self, name: str, content: bytes) -> None: ...

    def forget(self, prefix: str) -> None:
        """Have later attempts do again the steps whose names start so."""

    def used(self) -> Usage:
        """What the model calls of earlier attempts used."""

    def kept(self) -> dict[str, Any]:
        """The results of the steps that earlier attempts finished."""

    def ensure_current(self) -> None: ...


class Context:
    """A tool gets one by taking `ctx: crewroom.Context`. Models and crew files never see that argument.

    It is public, so what only the engine may use of it starts with an underscore.
    """

    def __init__(self, run: "RunState", agent: AgentSpec, task: str, item: int | None, step: str) -> None:
        self.model_is_local = run.model_of(agent).is_local
        """Whether the model runs on this machine, where a long prompt is slow."""
        self.fallback_reason = ""
        """In a fallback, why the model's answer is missing or was refused."""
        self.run_id, self.owner = run.id, run.owner
        """The ids of the run and of its account. None for a tool tried alone, and for a run with no account."""
        self._run = run
        self._agent = agent
        self._where: dict[str, Any] = {"task": task, "item": item}
        self._step = step  # What the names of the calls that are stored from here start with.
        self._has_spoken = self._may_read_files = False
        self._crews_run = 0
        self._own_speaker: Speaker | None = None

    @property
    def is_stopped(self) -> bool:
        """Whether the run was cancelled or taken over. A tool that works for long should look now and then."""
        try:
            self._run.log.ensure_current()
        except RunStopped:
            return True
        return False

    def say(
        self, text: str, *, heading: str = "", links: Iterable[tuple[str, str]] = (), note: str = "", data: Any = None
    ) -> None:
        """Post as the task's agent, in place of the step's result. All of it is plain text; a link is (title, url)."""
        data = to_jsonable_python(data)
        kind = "text" if data is None else "data"
        if isinstance(data, dict) and data.get("kind") in ("chart", "edition"):
            kind = data["kind"]
        listed = [Link(title=title, url=url) for title, url in links]
        if text != "" or heading or listed or note or data is not None:
            self._post(kind=kind, body=str(text), heading=heading, links=listed, note=note, data=data)
        self._has_spoken = True

    def skip(self, what: str, reason: str) -> None:
        """Tell the user about something that was left out."""
        self._post(kind="notice", body=f"Skipped {what}: {reason}")

    def preview(self, data: Any) -> None:
        """Give the chat something to show in place of the result while the embedded model gets ready and writes."""
        self._run.log.emit(Previewed(**self._where, data=to_jsonable_python(data)))

    def attach(self, name: str, content: str | bytes, *, hidden: bool = False) -> None:
        """Keep a file with the run, as a download unless hidden. It replaces an earlier one of the same name."""
        name = re.sub(r"[^\w .()+-]", "_", re.split(r"[/\\]", name)[-1]).strip(". ")[-100:] or "file"
        content = content.encode(errors="replace") if isinstance(content, str) else content
        if len(content) > MAX_FILE_BYTES:
            raise RunError(f"The file {name} is over the limit of {MAX_FILE_BYTES // 1_000_000} MB.")
        self._run.log.attach(name, content)
        if not hidden:
            self._post(kind="file", body=f"Saved {name} with the run.", data={"name": name})

    def run_crew(self, crew: str, /, **inputs: Any) -> Any:
        """Run another crew as part of this run, and return its result."""
        from crewroom.engine.nesting import run_inside  # Crews are made of tools, which take this class.

        self._crews_run += 1
        return run_inside(self, crew, inputs, self._crews_run)

    def _post(self, **fields: Any) -> None:
        who = {"agent": self._agent.name or self._agent.role, "avatar": self._agent.avatar}
        self._run.log.emit(Message.model_validate(self._where | who | fields))

    def _within(self, step: str, agent: AgentSpec | None = None) -> "Context":
        return Context(self._run, agent or self._agent, self._where["task"], self._where["item"], step)

    def _speaker(self) -> "Speaker":
        from crewroom.engine.speaker import Speaker  # It brings CrewAI, which most tools never need.

        self._own_speaker = self._own_speaker or Speaker(self)
        return self._own_speaker
