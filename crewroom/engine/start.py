"""Starts a crew. CrewAI takes seconds to import, which its first tool steps can use."""

import importlib
import threading
from functools import cache
from typing import Any

from crewroom.engine.crews import Crew
from crewroom.engine.state import RunState
from crewroom.engine.steps import Shared, Step


@cache
def import_crewai_meanwhile() -> threading.Thread:
    importing = threading.Thread(target=importlib.import_module, args=["crewroom.engine.kickoff"], daemon=True)
    importing.start()
    return importing


def start_crew(run: RunState, crew: Crew, inputs: dict[str, Any]) -> Any:
    """What is done ahead is stored, and the Crew replays it."""
    importing, ahead = import_crewai_meanwhile(), Shared(run, crew.spec, dict(inputs), "", run.may_read_files)
    for name, task in crew.spec.tasks.items():
        step = Step(ahead, name)
        if not importing.is_alive() or (step.is_due and not task.run):
            break
        step.perform("")
    importing.join()
    from crewroom.engine.kickoff import kick_off

    return kick_off(run, crew, inputs)
