"""What can happen in a run, as typed events, and the words for the items of a `for_each` that failed."""

from collections import defaultdict
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, TypeAdapter

from crewroom.models.usage import Usage

FallbackCause = Literal["no model", "model failed", "refused"]

_MAX_REASONS = 5
_MAX_NUMBERS = 10


class _Event(BaseModel):
    task: str
    item: int | None = None  # The index in a for_each.


class TaskStarted(_Event):
    """An agent begins a task."""

    type: Literal["task_started"] = "task_started"
    agent: str
    avatar: str
    title: str = ""  # What the agent is doing, in a few words.


class ItemsStarted(_Event):
    """A for_each knows its items, and begins."""

    type: Literal["items_started"] = "items_started"
    count: int
    replayed: int  # So many of them were done by earlier attempts.
    at_once: int


class FailedItem(BaseModel):
    """An item of a for_each that has no output."""

    task: str
    item: int
    error: str


class TaskFinished(_Event):
    """A task is done and saved, or was skipped."""

    type: Literal["task_finished"] = "task_finished"
    fallback: str | None = None  # Why the fallback answered in the model's place.
    fallback_cause: FallbackCause | None = None
    skipped: bool = False  # Its `when` did not hold.
    failed_items: list[FailedItem] = []
    reused_from: str | None = None  # The run whose result a rerun took over.


class ItemFinished(_Event):
    """One item of a for_each is done, or has failed."""

    type: Literal["item_finished"] = "item_finished"
    of: int
    error: str | None = None
    fallback: str | None = None
    fallback_cause: FallbackCause | None = None


class ToolCalled(_Event):
    """A model has used a tool."""

    type: Literal["tool_called"] = "tool_called"
    tool: str
    arguments: str
    result: str
    failed: bool = False


class TextStreamed(_Event):
    """The next piece of an answer that is being written."""

    type: Literal["text_streamed"] = "text_streamed"
    text: str
    starts_over: bool = False  # The call failed, so the pieces before this one are void.


class PromptSent(_Event):
    """A prompt, as an agent with `verbose` was sent it."""

    type: Literal["prompt_sent"] = "prompt_sent"
    text: str


class ModelUsed(_Event):
    """A model call was paid for."""

    type: Literal["model_used"] = "model_used"
    model: str
    usage: Usage


class CallTraced(_Event):
    """All of a model call or a tool call. These are large, so only a trace reads them."""

    type: Literal["call_traced"] = "call_traced"
    kind: Literal["model", "tool"]
    name: str
    started: float
    seconds: float = 0
    prompt: str  # Or a tool's arguments.
    tools: list[str] = []  # Those that a model was offered.
    failed_tries: list[str] = []
    answer: str = ""
    error: str | None = None
    usage: Usage | None = None


class ModelProgress(_Event):
    """A model on this machine is being fetched or loaded. An empty text says that this is over."""

    type: Literal["model_progress"] = "model_progress"
    text: str
    fraction: float | None = None


class Previewed(_Event):
    """A stand-in for the result, to show while a slow model works."""

    type: Literal["previewed"] = "previewed"
    data: Any


class ApprovalWanted(_Event):
    """A draft waits for a person."""

    type: Literal["approval_wanted"] = "approval_wanted"
    step: str  # The name under which the person's answer is to be stored.
    approvers: list[str] | None = None  # The accounts that may decide too. If it is a list, so may admins.
    notify: str | None = None  # The variable with the URL of a channel to tell.


class Answered(_Event):
    """A person has decided on a draft."""

    type: Literal["answered"] = "answered"
    change: str  # What they asked for, or why they rejected it. Empty for an approval.
    text: str = ""  # What they put in the draft's place.
    is_rejected: bool = False
    by: str = ""  # Empty where there are no accounts.

    @property
    def decision(self) -> str:
        if self.is_rejected:
            return "rejected"
        if self.text:
            return "replaced"
        return "change" if self.change else "approved"

    @property
    def in_words(self) -> str:
        opening = {"rejected": "Rejected.", "replaced": "Use this instead:", "change": "", "approved": "Approved."}
        return f"{opening[self.decision]} {self.text or self.change}".strip()


class Compacted(_Event):
    """From here on, a summary stands for the thread's first so many turns."""

    type: Literal["compacted"] = "compacted"
    summary: str
    turns: int


class Interrupted(_Event):
    """An attempt ended without an outcome, and the run was queued again."""

    type: Literal["interrupted"] = "interrupted"
    cause: str


class Link(BaseModel):
    """A link under a message."""

    title: str
    url: str


class Skipped(BaseModel):
    """What a tool has left out, and why."""

    what: str
    reason: str
    is_needed: bool = False  # Without it, the run is partial.


class Message(_Event):
    """What an agent posts in the chat."""

    type: Literal["message"] = "message"
    kind: str = "text"
    agent: str
    avatar: str
    heading: str = ""
    body: str
    links: list[Link] = []
    note: str = ""
    data: Any = None
    is_markdown: bool = False  # The body is. All else is plain text.
    skipped: Skipped | None = None  # The parts of a notice's body.

    @property
    def text(self) -> str:
        links = [f"{link.title}: {link.url}" for link in self.links]
        return "\n".join(filter(None, [self.heading, self.body, *links, self.note]))


Event = Annotated[
    TaskStarted
    | TaskFinished
    | ItemsStarted
    | ItemFinished
    | ToolCalled
    | TextStreamed
    | PromptSent
    | ModelUsed
    | CallTraced
    | ModelProgress
    | Previewed
    | ApprovalWanted
    | Answered
    | Compacted
    | Interrupted
    | Message,
    Field(discriminator="type"),
]
EVENT: TypeAdapter[Event] = TypeAdapter(Event)


def failed_items(task: str, rows: list[dict[str, Any]]) -> list[FailedItem]:
    return [FailedItem(task=task, item=index, error=row["error"]) for index, row in enumerate(rows) if row["error"]]


def what_is_missing(failed: list[FailedItem], total: int) -> str:
    return f"{len(failed)} of the {total} items of the task {failed[0].task} failed, and are missing."


def with_missing(result: Any, missing: list[str]) -> Any:
    """A text with a last paragraph on what it was written without. A table has that in its column of errors."""
    if not missing or not isinstance(result, str):
        return result
    return f"{result}\n\nThis is incomplete. {' '.join(missing)}"


def describe_failures(failed: list[FailedItem], total: int) -> str:
    """The count, and then a line for each reason, with its items counted from 1."""
    by_reason = defaultdict(list)
    for item in failed:
        by_reason[item.error].append(str(item.item + 1))

    lines = [f"{len(failed)} of {total} items failed."]
    for reason, numbers in list(by_reason.items())[:_MAX_REASONS]:
        which = f"Item {numbers[0]}" if len(numbers) == 1 else f"Items {', '.join(numbers[:_MAX_NUMBERS])}"
        if len(numbers) > _MAX_NUMBERS:
            which += f" and {len(numbers) - _MAX_NUMBERS} more"
        lines.append(f"{which}: {reason}")
    if len(by_reason) > _MAX_REASONS:
        lines.append("The run's record has the other reasons.")
    return "\n".join(lines)
