"""An agent as a JSON file. Nothing in such a file is ever imported or run."""

import json
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, ConfigDict, PydanticUserError

from crewroom.agents.action import Action, GivenTool
from crewroom.agents.schemas import model_from_schema
from crewroom.crewfile.spec import AgentSpec, ToolEntry
from crewroom.errors import InputError
from crewroom.settings import load_settings
from crewroom.workspace import read_text, write_atomically

if TYPE_CHECKING:
    from crewroom.agents.agent import Agent

OWN_KEYS = ("name", "role", "goal", "backstory", "model", "tools")
_FORMAT = 1
_MOST_BYTES = 5_000_000


class _SavedAction(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: str
    description: str
    prompt: str
    system_prompt: str
    tools: list[ToolEntry]
    inputs: dict[str, Any]
    outputs: dict[str, Any]
    has_own_code: bool


class _Saved(BaseModel):
    format: int
    agent: AgentSpec
    system_prompt: str
    actions: list[_SavedAction]


class _WithoutItsCode(Action):
    def execute(self, agent: "Agent", inputs: Any) -> Any:
        raise InputError(f"The action {self.name} has its own `execute`. Pass it to Agent.load, in `actions`.")


def tool_name(tool: Any) -> str:
    return tool if isinstance(tool, str) else str(getattr(tool, "name", None) or getattr(tool, "__name__", tool))


def save(agent: "Agent", path: str | os.PathLike[str]) -> None:
    def named(tools: Sequence[Any]) -> list[Any]:
        return [tool if isinstance(tool, dict) else tool_name(tool) for tool in tools]

    actions = [
        {key: getattr(action, key) for key in ("name", "description", "prompt", "system_prompt")}
        | {key: getattr(action, key).model_json_schema(by_alias=False) for key in ("inputs", "outputs")}
        | {"tools": named(action.tools), "has_own_code": type(action).execute is not Action.execute}
        for action in agent.actions.values()
    ]
    own = agent._options | {key: getattr(agent, key) for key in OWN_KEYS} | {"tools": named(agent.tools)}
    saved = {"format": _FORMAT, "agent": own, "system_prompt": agent.system_prompt, "actions": actions}
    try:
        write_atomically(Path(path), json.dumps(load_settings().redact(saved), indent=2, ensure_ascii=False) + "\n")
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from None


def load(
    path: str | os.PathLike[str], tools: Sequence[GivenTool], actions: Iterable[Action]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Agent's arguments, and the other keys of its profile."""
    functions, subclasses = {tool_name(tool): tool for tool in tools}, {action.name: action for action in actions}

    def supplied(entries: list[Any]) -> list[Any]:
        return [functions.get(entry, entry) if isinstance(entry, str) else entry for entry in entries]

    def revived(saved: _SavedAction) -> Action:
        texts = {"description": saved.description, "prompt": saved.prompt, "system_prompt": saved.system_prompt}
        if own := subclasses.get(saved.name):
            action = object.__new__(type(own))
            vars(action).update(vars(own) | texts)
            return action
        shapes = {"inputs": model_from_schema(saved.inputs), "outputs": model_from_schema(saved.outputs)}
        arguments: dict[str, Any] = {"name": saved.name, "tools": supplied(saved.tools), **texts, **shapes}
        return (_WithoutItsCode if saved.has_own_code else Action)(**arguments)

    try:
        data = json.loads(read_text(Path(path), _MOST_BYTES))
        if data.get("format", 0) > _FORMAT:
            raise InputError(f"{path} is from a newer Crewroom. Upgrade Crewroom to open it.")
        saved = _Saved.model_validate(data)
        loaded = list(map(revived, saved.actions))
    except (ValueError, LookupError, TypeError, AttributeError, NameError, RecursionError, PydanticUserError) as error:
        raise InputError(f"{path} is not a saved agent: {' '.join(str(error).split())[:200]}") from None
    options = saved.agent.model_dump(exclude_defaults=True)
    arguments = {key: options.pop(key) for key in OWN_KEYS if key in options}
    extra = {"tools": supplied(saved.agent.tools), "actions": loaded, "system_prompt": saved.system_prompt}
    return arguments | extra, options
