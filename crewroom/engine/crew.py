"""Builds the sequential CrewAI Crew for a crew file, and runs it."""

from typing import Any

from crewroom.engine.relay import Relay

# isort: split
import crewai
from crewai_core.printer import set_suppress_console_output
from pydantic import Field, PrivateAttr

import crewroom.engine.assignment  # noqa: F401  The rest of what a model's task needs, while time is to spare.
from crewroom.crewfile.loading import Crew
from crewroom.engine.state import CrewState, RunState
from crewroom.engine.steps import Step
from crewroom.toolkit.results import as_text


def kick_off(run: RunState, crew: Crew, inputs: dict[str, Any], prefix: str = "", may_read_files: bool = True) -> Any:
    """The result of the last task that was not skipped."""
    set_suppress_console_output(True)  # For this thread and its children: stdout belongs to the result.
    state = CrewState(run, crew.spec, dict(inputs), prefix, may_read_files and run.may_read_files)
    agents = {
        name: _Member(
            role=agent.role, goal=agent.goal, backstory=agent.backstory, llm=Relay(model=str(run.model)), state=state
        )
        for name, agent in crew.spec.agents.items()
    }
    tasks: dict[str, crewai.Task] = {}
    for name, task in crew.spec.tasks.items():
        tasks[name] = crewai.Task(
            name=name,
            description=task.description or f"Run {task.run}",
            expected_output=task.expected_output or "The tool's result",
            agent=agents[task.agent],
            async_execution=state.is_async(name),
            context=[tasks[earlier] for earlier in crew.spec.context_of(name)],
        )
    _Crew(agents=list(agents.values()), tasks=list(tasks.values()), process=crewai.Process.sequential).kickoff()
    return state.last_result


class _Member(crewai.Agent):
    """An agent of the crew. Its tasks may be tool steps, or fan out to a copy of it for each item."""

    state: Any = Field(exclude=True)

    def create_agent_executor(self, *_: Any, **__: Any) -> None:
        """It takes time, and only the copies need one."""

    def execute_task(self, task: crewai.Task, context: str | None = None, tools: Any = None) -> str:
        try:
            result = Step(self.state, str(task.name)).perform(context or "")
        finally:
            self.state.calls_are_over[task.name].set()
        return as_text(result) or " "  # CrewAI takes an empty output for none at all.


class _NoTaskDatabase:
    def reset(self) -> None: ...

    def update(self, *_: Any) -> None: ...


class _Crew(crewai.Crew):
    # CrewAI keeps prompts and outputs in a database that all crews share and each kickoff wipes. We have the run log.
    _task_output_handler: Any = PrivateAttr(default_factory=_NoTaskDatabase)
