"""The run log as the engine writes to it: for one attempt, with secrets removed and no message repeated."""

from typing import Any

from crewroom.engine.events import Answered, Event, Message
from crewroom.errors import RunStopped
from crewroom.runs.record import StoredRun, Ticket
from crewroom.runs.store import RunStore
from crewroom.settings import Settings


def redacted_file(settings: Settings, content: bytes) -> bytes:
    """The file without secrets. Latin-1 maps every byte to itself, so they are found wherever they are plain text."""
    redacted: str = settings.redact_result(content.decode("latin-1"))
    return redacted.encode("latin-1", errors="replace")


def _what_it_says(message: Message) -> tuple[object, ...]:
    """The message without the fields on how to show it."""
    return message.task, message.item, message.agent, message.text, message.data


class AttemptLog:
    """Implements the engine's RunLog. `run` is the run as earlier attempts left it."""

    def __init__(self, store: RunStore, settings: Settings, ticket: Ticket, run: StoredRun) -> None:
        self._store = store
        self._settings = settings
        self._ticket = ticket
        # A step that was cut short starts again, and will say again what it had said.
        self._said_before: list[tuple[object, ...]] = []
        for event in run.events:
            if isinstance(event, Message):
                self._said_before.append(_what_it_says(event))
            elif isinstance(event, Answered):
                self._said_before.clear()

    def emit(self, event: Event) -> None:
        event = self._redacted(event)
        if isinstance(event, Message) and _what_it_says(event) in self._said_before:
            self._said_before.remove(_what_it_says(event))
        else:
            self._store.add_event(self._ticket, event)

    def save_step(self, name: str, result: Any, event: Event | None = None) -> None:
        self._store.add_step(self._ticket, name, self._settings.redact_result(result), event and self._redacted(event))

    def forget_steps(self, name: str) -> None:
        self._store.delete_steps(self._ticket, name)

    def attach(self, name: str, content: bytes) -> None:
        self._store.add_file(self._ticket, name, redacted_file(self._settings, content))

    def raise_if_stopped(self) -> None:
        if not self._store.is_running(self._ticket):
            raise RunStopped

    def _redacted(self, event: Event) -> Event:
        return event.model_validate(self._settings.redact_result(event.model_dump(mode="json")))
