"""Reads a run's log as the chat shows it: as the agents' turns."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from crewroom.engine.events import Answered, Event, Message, PromptSent, TaskStarted, TextStreamed, ToolCalled


@dataclass(frozen=True)
class SkippedPage:
    """A page that an agent could not use."""

    url: str
    address: str  # The link as it is shown.
    place: str  # As in "in “Science”", for an edition with sections.
    reason: str


@dataclass
class Turn:
    """All that one agent does before another starts."""

    agent: str
    avatar: str
    events: list[Event] = field(default_factory=list)
    unfinished_text: dict[int | None, str] = field(default_factory=dict)  # What is being streamed, by item.
    skipped_pages: list[SkippedPage] = field(default_factory=list)

    def add(self, event: Event) -> None:
        if isinstance(event, TextStreamed) and event.starts_over:
            self.unfinished_text.pop(event.item, None)
        elif isinstance(event, TextStreamed):
            self.unfinished_text[event.item] = self.unfinished_text.get(event.item, "") + event.text
        elif page := skipped_page(event):
            self.skipped_pages.append(page)
        else:
            self.unfinished_text.pop(event.item, None)
            self.events.append(event)


def group_into_turns(events: Iterable[Event]) -> list[Turn | Answered]:
    """The agents' turns, and between them the person's answers.

    A turn opens with the first thing to show, and not with its task: tasks may run side by side, and a coworker
    may speak in one.
    """
    turns: list[Turn | Answered] = []
    tasks: dict[str, TaskStarted] = {}
    turn = None
    for event in events:
        match event:
            case TaskStarted():
                tasks[event.task] = event
                if turn:
                    turn.unfinished_text.clear()  # Left by an attempt that was cut short.
            case Answered():
                turns.append(event)
                turn = None
            case Message() | TextStreamed() | ToolCalled() | PromptSent():
                speaker = event if isinstance(event, Message) else tasks.get(event.task)
                if speaker and not (turn and turn.agent == speaker.agent):
                    turn = Turn(speaker.agent, speaker.avatar)
                    turns.append(turn)
                if turn:
                    turn.add(event)
    return turns


def skipped_page(event: Event) -> SkippedPage | None:
    """The page that a notice is about. Any other skip, such as that of a search service, is worth a line of its own."""
    if not (isinstance(event, Message) and event.skipped):
        return None
    url, _, place = event.skipped.what.partition(" ")
    scheme, _, address = url.partition("://")
    if scheme not in ("http", "https"):
        return None
    return SkippedPage(url, address.removeprefix("www."), place, event.skipped.reason)


def last_task_to_speak(events: Iterable[Event]) -> str | None:
    """The task whose messages are the outcome so far. Those of earlier tasks are steps on the way."""
    task = None
    for event in events:
        if isinstance(event, TextStreamed) or (isinstance(event, Message) and event.kind not in ("notice", "file")):
            task = event.task
    return task
