"""A crew inside another's run: in its log, under its budget, and replayed like any other step."""

from typing import Any

from crewroom.crewfile.inputs import resolve_inputs
from crewroom.crewfile.loading import load_listed_crew
from crewroom.engine.context import Context
from crewroom.errors import InputError, RunError
from crewroom.toolkit.tool import Tool

_DEEPEST = 3
_MARK = "/crew "


def run_inside(ctx: Context, name: str, given: dict[str, Any], number: int) -> Any:
    from crewroom.engine.crew import kick_off  # It brings CrewAI.

    if ctx._step.count(_MARK) >= _DEEPEST:
        raise RunError(f"Crews may run one another {_DEEPEST} deep, and {name} would be deeper.")
    try:
        crew = load_listed_crew(name)
        inputs = resolve_inputs(crew.spec, crew.toolbox, given, ctx._may_read_files)
    except InputError as error:
        raise RunError(str(error)) from None
    return kick_off(ctx._run, crew, inputs, f"{ctx._step}{_MARK}{number}/", ctx._may_read_files)


def crew_as_tool(name: str) -> Tool:
    try:
        crew = load_listed_crew(name)
    except InputError as error:
        raise RunError(str(error)) from None
    texts = {"type": "array", "items": {"type": "string"}}
    properties = {
        key: (texts if wanted.type == "list" else {"type": wanted.type}) | {"description": wanted.prompt}
        for key, wanted in crew.spec.inputs.items()
    }
    required = [key for key, wanted in crew.spec.inputs.items() if wanted.is_required]
    return Tool(
        f"{name}_crew",
        f"Have a crew make this: {crew.title}.",
        {"type": "object", "properties": properties, "required": required},
        lambda given, ctx: run_inside(ctx, name, given, 0),
        timeout=float("inf"),
    )
