"""Finds and loads crews: crew files, and folders of CrewAI projects."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from crewroom.crewfile.crewai_project import Project
from crewroom.crewfile.profiles import as_written, profile_files, with_profiles
from crewroom.crewfile.spec import AgentSpec, CrewSpec
from crewroom.crewfile.validation import find_faults
from crewroom.crewfile.yamlfile import Place, YamlFile, to_yaml
from crewroom.errors import InputError, NotFound, not_found
from crewroom.toolkit.toolbox import Toolbox, scan_tools
from crewroom.workspace import crew_files, find_workspace, read_text

MAX_MESSAGE_LENGTH = 100_000
_MOST_FAULTS = 50
_PROJECT_FILES = ("agents.yaml", "tasks.yaml", "agents.yml", "tasks.yml")
_read = lru_cache(maxsize=64)(YamlFile)  # Each click and each run reads its crew, and the parser is slow.


@dataclass(frozen=True)
class Crew:
    name: str
    text: str  # A whole crew file, of which each run keeps a copy.
    spec: CrewSpec
    toolbox: Toolbox
    warnings: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return self.spec.title or self.name


def load_crew(name_or_path: str) -> Crew:
    files = crew_files()
    path = files.get(name_or_path) or files.get(name_or_path.lower()) or Path(name_or_path).expanduser()
    if path.name in _PROJECT_FILES and path.is_file():
        path = path.parent
    if name_or_path and len(name_or_path) < 255 and path.is_dir():
        return _load_project(path)
    if path.suffix.lower() not in (".yaml", ".yml"):
        raise NotFound(f"{not_found('crew', name_or_path, files)} The workspace is {find_workspace()}.")
    return parse_crew(read_text(path), path.stem, str(path))


def load_listed_crew(name: str) -> Crew:
    """For names from the network, which must never be taken for paths."""
    if name not in crew_files():
        raise not_found("crew", name, crew_files())
    return load_crew(name)


def peek_at_crew(path: Path) -> CrewSpec:
    """For a listing. Importing the tools is slow, so it is left out unless the file's shape is wrong."""
    if path.is_file():
        with suppress(ValidationError):
            return CrewSpec.model_validate(with_profiles(_read(read_text(path), str(path)).data))
    return load_crew(str(path)).spec


def parse_crew(text: str, name: str, label: str) -> Crew:
    file, toolbox = _read(text, label), scan_tools()
    data = with_profiles(file.data)
    spec = _checked(data, toolbox, file.fault)
    return Crew(name, text if data == file.data else to_yaml(data), spec, toolbox)


def crew_of_one(name: str, agent: AgentSpec) -> Crew:
    """For a turn of a conversation."""
    data = {
        "inputs": {"message": {"max": MAX_MESSAGE_LENGTH, "prompt": "Write something."}},
        "agents": {"agent": as_written(agent)},
        "tasks": {"reply": {"agent": "agent", "description": "{message}", "expected_output": "Your reply."}},
    }
    toolbox = scan_tools()
    return Crew(name, to_yaml(data), _checked(data, toolbox, lambda _, problem: f"{name}: {problem}"), toolbox)


def _load_project(folder: Path) -> Crew:
    toolbox = scan_tools()
    project = Project(folder, toolbox)
    spec = _checked(project.crew, toolbox, project.fault)
    return Crew(folder.resolve().name, to_yaml(project.crew), spec, toolbox, tuple(project.warnings))


def _checked(data: Any, toolbox: Toolbox, locate: Callable[[Place, str], str]) -> CrewSpec:
    if faults := [locate(*fault) for fault in find_faults(data, toolbox, profile_files())]:
        more = [f"There are {len(faults) - _MOST_FAULTS} more."] if len(faults) > _MOST_FAULTS else []
        raise InputError("\n".join(faults[:_MOST_FAULTS] + more))
    return CrewSpec.model_validate(data)
