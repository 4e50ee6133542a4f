"""A run's log on stderr, as it grows."""

import textwrap
from collections import Counter

from rich.console import Console
from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from crewroom.cli.terminal import printable
from crewroom.crewfile.profiles import IMAGE_SUFFIXES
from crewroom.engine.events import (
    Answered,
    Event,
    ItemFinished,
    Message,
    ModelProgress,
    PromptSent,
    TaskStarted,
    ToolCalled,
)


class Display:
    def __init__(self) -> None:
        self._console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
        columns = SpinnerColumn(), TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn()
        self.progress = Progress(*columns, console=self._console, transient=True, disable=not self._console.is_terminal)
        self._bar = self.progress.add_task("Starting the crew", total=None)
        self._agent = self._last_status = ""
        self._tasks: dict[str, TaskStarted] = {}
        self._items_done: Counter[str] = Counter()
        self.shown = 0

    def say(self, text: str, style: str | None = None) -> None:
        self._console.print(printable(text), style=style)

    def show(self, event: Event) -> None:
        self.shown += 1
        speaker = event if isinstance(event, Message) else self._tasks.get(event.task)
        if speaker and speaker.agent != self._agent and isinstance(event, Message | ToolCalled | PromptSent):
            avatar = "🤖" if speaker.avatar.lower().endswith(IMAGE_SUFFIXES) else speaker.avatar
            self.say(f"\n{avatar} {speaker.agent}", "bold")
            self._agent = speaker.agent
        match event:
            case TaskStarted():
                self._tasks[event.task], self._items_done[event.task] = event, 0
                self._set_bar(f"{event.agent} is working", None)
            case Message(kind="edition"):
                self.say("  The edition is ready.")
            case Message():
                gap = "\n" if event.heading else ""
                self.say(gap + textwrap.indent(event.text, "  "), "yellow" if event.kind == "notice" else None)
            case Answered():
                self.say(f"\nYou: {event.change or 'Approved.'}", "bold")
                self._agent = ""
            case ToolCalled():
                self.say(f"  {event.tool}({event.arguments}){': ' + event.result if event.failed else ''}", "dim")
            case PromptSent():
                self.say(textwrap.indent(event.text, "  > "), "dim")
            case ItemFinished() if speaker:
                self._items_done[event.task] += 1
                self._set_bar(f"{speaker.agent} is working", self._items_done[event.task] / event.of)
            case ModelProgress():
                self._set_bar(event.text, event.fraction)
                status = event.text if event.fraction is None else f"{event.text}: {int(event.fraction * 10) * 10}%"
                if self.progress.disable and status != self._last_status:
                    self.say(f"  {status}")
                self._last_status = status

    def _set_bar(self, text: str, fraction: float | None) -> None:
        self.progress.tasks[0].total = None if fraction is None else 1
        self.progress.update(self._bar, description=printable(text), completed=min(fraction or 0, 0.999))
