"""What the steps of one attempt share, and the tasks of one crew."""

import threading
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import groupby
from typing import TYPE_CHECKING, Any

from crewroom.crewfile.placeholders import fill_text
from crewroom.crewfile.spec import AgentSpec, CrewSpec, ToolEntry
from crewroom.engine.context import Log
from crewroom.engine.conversation import Conversation
from crewroom.engine.recalling import Recall
from crewroom.errors import RunError
from crewroom.models.budget import Budget
from crewroom.models.choice import Model, model_for_agent
from crewroom.settings import Settings
from crewroom.toolkit.tool import Tool
from crewroom.toolkit.toolbox import Toolbox

if TYPE_CHECKING:
    from crewroom.models.client import ModelClient


@dataclass
class RunState:
    log: Log
    model: Model
    settings: Settings
    toolbox: Toolbox
    may_read_files: bool
    id: str | None = None
    owner: str | None = None
    recall: Recall | None = None
    conversation: Conversation | None = None
    model_has_answered: bool = False
    connections: ExitStack = field(default_factory=ExitStack)

    def __post_init__(self) -> None:
        self.kept: dict[str, Any] = self.log.kept()  # What earlier attempts finished, by the step's name.
        self._budget = Budget(self.settings, self.log.used())
        self._clients: dict[Model, ModelClient] = {}
        self._opened: dict[str, list[Tool] | RunError] = {}
        self._opening = threading.Lock()

    def model_of(self, agent: AgentSpec) -> Model:
        return model_for_agent(self.settings, agent.model, self.model)

    def client_of(self, agent: AgentSpec) -> "ModelClient":
        from crewroom.models.client import ModelClient  # It brings CrewAI, which a tool tried alone seldom needs.

        model = self.model_of(agent)
        return self._clients.setdefault(model, ModelClient(model, self.settings, self._budget))

    def open(self, entry: ToolEntry) -> list[Tool]:
        """Once an attempt, whether or not that succeeds."""
        with self._opening:
            if str(entry) not in self._opened:
                try:
                    self._opened[str(entry)] = self.toolbox.open(entry, self.settings, self.connections)
                except RunError as error:
                    self._opened[str(entry)] = error
        if isinstance(tools := self._opened[str(entry)], RunError):
            raise tools
        return tools

    def tool(self, name: str) -> Tool:
        tools = self.open(name)
        if len(tools) != 1:
            raise RunError(f"{name} has {len(tools)} tools. Name one, as in {name}/TOOL.")
        return tools[0]


@dataclass
class CrewState:
    """A crew inside another has a `prefix` for its steps' names."""

    run: RunState
    spec: CrewSpec
    results: dict[str, Any]  # The inputs, then each finished task's result.
    prefix: str
    may_read_files: bool
    done: set[str] = field(default_factory=set)  # The finished tasks that were not skipped.

    def __post_init__(self) -> None:
        self.conversation = None if self.prefix else self.run.conversation
        self._side_by_side = self.spec.side_by_side()
        self.calls_are_over = {name: threading.Event() for name in self.spec.tasks}

    @property
    def last_result(self) -> Any:
        return next((self.results[name] for name in reversed(self.spec.tasks) if name in self.done), None)

    def agent(self, name: str) -> AgentSpec:
        """With its placeholders filled, and the crew's own settings."""
        agent = self.spec.agents[name]
        keys = [key for key in ("name", "role", "goal", "backstory") if getattr(agent, key)]
        texts: dict[str, Any] = {key: fill_text(getattr(agent, key), self.results) for key in keys}
        return agent.model_copy(update=texts | {key: True for key in ("verbose", "memory") if getattr(self.spec, key)})

    def takes_turns(self, name: str) -> bool:
        """Whether the task's model gains nothing from calls side by side."""
        task = self.spec.tasks[name]
        model = self.run.model_of(self.spec.agents[task.agent])
        return not task.run and (model.is_local or model.provider == "none")

    def is_async(self, name: str) -> bool:
        return name in self._side_by_side and not self.takes_turns(name)

    def wait_for_calls_beside(self, name: str) -> None:
        """Until the tasks that run beside this one have made their calls too."""
        self.calls_are_over[name].set()
        for is_async, row in groupby(self.spec.tasks, self.is_async):
            if is_async and name in (names := list(row)):
                for other in names:
                    self.calls_are_over[other].wait()
