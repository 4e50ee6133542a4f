"""Builds the sequential CrewAI Crew for a crew file, and runs it."""

from typing import Any

from crewroom.engine.relay import Relay

# isort: split
import crewai
from crewai_core.printer import set_suppress_console_output
from pydantic import Field, PrivateAttr

from crewroom.engine.context import Log
from crewroom.engine.crews import Crew
from crewroom.engine.placeholders import as_text
from crewroom.engine.state import RunState
from crewroom.engine.steps import Step
from crewroom.models.choice import Model
from crewroom.models.client import ModelClient
from crewroom.settings import Settings


def kick_off(
    crew: Crew, inputs: dict[str, Any], model: Model, settings: Settings, log: Log, may_read_files: bool
) -> Any:
    """The last task's result."""
    set_suppress_console_output(True)  # For this thread and its children: stdout belongs to the result.
    client = ModelClient(model, settings, log.used())
    run = RunState(crew, log, client, settings, may_read_files, dict(inputs), log.kept())
    agents = {
        name: _Member(role=agent.role, goal=agent.goal, backstory=agent.backstory, llm=Relay(model=str(model)), run=run)
        for name, agent in crew.spec.agents.items()
    }
    tasks: dict[str, crewai.Task] = {}
    for name, task in crew.spec.tasks.items():
        # CrewAI's default is every earlier output. Tool steps and for_each can be whole articles, so they are left out.
        written = [
            earlier for earlier in tasks if not (crew.spec.tasks[earlier].run or crew.spec.tasks[earlier].for_each)
        ]
        tasks[name] = crewai.Task(
            name=name,
            description=task.description or f"Run {task.run}",
            expected_output=task.expected_output or "The tool's result",
            agent=agents[task.agent],
            context=[tasks[earlier] for earlier in (written if task.context is None else task.context)],
        )
    _Crew(agents=list(agents.values()), tasks=list(tasks.values()), process=crewai.Process.sequential).kickoff()
    return run.results[list(tasks)[-1]]


class _Member(crewai.Agent):
    """An agent of the crew. Its tasks may be tool steps, or fan out to a copy of it for each item."""

    run: Any = Field(exclude=True)

    def execute_task(self, task: crewai.Task, context: str | None = None, tools: Any = None) -> str:
        name = str(task.name)
        self.run.results[name] = Step(self.run, name).perform(context or "")
        return as_text(self.run.results[name]) or " "  # CrewAI takes an empty output for none at all.


class _NoTaskDatabase:
    def reset(self) -> None: ...

    def update(self, *_: Any) -> None: ...


class _Crew(crewai.Crew):
    # CrewAI keeps prompts and outputs in a database that all crews share and each kickoff wipes. We have the run log.
    _task_output_handler: Any = PrivateAttr(default_factory=_NoTaskDatabase)
