"""Who is at work in a run, how far they are, and how long it may still take. All of it is read from the log."""

import math
from collections import deque
from dataclasses import dataclass, field
from statistics import mean

from crewroom.engine.events import (
    ApprovalWanted,
    Event,
    Interrupted,
    ItemFinished,
    ItemsStarted,
    ModelProgress,
    TaskFinished,
    TaskStarted,
)
from crewroom.runs.record import StoredRun
from crewroom.runs.store import RunStore

_RECENT_REPORTS = 20  # A download's speed is judged by so many, because it changes.
_SECONDS_WORTH_TELLING = 3


@dataclass(frozen=True)
class Activity:
    """What one agent is doing now."""

    agent: str
    avatar: str
    title: str
    status: str  # As in "2 of 5 done · about 40 s left".
    fraction: float | None  # None if there is no telling.


@dataclass
class _Task:
    """One attempt at a task. Without a for_each, it counts as one item."""

    started: TaskStarted
    since: float
    count: int = 1
    at_once: int = 1
    replayed: int = 0
    finish_times: dict[int | None, float] = field(default_factory=dict)  # By item.
    model_status: str = ""
    downloaded: deque[tuple[float, float]] = field(default_factory=lambda: deque(maxlen=_RECENT_REPORTS))

    def add_report(self, report: ModelProgress, time: float) -> None:
        if report.text != self.model_status:
            self.downloaded.clear()
        self.model_status = report.text
        if report.fraction is not None:
            self.downloaded.append((time, report.fraction))
        if not self.finish_times:
            self.since = time  # The wait for a model says nothing about its speed.

    def seconds_an_item(self) -> float | None:
        ends = list(self.finish_times.values())
        starts = [self.since] * self.at_once + ends  # An item starts when one before it ends.
        return mean(end - start for start, end in zip(starts, ends, strict=False)) if ends else None

    def seconds_left(self, seconds_an_item: float, now: float) -> float:
        starts = [self.since] * self.at_once + list(self.finish_times.values())
        for index in range(len(self.finish_times), self.count - self.replayed):
            starts.append(max(starts[index] + seconds_an_item, now))
        return starts[-1] - now


class RunProgress:
    """Follows a run's events. `usual_seconds` is what each task, or one item of it, took in an earlier run."""

    def __init__(self, usual_seconds: dict[str, float] | None = None) -> None:
        self.seconds_taken: dict[str, float] = {}  # The same for this run.
        self._usual_seconds = usual_seconds or {}
        self._tasks: dict[str, _Task] = {}

    def read(self, run: StoredRun) -> None:
        for event, time in zip(run.events, run.event_times, strict=True):
            self.add(event, time)

    def add(self, event: Event, time: float) -> None:
        task = self._tasks.get(event.task)
        match event:
            case TaskStarted():
                self._tasks[event.task] = _Task(event, time)
            case Interrupted() | ApprovalWanted():
                self._tasks.clear()
            case ItemsStarted() if task:
                task.count = event.count
                task.at_once = event.at_once
                task.replayed = event.replayed
            case ItemFinished() if task:
                task.finish_times.setdefault(event.item, time)  # One that failed may be tried again.
                task.model_status = ""
            case ModelProgress() if task:
                task.add_report(event, time)
            case TaskFinished() if task:
                self.seconds_taken[event.task] = task.seconds_an_item() or time - task.since
                del self._tasks[event.task]

    def activities(self, now: float) -> list[Activity]:
        """One for each task that is under way."""
        activities = []
        for task in self._tasks.values():
            is_downloading = task.model_status and task.downloaded
            parts, fraction = _download_status(task) if is_downloading else self._work_status(task, now)
            status = " · ".join(filter(None, [task.model_status, *parts]))
            activities.append(Activity(task.started.agent, task.started.avatar, task.started.title, status, fraction))
        return activities

    def _work_status(self, task: _Task, now: float) -> tuple[list[str], float | None]:
        parts = []
        fraction = None
        if task.count > 1:
            done = task.replayed + len(task.finish_times)
            parts.append(f"{done} of {task.count} done")
            fraction = min(done / task.count, 1)

        spent = now - task.since
        seconds_an_item = task.seconds_an_item() or self._usual_seconds.get(task.started.task)
        left = task.seconds_left(seconds_an_item, now) if seconds_an_item else 0
        if left >= _SECONDS_WORTH_TELLING:
            parts.append(_time_left(left))
        elif spent >= _SECONDS_WORTH_TELLING:
            parts.append(f"{_exactly(spent)} so far")

        if fraction is None and seconds_an_item and spent < seconds_an_item:
            fraction = max(spent / seconds_an_item, 0)  # A worker's clock may be ahead of ours.
        return parts, fraction


def usual_seconds(store: RunStore, crew: str, model: str) -> dict[str, float]:
    """What each task, or one item of it, took when this crew last ran with this model."""
    progress = RunProgress()
    if run_id := store.latest_done(crew, model):
        progress.read(store.read(run_id))
    return progress.seconds_taken


def _download_status(task: _Task) -> tuple[list[str], float]:
    first_time, first_fraction = task.downloaded[0]
    time, fraction = task.downloaded[-1]
    parts = [f"{fraction:.0%}"]
    if first_fraction < fraction < 1 and time > first_time:
        speed = (fraction - first_fraction) / (time - first_time)
        parts.append(_time_left((1 - fraction) / speed))
    return parts, min(fraction, 1)


def _time_left(seconds: float) -> str:
    """Rounded up, and roughly, because it is a guess."""
    if seconds <= 55:
        return f"about {math.ceil(seconds / 5) * 5} s left"
    minutes = round(seconds / 60)
    if minutes < 90:
        return f"about {minutes} min left"
    return f"about {round(minutes / 60)} h left"


def _exactly(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"
