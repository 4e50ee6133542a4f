"""CrewAI's two tools for an agent with `allow_delegation`, with each coworker's calls stored like any other."""

from typing import Any

from crewroom.crewfile.spec import AgentSpec
from crewroom.engine.agent_loop import Prompt, answer, open_tools
from crewroom.engine.context import Context
from crewroom.errors import RunError, unknown
from crewroom.toolkit.tool import Tool


def delegation_tools(coworkers: list[AgentSpec]) -> list[Tool]:
    by_role = {" ".join(agent.role.lower().split()): agent for agent in coworkers}

    def make(name: str, argument: str, description: str) -> Tool:
        def hand_over(given: dict[str, Any], ctx: Context) -> str:
            if not (coworker := by_role.get(str(given["coworker"]).lower().strip())):
                raise RunError(f"That is an {unknown('coworker', str(given['coworker']), by_role)}")
            theirs = ctx._within(f"{ctx._step}/coworker", coworker)
            tools = open_tools(theirs, coworker.tools)  # Without these two, so that work cannot go round in circles.
            prompt = Prompt(str(given[argument]), "Your best answer.", str(given.get("context", "")), tools=tools)
            theirs.say(reply := answer(theirs, prompt))
            return reply

        properties = {
            "coworker": {"type": "string", "enum": list(by_role)},
            argument: {"type": "string"},
            "context": {"type": "string", "description": "All that they need to know: they see nothing else."},
        }
        parameters = {"type": "object", "properties": properties, "required": ["coworker", argument]}
        return Tool(name, description, parameters, hand_over, timeout=float("inf"))

    tools = [
        make("delegate_work_to_coworker", "task", "Have a coworker do a piece of work."),
        make("ask_question_to_coworker", "question", "Ask a coworker a question."),
    ]
    return tools if coworkers else []
