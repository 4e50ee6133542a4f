"""The CrewAI agents and tasks that a crew is built from.

A task here may be a tool step, fan out over items, or be replayed. So a crew's agent does not prompt a model itself: it
calls the task's `work`, which starts an ordinary CrewAI agent (agent.py) for each answer that it needs.
"""

from collections.abc import Callable
from typing import Any

from crewroom.crewai_patches import AgentWithoutExecutor

import crewai
from pydantic import Field

from crewroom.crewfile.spec import AgentSpec, TaskSpec
from crewroom.engine.llm import LLMAdapter
from crewroom.toolkit.results import as_text


class _Task(crewai.Task):
    work: Callable[[str], Any] = Field(exclude=True)


class CrewMember(AgentWithoutExecutor):
    """An agent of the crew."""

    def execute_task(self, task: crewai.Task, context: str | None = None, tools: Any = None) -> str:
        assert isinstance(task, _Task)
        return as_text(task.work(context or "")) or " "  # CrewAI takes an empty output for none at all.


def make_member(spec: AgentSpec) -> CrewMember:
    return CrewMember(role=spec.role, goal=spec.goal, backstory=spec.backstory, llm=LLMAdapter(model="unused"))


def make_task(
    name: str,
    spec: TaskSpec,
    member: CrewMember,
    work: Callable[[str], Any],
    callback: Callable[[crewai.TaskOutput], None],
    **options: Any,
) -> crewai.Task:
    """`work` takes the results of earlier tasks as text. CrewAI calls `callback` when it has returned."""
    task = _Task(
        name=name,
        description=spec.description or f"Run {spec.run}",
        expected_output=spec.expected_output or "The tool's result",
        agent=member,
        work=work,
        **options,
    )
    task.callback = callback  # As an argument, CrewAI would warn that it cannot go into a checkpoint.
    return task
