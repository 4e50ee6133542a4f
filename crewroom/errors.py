"""Errors, sorted by who can fix them. Each text is written for the user."""

import traceback
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

_MAX_CHOICES = 30


class CrewroomError(Exception):
    """Any error that Crewroom can explain."""


class InputError(CrewroomError):
    """Bad input or configuration: nothing was run."""


class NotFound(InputError):
    """There is no such run or crew, or none that this person may see."""


class NotAllowed(InputError):
    """This person sees the run, but may not do this to it."""


class WrongState(InputError):
    """The run is not in a state that allows this, such as answering one that is not waiting."""


@dataclass(frozen=True)
class Offer:
    """Other inputs with which a failed run could succeed."""

    label: str
    inputs: dict[str, Any]


class RunError(CrewroomError):
    """A step of a run could not do its work."""

    kind: str | None = None  # Stored with the run, for code that treats some failures in a way of their own.

    def __init__(self, message: str, offer: Offer | None = None) -> None:
        super().__init__(message)
        self.offer = offer


class BadInput(InputError):
    """One of a crew's inputs does not fit. A terminal gives its name, and a page its label."""

    def __init__(self, name: str, problem: str) -> None:
        super().__init__(f"Bad {name}: {problem}")
        self.name = name
        self.problem = problem


class ToolError(RunError):
    """A tool crashed, hung or was given a bad argument. A model is told the tool's name, and a person the `problem`."""

    def __init__(self, tool: str, problem: str) -> None:
        super().__init__(f"The tool {tool} failed: {problem}")
        self.problem = problem


class ToolTimedOut(ToolError):
    """A tool is still at work, so nobody knows what it has done or will do."""

    def __init__(self, tool: str, seconds: float) -> None:
        self.problem = f"there was no answer within {seconds:g} s, so its outcome is unknown. It may still act."
        RunError.__init__(self, f"From the tool {tool} {self.problem}")


class OutcomeUnknown(RunError):
    """Something was begun that must not be done twice, and nobody knows whether it took effect."""

    IN_WORDS = "outcome is unknown: it may have gone through."


class OutputError(RunError):
    """The model's reply did not fit the form or the rules asked for, also on a second try."""


class AnswerRefused(RunError):
    """No answer passed the task's check. `reason` lacks the objections, which may quote what the model made up."""

    def __init__(self, objections: list[str], tries: int) -> None:
        how_often = {1: "", 2: " twice"}.get(tries, f" {tries} times")
        self.reason = f"the model's answer failed the check{how_often}"
        super().__init__(f"The model's answer failed the check{how_often}: {' '.join(objections)}")


class RunStopped(CrewroomError):
    """The run was cancelled or taken over, so this attempt may write no more."""


class RunPaused(CrewroomError):
    """A task waits for a person's approval."""


class CapReached(CrewroomError):
    """The next model call would take the run past its cap on tokens or cost."""


class StoreError(CrewroomError):
    """The database is locked, full, damaged or out of reach."""


class FetchError(CrewroomError):
    """One page, feed or search service gave nothing usable."""

    def __init__(
        self, message: str, status: int | None = None, body: bytes = b"", headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(message)
        self.status = status
        self.body = body
        self.headers = headers or {}


def line_in(path: Path, error: BaseException) -> int:
    """The line of a user's Python file or template at which an error arose."""
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
    line = lines[-1] if lines else getattr(error, "lineno", None)
    return line or 1


def not_found(what: str, name: str, known: Iterable[str]) -> NotFound:
    return NotFound(f"U{unknown(what, name, known)[1:]}")


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Say that a name is unknown, and what would have been right."""
    choices = sorted(known)
    problem = f"unknown {what} '{name[:80]}'."
    if not choices:
        return f"{problem} There are none."
    if meant := closest(name, choices):
        return f"{problem} Did you mean '{meant}'?"
    if len(choices) > _MAX_CHOICES:
        choices = [*choices[:_MAX_CHOICES], "…"]
    return f"{problem} Choose from: {', '.join(choices)}."


def closest(name: str, known: Iterable[str]) -> str | None:
    """The known name that a misspelt one probably stands for."""
    by_lower_case = {choice.lower(): choice for choice in known}
    cutoff = 0 if len(by_lower_case) == 1 else 0.6
    matches = get_close_matches(name[:80].lower(), by_lower_case, n=1, cutoff=cutoff)
    return by_lower_case[matches[0]] if matches else None
