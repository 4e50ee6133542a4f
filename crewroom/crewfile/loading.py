"""Finds and loads crews: crew files, and folders of CrewAI projects."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from crewroom.crewfile.profiles import as_written, profile_files, with_profiles
from crewroom.crewfile.projects.convert import Converter
from crewroom.crewfile.projects.json_project import JsonProject, json_file
from crewroom.crewfile.projects.project import Project
from crewroom.crewfile.spec import AgentSpec, CrewSpec
from crewroom.crewfile.validation import find_problems
from crewroom.crewfile.yamlfile import KeyPath, parsed, to_yaml
from crewroom.errors import InputError, NotFound, not_found
from crewroom.toolkit.toolbox import Toolbox, scan_tools
from crewroom.workspace import crew_files, find_workspace, read_text

MAX_MESSAGE_LENGTH = 100_000
_MAX_PROBLEMS_SHOWN = 50
_MAX_PATH_LENGTH = 255
_PROJECT_FILES = ("agents.yaml", "tasks.yaml", "agents.yml", "tasks.yml", "crew.jsonc", "crew.json")


@dataclass(frozen=True)
class Crew:
    """A crew that has passed validation, with the tools that it can name."""

    name: str
    text: str  # A whole crew file, of which each run keeps a copy.
    spec: CrewSpec
    toolbox: Toolbox
    warnings: tuple[str, ...] = ()
    path: str | None = None  # If it was loaded by its path, and not by its name.

    @property
    def title(self) -> str:
        return self.spec.title or self.name

    @property
    def description(self) -> str:
        return self.spec.description or f"Have a crew make this: {self.title}."


def load_crew(name_or_path: str) -> Crew:
    """Load a crew of the workspace by name, or a crew file or a CrewAI project by path. Raises InputError."""
    files = crew_files()
    name = name_or_path if name_or_path in files else name_or_path.lower()
    if name in files:
        path = files[name]
        return _load_project(path) if path.is_dir() else parse_crew(read_text(path), name, str(path))

    path = Path(name_or_path).expanduser()
    if path.name in _PROJECT_FILES and path.is_file():
        path = path.parent
    could_be_a_folder = 0 < len(name_or_path) < _MAX_PATH_LENGTH
    if could_be_a_folder and path.is_dir():
        crew = _load_project(path)
    elif path.suffix.lower() in (".yaml", ".yml"):
        crew = parse_crew(read_text(path), path.stem, str(path))
    else:
        raise NotFound(f"{not_found('crew', name_or_path, files)} The workspace is {find_workspace()}.")
    return replace(crew, path=str(path.resolve()))


def load_listed_crew(name: str) -> Crew:
    """Load a crew of the workspace by name only. A name from the network must never be taken for a path."""
    if name not in crew_files():
        raise not_found("crew", name, crew_files())
    return load_crew(name)


def sound_crews() -> list[Crew]:
    """The workspace's crews, but for broken ones. Starting one of those says what is wrong with it."""
    crews = []
    for name in crew_files():
        with suppress(InputError):
            crews.append(replace(load_crew(name), name=name))
    return crews


def peek_at_crew(path: Path) -> CrewSpec:
    """Read a crew for a listing. Only its shape is validated, because importing the tools is slow."""
    if path.is_file():
        file = parsed(read_text(path), str(path))
        with suppress(ValidationError):
            return CrewSpec.model_validate(with_profiles(file.data))
    return load_crew(str(path)).spec


def parse_crew(text: str, name: str, label: str) -> Crew:
    """Load a crew from the text of its file, which errors call `label`."""
    file = parsed(text, label)
    toolbox = scan_tools()
    data = with_profiles(file.data)
    spec = _validated(data, toolbox, file.locate)
    if data != file.data:
        text = to_yaml(data)
    return Crew(name, text, spec, toolbox)


def crew_of_one(name: str, agent: AgentSpec) -> Crew:
    """A crew in which one agent replies to one message: a turn of a conversation."""
    data = {
        "inputs": {"message": {"max": MAX_MESSAGE_LENGTH, "prompt": "Write something."}},
        "agents": {"agent": as_written(agent)},
        "tasks": {"reply": {"agent": "agent", "description": "{message}", "expected_output": "Your reply."}},
    }
    toolbox = scan_tools()
    spec = _validated(data, toolbox, lambda _location, problem: f"{name}: {problem}")
    return Crew(name, to_yaml(data), spec, toolbox)


def _load_project(folder: Path) -> Crew:
    toolbox = scan_tools()
    crew_file = json_file(folder, "crew")
    project = JsonProject(crew_file) if crew_file else Project(folder)
    converter = Converter(project, toolbox)
    data = converter.to_crew()
    spec = _validated(data, toolbox, project.locate)
    return Crew(folder.resolve().name, to_yaml(data), spec, toolbox, tuple(converter.warnings))


def _validated(data: Any, toolbox: Toolbox, locate: Callable[[KeyPath, str], str]) -> CrewSpec:
    """The spec, or an InputError with a line for each problem. `locate` says where in the user's files one is."""
    problems = find_problems(data, toolbox, profile_files())
    if not problems:
        return CrewSpec.model_validate(data)

    lines = [locate(location, problem) for location, problem in problems[:_MAX_PROBLEMS_SHOWN]]
    if len(problems) > len(lines):
        lines.append(f"There are {len(problems) - len(lines)} more.")
    raise InputError("\n".join(lines))
