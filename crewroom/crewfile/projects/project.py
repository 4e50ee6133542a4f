"""Finds a CrewAI project's files, and pairs each agent and task of its YAML with its definition in the Python."""

import ast
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from crewroom.crewfile.projects.source import Definition, Source, name_of
from crewroom.crewfile.spec import RESERVED_TASKS
from crewroom.crewfile.yamlfile import KeyPath, YamlFile
from crewroom.errors import InputError, unknown
from crewroom.workspace import read_text

_CLASSES = {"agents": "Agent", "tasks": "Task"}
_CONFIG_FOLDERS = (".", "config", "src/*/config", "src/*/crews/*/config")
_MAX_NAME_LENGTH = 56  # Leaves room for a line number, which sets two of one name apart.


@dataclass
class Entry:
    """An agent or a task, which may be in the YAML, in the Python, or in both."""

    section: str  # "agents" or "tasks".
    name: str  # In the crew file.
    yaml_key: str | None
    definition: Definition | None


class Project:
    """A folder in CrewAI's layout. One that cannot be read raises InputError."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        config = _config_folder(folder)
        self._files = {section: _yaml_file(config, section) for section in _CLASSES}
        self._code_folder = config.parent if config.name == "config" else config
        self.source = Source(_crew_module(self._code_folder))
        if hooks := self.source.hooks():
            raise InputError(
                f"{self.source.path}: the crew needs {', '.join(hooks)}, but a project's Python is never run. "
                "Take those out, and give their work to a tool step."
            )
        self.entries = {section: self._find_entries(section) for section in _CLASSES}

    def yaml_of(self, entry: Entry) -> Any:
        """What the YAML has for an agent or a task."""
        return self._yaml(entry.section).get(entry.yaml_key or "") or {}

    def example_inputs(self) -> dict[str, str]:
        main = self._code_folder / "main.py"
        return Source(main).example_inputs() if main.is_file() else {}

    def crew_keys(self) -> dict[str, tuple[str, Any]]:
        """The arguments of Crew, each with where it stands and its expression."""
        return {key: (self.line_of(node), node) for key, node in self.source.crew_keywords().items()}

    def tasks_in_order(self) -> list[Entry]:
        """The tasks that the crew runs: those that Crew is given, or else those with @task, or else all."""
        given = self.source.crew_keywords().get("tasks")
        elements = self.source.elements(given) if given else None
        listed = [self.find("tasks", element) for element in elements or []]
        if listed and all(listed):
            return list(filter(None, listed))

        tasks = self.entries["tasks"]
        return [task for task in tasks if task.definition and task.definition.is_decorated] or tasks

    def find(self, section: str, reference: Any) -> Entry | None:
        """The entry that a Python expression means, or a name in the YAML, which CrewAI takes for that of a method."""
        entries = self.entries[section]
        matches = []
        if isinstance(reference, ast.expr):
            call = self.source.resolve(reference)
            matches += [entry for entry in entries if entry.definition and entry.definition.call is call]
            reference = name_of(reference)
        matches += [entry for entry in entries if entry.definition and entry.definition.name == reference]
        matches += [entry for entry in entries if entry.yaml_key == reference]
        return matches[0] if matches else None

    def locate(self, location: KeyPath, problem: str) -> str:
        """A problem at a place in the converted crew, as a message with the line of the project that caused it."""
        section = "agents" if location[:1] == ("agents",) else "tasks"
        entry = next((entry for entry in self.entries[section] if (entry.name,) == location[1:2]), None)
        if not entry:
            return self._files[section].locate(location[1:], problem)

        if entry.definition:
            keywords = entry.definition.keywords
            if len(location) > 2 and location[2] in keywords:
                return f"{self.line_of(keywords[str(location[2])])}: {entry.name}.{location[2]}: {problem}"
            if not entry.yaml_key:
                return f"{self.line_of(entry.definition.call)}: {'.'.join(map(str, location[1:3]))}: {problem}"
        return self._files[section].locate((str(entry.yaml_key), *location[2:]), problem)

    def line_of(self, node: ast.expr) -> str:
        return f"{self.source.path}, line {node.lineno}"

    def _yaml(self, section: str) -> dict[str, Any]:
        file = self._files[section]
        if not isinstance(file.data, dict) or not file.data:
            raise InputError(file.locate((), f"expected the {section}, each as 'name:' with indented lines under it."))
        return {str(key): value for key, value in file.data.items()}

    def _find_entries(self, section: str) -> list[Entry]:
        """Those that the Python defines, and then those that only the YAML has."""
        in_yaml = self._yaml(section)
        entries: list[Entry] = []
        for definition in self.source.definitions(_CLASSES[section]):
            key = definition.yaml_key
            if key and key not in in_yaml:
                problem = unknown("entry", key, in_yaml)
                raise InputError(f"{self.line_of(definition.call)}: {section}.yaml has an {problem}")
            if not key and definition.name in in_yaml:
                key = definition.name
            entries.append(Entry(section, _unused_name(key, definition, entries), key, definition))

        used = {entry.yaml_key for entry in entries}
        return entries + [Entry(section, valid_name(key), key, None) for key in in_yaml if key not in used]


def _config_folder(folder: Path) -> Path:
    """The folder that holds agents.yaml."""
    for pattern in _CONFIG_FOLDERS:
        found = sorted({path.parent for path in folder.glob(f"{pattern}/agents.y*ml")})
        if len(found) > 1:
            raise InputError(f"{folder} holds several crews. Name one of: {', '.join(map(str, found))}.")
        if found:
            return found[0]
    raise InputError(
        f"{folder} is not a CrewAI project: it has no crew.jsonc, and no agents.yaml here, in config/ or in "
        "src/NAME/config/."
    )


def _yaml_file(config: Path, section: str) -> YamlFile:
    path = min(config.glob(f"{section}.y*ml"), default=None)
    if not path:
        raise InputError(f"{config} has agents.yaml, but no {section}.yaml.")
    return YamlFile(read_text(path), str(path))


def _crew_module(folder: Path) -> Path | None:
    """The Python file that makes the tasks. crew.py is tried first, and then other names with "crew"."""
    paths = sorted(folder.glob("*.py"), key=lambda path: (path.name != "crew.py", "crew" not in path.name, path.name))
    return next((path for path in paths if b"Task(" in path.read_bytes()), None)


def _unused_name(yaml_key: str | None, definition: Definition, earlier: list[Entry]) -> str:
    """The entry's key in the YAML. If an earlier one is made from that too, its name in the Python."""
    name = valid_name(definition.name)
    if yaml_key and all(entry.yaml_key != yaml_key for entry in earlier):
        name = valid_name(yaml_key)
    if any(entry.name == name for entry in earlier):
        return f"{name}_{definition.call.lineno}"
    return name


def valid_name(text: str) -> str:
    name = re.sub(r"[^\w-]", "_", text)[:_MAX_NAME_LENGTH]
    if re.match("[A-Za-z_]", name) and name not in RESERVED_TASKS:
        return name
    return f"_{name}"
