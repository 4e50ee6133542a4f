"""The tools that a crew can name: those in tools/, the classes of crewai-tools, those of MCP servers, and crews."""

import importlib
import threading
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from crewroom.environment import export_dotenv
from crewroom.errors import InputError, closest, line_in, unknown
from crewroom.settings import Settings
from crewroom.toolkit import mcp_servers
from crewroom.toolkit.foreign_tools import adapt, crewai_tool_classes, is_foreign, make_crewai_tool
from crewroom.toolkit.function_tools import FunctionTool, is_marked
from crewroom.toolkit.tool import Tool
from crewroom.workspace import crew_files, import_file, workspace_files

Entry = str | Mapping[str, Any]  # In a list of tools: a name, or a class of crewai-tools with its arguments.
CREW_PREFIX = "crew:"
_MCP_PREFIX = "mcp:"
_importing = threading.RLock()


@dataclass
class Toolbox:
    """The tools that were found in tools/, and the way to all others."""

    tools: dict[str, Tool] = field(default_factory=dict)
    variables: dict[str, Tool] = field(default_factory=dict)  # By their names in Python, which may differ.
    broken: list[str] = field(default_factory=list)  # Why each file that gave no tools could not be loaded.

    @property
    def listed(self) -> list[str]:
        return sorted(name for name, tool in self.tools.items() if not tool.is_hidden)

    def scanned(self, name: str) -> Tool | None:
        return self.tools.get(name) or self.variables.get(name)

    def problem_with(self, entry: Entry) -> str | None:
        """Why an entry names no tool, as far as can be told with no server started and crewai-tools not imported."""
        name, arguments = split_entry(entry)
        if arguments and (self.scanned(name) or name.startswith((_MCP_PREFIX, CREW_PREFIX))):
            return f"only a class of crewai-tools takes arguments here, and {name} is none."
        if name.startswith(CREW_PREFIX):
            crew = name.removeprefix(CREW_PREFIX)
            return None if crew in crew_files() else unknown("crew", crew, crew_files())
        if name.startswith(_MCP_PREFIX):
            return _problem_with_server(name.removeprefix(_MCP_PREFIX).partition("/")[0])
        if self.scanned(name) or name in crewai_tool_classes():
            return None
        return self._unknown_tool(name)

    def open(self, entry: Entry, settings: Settings, connections: ExitStack) -> list[Tool]:
        """Set up one tool, or all of a server's. Raises RunError. A crew becomes a tool in the engine, not here."""
        name, arguments = split_entry(entry)
        if tool := self.scanned(name):
            return [tool]
        if name.startswith(_MCP_PREFIX):
            server, _, only = name.removeprefix(_MCP_PREFIX).partition("/")
            return mcp_servers.connect(server, only, settings, connections)
        return [make_crewai_tool(name, arguments, settings)]

    def _unknown_tool(self, name: str) -> str:
        meant = closest(name, crewai_tool_classes() if name[0].isupper() else self.tools)
        if meant:
            advice = f"Did you mean '{meant}'?"
        else:
            advice = "`crewroom tools` lists them. One of your own needs @crewroom.tool."
        broken = [f"This tool file did not load: {reason}" for reason in self.broken]
        return "\n".join([f"unknown tool '{name[:80]}'. {advice}", *broken])


def scan_tools() -> Toolbox:
    """Import the files in tools/ and collect their tools. A broken file disables only itself."""
    toolbox = Toolbox()
    export_dotenv()
    for path in workspace_files("tools", ".py").values():
        try:
            with _importing:
                found = _import_tools(path, path.read_bytes())
        except (Exception, SystemExit) as error:
            toolbox.broken.append(f"{path}, line {line_in(path, error)}: {type(error).__name__}: {error}")
        else:
            toolbox.variables |= found
            toolbox.tools |= {tool.name: tool for tool in found.values()}
    return toolbox


def as_tool(given: Any) -> Tool:
    """Make a tool of a function, or of a LangChain or CrewAI tool."""
    return adapt(given) if is_foreign(type(given)) else FunctionTool(given)


def split_entry(entry: Entry) -> tuple[str, dict[str, Any]]:
    """The entry's name and arguments."""
    if isinstance(entry, str):
        return entry or "?", {}
    [(name, arguments)] = entry.items()
    return name or "?", arguments or {}


def _problem_with_server(name: str) -> str | None:
    try:
        servers = mcp_servers.configured()
    except InputError as error:
        return str(error)
    return None if name in servers else f"{unknown('MCP server', name, servers)} See config/mcp.json."


@cache
def _import_tools(path: Path, source: bytes) -> dict[str, Tool]:
    """A file's tools, by their names in Python. Cached by content, so that an edited file is loaded again."""
    if b"import crewai" in source or b"from crewai" in source:
        importlib.import_module("crewroom.crewai_patches")
    module = import_file(path, source)
    values = _public_values(module)
    own_classes = {name: value for name, value in values.items() if _is_class_of(module, value)}

    tools = {name: as_tool(value) for name, value in values.items() if is_marked(value) or is_foreign(type(value))}
    classes_in_use = {kind for value in values.values() for kind in type(value).__mro__}
    for class_name, kind in own_classes.items():
        if not is_foreign(kind):
            tools |= _tools_in_class(class_name, kind)
        elif kind not in classes_in_use and not kind.__subclasses__():
            tools[class_name] = adapt(kind())  # CrewAI's template leaves it to the crew to make an instance.
    return tools


def _tools_in_class(class_name: str, kind: type) -> dict[str, Tool]:
    """CrewAI's tutorials keep `@tool` functions in a class, without `self`, and name them as in SearchTools.search."""
    tools = {}
    for name, member in _public_values(kind).items():
        value = member.__func__ if isinstance(member, staticmethod) else member
        if is_foreign(type(value)):
            tool = adapt(value)
            tools[name] = tool
            tools[f"{class_name}.{name}"] = tool
    return tools


def _public_values(namespace: ModuleType | type) -> dict[str, Any]:
    return {name: value for name, value in vars(namespace).items() if not name.startswith("_")}


def _is_class_of(module: ModuleType, value: Any) -> bool:
    return isinstance(value, type) and value.__module__ == module.__name__
