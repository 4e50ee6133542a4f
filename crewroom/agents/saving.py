"""An agent as a JSON file. Nothing in such a file is ever imported or run."""

import copy
import json
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, PydanticUserError

from crewroom.agents.action import Action
from crewroom.agents.definition import AgentDefinition, GivenTool, split_spec, tool_name
from crewroom.agents.schemas import model_from_schema
from crewroom.crewfile.spec import AgentSpec, ToolEntry
from crewroom.errors import InputError
from crewroom.settings import load_settings
from crewroom.workspace import read_text, write_atomically

_FORMAT = 1
_MAX_BYTES = 5_000_000
# What reading a damaged file, or a model from a damaged schema, can raise.
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, NameError, RecursionError, PydanticUserError)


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


class _SavedAgent(BaseModel):
    format: int
    agent: AgentSpec
    system_prompt: str
    actions: list[_SavedAction]


class _ActionWithoutItsCode(Action):
    def execute(self, agent: Any, inputs: Any) -> Any:
        raise InputError(f"The action {self.name} has its own `execute`. Pass it to Agent.load, in `actions`.")


def save(path: str | os.PathLike[str], agent: AgentDefinition, actions: Iterable[Action]) -> None:
    saved = {
        "format": _FORMAT,
        "agent": {
            **agent.options,
            "name": agent.name,
            "role": agent.role,
            "goal": agent.goal,
            "backstory": agent.backstory,
            "model": agent.model,
            "tools": _dump_tools(agent.tools),
        },
        "system_prompt": agent.system_prompt,
        "actions": [_dump_action(action) for action in actions],
    }
    text = json.dumps(load_settings().redact(saved), indent=2, ensure_ascii=False)
    try:
        write_atomically(Path(path), f"{text}\n")
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from None


def _dump_action(action: Action) -> dict[str, Any]:
    return {
        "name": action.name,
        "description": action.description,
        "prompt": action.prompt,
        "system_prompt": action.system_prompt,
        "inputs": action.inputs.model_json_schema(by_alias=False),
        "outputs": action.outputs.model_json_schema(by_alias=False),
        "tools": _dump_tools(action.tools),
        "has_own_code": type(action).execute is not Action.execute,
    }


def _dump_tools(tools: Sequence[Any]) -> list[Any]:
    return [tool if isinstance(tool, dict) else tool_name(tool) for tool in tools]


def load(
    path: str | os.PathLike[str], tools: Sequence[GivenTool], actions: Iterable[Action]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Read a file, and return the arguments for `crewroom.Agent` and the other options of its profile."""
    given_tools = {tool_name(tool): tool for tool in tools}
    given_actions = {action.name: action for action in actions}
    try:
        data = json.loads(read_text(Path(path), _MAX_BYTES))
        if data.get("format", 0) > _FORMAT:
            raise InputError(f"{path} is from a newer Crewroom. Upgrade Crewroom to open it.")
        saved = _SavedAgent.model_validate(data)
        loaded_actions = [_load_action(one, given_actions.get(one.name), given_tools) for one in saved.actions]
    except _DAMAGE as error:
        cause = " ".join(str(error).split())
        raise InputError(f"{path} is not a saved agent: {cause[:200]}") from None

    arguments, options = split_spec(saved.agent)
    arguments["tools"] = _load_tools(saved.agent.tools, given_tools)
    arguments["actions"] = loaded_actions
    arguments["system_prompt"] = saved.system_prompt
    return arguments, options


def _load_action(saved: _SavedAction, given: Action | None, given_tools: dict[str, GivenTool]) -> Action:
    """The given action with the saved texts, or else one that is rebuilt from its schemas."""
    if given:
        action = copy.copy(given)
        action.description = saved.description
        action.prompt = saved.prompt
        action.system_prompt = saved.system_prompt
        return action

    action_class = _ActionWithoutItsCode if saved.has_own_code else Action
    return action_class(
        name=saved.name,
        inputs=model_from_schema(saved.inputs),
        outputs=model_from_schema(saved.outputs),
        description=saved.description,
        prompt=saved.prompt,
        system_prompt=saved.system_prompt,
        tools=_load_tools(saved.tools, given_tools),
    )


def _load_tools(entries: list[Any], given_tools: dict[str, GivenTool]) -> list[Any]:
    return [given_tools.get(entry, entry) if isinstance(entry, str) else entry for entry in entries]
