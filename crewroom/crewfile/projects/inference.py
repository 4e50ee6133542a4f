"""Works out a CrewAI project's inputs from its placeholders, because CrewAI never declares them."""

import re
from datetime import date
from typing import Any

from crewroom.crewfile.spec import RESERVED_INPUTS

_TEXT_KEYS = ("description", "expected_output", "output_file", "role", "goal", "backstory")
_PLACEHOLDER = re.compile(r"\{\{([A-Za-z_][\w-]*)\}\}|\{([A-Za-z_][\w.-]*)\}")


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
