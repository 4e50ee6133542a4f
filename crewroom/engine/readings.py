"""What a task has read, for `cite`: files, and what tools gave it. A model's own words are never among that."""

from typing import Any

from crewroom.crewfile.placeholders import fill
from crewroom.engine.state import CrewState

TOOL_RESULT = "tool result"  # The kind of a saved step that can be cited: a successful call by a model.


def readings_of(crew: CrewState, name: str, own_step: str | None = None) -> list[dict[str, Any]]:
    """Each has a `result`, and the `arguments` that a tool gave it for. `name` is a task or a file input.

    With `own_step`, the task is still at work, and only the tool calls under that step count.
    """
    spec = crew.spec
    if name in spec.inputs:
        return [{"result": crew.results[name]}] if spec.inputs[name].takes_files else []
    task = spec.tasks[name]
    if name in crew.skipped:
        return []
    if task.run and task.for_each:
        return [{"result": row["output"], "arguments": row["item"]} for row in crew.results[name]]
    if task.run:
        return [{"result": crew.results[name], "arguments": fill(task.arguments, crew.results)}]

    readings = _tool_calls_under(crew, own_step or crew.prefix + name)
    for used in sorted(spec.names_used_by(name)):
        readings += [reading for reading in readings_of(crew, used) if reading not in readings]
    return readings


def _tool_calls_under(crew: CrewState, step: str) -> list[dict[str, Any]]:
    """The successful calls that the step's model made."""
    saved = crew.run.saved_steps.copy()  # Other jobs add to it meanwhile.
    own = [saved[name] for name in sorted(saved) if name.startswith(f"{step}/")]
    return [value for value in own if isinstance(value, dict) and value.get("kind") == TOOL_RESULT]
