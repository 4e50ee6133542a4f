"""A task as its model gets it: the filled-in texts, the tools, the guardrails, and what the agent recalls."""

from typing import Any

from crewroom.crewfile.placeholders import fill_text
from crewroom.crewfile.spec import AgentSpec, TaskSpec, keys_in_words
from crewroom.engine import llm
from crewroom.engine.agent import Prompt, answer
from crewroom.engine.context import ToolContext
from crewroom.engine.conversation import Conversation
from crewroom.engine.events import Compacted
from crewroom.engine.memory import recall
from crewroom.engine.state import CrewState, Job, Step
from crewroom.engine.tools import open_tools
from crewroom.errors import RunError, unknown
from crewroom.toolkit.tool import NO_TIMEOUT, Tool

_BYTES_A_TOKEN = 3  # On the safe side for English, and right for Chinese.
_INSTRUCTION = "Summarise this conversation in at most 150 words. Keep names, numbers, wishes and decisions."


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


def compact(step: Step, conversation: Conversation) -> None:
    """Summarise the older turns, if the conversation no longer fits."""
    room = step.model.window(step.run.settings) // 2 * _BYTES_A_TOKEN
    sizes = [len("".join(turn).encode()) for turn in conversation.turns]
    if sum(sizes[conversation.summarised :]) + len(conversation.summary.encode()) <= room:
        return

    first_kept = next(index for index in range(len(sizes) + 1) if sum(sizes[index:]) <= room // 2)
    older = conversation.turns[conversation.summarised : first_kept]
    compaction = step.substep(f"{step.name}/compaction")
    conversation.summary = _summarise(compaction, conversation.summary, older, room)
    conversation.summarised = max(first_kept, conversation.summarised)

    if compaction.name not in step.run.saved_steps:
        event = Compacted(**step.where, summary=conversation.summary, turns=conversation.summarised)
        step.run.log.save_step(compaction.name, None, event)
    step.notify("To fit the model's window, the older part of this thread was summarised.")


def _summarise(step: Step, summary: str, turns: list[tuple[str, str]], room: int) -> str:
    """Add the turns to the summary, in parts of `room` bytes."""
    transcript = "\n".join(f"User: {message}\nYou: {reply}" for message, reply in turns).encode()
    for start in range(0, len(transcript), room):
        part = transcript[start : start + room].decode(errors="ignore")
        summary = llm.complete(step, f"{summary}\n\n{part}\n\n{_INSTRUCTION}".strip())
        summary = summary.encode()[: room // 2].decode(errors="ignore")
    return summary


def delegation_tools(coworkers: list[AgentSpec]) -> list[Tool]:
    if not coworkers:
        return []
    by_role = {" ".join(agent.role.lower().split()): agent for agent in coworkers}
    return [
        _tool("delegate_work_to_coworker", "Have a coworker do a piece of work.", "task", by_role),
        _tool("ask_question_to_coworker", "Ask a coworker a question.", "question", by_role),
    ]


def _tool(name: str, description: str, argument: str, by_role: dict[str, AgentSpec]) -> Tool:
    def delegate(given: dict[str, Any], ctx: ToolContext) -> str:
        role = str(given["coworker"])
        coworker = by_role.get(role.lower().strip())
        if not coworker:
            raise RunError(f"That is an {unknown('coworker', role, by_role)}")
        step = ctx.step.substep(f"{ctx.step.name}/coworker", coworker)
        tools = open_tools(step, coworker.tools)  # Without these two, so that work cannot go round in circles.
        prompt = Prompt(str(given[argument]), "Your best answer.", str(given.get("context", "")), tools=tools)
        reply = answer(step, prompt)
        ToolContext(step, may_read_files=False).say(reply, markdown=True)
        return reply

    properties = {
        "coworker": {"type": "string", "enum": list(by_role)},
        argument: {"type": "string"},
        "context": {"type": "string", "description": "All that they need to know: they see nothing else."},
    }
    parameters = {"type": "object", "properties": properties, "required": ["coworker", argument]}
    return Tool(name, description, parameters, delegate, NO_TIMEOUT)
