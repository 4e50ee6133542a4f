"""Crews of AI agents in a chat. What is in `__all__`, here and in `crewroom.news`, is public."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from crewroom.engine.context import Context
    from crewroom.engine.tools import tool
    from crewroom.errors import CrewroomError, InputError, RunError
    from crewroom.runs.library import arun, run
    from crewroom.runs.record import Run

__all__ = ["Context", "CrewroomError", "InputError", "Run", "RunError", "arun", "run", "tool"]

# Imported on first use, so that commands start quickly.
_MODULES = {
    "Context": "engine.context",
    "CrewroomError": "errors",
    "InputError": "errors",
    "Run": "runs.record",
    "RunError": "errors",
    "arun": "runs.library",
    "run": "runs.library",
    "tool": "engine.tools",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'crewroom' has no attribute '{name}'")
    return getattr(import_module(f"crewroom.{_MODULES[name]}"), name)
