"""What is shared while a run executes: by the whole run, by the tasks of one crew, and within one step."""

import threading
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from crewroom.crewfile.loading import Crew
from crewroom.crewfile.placeholders import fill_text
from crewroom.crewfile.spec import AgentSpec, CrewSpec
from crewroom.engine.conversation import Conversation
from crewroom.engine.events import Event, FallbackCause, Message, ModelProgress, failed_items, what_is_missing
from crewroom.errors import RunError
from crewroom.models.choice import Model, model_for_agent
from crewroom.models.servers import identify
from crewroom.models.usage import Budget, Usage
from crewroom.settings import Settings
from crewroom.toolkit.tool import Tool
from crewroom.toolkit.toolbox import Toolbox
from crewroom.uploads import Uploads

if TYPE_CHECKING:
    from crewroom.models.client import ModelClient


class RunLog(Protocol):
    """Where the engine writes. Each method raises RunStopped once the run was cancelled or taken over."""

    def emit(self, event: Event) -> None: ...

    def save_step(self, name: str, result: Any, event: Event | None = None) -> None:
        """Store a finished step together with its event, for later attempts to replay."""

    def forget_steps(self, name: str) -> None:
        """Have later attempts do this step again, and all the steps under it."""

    def attach(self, name: str, content: bytes) -> None: ...

    def raise_if_stopped(self) -> None: ...


@dataclass
class RunState:
    """One attempt at a run."""

    log: RunLog
    model: Model
    settings: Settings
    toolbox: Toolbox
    kick_off: Callable[["RunState", Crew, dict[str, Any], str, bool], Any]  # For a tool that runs another crew.
    id: str | None = None
    owner: str | None = None
    saved_steps: dict[str, Any] = field(default_factory=dict)  # By name: earlier attempts' steps, and tool calls.
    used_before: Usage = field(default_factory=Usage)
    conversation: Conversation | None = None
    uploads: Uploads = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.model_has_answered = False
        self.budget = Budget(self.settings, self.used_before)
        self.clients: dict[Model, ModelClient] = {}
        self.opened_tools: dict[str, list[Tool] | RunError] = {}
        self.opening_tools = threading.Lock()
        self.connections = ExitStack()  # To MCP servers. Whoever makes this object closes them.
        self._identify = cache(identify)  # It may ask the model's server.

    def report_progress(self, task: str, text: str, fraction: float | None) -> None:
        """Say how far a model that the task needs is with its download or its start."""
        self.log.emit(ModelProgress(task=task, text=text, fraction=fraction))

    def model_of(self, agent: AgentSpec) -> Model:
        return self._identify(model_for_agent(self.settings, agent.model, self.model))


@dataclass
class Step:
    """A step while an agent works on it. It is saved under `name`, and its calls under names that start so."""

    run: RunState
    agent: AgentSpec
    task: str
    item: int | None
    name: str
    is_quiet: bool = False
    has_fallback: bool = False
    model_calls: int = 0
    crews_run: int = 0
    timed_out: dict[str, str] = field(default_factory=dict)  # By tool call, what the model was told.
    has_spoken: bool = False  # A tool has said something in place of the result.
    held_messages: list[Message] = field(default_factory=list)  # For the task's callback to post.

    @cached_property
    def model(self) -> Model:
        return self.run.model_of(self.agent)

    @property
    def earlier_result(self) -> Any:
        """The task's result in the run that this one completes. A crew inside another has none."""
        is_its_own = self.name.startswith(f"{self.task}/item ") and self.name.count("/") == 1
        return self.run.saved_steps.get(earlier_step(self.task)) if is_its_own else None

    @property
    def where(self) -> dict[str, Any]:
        """The fields that place an event in the run."""
        return {"task": self.task, "item": self.item}

    def save(self, name: str, result: Any) -> None:
        """Save something that has no event, for this attempt and later ones."""
        self.run.log.save_step(name, result)
        self.run.saved_steps[name] = result

    def substep(self, name: str, agent: AgentSpec | None = None) -> "Step":
        return Step(self.run, agent or self.agent, self.task, self.item, name, self.is_quiet, self.has_fallback)

    def message(self, body: str, **fields: Any) -> Message:
        author = self.agent.name or self.agent.role
        return Message(**self.where, agent=author, avatar=self.agent.avatar, body=body, **fields)

    def notify(self, text: str, heading: str = "") -> None:
        """Post a notice: a side remark, which shows even if the task is quiet."""
        self.run.log.emit(self.message(text, kind="notice", heading=heading))


class Fallback(NamedTuple):
    """Why a task's fallback answered in the model's place. Both are None if it did not."""

    cause: FallbackCause | None = None
    reason: str | None = None  # In words for the user.


@dataclass
class Job:
    """One piece of work: a whole task, or one item of a `for_each`."""

    step: Step
    scope: dict[str, Any]  # What its placeholders can name.
    answer: Any = None  # The model's.
    output: Any = None  # The answer after `finish`, or the result of a tool step or a fallback.
    error: RunError | None = None
    fallback: Fallback = field(default_factory=Fallback)
    evidence: dict[str, Any] | None = None  # From `cite`: the output's `sentences`, and its `sources`.
    posted: Any = None  # The draft that was posted for its review.
    failed_before_any_answer: bool = False  # For a cause that may have passed.


@dataclass
class TaskOutcome:
    """What a task has made, for its callback. CrewAI itself passes on only text."""

    result: Any
    step_name: str  # The task's own, or that of its draft.
    fallback: Fallback = field(default_factory=Fallback)
    job: Job | None = None  # None if the output has been posted: item by item, or as a draft.
    needs_approval: bool = False


def item_step(task_step: str, item: int) -> str:
    """The name under which an item of a task is saved. A task with no `for_each` has one item."""
    return f"{task_step}/item {item}"


def earlier_step(task: str) -> str:
    """The name under which a rerun of what failed has the task's earlier result."""
    return f"/earlier/{task}"


class CrewState:
    """One crew in a run. A crew inside another has a `prefix` for its steps' names."""

    def __init__(self, run: RunState, spec: CrewSpec, inputs: dict[str, Any], prefix: str, may_read_files: bool):
        self.run = run
        self.spec = spec
        self.prefix = prefix
        self.may_read_files = may_read_files
        self.conversation = None if prefix else run.conversation
        self.results = dict(inputs)  # Then each finished task's result too.
        self.skipped: set[str] = set()
        self.started: set[str] = set()
        self.outcomes: dict[str, TaskOutcome] = {}  # Of the tasks that were neither skipped nor replayed.
        self.unanswered: dict[str, RunError] = {}  # The tasks that fell back before the model had answered any call.
        # Each is set when that task has made all its model calls.
        self.calls_are_over = {name: threading.Event() for name in spec.tasks}
        self._side_by_side = spec.side_by_side()

    @property
    def result(self) -> Any:
        """The result of the last task that was not skipped."""
        results = [self.results[name] for name in self.spec.tasks if name not in self.skipped]
        return results[-1] if results else None

    def missing_before(self, task: str) -> list[str]:
        """A line on each earlier `for_each` that lacks some of its items."""
        names = list(self.spec.tasks)
        loops = [name for name in names[: names.index(task)] if self.spec.tasks[name].for_each]
        failed = {name: failed_items(name, self.results.get(name) or []) for name in loops}
        return [what_is_missing(items, len(self.results[name])) for name, items in failed.items() if items]

    def agent(self, name: str) -> AgentSpec:
        """The agent with its placeholders filled, and with the settings that the crew makes for all."""
        agent = self.spec.agents[name]
        changes: dict[str, Any] = {
            "verbose": agent.verbose or self.spec.verbose,
            "memory": agent.memory or self.spec.memory,
        }
        for key in ("name", "role", "goal", "backstory"):
            if text := getattr(agent, key):
                changes[key] = fill_text(text, self.results)
        return agent.model_copy(update=changes)

    def step(self, task: str, name: str, item: int | None = None) -> Step:
        spec = self.spec.tasks[task]
        return Step(self.run, self.agent(spec.agent), task, item, name, spec.quiet, has_fallback=bool(spec.fallback))

    def takes_turns(self, task: str) -> bool:
        """Whether the task's model gains nothing from calls side by side."""
        spec = self.spec.tasks[task]
        model = self.run.model_of(self.spec.agents[spec.agent])
        return not spec.run and (model.is_local or model.provider == "none")

    def has_a_model_task_after(self, task: str) -> bool:
        names = list(self.spec.tasks)
        return any(not self.spec.tasks[name].run for name in names[names.index(task) + 1 :])

    def forget_what_was_unanswered(self) -> None:
        """Have a later attempt start again from the first task that went on without an answer from the model."""
        names = list(self.spec.tasks)
        first = min(map(names.index, self.unanswered), default=len(names))
        for name in names[first:]:
            self.run.log.forget_steps(self.prefix + name)

    def is_async(self, task: str) -> bool:
        return task in self._side_by_side and not self.takes_turns(task)

    def wait_for_calls_beside(self, task: str) -> None:
        """Wait until the tasks that run beside this one have made their calls too."""
        self.calls_are_over[task].set()
        for is_async, group in groupby(self.spec.tasks, self.is_async):
            names = list(group)
            if is_async and task in names:
                for name in names:
                    self.calls_are_over[name].wait()
