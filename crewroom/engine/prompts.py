"""A task as its model gets it: the filled-in texts, the tools, the guardrails, and what the agent recalls."""

from typing import Any

from crewroom.crewfile.output import keys_in_words
from crewroom.crewfile.placeholders import fill_text
from crewroom.crewfile.spec import TaskSpec
from crewroom.engine.agent import Prompt
from crewroom.engine.compaction import compact
from crewroom.engine.delegation import delegation_tools
from crewroom.engine.memory import recall
from crewroom.engine.state import CrewState, Job, Step
from crewroom.engine.tools import open_tools
from crewroom.toolkit.tool import Tool


def make_prompt(crew: CrewState, job: Job, context: str, tools: list[Tool], changes: str) -> Prompt:
    """`context` has the results of earlier tasks, and `changes` what a person wants changed in the last draft."""
    step = job.step
    task = crew.spec.tasks[step.task]
    description = fill_text(task.description or "", job.scope) + changes
    rules = [fill_text(rule, job.scope) for rule in _as_list(step.agent.guardrail) + _as_list(task.guardrail)]
    shape = crew.conversation.shape if crew.conversation else task.answer_shape()
    is_plain_text = not (shape or task.check or task.finish or task.cite)
    recalled = recall(step, description)
    if crew.conversation:
        compact(step, crew.conversation)

    missing = [] if task.for_each else crew.missing_before(step.task)
    warning = f"{' '.join(missing)} Say so, and conclude nothing about them." if missing else ""
    return Prompt(
        description,
        _expected_output(task, job.scope),
        context="\n\n".join(filter(None, [context, warning, recalled.as_context()])),
        shape=shape,
        tools=tools,
        rules=rules,
        retries=task.guardrail_max_retries if rules or "guardrail_max_retries" in task.model_fields_set else 1,
        may_stream=is_plain_text and not (rules or task.review or task.async_execution or task.quiet),
        conversation=crew.conversation,
        cite=recalled.cite if is_plain_text else None,
    )


def tools_for(crew: CrewState, step: Step) -> list[Tool]:
    """Set up the tools that a task's model may call."""
    if step.model.provider == "none":
        return []
    task = crew.spec.tasks[step.task]
    tools = open_tools(step, task.tools or step.agent.tools)
    if crew.conversation:
        tools += crew.conversation.tools
    if step.agent.allow_delegation:
        tools += delegation_tools([crew.agent(name) for name in crew.spec.agents if name != task.agent])
    return tools


def _expected_output(task: TaskSpec, scope: dict[str, Any]) -> str:
    expected = fill_text(task.expected_output or "", scope)
    if not task.output:
        return expected
    return f"{expected}\nAnswer with one JSON object that has the keys {keys_in_words(task.output)}."


def _as_list(value: str | list[str] | None) -> list[str]:
    return [value] if isinstance(value, str) else list(value or [])
