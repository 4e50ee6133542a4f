"""Agents' profiles: the files in config/agents/, and their use in a crew."""

import re
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from crewroom.crewfile.placeholders import escape
from crewroom.crewfile.spec import AgentSpec
from crewroom.crewfile.validation import agent_faults, shape_faults
from crewroom.crewfile.yamlfile import Place, YamlFile
from crewroom.errors import InputError, not_found, unknown
from crewroom.toolkit.toolbox import Toolbox, scan_tools
from crewroom.workspace import BUNDLED, find_workspace, read_text, workspace_files

if TYPE_CHECKING:
    from PIL.Image import Image

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
_NEXUS = "agentProfile"
_OTHER_NAMES = {"actions": "tools", "planning": "reasoning", "planners": "reasoning", "feedback": "guardrail"}
_TEXTS = ("name", "role", "goal", "backstory", "guardrail")


@dataclass(frozen=True)
class Profile:
    name: str
    spec: AgentSpec
    warnings: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return self.spec.name or self.spec.role


def profile_files() -> dict[str, Path]:
    return dict(sorted(workspace_files("config/agents", ".yaml", ".yml").items()))


def load_profile(name: str) -> Profile:
    if not (path := profile_files().get(name)):
        raise not_found("agent", name, profile_files())
    file, toolbox = YamlFile(read_text(path), str(path)), scan_tools()
    top: Place = (_NEXUS,) if isinstance(file.data, dict) and _NEXUS in file.data else ()
    written = file.data[_NEXUS] if top else file.data
    if not isinstance(written, dict):
        raise InputError(file.fault(top, "a profile needs 'name:' and 'persona:', or role, goal and backstory."))
    spelled: dict[Any, Any] = {
        _OTHER_NAMES.get(key, key): key for key, value in written.items() if value not in (None, [], "")
    }
    data = {ours: written[key] for ours, key in spelled.items()}

    def at(place: Place, problem: str) -> str:
        return file.fault((*top, *(spelled.get(key, key) for key in place[:1]), *place[1:]), problem)

    warnings = [at(*warning) for warning in _leave_out_nexus_parts(data, toolbox)] if top else []
    if persona := data.pop("persona", None):
        data = {"role": data.get("name", name), "goal": "Be of help, in character.", "backstory": persona} | data
    try:
        spec = AgentSpec.model_validate({"uploads": name} | data)
        faults = list(agent_faults((), spec, toolbox))
    except ValidationError as error:
        faults = shape_faults(error, AgentSpec)
    if misspelt := get_close_matches("persona", map(str, data), 1):
        faults = [((misspelt[0],), unknown("key", misspelt[0], ["persona"]))]
    if faults:
        raise InputError("\n".join(at(*fault) for fault in faults))
    return Profile(name, spec, tuple(warnings))


def as_written(spec: AgentSpec, inputs: Any = ()) -> dict[str, Any]:
    """For a crew file. Braces stay text, unless they name one of the crew's inputs."""
    data = spec.model_dump(exclude_defaults=True)
    return data | {key: escape(data[key], inputs) for key in _TEXTS if key in data}


def with_profiles(crew: Any) -> Any:
    """The crew's data, with each profile that it names written out. An unknown name stays, for the check to find."""
    if not isinstance(crew, dict):
        return crew
    agents, tasks, known = crew.get("agents") or {}, crew.get("tasks"), profile_files()
    agents = {str(name): name for name in agents} if isinstance(agents, list) else agents
    if not isinstance(agents, dict) or not isinstance(tasks, dict):
        return crew
    named = [str(task.get("agent")) for task in tasks.values() if isinstance(task, dict)]
    agents = agents | {name: name for name in named if name in known and name not in agents}
    inputs = crew["inputs"] if isinstance(crew.get("inputs"), dict) else ()
    written = {
        name: as_written(load_profile(agent).spec, inputs) if isinstance(agent, str) and agent in known else agent
        for name, agent in agents.items()
    }
    return crew | {"agents": written} if written else crew


def avatar_image(avatar: str) -> "Image | None":
    """An image beside the profiles. An avatar can come from a stored run, so it never names any other file."""
    if re.fullmatch(r"\w[\w .-]*", avatar) and avatar.lower().endswith(IMAGE_SUFFIXES):
        import PIL.Image

        for root in (find_workspace(), BUNDLED):
            with (
                suppress(OSError, PIL.Image.DecompressionBombError),
                PIL.Image.open(root / "config/agents" / avatar) as image,
            ):
                image.thumbnail((96, 96))
                return image.convert("RGBA")
    return None


def _leave_out_nexus_parts(data: dict[str, Any], toolbox: Toolbox) -> list[tuple[Place, str]]:
    """Nexus names actions and stores of its own, which this workspace may not have."""
    left_out: list[tuple[Place, str]] = []
    data |= {key: True for key in ("reasoning", "memory") if data.get(key)}
    for key in [key for key in data if key not in (*AgentSpec.model_fields, "persona")]:
        del data[key]
        left_out.append(((key,), "Crewroom does not support this key."))
    if data.get("knowledge") and not (find_workspace() / str(data["knowledge"])).exists():
        del data["knowledge"]
        left_out.append((("knowledge",), "it is left out, because the workspace has no such folder."))
    if isinstance(data.get("tools"), list):
        missing = [tool for tool in data["tools"] if toolbox.problem_with(str(tool))]
        data["tools"] = [tool for tool in data["tools"] if tool not in missing]
        left_out += [(("tools",), f"{tool} is left out, because there is no such tool.") for tool in missing]
    return left_out
