"""Reads a run's log as the chat shows it: as the agents' turns, and as a line of progress."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from crewroom.engine.events import (
    Answered,
    Event,
    ItemFinished,
    Message,
    ModelProgress,
    PromptSent,
    TaskStarted,
    TextStreamed,
    ToolCalled,
)


@dataclass
class Turn:
    """All that one agent does before another starts."""

    agent: str
    avatar: str
    events: list[Event] = field(default_factory=list)
    unfinished_text: dict[int | None, str] = field(default_factory=dict)  # What is being streamed, by item.

    def add(self, event: Event) -> None:
        if isinstance(event, TextStreamed) and event.starts_over:
            self.unfinished_text.pop(event.item, None)
        elif isinstance(event, TextStreamed):
            self.unfinished_text[event.item] = self.unfinished_text.get(event.item, "") + event.text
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


def progress_of(events: Iterable[Event]) -> tuple[str, float]:
    """What is going on in a running crew, and the fraction of it that is done."""
    text = "Starting the crew"
    fraction = 0.0
    agents: dict[str, str] = {}
    items_done: Counter[str] = Counter()
    for event in events:
        match event:
            case TaskStarted():
                agents[event.task] = event.agent
                items_done[event.task] = 0
                text = f"{event.agent} is working"
                fraction = 0
            case ItemFinished():
                items_done[event.task] += 1
                text = f"{agents[event.task]} has finished {items_done[event.task]} of {event.of}"
                fraction = items_done[event.task] / event.of
            case ModelProgress():
                text = event.text
                fraction = event.fraction or 0
    return f"{text}…", min(fraction, 1)
