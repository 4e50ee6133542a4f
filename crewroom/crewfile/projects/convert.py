"""Translates a CrewAI project into the data of a crew file, with a warning for each thing that is left out."""

import ast
import json
import os
import re
from datetime import date
from difflib import get_close_matches
from typing import Any

from crewroom.crewfile.projects.json_project import JsonProject
from crewroom.crewfile.projects.project import Entry, Project
from crewroom.crewfile.projects.source import NOT_LITERAL, name_of
from crewroom.crewfile.references import callback_problem
from crewroom.crewfile.spec import RESERVED_INPUTS, TOOL_CALL_KEYS, AgentSpec, TaskSpec
from crewroom.errors import InputError
from crewroom.models.choice import choose_model
from crewroom.settings import load_settings
from crewroom.toolkit.foreign_tools import crewai_tool_classes
from crewroom.toolkit.toolbox import Toolbox

_SUPPORTED_KEYS = {
    "agents": set(AgentSpec.model_fields),
    "tasks": set(TaskSpec.model_fields) - {"arguments", "run", *TOOL_CALL_KEYS},
}
_OUR_KEYS = {
    "llm": "model",
    "guardrails": "guardrail",
    "planning": "reasoning",
    "max_retries": "guardrail_max_retries",
    "output_json": "output",
    "output_pydantic": "output",
}
_PROVIDERS_BY_FAMILY = {"claude": "anthropic", "gemini": "gemini"}
_NEEDS_PYTHON = "its value needs the project's Python to run, so it is left out."

_TEXT_KEYS = ("description", "expected_output", "output_file", "role", "goal", "backstory")
_PLACEHOLDER = re.compile(r"\{\{([A-Za-z_][\w-]*)\}\}|\{([A-Za-z_][\w.-]*)\}")


class _LeftOut(Exception):
    """A value cannot be carried over. The text is the warning."""


class Converter:
    """Converts one project. A `value` below is either plain data from its files, or an expression from its Python."""

    def __init__(self, project: Project | JsonProject, toolbox: Toolbox) -> None:
        self.warnings: list[str] = []
        self._project = project
        self._source = project.source
        self._toolbox = toolbox

    def to_crew(self) -> dict[str, Any]:
        ordered = self._project.tasks_in_order()
        for task in self._project.entries["tasks"]:
            if task not in ordered:
                self._warn(task, "the project's Python leaves this task out of its crew, and so do we.")

        tasks = {task.name: self._convert(task) for task in ordered}
        agents = {agent.name: self._convert(agent) for agent in self._project.entries["agents"]}
        self._assign_agents(tasks, list(agents))
        inputs = infer_inputs(tasks, agents, self._project.example_inputs())

        title = re.sub("[_-]", " ", self._project.folder.resolve().name).capitalize()
        return {"title": title, "inputs": inputs, "agents": agents, "tasks": tasks, **self._crew_settings()}

    def _convert(self, entry: Entry) -> Any:
        """An agent or a task under our keys. What the Python sets outranks the YAML."""
        given = self._project.yaml_of(entry)
        if not isinstance(given, dict):
            return given  # Validation will report it.
        if entry.definition:
            given = given | entry.definition.keywords

        converted = {}
        for key, value in given.items():
            try:
                result = self._convert_value(entry, key, value)
            except _LeftOut as reason:
                self._warn(entry, str(reason), key)
                continue
            if result is not None:
                converted[_OUR_KEYS.get(key, key)] = result
        return converted

    def _convert_value(self, entry: Entry, key: str, value: Any) -> Any:
        """The value for a crew file, or None for nothing. Raises _LeftOut."""
        literal = self._literal(value)
        supported = _SUPPORTED_KEYS[entry.section]
        if _OUR_KEYS.get(key, key) not in supported:
            if literal in (None, False) or key == "name":
                return None
            raise _LeftOut(_unsupported(str(key), supported))
        if literal is None:
            return None

        result = self._translate(entry, key, value, literal)
        if result is NOT_LITERAL:
            raise _LeftOut(_NEEDS_PYTHON)
        return result

    def _translate(self, entry: Entry, key: str, value: Any, literal: Any) -> Any:
        elements = self._source.elements(value) if isinstance(value, ast.expr) else value
        match key:
            case "agent":
                return self._agent(value)
            case "context" if isinstance(elements, list):
                return self._context(elements)
            case "tools" if isinstance(elements, list):
                return self._tools(entry, elements)
            case "output_json" | "output_pydantic":
                return self._output(value)
            case "llm" | "model":
                return self._model(value)
            case "callback":
                return self._callback(value)
            case "verbose" if isinstance(literal, int):
                return bool(literal)
        return literal

    def _agent(self, value: Any) -> Any:
        if agent := self._project.find("agents", value):
            return agent.name
        return None if isinstance(value, ast.expr) else value

    def _context(self, references: list[Any]) -> Any:
        names = []
        for reference in references:
            task = self._project.find("tasks", reference)
            names.append(task.name if task else self._literal(reference))
        return NOT_LITERAL if NOT_LITERAL in names else names

    def _output(self, value: Any) -> dict[str, str]:
        if fields := self._source.fields_of(_as_code(value)):
            return fields
        raise _LeftOut(
            "only a model of texts, numbers, booleans and lists of texts can be read. The answer stays text."
        )

    def _callback(self, value: Any) -> str:
        """The workspace's tool that has the name of the project's function."""
        name = name_of(_as_code(value)).rpartition(".")[2]
        if not self._toolbox.scanned(name):
            raise _LeftOut(
                "it is left out, because the project's Python is never run. To use it, put a function of that name "
                "in the workspace's tools/ folder, with @crewroom.tool and the argument `output: str`."
            )
        if problem := callback_problem(name, self._toolbox):
            raise _LeftOut(f"it is left out, because {problem}")
        return name

    def _model(self, value: Any) -> str:
        node = self._source.resolve(_as_code(value))
        if isinstance(node, ast.Call):  # Such as LLM(model="gpt-4.1").
            named = [keyword.value for keyword in node.keywords if keyword.arg in ("model", "model_name")]
            value = next(iter(named + node.args), node)
        name = self._literal(value)
        if not isinstance(name, str):
            raise _LeftOut("the model's name cannot be read, so the run's model is used.")

        if "/" not in name:
            family = name.partition("-")[0]
            name = f"{_PROVIDERS_BY_FAMILY.get(family, 'openai')}/{name}"
        try:
            choose_model(load_settings(), name)
        except InputError as error:
            raise _LeftOut(f"the run's model is used in place of {name}. {error}") from None
        return name

    def _tools(self, entry: Entry, values: list[Any]) -> list[Any]:
        tools = []
        for value in values:
            code = _as_code(value)
            try:
                tools.append(self._tool(self._source.resolve(code)))
            except _LeftOut as reason:
                self._warn(entry, f"the tool {ast.unparse(code)[:80]} is left out, because {reason}.", "tools")
        return tools

    def _tool(self, node: ast.expr) -> str | dict[str, Any]:
        name = name_of(node)
        if self._toolbox.scanned(name):
            return name
        if name not in crewai_tool_classes():
            raise _LeftOut("it is not in crewai-tools. To use it, copy its file into the workspace's tools/ folder")
        if not isinstance(node, ast.Call):
            return name

        arguments = {keyword.arg: self._literal(keyword.value) for keyword in node.keywords}
        if node.args or None in arguments or NOT_LITERAL in arguments.values():
            raise _LeftOut("its arguments are not plain named values")
        arguments = json.loads(json.dumps(arguments))  # Tuples become lists.
        located = {key: self._absolute(str(key), value) for key, value in arguments.items()}
        return {name: located} if located else name

    def _absolute(self, argument: str, value: Any) -> Any:
        """Make a tool's relative path start in the project's folder, from which CrewAI would run it."""
        if not (isinstance(value, str) and value and re.search("path|file|dir", argument)):
            return value
        path = self._project.folder / value
        return str(path.resolve()) if os.path.exists(path) else value  # noqa: PTH110  pathlib raises for a long name.

    def _assign_agents(self, tasks: dict[str, Any], agents: list[str]) -> None:
        """Give each task that names no agent the only one there is. With several, ask the user."""
        first, *others = agents
        unassigned = [name for name, task in tasks.items() if isinstance(task, dict) and "agent" not in task]
        if unassigned and others:
            advice = (
                f"no agent can be found for this task. Under it, add the line `  agent: {first}`, "
                f"or the same with one of: {', '.join(others)}."
            )
            raise InputError("\n".join(self._project.locate(("tasks", name), advice) for name in unassigned))
        for name in unassigned:
            tasks[name]["agent"] = first

    def _crew_settings(self) -> dict[str, Any]:
        """What can be kept of the arguments of Crew."""
        settings: dict[str, Any] = {}
        for key, (place, given) in self._project.crew_keys().items():
            value = self._literal(given)
            where = f"{place}: {key}"
            if key in ("verbose", "memory") and value is not NOT_LITERAL:
                settings[key] = bool(value)
            elif key == "process" and "sequential" in ast.unparse(self._source.resolve(_as_code(given))):
                settings[key] = "sequential"
            elif key == "process":
                self.warnings.append(f"{where}: Crewroom runs the tasks in order, with no manager.")
            elif key not in ("agents", "tasks", "name") and value not in (None, False):
                self.warnings.append(f"{where}: Crewroom does not support this key.")
        return settings

    def _literal(self, value: Any) -> Any:
        """The value as JSON data, or NOT_LITERAL."""
        if isinstance(value, ast.expr):
            value = self._source.literal(value)
        if any(isinstance(part, dict) and "python" in part for part in (value if isinstance(value, list) else [value])):
            return NOT_LITERAL  # The JSON form's way to name a function or a class.
        try:
            json.dumps(value)
        except (TypeError, ValueError):
            return NOT_LITERAL
        return value

    def _warn(self, entry: Entry, problem: str, *keys: str) -> None:
        self.warnings.append(self._project.locate((entry.section, entry.name, *keys), problem))


def _as_code(value: Any) -> ast.expr:
    """The value as an expression. CrewAI takes a name in the YAML for that of a method or class in the Python."""
    return value if isinstance(value, ast.expr) else ast.Name(str(value))


def _unsupported(key: str, supported: set[str]) -> str:
    close = get_close_matches(key.lower(), supported, n=1, cutoff=0.8)  # max_rpm is no slip for max_iter.
    suggestion = f" Did you mean '{close[0]}'?" if close else ""
    return f"Crewroom does not support this key.{suggestion}"


def infer_inputs(tasks: dict[str, Any], agents: dict[str, Any], examples: dict[str, str]) -> dict[str, Any]:
    """An input for each placeholder, with its example as the default. Rewrites the placeholders in our form."""
    our_names = _rewrite_placeholders(tasks, agents)
    defaults = dict(examples)
    if not defaults.get("current_year"):  # CrewAI's template computes it in main.py.
        defaults["current_year"] = str(date.today().year)  # noqa: DTZ011

    # The first input takes the chat message, so the examples' order leads, and then come those with no default.
    order = [name for name in examples if name in our_names]
    order += sorted(our_names, key=lambda name: name in defaults)

    inputs = {}
    for name in order:
        declared = {"prompt": re.sub("[_-]", " ", name).capitalize()}
        if name in defaults:
            declared["default"] = defaults[name]
        inputs[our_names[name]] = declared
    return inputs


def _rewrite_placeholders(tasks: dict[str, Any], agents: dict[str, Any]) -> dict[str, str]:
    """Returns our name for each placeholder, which differs where a task or Crewroom itself has taken theirs."""
    our_names: dict[str, str] = {}

    def rewrite(match: re.Match[str]) -> str:
        name = match[1] or match[2]
        if "." in name:
            return f"{{{match[0]}}}"  # To CrewAI this is plain text.
        is_taken = name in RESERVED_INPUTS or name in tasks
        our_names[name] = f"{name}_input" if is_taken else name
        return f"{{{our_names[name]}}}"

    entries = [entry for entry in [*tasks.values(), *agents.values()] if isinstance(entry, dict)]
    for entry in entries:
        for key in _TEXT_KEYS:
            if isinstance(entry.get(key), str):
                entry[key] = _PLACEHOLDER.sub(rewrite, entry[key])
    return our_names
