"""`{name}` and `{name.field}` in a crew file. Substitution is one pass, so braces in a value stay text."""

import re
from collections.abc import Collection, Container, Iterator, Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import quote

from crewroom.errors import RunError
from crewroom.text import words
from crewroom.toolkit.results import as_text

_PATH = r"[A-Za-z_][\w-]*(?:\.[\w-]+)*"
_PATHS = rf"{_PATH}(?: +or +{_PATH})*"
_IN_BRACES = re.compile(rf"\{{(?P<path>{_PATHS})\}}")
# Doubled braces, as in {{name}}, stand for the text {name}.
_PLACEHOLDER = re.compile(rf"\{{(?P<literal>\{{{_PATHS}\}})\}}|(?P<dollar>\$?){_IN_BRACES.pattern}")
_SECRET_NAME = re.compile("[A-Z_][A-Z0-9_]*")


def names_in(template: Any, known: Container[str] | None = None) -> Iterator[str]:
    """The name that each placeholder starts with."""
    return (path.split(".")[0] for path in paths_in(template, known))


def paths_in(template: Any, known: Container[str] | None = None) -> Iterator[str]:
    """What stands in each placeholder. With the `known` names, prose such as {yes or no} is passed over."""
    for match in _placeholders_in(template):
        if known is None or not _is_prose(match["path"], known):
            yield from _alternatives(match["path"])


def secrets_in(template: Any, known: Container[str]) -> set[str]:
    """The variables that are named as ${NAME}. With a `known` name, that is a dollar sign and a placeholder."""
    names = {match["path"] for match in _placeholders_in(template) if match["dollar"]}
    return {name for name in names if _SECRET_NAME.fullmatch(name) and name not in known}


def _placeholders_in(template: Any) -> Iterator[re.Match[str]]:
    """In a text, or at any depth of lists and mappings."""
    if isinstance(template, dict):
        yield from _placeholders_in(list(template.values()))
    elif isinstance(template, list):
        for part in template:
            yield from _placeholders_in(part)
    elif isinstance(template, str):
        yield from (match for match in _PLACEHOLDER.finditer(template) if match["path"])


def _alternatives(paths: str) -> list[str]:
    return paths.split()[::2]


def _is_prose(paths: str, known: Container[str]) -> bool:
    return " " in paths and not any(path.split(".")[0] in known for path in _alternatives(paths))


def fill(template: Any, scope: Mapping[str, Any]) -> Any:
    """Fill the placeholders at any depth. One that stands alone in a value keeps its type."""
    if isinstance(template, dict):
        return {key: fill(part, scope) for key, part in template.items()}
    if isinstance(template, list):
        return [fill(part, scope) for part in template]
    if not isinstance(template, str):
        return template
    alone = _IN_BRACES.fullmatch(template.strip())
    if alone and not _is_prose(alone["path"], scope):
        return look_up(alone["path"], scope)
    return fill_text(template, scope)


def fill_text(template: str, scope: Mapping[str, Any], is_a_url: bool = False) -> str:
    """Replace each placeholder by its value as text. A secret is in the scope as $NAME, if it may be used here.

    In a URL, a value cannot leave its place in the path or the query, unless the URL starts with it.
    """

    def replacement(match: re.Match[str]) -> str:
        if match["literal"] or _is_prose(match["path"], scope):
            return match["literal"] or match[0]
        if match["dollar"] and f"${match['path']}" in scope:
            return str(scope[f"${match['path']}"])
        text = as_text(look_up(match["path"], scope))
        if is_a_url and match.start():
            text = quote(text, safe="") if text.strip(".") else text.replace(".", "%2E")
        return match["dollar"] + text

    return _PLACEHOLDER.sub(replacement, template)


def escape(template: Any, but: Container[str]) -> Any:
    """Double the braces in a text or a list of texts, so that filling changes only the placeholders in `but`."""
    if isinstance(template, list):
        return [escape(part, but) for part in template]

    def replacement(match: re.Match[str]) -> str:
        return match[0] if match["path"] in but else f"{{{match[0]}}}"

    return _IN_BRACES.sub(replacement, template)


def look_up(path: str, scope: Mapping[str, Any]) -> Any:
    """The value of `name.field`, or the first of `one or other` that is there and not null."""
    *preferred, last = _alternatives(path)
    for alternative in preferred:
        with suppress(RunError):
            if (value := _value_at(alternative, scope)) is not None:
                return value
    return _value_at(last, scope)


def _value_at(path: str, scope: Mapping[str, Any]) -> Any:
    """A field of a list is that field of each entry."""
    name, *fields = path.split(".")
    value = scope[name]
    for field in fields:
        value = _field(value, field, path)
    return value


def matching_field(field: str, keys: Collection[str]) -> str | None:
    """The key that a field's name stands for. ticket_id finds a column that is headed "Ticket ID"."""
    if field in keys:
        return field
    return next((key for key in keys if "".join(words(key)) == "".join(words(field))), None)


def _field(value: Any, field: str, path: str) -> Any:
    if isinstance(value, list):
        return [_field(entry, field, path) for entry in value if entry is not None]
    if value is None:  # The result of a task that was skipped.
        return None
    if isinstance(value, dict) and (key := matching_field(field, value)):
        return value[key]
    known = f" It has: {', '.join(value)}." if isinstance(value, dict) else ""
    raise RunError(f"{{{path}}}: the value has no field '{field}'.{known} Mend the crew file.")
