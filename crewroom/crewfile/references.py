"""Checks that all that a crew file names is there by then: agents, inputs, earlier tasks, tools and models."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from crewroom.crewfile.conditions import Condition
from crewroom.crewfile.inputs import default_of
from crewroom.crewfile.placeholders import names_in, secrets_in
from crewroom.crewfile.spec import (
    AGENT_TEXT_KEYS,
    RESERVED_INPUTS,
    RESERVED_TASKS,
    TOOL_CALL_KEYS,
    AgentSpec,
    CrewSpec,
    InputSpec,
    TaskSpec,
    ToolCall,
    ToolEntry,
)
from crewroom.crewfile.yamlfile import QUOTE_BRACES, KeyPath
from crewroom.errors import unknown
from crewroom.models.choice import problem_with_model_name
from crewroom.toolkit.toolbox import Toolbox
from crewroom.workspace import find_workspace

Problem = tuple[KeyPath, str]

CALLBACK_ADVICE = "Put the function in tools/ with @crewroom.tool, let it take `output: str`, and give its name here."
_BODY_IN_BRACES = 'Put the field in braces, as in "{body.id}".'
_PYTHON_EXPRESSION = re.compile(r"lambda\b|\w+[.(]")


@dataclass(frozen=True)
class ReferenceChecker:
    """Goes through one crew. `known` is always the names that a placeholder may use at that point."""

    spec: CrewSpec
    toolbox: Toolbox

    def problems(self) -> Iterator[Problem]:
        yield from self._inputs()
        yield from self._triggers()
        for name, agent in self.spec.agents.items():
            for key in AGENT_TEXT_KEYS:
                yield from self._placeholders(("agents", name, key), getattr(agent, key), set(self.spec.inputs))
            yield from agent_problems(("agents", name), agent, self.toolbox)
        for name, task in self.spec.tasks.items():
            yield from self._task_links(name, task)
            yield from self._task_work(name, task)

    def _inputs(self) -> Iterator[Problem]:
        for name, declared in self.spec.inputs.items():
            if name in RESERVED_INPUTS:
                yield ("inputs", name), "Crewroom uses this name itself. Choose another."
            others = self.spec.inputs.keys() - {name}
            for other in declared.alternatives:
                if other not in others:
                    yield ("inputs", name, "required_unless"), unknown("input", other, others)
            yield from _input_problems(("inputs", name), declared)

    def _triggers(self) -> Iterator[Problem]:
        schedule = self.spec.triggers.schedule
        webhook = self.spec.triggers.webhook
        if schedule:
            yield from self._trigger_inputs(("triggers", "schedule"), schedule.inputs, set())
        if webhook:
            yield from self._placeholders(("triggers", "webhook", "once_per"), webhook.once_per, {"body"})
        if webhook and webhook.once_per and not any(names_in(webhook.once_per)):
            yield ("triggers", "webhook", "once_per"), f"every delivery would be the same. {_BODY_IN_BRACES}"
        if webhook and webhook.inputs is not None:
            yield from self._trigger_inputs(("triggers", "webhook"), webhook.inputs, {"body"})

    def _trigger_inputs(self, location: KeyPath, given: dict[str, Any], known: set[str]) -> Iterator[Problem]:
        for name, value in given.items():
            yield from self._placeholders((*location, "with", name), value, known)
            if str(value).partition(".")[0] in known:
                yield (*location, "with", name), f"this would be taken as plain text. {_BODY_IN_BRACES}"
            if name not in self.spec.inputs:
                yield (*location, "with", name), unknown("input", name, self.spec.inputs)
        for name, declared in self.spec.inputs.items():
            if declared.is_required and not given.keys() & {name, *declared.alternatives}:
                yield location, f"the crew needs '{name}' under 'with'."

    def _task_links(self, name: str, task: TaskSpec) -> Iterator[Problem]:
        """Check how a task fits into its crew: its name, agent and context, and who hears of its result."""
        location = ("tasks", name)
        if name in self.spec.inputs or name in RESERVED_TASKS:
            yield location, "an input or Crewroom itself uses this name. Choose another."
        for key, agent in (("agent", task.agent), ("review", task.review and task.review.agent)):
            if agent and agent not in self.spec.agents:
                yield (*location, key), unknown("agent", agent, self.spec.agents)

        earlier = set(self.spec.tasks_before(name))
        for other in task.context or []:
            if other not in earlier:
                yield (*location, "context"), self._unknown("task", other, earlier)

        citable = {*earlier, name, *(key for key, declared in self.spec.inputs.items() if declared.takes_files)}
        if task.cite and task.cite not in citable:
            yield (*location, "cite"), self._unknown("task or file", task.cite, citable)

        if task.callback and (problem := callback_problem(task.callback, self.toolbox)):
            yield (*location, "callback"), problem
        if task.quiet and task.may_wait:
            yield (
                (*location, "quiet"),
                "nobody can approve a result that is not shown. Remove 'quiet'.",
            )

    def _task_work(self, name: str, task: TaskSpec) -> Iterator[Problem]:
        """Check the placeholders and tools that a task works with."""
        location = ("tasks", name)
        known = {*self.spec.inputs, *self.spec.tasks_before(name)}
        if isinstance(task.when, str):
            yield from self._condition((*location, "when"), task.when, known)
        yield from self._placeholders((*location, "output_file"), task.output_file, known)
        yield from self._placeholders((*location, "title"), task.title, known)

        if task.for_each:
            for path in task.for_each.strip("{}").split(" or "):
                if (source := path.split(".")[0]) not in known:
                    yield (*location, "for_each"), self._unknown("task or input", source, known)
            known.add("item")

        for key in ("description", "expected_output", "guardrail"):
            yield from self._placeholders((*location, key), getattr(task, key), known)
        yield from _tool_list_problems((*location, "tools"), task.tools, self.toolbox)
        if step := task.tool_step:
            yield from self._tool_call(location, step, known)
        for key in TOOL_CALL_KEYS:
            if call := getattr(task, key):
                yield from self._tool_call((*location, key), call, known | {"answer"})

    def _condition(self, location: KeyPath, text: str, known: set[str]) -> Iterator[Problem]:
        try:
            condition = Condition.parse(text)
        except ValueError as error:
            yield location, str(error)
            return
        for name in dict.fromkeys(condition.names):
            if name not in known:
                yield location, self._unknown("task or input", name, known)

    def _tool_call(self, location: KeyPath, call: ToolCall, known: set[str]) -> Iterator[Problem]:
        if problem := self.toolbox.problem_with(call.run):
            yield (*location, "run"), problem
        for name, value in call.arguments.items():
            yield from self._placeholders((*location, "with", name), value, known | secrets_in(value, known))

        tool = self.toolbox.scanned(call.run)
        if not tool:  # The arguments of any other are known only once it is loaded.
            return
        for name in call.arguments:
            if name not in tool.is_required:
                yield (*location, "with", name), unknown("argument", name, tool.is_required)
        for name, is_required in tool.is_required.items():
            if is_required and name not in call.arguments:
                yield (*location, "run"), f"{call.run} needs '{name}' under 'with'."

    def _placeholders(self, location: KeyPath, template: Any, known: set[str]) -> Iterator[Problem]:
        if any(template == {name: None} for name in known):  # What YAML makes of {name} without quotes.
            yield location, QUOTE_BRACES
        for name in dict.fromkeys(names_in(template, known)):
            if name not in known:
                yield location, self._unknown("placeholder", name, known)

    def _unknown(self, what: str, name: str, known: set[str]) -> str:
        if name in self.spec.tasks:
            return f"the task '{name}' has not run by then. Tasks run in the order written."
        return unknown(what, name, known)


def _input_problems(location: KeyPath, declared: InputSpec) -> Iterator[Problem]:
    """What does not suit the type of an input, or of one of its fields."""
    try:
        default_of(declared)
    except ValueError as error:
        yield (*location, "default"), f"{error}."
    if declared.uploads and (declared.type != "list" or declared.fields):
        yield (*location, "uploads"), "only an input of type list, with no fields, takes uploads."
    if declared.fields and declared.type != "list":
        yield (*location, "fields"), "only an input of type list has fields."
    if declared.choices and declared.type != "string":
        yield (*location, "choices"), "only an input of type string has choices."
    for name, field in declared.fields.items():
        yield from _input_problems((*location, "fields", name), field)


def agent_problems(location: KeyPath, agent: AgentSpec, toolbox: Toolbox) -> Iterator[Problem]:
    """Check an agent's tools, knowledge folder and model."""
    yield from _tool_list_problems((*location, "tools"), agent.tools, toolbox)

    # os.path, because pathlib raises for a name that is too long and for an unknown ~user.
    if agent.knowledge and not os.path.exists(find_workspace() / os.path.expanduser(agent.knowledge)):  # noqa: PTH110, PTH111
        yield (
            (*location, "knowledge"),
            f"there is no folder {agent.knowledge}. A relative path starts in the workspace.",
        )

    model = agent.llm or agent.model
    if model and (problem := problem_with_model_name(model)):
        yield (*location, "llm" if agent.llm else "model"), problem


def callback_problem(name: str, toolbox: Toolbox) -> str | None:
    """Why this cannot be a task's callback, which is a tool that is called with `output` alone."""
    if problem := toolbox.problem_with(name):
        if _PYTHON_EXPRESSION.match(name):
            return f"a callback is a tool's name, not Python. {CALLBACK_ADVICE}"
        return problem

    tool = toolbox.scanned(name)
    if not tool:  # The arguments of any other are known only once it is loaded.
        return None
    if "output" not in tool.is_required:
        return f"a callback is called with 'output', which {name} does not take."
    for argument, is_required in tool.is_required.items():
        if is_required and argument != "output":
            return f"a callback is called with 'output' alone, but {name} also needs '{argument}'. Give it a default."
    return None


def _tool_list_problems(location: KeyPath, entries: list[ToolEntry], toolbox: Toolbox) -> Iterator[Problem]:
    for index, entry in enumerate(entries):
        if problem := toolbox.problem_with(entry):
            yield (*location, index), problem
