"""CrewAI's two tools for an agent with `allow_delegation`, with each coworker's calls saved like any other."""

from typing import Any

from crewroom.crewfile.spec import AgentSpec
from crewroom.engine.agent import Prompt, answer
from crewroom.engine.context import ToolContext
from crewroom.engine.tools import open_tools
from crewroom.errors import RunError, unknown
from crewroom.toolkit.tool import NO_TIMEOUT, Tool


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
