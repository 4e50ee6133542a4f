"""Finds fields and choices that a value will not have, wherever its type is known.

A value's outline is a mapping of its fields' outlines, a list of its entries' outline, a tuple of its choices, PLAIN,
or None if it is unknown.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from crewroom.crewfile.conditions import Condition, are_equal
from crewroom.crewfile.placeholders import matching_field, paths_in
from crewroom.crewfile.spec import AGENT_TEXT_KEYS, TOOL_CALL_KEYS, CrewSpec, InputSpec, TaskSpec, is_choices
from crewroom.crewfile.yamlfile import KeyPath, parsed
from crewroom.errors import InputError, unknown
from crewroom.records import is_table
from crewroom.toolkit.results import WHAT_A_CHECK_GIVES
from crewroom.toolkit.toolbox import CREW_PREFIX, Toolbox
from crewroom.workspace import crew_files, read_text

PLAIN = "plain"  # A text, a number or a boolean.
_NULL = "null"
_TASK_TEXT_KEYS = ("title", "when", "output_file", "description", "expected_output", "guardrail")
_MAX_DEPTH = 8  # A type may hold itself.


def field_problems(
    spec: CrewSpec, toolbox: Toolbox, inputs: Mapping[str, Any] | None = None
) -> Iterator[tuple[KeyPath, str]]:
    """With a run's `inputs`, the columns of its tables are known too."""
    scope = {name: _of_input(declared, (inputs or {}).get(name)) for name, declared in spec.inputs.items()}
    for name, agent in spec.agents.items():
        for key in AGENT_TEXT_KEYS:
            yield from _problems(("agents", name, key), getattr(agent, key), scope)

    for name, task in spec.tasks.items():
        location = ("tasks", name)
        items = f"{{{task.for_each.strip('{}')}}}" if task.for_each else ""
        yield from _problems((*location, "for_each"), items, scope)
        own = {"item": _entry_of(items, scope), "answer": _of_output(task.output) if task.output else PLAIN}
        for keys, template in _templates_of(task):
            yield from _problems((*location, *keys), template, scope | own)
        yield from (((*location, "when"), problem) for problem in _unknown_choices(task.when, scope))
        if task.check and _gives_an_object(task.check.run, toolbox):
            yield (*location, "check", "run"), f"{task.check.run} gives an object. {WHAT_A_CHECK_GIVES}"

        result = _of_result(task, own["answer"], toolbox)
        scope[name] = [{"item": own["item"], "output": result, "error": PLAIN}] if task.for_each else result


def _templates_of(task: TaskSpec) -> Iterator[tuple[KeyPath, Any]]:
    for key in _TASK_TEXT_KEYS:
        yield (key,), getattr(task, key)
    for argument, value in task.arguments.items():
        yield ("with", argument), value
    for key in TOOL_CALL_KEYS:
        if call := getattr(task, key):
            yield from (((key, "with", argument), value) for argument, value in call.arguments.items())


def _problems(location: KeyPath, template: Any, scope: dict[str, Any]) -> Iterator[tuple[KeyPath, str]]:
    for path in dict.fromkeys(paths_in(template, scope)):
        try:
            _look_up(path, scope)
        except ValueError as error:
            yield location, f"{{{path}}}: {error}"


def _unknown_choices(when: str | bool | None, scope: dict[str, Any]) -> Iterator[str]:
    """Each word that is compared with a value which can never be that."""
    with suppress(ValueError):  # What cannot be parsed or found is reported elsewhere.
        for comparison in Condition.parse(str(when)).comparisons:
            outlines = [_look_up(path, scope) for path in paths_in(comparison.left)]
            if comparison.sign not in ("==", "!=", "in") or not outlines:
                continue
            if isinstance(outlines[0], dict) and comparison.right and "{" not in comparison.right:
                yield f"{comparison.left} has fields. Compare one of them: {', '.join(outlines[0])}."
            if all(type(one) is tuple for one in outlines):
                choices = sum(outlines, ())
                words = comparison.right if isinstance(comparison.right, list) else [comparison.right]
                for word in words:
                    if word and "{" not in word and not any(are_equal(word, choice) for choice in choices):
                        yield f"{comparison.left}: {unknown('choice', word, choices)}"


def _gives_an_object(name: str, toolbox: Toolbox) -> bool:
    """Whether a tool does, or the last task of a crew that is used as one."""
    path = crew_files().get(name.removeprefix(CREW_PREFIX)) if name.startswith(CREW_PREFIX) else None
    if path and path.is_file():
        with suppress(InputError, ValueError, LookupError, TypeError, AttributeError):  # That crew's own faults.
            last = TaskSpec.model_validate(list(parsed(read_text(path), str(path)).data["tasks"].values())[-1])
            return isinstance(_of_result(last, _of_output(last.output), toolbox), dict)
    tool = toolbox.scanned(name)
    return bool(tool and tool.result_schema.get("type") == "object")


def _look_up(path: str, scope: dict[str, Any]) -> Any:
    name, *fields = path.split(".")
    outline = scope.get(name)
    for field in fields:
        outline = _field(outline, field)
    return outline


def _field(outline: Any, field: str) -> Any:
    if outline in (None, _NULL):
        return None
    if isinstance(outline, list):
        return [_field(outline[0], field)]
    if not isinstance(outline, dict):
        raise ValueError(f"the value is plain text or a number, and has no field '{field}'.")
    key = matching_field(field, outline)
    if key is None:
        raise ValueError(unknown("field", field, outline))
    return outline[key]


def _entry_of(placeholder: str, scope: dict[str, Any]) -> Any:
    try:
        outline = _look_up(placeholder.strip("{}"), scope)
    except ValueError:
        return None
    return outline[0] if isinstance(outline, list) else None


def _of_input(declared: InputSpec, value: Any) -> Any:
    if declared.takes_files:
        files = value if isinstance(value, list) else [value]
        rows = [row for file in files if file for row in file["rows"]]
        columns = dict.fromkeys(key for row in rows for key in row) if is_table(rows) else None
        file = {"name": PLAIN, "text": PLAIN, "rows": [columns]}
        return [file] if declared.type == "files" else file
    if declared.fields:
        return [{name: _of_input(field, None) for name, field in declared.fields.items()}]
    return [PLAIN] if declared.type == "list" else tuple(declared.choices) or PLAIN


def _of_output(kind: Any) -> Any:
    if isinstance(kind, dict):
        return {name: _of_output(part) for name, part in kind.items()}
    if isinstance(kind, list):
        return tuple(kind) if is_choices(kind) else [_of_output(kind[0])]
    return [PLAIN] if kind in ("list", "list of integers") else PLAIN


def _of_result(task: TaskSpec, answer: Any, toolbox: Toolbox) -> Any:
    """What a task gives, or each of its items. With a fallback, that is known only if both ways give the same."""

    def of_tool(name: str) -> Any:
        tool = toolbox.scanned(name)
        schema = tool.result_schema if tool else {}
        return _of_schema(schema, schema.get("$defs", {}), _MAX_DEPTH)

    if task.run:
        return of_tool(task.run)
    result = of_tool(task.finish.run) if task.finish else answer
    others = [of_tool(call.run) for call in (task.fallback, task.embedded) if call]
    return result if all(other in (result, _NULL) for other in others) else None


def _of_schema(schema: dict[str, Any], definitions: dict[str, Any], depth: int) -> Any:
    """Only the fields of a class count. Nothing holds a tool to a plainer annotation, such as str."""
    if schema.get("type") == "null":
        return _NULL
    kinds = [kind for kind in schema.get("anyOf", []) if kind.get("type") != "null"]
    if len(kinds) == 1:
        schema = kinds[0]
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]]
    if depth and "items" in schema:
        return [_of_schema(schema["items"], definitions, depth - 1)]
    if depth and "properties" in schema and not schema.get("additionalProperties"):
        return {name: _of_schema(part, definitions, depth - 1) for name, part in schema["properties"].items()}
    return None
