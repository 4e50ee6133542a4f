"""Has a model draft a crew, by running the crew in drafter.yaml or in outline.yaml."""

import re
from importlib.resources import files
from typing import Any

from crewroom.accounts import LOCAL_USER, User
from crewroom.crewfile.loading import Crew, parse_crew
from crewroom.crewfile.placeholders import escape
from crewroom.crewfile.yamlfile import to_yaml
from crewroom.errors import InputError
from crewroom.models.choice import choose_model
from crewroom.runs.library import run_and_forget
from crewroom.settings import Settings
from crewroom.text import fold
from crewroom.toolkit.tool import Tool

_FOLDER = files("crewroom.drafting")

# For each thing that a crew may be given: the input's name, its keys, and how a prompt names it.
_INPUTS = {
    "spreadsheet": ("table", {"prompt": "Which table?", "type": "file"}, "{item}"),
    "document": ("document", {"prompt": "Which file?", "type": "file"}, "{document.text}"),
    "web page": ("url", {"prompt": "Which page?"}, "{page}"),
    "topic": ("topic", {"prompt": "What is it to be about?"}, "{topic}"),
}


def draft_crew(settings: Settings, description: str, model: str | None = None, user: User = LOCAL_USER) -> str:
    """The text of a crew file. The model gets a second try if `check` objects, and that may still have errors."""
    provider = choose_model(settings, model).provider
    if provider == "none":
        raise InputError("A crew can be drafted only by a model, and the model is set to none.")
    if provider == "embedded":
        return crew_file_of(run_and_forget(settings, _crew("outline"), {"description": description}, model, user))

    crew = _crew("drafter")
    inputs = {
        "description": description,
        "tools": "\n".join(_describe(crew.toolbox.tools[name]) for name in crew.toolbox.listed),
        "example": (_FOLDER / "examples.md").read_text(encoding="utf-8"),
    }
    return str(run_and_forget(settings, crew, inputs, model, user))


def _crew(name: str) -> Crew:
    return parse_crew((_FOLDER / f"{name}.yaml").read_text(encoding="utf-8"), "drafter", "The drafter")


def _describe(tool: Tool) -> str:
    arguments = ", ".join(name if is_required else f"{name}?" for name, is_required in tool.is_required.items())
    return f"- {tool.name}({arguments}): {tool.description.splitlines()[0] if tool.description else ''}"


def crew_file_of(outline: dict[str, Any]) -> str:
    input_name, input_keys, placeholder = _INPUTS[outline["given"]]
    instruction = escape(outline["instruction"], but=())
    agent = {"role": escape(outline["role"], but=()), "goal": instruction, "backstory": "You keep to the facts."}
    task: dict[str, Any] = {
        "agent": "worker",
        "description": f"{instruction}\n\n{placeholder}",
        "expected_output": "A short answer.",
    }

    tasks: dict[str, Any] = {}
    if outline["given"] == "web page":
        tasks["page"] = {"agent": "worker", "run": "read_page", "with": {"url": "{url}"}}
    if outline["given"] == "spreadsheet":
        task |= {"for_each": "table.rows", "output": _fields(outline["columns"]), "output_file": "results.csv"}
    tasks["work"] = task

    crew = {"title": outline["title"], "inputs": {input_name: input_keys}, "agents": {"worker": agent}, "tasks": tasks}
    return to_yaml(crew)


def _fields(columns: list[dict[str, str]]) -> dict[str, str]:
    """The columns under names that a crew file allows."""
    fields = {"_".join(re.findall("[a-z]+", fold(column["name"])))[:64]: column["kind"] for column in columns}
    fields.pop("", None)
    return fields or {"result": "string"}
