"""Shows a run's log in the terminal, as it grows."""

import math
import shutil
import sys
import textwrap
import time
from collections.abc import Iterable

from rich.cells import cell_len
from rich.console import Console
from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn
from rich.table import Column

from crewroom.cli.terminal import printable
from crewroom.crewfile.profiles import IMAGE_SUFFIXES
from crewroom.engine.events import (
    Answered,
    Event,
    Message,
    ModelProgress,
    PromptSent,
    TaskStarted,
    TextStreamed,
    ToolCalled,
)
from crewroom.runs.progress import RunProgress


class Display:
    """Prints what the agents say on stderr, above a progress bar."""

    def __init__(self) -> None:
        self._console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
        self.progress = Progress(
            SpinnerColumn(),
            BarColumn(20),
            TextColumn("{task.description}", markup=False, table_column=Column()),  # A long text wraps.
            console=self._console,
            transient=True,
            disable=not self._console.is_terminal,
        )
        self.events_shown = 0
        self._bar = self.progress.add_task("Starting the crew", total=None)
        self._speaker = ""
        self._last_status = ""
        self._tasks: dict[str, TaskStarted] = {}
        self._run_progress = RunProgress()

    def say(self, text: str, style: str | None = None) -> None:
        self._console.print(printable(text), style=style)

    def show(self, events: Iterable[Event]) -> None:
        for event in events:
            self.events_shown += 1
            self._run_progress.add(event, time.time())
            if isinstance(event, TaskStarted):
                self._tasks[event.task] = event
            self._print(event)
        self._update_bar()

    def _print(self, event: Event) -> None:
        if isinstance(event, Message | ToolCalled | PromptSent):
            self._name_the_speaker(event)
        match event:
            case Message(kind="edition"):
                self.say("  The edition is ready.")
            case Message():
                gap = "\n" if event.heading else ""
                style = "yellow" if event.kind == "notice" else None
                self.say(gap + textwrap.indent(event.text, "  "), style)
            case Answered():
                self.say(f"\n{event.by or 'You'}: {event.in_words}", "bold")
                self._speaker = ""
            case ToolCalled():
                failure = f": {event.result}" if event.failed else ""
                self.say(f"  {event.tool}({event.arguments}){failure}", "dim")
            case PromptSent():
                self.say(textwrap.indent(event.text, "  > "), "dim")
            case ModelProgress() if self.progress.disable and event.text:
                self._print_status(event)

    def _name_the_speaker(self, event: Event) -> None:
        speaker = event if isinstance(event, Message) else self._tasks.get(event.task)
        if speaker and speaker.agent != self._speaker:
            avatar = "🤖" if speaker.avatar.lower().endswith(IMAGE_SUFFIXES) else speaker.avatar
            self.say(f"\n{avatar} {speaker.agent}", "bold")
            self._speaker = speaker.agent

    def _print_status(self, event: ModelProgress) -> None:
        """Where there is no bar, print a line for every ten per cent."""
        status = event.text
        if event.fraction is not None:
            status += f": {int(event.fraction * 10) * 10}%"
        if status != self._last_status:
            self.say(f"  {status}")
        self._last_status = status

    def _update_bar(self) -> None:
        """There is one bar, so of tasks that run side by side it shows the first."""
        for activity in self._run_progress.activities(time.time())[:1]:
            doing = " · ".join(filter(None, [activity.title, activity.status]))
            self._set_bar(f"{activity.agent}: {doing}", activity.fraction)

    def _set_bar(self, text: str, fraction: float | None) -> None:
        self.progress.tasks[0].total = None if fraction is None else 1
        completed = min(fraction or 0, 0.999)  # A full bar would stop the spinner.
        self.progress.update(self._bar, description=printable(text), completed=completed)


class ReplyDisplay(Display):
    """For a thread: prints the agent's reply on stdout, as it is written."""

    def __init__(self) -> None:
        super().__init__()
        self.progress.disable = True  # A bar would be drawn over a line that is still being written.
        self._streamed = ""

    def _print(self, event: Event) -> None:
        match event:
            case TaskStarted(task="reply"):
                self._speaker = event.agent  # There is only one, who needs no introduction.
            case TextStreamed(starts_over=True):
                self._take_back()
            case TextStreamed(task="reply") if sys.stdout.isatty():  # A pipe could not take text back.
                self._streamed += event.text
                print(printable(event.text), end="", flush=True)
            case Message(task="reply", kind="text", heading=""):
                print(printable(self._rest_of(event.body)), flush=True)
                self._streamed = ""
            case _:
                super()._print(event)

    def _take_back(self) -> None:
        """Erase what was printed of a call that has failed."""
        if self._streamed:
            width = shutil.get_terminal_size().columns
            rows = sum(max(1, math.ceil(cell_len(line) / width)) for line in printable(self._streamed).split("\n"))
            print("\r" + "\x1b[A" * (rows - 1) + "\x1b[J", end="", flush=True)
        self._streamed = ""

    def _rest_of(self, reply: str) -> str:
        """What is still to print. The finished reply may have gained its sources, or lost the model's reasoning."""
        streamed = self._streamed.strip()
        return reply.removeprefix(streamed) if reply.startswith(streamed) else f"\n{reply}"
