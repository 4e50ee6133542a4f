"""A task as its model gets it: the prompt, the tools, the rules, and what the agent recalls."""

from collections.abc import Callable
from typing import Any

from crewroom.crewfile.placeholders import fill_text
from crewroom.crewfile.spec import TaskSpec
from crewroom.engine.agent_loop import Prompt, open_tools
from crewroom.engine.context import Context
from crewroom.engine.delegation import delegation_tools
from crewroom.engine.recalling import recall_for
from crewroom.engine.state import CrewState
from crewroom.engine.writing import write
from crewroom.toolkit.tool import Tool


class Assignment:
    """`context` has the results of earlier tasks."""

    def __init__(self, crew: CrewState, task: TaskSpec, context: str, ctx: Context) -> None:
        self._crew, self._task, self._context, self._agent = crew, task, context, ctx._agent
        self._tools = [] if crew.run.model_of(self._agent).provider == "none" else self._open_tools(ctx)

    def answer(self, ctx: Context, scope: dict[str, Any], changes: str, check: Callable[[Any], list[str]]) -> Any:
        task, talk = self._task, self._crew.conversation
        description = fill_text(task.description or "", scope) + changes
        rules = [
            fill_text(rule, scope)
            for given in (self._agent.guardrail, task.guardrail)
            for rule in ([given] if isinstance(given, str) else given or [])
        ]
        recalled, shape = recall_for(ctx, description), talk.shape if talk else task.answer_shape()
        is_plain = not (shape or task.check or task.finish)
        prompt = Prompt(
            description,
            self._expected_output(scope),
            context="\n\n".join(filter(None, [self._context, str(recalled)])),
            shape=shape,
            tools=self._tools,
            may_stream=is_plain and not rules and not task.async_execution,
            opening=talk.opening(ctx) if talk else None,
        )
        answer = write(ctx, prompt, check, rules, task.guardrail_max_retries if rules else 1)
        return recalled.cite(answer) if is_plain else answer

    def _expected_output(self, scope: dict[str, Any]) -> str:
        expected = fill_text(self._task.expected_output or "", scope)
        if not (output := self._task.output):
            return expected
        kinds = {name: kind if isinstance(kind, str) else " or ".join(kind) for name, kind in output.items()}
        fields = ", ".join(f'"{name}" ({kind})' for name, kind in kinds.items())
        return f"{expected}\nAnswer with one JSON object that has the keys {fields}."

    def _open_tools(self, ctx: Context) -> list[Tool]:
        crew = self._crew
        tools = open_tools(ctx, self._task.tools or self._agent.tools)
        tools += crew.conversation.tools if crew.conversation else []
        if self._agent.allow_delegation:
            tools += delegation_tools([crew.agent(name) for name in crew.spec.agents if name != self._task.agent])
        return tools
