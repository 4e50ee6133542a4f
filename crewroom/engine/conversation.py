"""A talk with one agent. Each turn is a run of a crew with one task, whose model also sees what was said before."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel

from crewroom.crewfile.spec import AgentSpec
from crewroom.toolkit.tool import Tool


@dataclass
class Conversation:
    """What was said before the message that a run answers."""

    turns: list[tuple[str, str]] = field(default_factory=list)  # Each message, and its reply if there was one.
    summary: str = ""
    summarised: int = 0  # How many of the first turns the summary stands for.

    # What a Python program can give, and a crew file cannot.
    system: str = ""
    shape: type[BaseModel] | None = None
    tools: list[Tool] = field(default_factory=list)

    # What the run tells that program.
    was_refused: bool = False
    parsed: BaseModel | None = None  # The reply, as an instance of the shape.

    def history(self, agent: AgentSpec) -> list[dict[str, Any]]:
        """The messages that go before the new one."""
        system = self.system or system_prompt(agent)
        if self.summary:
            system += f"\n\nThe conversation began like this: {self.summary}"
        messages = [{"role": "system", "content": system}]
        for message, reply in self.turns[self.summarised :]:
            messages.append({"role": "user", "content": message})
            messages.append({"role": "assistant", "content": reply or "(No reply.)"})
        return messages


def system_prompt(agent: AgentSpec) -> str:
    who = f"{agent.name}, {agent.role}" if agent.name and agent.name != agent.role else agent.role
    return f"You are {who}. {agent.backstory}\nYour goal: {agent.goal}"
