"""An agent's texts, model and tools at one moment, and one call of that agent as a run."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from crewroom.crewfile.loading import crew_of_one
from crewroom.crewfile.spec import AgentSpec
from crewroom.engine.conversation import Conversation
from crewroom.errors import OutputError, RunError
from crewroom.runs.control import create_run
from crewroom.runs.library import wait_for
from crewroom.settings import load_settings
from crewroom.toolkit.toolbox import as_tool

GivenTool = str | Callable[..., Any]
_ARGUMENT_KEYS = ("name", "role", "goal", "backstory", "model", "tools")


@dataclass(frozen=True)
class AgentDefinition:
    """All that a run or a saved file needs of a `crewroom.Agent`."""

    name: str
    role: str
    goal: str
    backstory: str
    model: str | None
    tools: Sequence[GivenTool]
    system_prompt: str
    options: dict[str, Any]  # A profile's other keys, such as memory and knowledge.

    def spec(self) -> AgentSpec:
        """The agent as a crew file would have it, so without the tools that are Python objects."""
        texts: dict[str, Any] = {"name": self.name, "role": self.role, "goal": self.goal, "backstory": self.backstory}
        entries: list[Any] = [tool for tool in self.tools if _is_entry(tool)]
        return AgentSpec.model_construct(**self.options | texts, tools=entries)

    def run(self, text: str, conversation: Conversation) -> Any:
        """Answer a message in a stored run, and return its result."""
        if conversation.shape:
            schema = json.dumps(conversation.shape.model_json_schema(), ensure_ascii=False)
            text += f"\n\nAnswer with one JSON object that fits this schema: {schema}"
        conversation.tools = [as_tool(tool) for tool in self.tools if not _is_entry(tool)]
        conversation.was_refused = False

        settings = load_settings()
        ticket = create_run(settings, crew_of_one(self.name, self.spec()), {"message": text}, self.model)
        run = wait_for(settings, ticket, conversation)
        if run.status == "done":
            return run.result

        problem = run.error or f"The run {run.id} is {run.status}."
        if conversation.was_refused:
            raise OutputError(problem)
        raise RunError(problem)


def split_spec(spec: AgentSpec) -> tuple[dict[str, Any], dict[str, Any]]:
    """A profile's keys: those that are arguments of `crewroom.Agent`, and its other options."""
    given = spec.model_dump(exclude_defaults=True)
    arguments = {key: value for key, value in given.items() if key in _ARGUMENT_KEYS}
    options = {key: value for key, value in given.items() if key not in _ARGUMENT_KEYS}
    return arguments, options


def tool_list(tools: Sequence[GivenTool]) -> list[GivenTool]:
    """The tools as a list. A lone name is a sequence too, but of its letters."""
    return [tools] if isinstance(tools, str) else list(tools)


def tool_name(tool: Any) -> str:
    if isinstance(tool, str):
        return tool
    return str(getattr(tool, "name", None) or getattr(tool, "__name__", tool))


def _is_entry(tool: Any) -> bool:
    """Whether a tool is given as in a crew file: by its name, or as a mapping."""
    return isinstance(tool, str | dict)
