"""The tools that a crew can name: those in tools/, the classes of crewai-tools, those of MCP servers, and crews."""

import importlib
import threading
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from crewroom.crewfile.spec import ToolEntry
from crewroom.environment import export_dotenv
from crewroom.errors import InputError, line_in, unknown
from crewroom.settings import Settings
from crewroom.toolkit import mcp_servers
from crewroom.toolkit.foreign_tools import adapt, crewai_tool_classes, is_foreign, make_crewai_tool
from crewroom.toolkit.function_tools import FunctionTool, is_marked
from crewroom.toolkit.tool import Tool
from crewroom.workspace import crew_files, import_file, workspace_files

_MCP, _CREW = "mcp:", "crew:"
_importing = threading.RLock()


@dataclass
class Toolbox:
    tools: dict[str, Tool] = field(default_factory=dict)
    variables: dict[str, Tool] = field(default_factory=dict)  # By their names in Python, which may differ.
    broken: list[str] = field(default_factory=list)  # Why each file that gave no tools could not be loaded.

    @property
    def listed(self) -> list[str]:
        return sorted(name for name, tool in self.tools.items() if not tool.is_hidden)

    def scanned(self, name: str) -> Tool | None:
        return self.tools.get(name) or self.variables.get(name)

    def problem_with(self, entry: ToolEntry) -> str | None:
        """As far as can be told with no server started and crewai-tools not imported."""
        name, arguments = split_entry(entry)
        if arguments and (self.scanned(name) or name.startswith((_MCP, _CREW))):
            return f"only a class of crewai-tools takes arguments here, and {name} is none."
        if name.startswith(_CREW):
            crew = name.removeprefix(_CREW)
            return None if crew in crew_files() else unknown("crew", crew, crew_files())
        if name.startswith(_MCP):
            try:
                server, servers = name.removeprefix(_MCP).partition("/")[0], mcp_servers.configured()
            except InputError as error:
                return str(error)
            return None if server in servers else f"{unknown('MCP server', server, servers)} See config/mcp.json."
        if self.scanned(name) or name in crewai_tool_classes():
            return None
        broken = "".join(f"\nThis tool file did not load: {reason}" for reason in self.broken)
        known = crewai_tool_classes() if name[0].isupper() else self.tools
        problem, listing, _ = unknown("tool", name, known).partition(" Choose from")
        return problem + " `crewroom tools` lists them. One of your own needs @crewroom.tool." * bool(listing) + broken

    def open(self, entry: ToolEntry, settings: Settings, connections: ExitStack) -> list[Tool]:
        """One tool, or all of a server's. Raises RunError."""
        name, arguments = split_entry(entry)
        if tool := self.scanned(name):
            return [tool]
        if name.startswith(_MCP):
            server, _, only = name.removeprefix(_MCP).partition("/")
            return mcp_servers.connect(server, only, settings, connections)
        if name.startswith(_CREW):
            from crewroom.engine.nesting import crew_as_tool  # Crews are checked against a toolbox.

            return [crew_as_tool(name.removeprefix(_CREW))]
        return [make_crewai_tool(name, arguments, settings)]


def as_tool(given: Any) -> Tool:
    """From a function, or a LangChain or CrewAI tool."""
    return adapt(given) if is_foreign(type(given)) else FunctionTool(given)


def split_entry(entry: ToolEntry) -> tuple[str, dict[str, Any]]:
    name, arguments = (entry, None) if isinstance(entry, str) else next(iter(entry.items()))
    return name or "?", arguments or {}


def scan_tools() -> Toolbox:
    """A broken file disables only itself."""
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


@cache
def _import_tools(path: Path, source: bytes) -> dict[str, Tool]:
    """Cached by content, so that an edited file is loaded again."""
    if b"import crewai" in source or b"from crewai" in source:
        importlib.import_module("crewroom.models.quiet_crewai")
    module = import_file(path, source)
    values = {name: value for name, value in vars(module).items() if not name.startswith("_")}
    tools: dict[str, Tool] = {name: FunctionTool(value) for name, value in values.items() if is_marked(value)}
    used_classes = {kind for value in values.values() for kind in type(value).__mro__}
    tools |= {name: adapt(value) for name, value in values.items() if is_foreign(type(value))}
    # CrewAI's template defines a tool as a class, and leaves it to the crew to make one.
    for name, value in values.items():
        is_own_class = isinstance(value, type) and value.__module__ == module.__name__
        if is_own_class and is_foreign(value) and value not in used_classes and not value.__subclasses__():
            tools[name] = adapt(value())
    return tools
