"""`{name}` and `{name.field}` in a crew file. Substitution is one pass, so braces in a value stay text."""

import re
from collections.abc import Container, Iterator, Mapping
from typing import Any

from crewroom.errors import RunError
from crewroom.toolkit.results import as_text

_PATH = r"[A-Za-z_][\w-]*(?:\.[\w-]+)*"
_PLACEHOLDER = re.compile(rf"\{{(?P<literal>\{{{_PATH}\}})\}}|\{{(?P<path>{_PATH})\}}")


def names_in(template: Any) -> Iterator[str]:
    """The first part of each placeholder, at any depth."""
    if isinstance(template, str):
        yield from (match["path"].split(".")[0] for match in _PLACEHOLDER.finditer(template) if match["path"])
    elif isinstance(template, dict | list):
        for part in template.values() if isinstance(template, dict) else template:
            yield from names_in(part)


def fill(template: Any, scope: Mapping[str, Any]) -> Any:
    """A placeholder alone in a value keeps its type."""
    if isinstance(template, dict):
        return {key: fill(part, scope) for key, part in template.items()}
    if isinstance(template, list):
        return [fill(part, scope) for part in template]
    if not isinstance(template, str):
        return template
    alone = _PLACEHOLDER.fullmatch(template.strip())
    return look_up(alone["path"], scope) if alone and alone["path"] else fill_text(template, scope)


def fill_text(template: str, scope: Mapping[str, Any]) -> str:
    return _PLACEHOLDER.sub(lambda match: match["literal"] or as_text(look_up(match["path"], scope)), template)


def escape(template: Any, but: Container[str]) -> Any:
    """So that filling it gives this very text, apart from the placeholders named."""
    if isinstance(template, list):
        return [escape(part, but) for part in template]
    return re.sub(rf"\{{({_PATH})\}}", lambda match: match[0] if match[1] in but else f"{{{match[0]}}}", template)


def look_up(path: str, scope: Mapping[str, Any]) -> Any:
    name, *fields = path.split(".")
    value = scope[name]
    for field in fields:
        value = _field(value, field, path)
    return value


def _field(value: Any, field: str, path: str) -> Any:
    if isinstance(value, list):
        return [_field(entry, field, path) for entry in value if entry is not None]
    if value is None:  # The result of a task that was skipped.
        return None
    if isinstance(value, dict) and field in value:
        return value[field]
    known = f" It has: {', '.join(value)}." if isinstance(value, dict) else ""
    raise RunError(f"{{{path}}}: the value has no field '{field}'.{known} Mend the crew file, and start a new run.")
