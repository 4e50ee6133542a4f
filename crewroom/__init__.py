"""Crews of AI agents in a chat. What is in `__all__`, here and in `crewroom.news`, is public."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from crewroom.agents.action import Action
    from crewroom.agents.agent import Agent
    from crewroom.errors import CrewroomError, InputError, OutputError, RunError
    from crewroom.runs.library import arun, run, stream
    from crewroom.runs.record import Run
    from crewroom.toolkit.context import Context
    from crewroom.toolkit.function_tools import tool

__all__ = [
    "Action",
    "Agent",
    "Context",
    "CrewroomError",
    "InputError",
    "OutputError",
    "Run",
    "RunError",
    "arun",
    "run",
    "stream",
    "tool",
]

# Imported on first use, so that commands start quickly.
_MODULES = {
    "Action": "agents.action",
    "Agent": "agents.agent",
    "Context": "toolkit.context",
    "CrewroomError": "errors",
    "InputError": "errors",
    "OutputError": "errors",
    "Run": "runs.record",
    "RunError": "errors",
    "arun": "runs.library",
    "run": "runs.library",
    "stream": "runs.library",
    "tool": "toolkit.function_tools",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'crewroom' has no attribute '{name}'")
    return getattr(import_module(f"crewroom.{_MODULES[name]}"), name)
