"""Agents' profiles: the files in config/agents/, and their use in a crew."""

import re
from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from crewroom.crewfile.placeholders import escape
from crewroom.crewfile.references import Problem, agent_problems
from crewroom.crewfile.spec import AGENT_TEXT_KEYS, AgentSpec
from crewroom.crewfile.validation import shape_problems
from crewroom.crewfile.yamlfile import KeyPath, YamlFile
from crewroom.errors import InputError, not_found, unknown
from crewroom.toolkit.toolbox import Toolbox, scan_tools
from crewroom.workspace import BUNDLED, find_workspace, read_text, workspace_files

if TYPE_CHECKING:
    from PIL.Image import Image

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
_AVATAR_SIZE = (96, 96)
_NEXUS_ROOT = "agentProfile"  # A profile written for Nexus has all its keys under this one.
_OUR_KEYS = {"actions": "tools", "planning": "reasoning", "planners": "reasoning", "feedback": "guardrail"}


@dataclass(frozen=True)
class Profile:
    """An agent that has a file of its own, so that any crew or thread can use it."""

    name: str
    spec: AgentSpec
    warnings: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return self.spec.name or self.spec.role


def profile_files() -> dict[str, Path]:
    return dict(sorted(workspace_files("config/agents", ".yaml", ".yml").items()))


def load_profile(name: str) -> Profile:
    """Read and validate a profile, in our form or in that of Nexus. Raises InputError."""
    path = profile_files().get(name)
    if not path:
        raise not_found("agent", name, profile_files())
    file = _ProfileFile(path)
    toolbox = scan_tools()

    data = file.agent_data()
    warnings = _adapt_nexus_profile(data, toolbox) if file.is_from_nexus else []
    if persona := data.pop("persona", None):
        data = {"role": data.get("name", name), "goal": "Be of help, in character.", "backstory": persona} | data
    data.setdefault("uploads", name)

    if problems := _problems_of(data, toolbox):
        raise InputError("\n".join(file.locate(problems)))
    return Profile(name, AgentSpec.model_validate(data), tuple(file.locate(warnings)))


def as_written(spec: AgentSpec, inputs: Container[str] = ()) -> dict[str, Any]:
    """An agent as a crew file would hold it. Braces stay text, unless they name one of the crew's inputs."""
    data = spec.model_dump(exclude_defaults=True)
    return data | {key: escape(data[key], inputs) for key in AGENT_TEXT_KEYS if key in data}


def with_profiles(crew: Any) -> Any:
    """The crew's data, with each profile that it names written out. What is wrong stays, for validation to find."""
    if not isinstance(crew, dict):
        return crew
    agents = crew.get("agents") or {}
    if isinstance(agents, list):
        agents = {str(name): name for name in agents}
    if not isinstance(agents, dict) or not isinstance(crew.get("tasks"), dict):
        return crew

    profiles = profile_files()
    tasks = [task for task in crew["tasks"].values() if isinstance(task, dict)]
    reviews = [task["review"] for task in tasks if isinstance(task.get("review"), dict)]
    named_by_tasks = [str(part.get("agent")) for part in tasks + reviews]
    agents = agents | {name: name for name in named_by_tasks if name in profiles and name not in agents}

    inputs = crew["inputs"] if isinstance(crew.get("inputs"), dict) else ()
    for name, agent in agents.items():
        if isinstance(agent, str) and agent in profiles:
            agents[name] = as_written(load_profile(agent).spec, inputs)
    return crew | {"agents": agents} if agents else crew


def avatar_image(avatar: str) -> "Image | None":
    """The image of this name beside the profiles. An avatar can come from a stored run, so it is never a path."""
    if not re.fullmatch(r"\w[\w .-]*", avatar) or not avatar.lower().endswith(IMAGE_SUFFIXES):
        return None
    import PIL.Image  # noqa: PLC0415  Pillow is slow to import.

    for root in (find_workspace(), BUNDLED):
        path = root / "config/agents" / avatar
        with suppress(OSError, PIL.Image.DecompressionBombError), PIL.Image.open(path) as image:
            image.thumbnail(_AVATAR_SIZE)
            return image.convert("RGBA")
    return None


class _ProfileFile:
    """A profile's YAML, which may spell some keys as Nexus or CrewAI do."""

    def __init__(self, path: Path) -> None:
        self._file = YamlFile(read_text(path), str(path))
        self.is_from_nexus = isinstance(self._file.data, dict) and _NEXUS_ROOT in self._file.data
        self._root: KeyPath = (_NEXUS_ROOT,) if self.is_from_nexus else ()

        self._written = self._file.data[_NEXUS_ROOT] if self.is_from_nexus else self._file.data
        if not isinstance(self._written, dict):
            problem = "a profile needs 'name:' and 'persona:', or role, goal and backstory."
            raise InputError(self._file.locate(self._root, problem))
        filled_in = [key for key, value in self._written.items() if value not in (None, [], "")]
        self._spellings: dict[Any, Any] = {_OUR_KEYS.get(key, key): key for key in filled_in}

    def agent_data(self) -> dict[str, Any]:
        """The values that are not empty, under our keys."""
        return {key: self._written[spelling] for key, spelling in self._spellings.items()}

    def locate(self, problems: list[Problem]) -> list[str]:
        """Each problem as a message, with the line and the key as they are in the file."""
        messages = []
        for location, problem in problems:
            if location:
                location = (self._spellings.get(location[0], location[0]), *location[1:])
            messages.append(self._file.locate((*self._root, *location), problem))
        return messages


def _problems_of(data: dict[str, Any], toolbox: Toolbox) -> list[Problem]:
    # A misspelt persona would otherwise show as a missing role, goal and backstory.
    if misspelt := get_close_matches("persona", map(str, data), n=1):
        return [((misspelt[0],), unknown("key", misspelt[0], ["persona"]))]
    try:
        return list(agent_problems((), AgentSpec.model_validate(data), toolbox))
    except ValidationError as error:
        return shape_problems(error, AgentSpec)


def _adapt_nexus_profile(data: dict[str, Any], toolbox: Toolbox) -> list[Problem]:
    """Remove from `data` the keys, actions and stores that this workspace lacks. Returns a warning for each."""
    warnings: list[Problem] = []
    for key in list(data):
        if key in ("reasoning", "memory") and data[key]:
            data[key] = True  # Nexus names a planner or a store here.
        elif key not in (*AgentSpec.model_fields, "persona"):
            del data[key]
            warnings.append(((key,), "Crewroom does not support this key."))

    if data.get("knowledge") and not (find_workspace() / str(data["knowledge"])).exists():
        del data["knowledge"]
        warnings.append((("knowledge",), "it is left out, because the workspace has no such folder."))

    if isinstance(data.get("tools"), list):
        missing = [tool for tool in data["tools"] if toolbox.problem_with(str(tool))]
        data["tools"] = [tool for tool in data["tools"] if tool not in missing]
        warnings += [(("tools",), f"{tool} is left out, because there is no such tool.") for tool in missing]
    return warnings
