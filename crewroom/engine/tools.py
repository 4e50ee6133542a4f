"""Sets up the tools that a run uses, each once. A crew can be one too."""

from collections.abc import Sequence
from typing import Any

from crewroom.crewfile.inputs import input_schema
from crewroom.crewfile.loading import load_listed_crew
from crewroom.engine.context import ToolContext
from crewroom.engine.state import RunState, Step
from crewroom.errors import InputError, RunError
from crewroom.toolkit.tool import NO_TIMEOUT, Tool
from crewroom.toolkit.toolbox import CREW_PREFIX, Entry, split_entry


def open_tool(run: RunState, name: str) -> Tool:
    """The one tool that a task names."""
    tools = _open_once(run, name)
    if len(tools) != 1:
        raise RunError(f"{name} has {len(tools)} tools. Name one, as in {name}/TOOL.")
    return tools[0]


def open_tools(step: Step, entries: Sequence[Entry]) -> list[Tool]:
    """The tools in an agent's list. One that cannot be set up is left out, and the chat says so."""
    tools = []
    for entry in entries:
        try:
            tools += _open_once(step.run, entry)
        except RunError as error:
            name, _ = split_entry(entry)
            step.notify(f"Skipped the tool {name}: {error}")
    return tools


def _open_once(run: RunState, entry: Entry) -> list[Tool]:
    """A failure is remembered too, so that a dead server is waited for only once."""
    key = str(entry)
    with run.opening_tools:
        if key not in run.opened_tools:
            try:
                run.opened_tools[key] = _open(run, entry)
            except RunError as error:
                run.opened_tools[key] = error
    opened = run.opened_tools[key]
    if isinstance(opened, RunError):
        raise opened
    return opened


def _open(run: RunState, entry: Entry) -> list[Tool]:
    name, _ = split_entry(entry)
    if name.startswith(CREW_PREFIX):
        return [_crew_as_tool(name.removeprefix(CREW_PREFIX))]
    return run.toolbox.open(entry, run.settings, run.connections)


def _crew_as_tool(name: str) -> Tool:
    try:
        crew = load_listed_crew(name)
    except InputError as error:
        raise RunError(str(error)) from None

    parameters = input_schema(crew.spec.inputs)

    def run_crew(given: dict[str, Any], ctx: ToolContext) -> Any:
        return ctx.run_numbered_crew(name, given, 0)

    return Tool(f"{name}_crew", crew.description, parameters, run_crew, NO_TIMEOUT)
