"""What the engine needs from a run, and what a tool may do in one."""

from collections.abc import Iterable
from typing import Any, Protocol

from pydantic_core import to_jsonable_python

from crewroom.engine.events import Event, Link, Message, Previewed
from crewroom.errors import RunStopped
from crewroom.models.usage import Usage


class Log(Protocol):
    """One attempt's access to the stored run. Each method raises RunStopped once the attempt is over."""

    def emit(self, event: Event) -> None: ...

    def keep(self, step: str, result: Any, event: Event) -> None:
        """Store a finished step together with its event."""

    def forget(self, prefix: str) -> None:
        """Have later attempts do again the steps whose names start so."""

    def used(self) -> Usage:
        """What the model calls of earlier attempts used."""

    def kept(self) -> dict[str, Any]:
        """The results of the steps that earlier attempts finished."""

    def ensure_current(self) -> None: ...


class Context:
    """A tool gets one by taking `ctx: crewroom.Context`. Models and crew files never see that argument."""

    def __init__(self, log: Log, task: str, item: int | None, agent: str, avatar: str, model_is_local: bool) -> None:
        self.model_is_local = model_is_local
        """Whether the model runs on this machine, where a long prompt is slow."""
        self.fallback_reason = ""
        """In a fallback, why the model's answer is missing or was refused."""
        self._log = log
        self._where: dict[str, Any] = {"task": task, "item": item}
        self._who = {"agent": agent, "avatar": avatar}
        self._has_spoken = False

    @property
    def is_stopped(self) -> bool:
        """Whether the run was cancelled or taken over. A tool that works for long should look now and then."""
        try:
            self._log.ensure_current()
        except RunStopped:
            return True
        return False

    def say(
        self, text: str, *, heading: str = "", links: Iterable[tuple[str, str]] = (), note: str = "", data: Any = None
    ) -> None:
        """Post as the task's agent, in place of the step's result. All of it is plain text; a link is (title, url)."""
        data = to_jsonable_python(data)
        kind = "text" if data is None else str(data.get("kind", "data")) if isinstance(data, dict) else "data"
        listed = [Link(title=title, url=url) for title, url in links]
        self._post(kind=kind, body=str(text), heading=heading, links=listed, note=note, data=data)
        self._has_spoken = True

    def skip(self, what: str, reason: str) -> None:
        """Tell the user about something that was left out."""
        self._post(kind="notice", body=f"Skipped {what}: {reason}")

    def preview(self, data: Any) -> None:
        """Give the chat something to show in place of the result while the embedded model gets ready and writes."""
        self._log.emit(Previewed(**self._where, data=to_jsonable_python(data)))

    def _post(self, **fields: Any) -> None:
        self._log.emit(Message.model_validate(self._where | self._who | fields))
