"""A CrewAI project's agents.yaml, tasks.yaml and Python as a crew file."""

import ast
import json
import os
import re
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from crewroom.crewfile.crewai_source import NOT_LITERAL, Made, Source, name_of
from crewroom.crewfile.spec import AgentSpec, TaskSpec
from crewroom.crewfile.validation import RESERVED_INPUTS
from crewroom.crewfile.yamlfile import Place, YamlFile
from crewroom.errors import InputError, unknown
from crewroom.models.choice import choose_model
from crewroom.settings import load_settings
from crewroom.toolkit.foreign_tools import crewai_tool_classes
from crewroom.toolkit.toolbox import Toolbox
from crewroom.workspace import read_text

_KEYS = {
    "agents": {*AgentSpec.model_fields},
    "tasks": {*TaskSpec.model_fields} - {"arguments", "run", "check", "finish", "fallback"},
}
_RENAMED = {"llm": "model", "guardrails": "guardrail", "planning": "reasoning", "max_retries": "guardrail_max_retries"}
_TEXT_KEYS = ("description", "expected_output", "output_file", "role", "goal", "backstory")
_PLACEHOLDER = re.compile(r"\{\{([A-Za-z_][\w-]*)\}\}|\{([A-Za-z_][\w.-]*)\}")
_PROVIDERS_BY_MODEL = {"claude": "anthropic", "gemini": "gemini"}


@dataclass
class _Entry:
    """An agent or a task."""

    name: str
    key: str | None
    made: Made | None


class Project:
    def __init__(self, folder: Path, toolbox: Toolbox) -> None:
        self.warnings: list[str] = []
        self._folder, self._toolbox = folder, toolbox
        config = _config_folder(folder)
        paths = {section: _yaml_in(config, section) for section in _KEYS}
        self._files = {section: YamlFile(read_text(path), str(path)) for section, path in paths.items() if path}
        if "tasks" not in self._files:
            raise InputError(f"{config} has agents.yaml, but no tasks.yaml.")
        code = config.parent if config.name == "config" else config
        self._source = Source(_crew_module(code))
        self._entries = {section: self._find_entries(section) for section in _KEYS}
        self._origins: dict[Place, str] = {}  # For each place that the Python set, its file and line.
        tasks = {entry.name: self._convert("tasks", entry) for entry in self._ordered_tasks()}
        agents = {entry.name: self._convert("agents", entry) for entry in self._entries["agents"]}
        self._settle_agents(tasks, agents)
        examples = Source(code / "main.py" if (code / "main.py").is_file() else None).example_inputs()
        inputs = self._infer_inputs(tasks, agents, examples)
        title = folder.resolve().name.replace("_", " ").replace("-", " ").capitalize()
        self.crew = {"title": title, "inputs": inputs, "agents": agents, "tasks": tasks, **self._crew_settings()}

    def fault(self, place: Place, problem: str) -> str:
        """The problem, after the line of the project's own files that caused it."""
        section = str(place[0]) if place and place[0] in _KEYS else "tasks"
        entry = next((entry for entry in self._entries[section] if entry.name in place[1:2]), None)
        if origin := self._origins.get(place[:3]) or (entry and not entry.key and self._origins.get(place[:2])):
            return f"{origin}: {'.'.join(map(str, place[1:3]))}: {problem}"
        return self._files[section].fault((str(entry.key), *place[2:]) if entry else place[1:], problem)

    def _yaml(self, section: str) -> dict[str, Any]:
        file = self._files[section]
        if not isinstance(file.data, dict) or not file.data:
            raise InputError(file.fault((), f"expected the {section}, each as 'name:' with indented lines under it."))
        return {str(key): value for key, value in file.data.items()}

    def _find_entries(self, section: str) -> list[_Entry]:
        keys, entries = self._yaml(section), list[_Entry]()
        for made in self._source.made(section[:-1].title()):
            key = made.key or (made.name if made.name in keys else None)
            if key and key not in keys:
                raise InputError(f"{self._line(made.call)}: {section}.yaml has an {unknown('entry', key, keys)}")
            name = _valid_name(key if key and all(entry.key != key for entry in entries) else made.name)
            taken = {entry.name for entry in entries}
            entries.append(_Entry(f"{name}_{made.call.lineno}" if name in taken else name, key, made))
        used = {entry.key for entry in entries}
        return entries + [_Entry(_valid_name(key), key, None) for key in keys if key not in used]

    def _ordered_tasks(self) -> list[_Entry]:
        entries, listed = self._entries["tasks"], self._source.crew_keywords().get("tasks")
        named = [self._entry("tasks", node) for node in (listed and self._source.entries(listed)) or []]
        ordered = [entry for entry in entries if entry.made and entry.made.is_decorated] or entries
        if named and all(named):
            ordered = [entry for entry in named if entry]
        for entry in entries:
            if entry not in ordered:
                self._warn("tasks", entry, None, "the project's Python leaves this task out of its crew, and so do we.")
        return ordered

    def _entry(self, section: str, reference: Any) -> _Entry | None:
        """By a Python expression, or a name in the YAML, which CrewAI takes for that of a method."""
        entries = self._entries[section]
        if isinstance(reference, ast.expr):
            call = self._source.resolve(reference)
            if found := next((entry for entry in entries if entry.made and entry.made.call is call), None):
                return found
            reference = name_of(reference)
        by_method = (entry for entry in entries if entry.made and entry.made.name == reference)
        return next(by_method, None) or next((entry for entry in entries if entry.key == reference), None)

    def _convert(self, section: str, entry: _Entry) -> Any:
        written = self._yaml(section).get(entry.key or "") or {}
        if not isinstance(written, dict):
            return written
        given = dict(written)
        if entry.made:
            self._origins[section, entry.name] = self._line(entry.made.call)
            for key, node in entry.made.keywords.items():
                given[key], self._origins[section, entry.name, key] = node, self._line(node)
        converted = {}
        for key, value in given.items():
            ours = "output" if key in ("output_json", "output_pydantic") else _RENAMED.get(key, key)
            if ours in _KEYS[section]:
                value = self._value(section, entry, key, ours, value)
            elif self._literal(value) not in (None, False) and key != "name":
                close = unknown("key", str(key), _KEYS[section]).partition("Did")
                self._warn(section, entry, key, f"Crewroom does not support this key. {''.join(close[1:])}".strip())
            if ours in _KEYS[section] and value is not None:
                converted[ours] = value
        return converted

    def _value(self, section: str, entry: _Entry, key: str, ours: str, value: Any) -> Any:
        is_code = isinstance(value, ast.expr)
        listed = self._source.entries(value) if is_code else value if isinstance(value, list) else None
        result, problem = self._literal(value), "its value needs the project's Python to run, so it is left out."
        if ours == "agent":
            found = self._entry("agents", value)
            result = found.name if found else None if is_code else value
        elif ours == "context" and listed is not None:
            tasks = [self._entry("tasks", task) for task in listed]
            names = [task.name if task else self._literal(other) for task, other in zip(tasks, listed, strict=True)]
            result = NOT_LITERAL if NOT_LITERAL in names else names
        elif ours == "tools" and listed is not None:
            result = list(filter(None, (self._tool(section, entry, tool) for tool in listed)))
        elif ours == "output" and key != ours:
            result = self._source.fields_of(value if is_code else ast.Name(str(value))) or NOT_LITERAL
            problem = "only a model of texts, numbers, booleans and lists of texts can be read. The answer stays text."
        elif ours == "model" and result is not None:
            result, problem = self._model(value)
        elif ours == "verbose" and isinstance(result, int):
            result = bool(result)
        if result is NOT_LITERAL:
            self._warn(section, entry, key, problem)
        return None if result is NOT_LITERAL else result

    def _tool(self, section: str, entry: _Entry, given: Any) -> Any:
        written = ast.unparse(given) if isinstance(given, ast.expr) else str(given)
        node = self._source.resolve(given if isinstance(given, ast.expr) else ast.Name(written))
        name = name_of(node)
        if self._toolbox.scanned(name):
            return name
        reason = "it is not in crewai-tools. To use it, copy its file into the workspace's tools/ folder"
        if name in crewai_tool_classes():
            call = node if isinstance(node, ast.Call) else ast.Call(node, [], [])
            arguments = {keyword.arg: self._source.literal(keyword.value) for keyword in call.keywords}
            if not call.args and None not in arguments and _is_json(arguments):
                plain = {key: self._located(key, value) for key, value in json.loads(json.dumps(arguments)).items()}
                return {name: plain} if plain else name
            reason = "its arguments are not plain named values"
        self._warn(section, entry, "tools", f"the tool {written[:80]} is left out, because {reason}.")
        return None

    def _located(self, key: str, value: Any) -> Any:
        """CrewAI runs a project from its own folder, so that is where a tool's relative path starts."""
        is_a_path = isinstance(value, str) and value and re.search("path|file|dir", key)
        return str((self._folder / value).resolve()) if is_a_path and os.path.exists(self._folder / value) else value  # noqa: PTH110

    def _model(self, given: Any) -> tuple[Any, str]:
        node = self._source.resolve(given if isinstance(given, ast.expr) else ast.Name(str(given)))
        if isinstance(node, ast.Call):
            named = [keyword.value for keyword in node.keywords if keyword.arg in ("model", "model_name")]
            given = next(iter(named + node.args), node)
        name = self._literal(given)
        if not isinstance(name, str):
            return NOT_LITERAL, "the model's name cannot be read, so the run's model is used."
        name = name if "/" in name else f"{_PROVIDERS_BY_MODEL.get(name.partition('-')[0], 'openai')}/{name}"
        try:
            choose_model(load_settings(), name)
        except InputError as error:
            return NOT_LITERAL, f"the run's model is used in place of {name}. {error}"
        return name, ""

    def _settle_agents(self, tasks: dict[str, Any], agents: dict[str, Any]) -> None:
        unsettled = [name for name, task in tasks.items() if isinstance(task, dict) and "agent" not in task]
        if len(agents) == 1:
            for name in unsettled:
                tasks[name]["agent"] = next(iter(agents))
        elif unsettled:
            advice = f"no agent can be found for this task. Under it, add the line `  agent: {next(iter(agents))}`"
            others = f", or the same with one of: {', '.join(list(agents)[1:])}."
            raise InputError("\n".join(self.fault(("tasks", name), advice + others) for name in unsettled))

    def _infer_inputs(self, tasks: dict[str, Any], agents: dict[str, Any], examples: dict[str, str]) -> dict[str, Any]:
        found: dict[str, str] = {}

        def ours(match: re.Match[str]) -> str:
            name = match[1] or match[2]
            if "." in name:
                return f"{{{match[0]}}}"  # To CrewAI this is plain text.
            found[name] = f"{name}_input" if name in RESERVED_INPUTS or name in tasks else name
            return f"{{{found[name]}}}"

        for entry in [*tasks.values(), *agents.values()]:
            for key in _TEXT_KEYS if isinstance(entry, dict) else ():
                if isinstance(entry.get(key), str):
                    entry[key] = _PLACEHOLDER.sub(ours, entry[key])
        defaults = examples | {"current_year": examples.get("current_year") or str(date.today().year)}  # noqa: DTZ011
        order = [name for name in examples if name in found] + sorted(found, key=lambda name: name in defaults)
        return {
            found[name]: {"prompt": re.sub("[_-]", " ", name).capitalize()}
            | ({"default": defaults[name]} if name in defaults else {})
            for name in order
        }

    def _crew_settings(self) -> dict[str, bool]:
        settings = {}
        for key, node in self._source.crew_keywords().items():
            value = self._source.literal(node)
            if key in ("verbose", "memory") and value is not NOT_LITERAL:
                settings[key] = bool(value)
            elif key == "process" and "sequential" not in ast.unparse(node):
                self.warnings.append(f"{self._line(node)}: process: Crewroom runs the tasks in order, with no manager.")
            elif key not in ("agents", "tasks", "process", "name") and value not in (None, False):
                self.warnings.append(f"{self._line(node)}: {key}: Crewroom does not support this key.")
        return settings

    def _literal(self, value: Any) -> Any:
        value = self._source.literal(value) if isinstance(value, ast.expr) else value
        return value if _is_json(value) else NOT_LITERAL

    def _warn(self, section: str, entry: _Entry, key: str | None, problem: str) -> None:
        self.warnings.append(self.fault((section, entry.name, key) if key else (section, entry.name), problem))

    def _line(self, node: ast.expr) -> str:
        return f"{self._source.path}, line {node.lineno}"


def _config_folder(folder: Path) -> Path:
    for pattern in (
        "agents.y*ml",
        "config/agents.y*ml",
        "src/*/config/agents.y*ml",
        "src/*/crews/*/config/agents.y*ml",
    ):
        found = sorted({path.parent for path in folder.glob(pattern)})
        if len(found) > 1:
            raise InputError(f"{folder} holds several crews. Name one of: {', '.join(map(str, found))}.")
        if found:
            return found[0]
    if any(folder.glob("crew.json*")):
        raise InputError(
            f"{folder} is in CrewAI's JSON form, and Crewroom reads only the YAML form of `crewai create crew "
            "--classic`. Its agents and tasks have the same keys in a crew file, which `crewroom new NAME` starts."
        )
    raise InputError(
        f"{folder} is not a CrewAI project: it has no agents.yaml here, in config/ or in src/NAME/config/."
    )


def _yaml_in(folder: Path, stem: str) -> Path | None:
    return min(folder.glob(f"{stem}.y*ml"), default=None)


def _crew_module(folder: Path) -> Path | None:
    paths = sorted(folder.glob("*.py"), key=lambda path: (path.name != "crew.py", "crew" not in path.name, path.name))
    return next((path for path in paths if b"Task(" in path.read_bytes()), None)


def _valid_name(key: str) -> str:
    name = re.sub(r"[^\w-]", "_", key)[:56]
    return name if re.match("[A-Za-z_]", name) and name not in ("item", "answer") else f"_{name}"


def _is_json(value: Any) -> bool:
    try:
        json.dumps(value)
    except (TypeError, ValueError):
        return False
    return True
