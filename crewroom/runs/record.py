"""A run as it is read from the store."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, NamedTuple

from crewroom.accounts import User
from crewroom.engine.events import Answered, ApprovalWanted, Event, FailedItem, Message, ModelUsed, TaskFinished
from crewroom.errors import NotAllowed, Offer
from crewroom.models.usage import Usage
from crewroom.text import counted, one_line

Status = Literal["queued", "running", "waiting", "done", "failed", "cancelled"]

_DOUBTFUL = "The articles may not support the {}."
_OUTDATED = "The {} may name a story that is no longer in the edition."


class Ticket(NamedTuple):
    """The right to make one attempt at a run. A later ticket voids it."""

    run_id: str
    attempt: int


@dataclass(frozen=True)
class RunMessage:
    """What an agent posted, as text."""

    agent: str
    task: str
    text: str


@dataclass(frozen=True)
class Pending:
    """The draft that a run waits with. A run's drafts are numbered from 1."""

    number: int
    task: str
    draft: Any
    approvers: list[str]


@dataclass(frozen=True)
class Decision:
    """What a person decided about a draft: approved, change, replaced or rejected."""

    task: str
    decision: str
    by: str | None
    text: str


@dataclass(frozen=True)
class Run:
    """A run's record, as `--json` prints it."""

    id: str
    crew: str
    status: Status
    error: str | None
    messages: list[RunMessage]
    usage: Usage
    result: Any
    files: list[str]
    failed_items: list[FailedItem] = field(default_factory=list)
    partial: bool = False
    missing: list[str] = field(default_factory=list)
    pending: Pending | None = None
    decisions: list[Decision] = field(default_factory=list)


@dataclass(frozen=True)
class Listing:
    """A run in a list of runs."""

    id: str
    crew: str
    title: str
    status: Status
    created: datetime


@dataclass(frozen=True)
class Call:
    """One model call, for the usage page."""

    time: datetime
    crew: str
    model: str
    usage: Usage
    owner: str | None = None


@dataclass(frozen=True)
class ActiveRun:
    """A queued or running run, as a worker watches it."""

    ticket: Ticket
    process: str | None  # None while it is queued.
    heartbeat: int


@dataclass(frozen=True)
class Reused:
    """What a new run takes over from an earlier one."""

    steps: dict[str, Any]
    events: list[Event]
    files: dict[str, bytes]


@dataclass(frozen=True)
class StoredRun:
    """All that is stored about a run, but for its steps and its files' contents."""

    id: str
    crew: str
    title: str
    inputs: dict[str, Any]
    model: str
    status: Status
    error: str | None
    offer: Offer | None
    result: Any
    owner: str | None
    thread: str | None
    may_read_files: bool
    crew_file: str = field(repr=False)
    events: Sequence[Event] = field(repr=False)
    name: str | None = None  # What a person renamed it to.
    crew_path: str | None = None  # If the crew was run by its path.
    error_kind: str | None = None
    event_times: Sequence[float] = field(default=(), repr=False)  # When each was logged, as time.time() gives it.
    draft: Any = None  # The one that it waits with.

    @property
    def question(self) -> ApprovalWanted | None:
        """What it waits for."""
        asked = [event for event in self.events if isinstance(event, ApprovalWanted)]
        return asked[-1] if asked and self.status == "waiting" else None

    @property
    def pending(self) -> Pending | None:
        if not self.question:
            return None
        number = sum(isinstance(event, ApprovalWanted) for event in self.events)
        return Pending(number, self.question.task, self.draft, self.question.approvers or [])

    def belongs_to(self, user: User) -> bool:
        """Whether someone who sees it may do more than decide on its drafts."""
        return user.is_admin or user.id == self.owner

    def require_owner(self, user: User) -> None:
        if not self.belongs_to(user):
            raise NotAllowed("Only the run's owner or an admin may do that.")

    @property
    def is_active(self) -> bool:
        return self.status in ("queued", "running")

    @property
    def usage(self) -> Usage:
        return sum((event.usage for event in self.events if isinstance(event, ModelUsed)), Usage())

    @property
    def messages(self) -> list[Message]:
        return [event for event in self.events if isinstance(event, Message)]

    @property
    def files(self) -> list[str]:
        """The names of the files that can be downloaded."""
        names = [message.data["name"] for message in self.messages if message.kind == "file"]
        return list(dict.fromkeys(names))

    @property
    def failed_items(self) -> list[FailedItem]:
        return [item for event in self.events if isinstance(event, TaskFinished) for item in event.failed_items]

    @property
    def needed_skips(self) -> list[Message]:
        return [message for message in self.messages if message.skipped and message.skipped.is_needed]

    @property
    def missing(self) -> list[str]:
        """A line on each thing that the run was asked for, and lacks because of a failure."""
        counts = Counter(item.task for item in self.failed_items)
        lines = [f"{counted(count, 'item')} of the task {task} failed." for task, count in counts.items()]
        lines += [f"{one_line(message.body).rstrip('.')}." for message in self.needed_skips]
        return list(dict.fromkeys(lines))

    @property
    def is_partial(self) -> bool:
        return self.status == "done" and bool(self.missing)

    def record(self) -> Run:
        messages = [RunMessage(message.agent, message.task, message.text) for message in self.messages]
        answers = [event for event in self.events if isinstance(event, Answered)]
        return Run(
            self.id,
            self.crew,
            self.status,
            self.error,
            messages,
            self.usage,
            with_doubts_in_notes(self.result),
            self.files,
            self.failed_items,
            self.is_partial,
            self.missing,
            self.pending,
            [Decision(one.task, one.decision, one.by or None, one.text or one.change) for one in answers],
        )


def with_doubts_in_notes(result: Any) -> Any:
    """A run's result as JSON data. Any other than an edition stays as it is."""
    if not (isinstance(result, dict) and result.get("kind") == "edition"):
        return result

    doubts = [_DOUBTFUL.format(part) for part in result.get("doubtful_opening", [])]
    doubts += [_OUTDATED.format(part) for part in result.get("outdated_opening", [])]
    stories = {key: list(map(_with_headline_doubt, result[key])) for key in ("stories", "runners_up") if key in result}
    return _with_notes(result, doubts) | stories


def _with_headline_doubt(story: dict[str, Any]) -> dict[str, Any]:
    return _with_notes(story, [_DOUBTFUL.format("headline")] if story.get("has_doubtful_headline") else [])


def _with_notes(part: dict[str, Any], notes: list[str]) -> dict[str, Any]:
    return part | {"note": " ".join([part.get("note", ""), *notes]).strip()} if notes else part
