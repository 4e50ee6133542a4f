"""What the steps of one attempt share."""

from dataclasses import dataclass
from typing import Any

from crewroom.engine.context import Log
from crewroom.engine.crews import Crew
from crewroom.models.client import ModelClient
from crewroom.settings import Settings


@dataclass
class RunState:
    crew: Crew
    log: Log
    client: ModelClient
    settings: Settings
    may_read_files: bool
    results: dict[str, Any]  # The inputs, then each finished task's result.
    kept: dict[str, Any]  # What earlier attempts finished, by the step's name.
    model_has_answered: bool = False
