"""A typed answer: its JSON Schema as providers take it, and reading it from a model's reply."""

import json
import re
from collections.abc import Iterator
from typing import Any, TypeVar

import json_repair
from pydantic import BaseModel, ValidationError

from crewroom.text import without_surrogates

Shape = TypeVar("Shape", bound=BaseModel)

_MAX_ERRORS = 5
_QUOTES = ('"', "'", "“")
_OPENING_TAG = re.compile(r"<think(?:ing)?>")
_CLOSING_TAG = re.compile(r"</think(?:ing)?>")
_STRING_OR_MARK = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|“[^”]*”|["'“{}]""", re.DOTALL)

Schema = dict[str, Any]

# What at least one provider refuses in a schema that it enforces.
_LIMITS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength")
_UNENFORCED = (*_LIMITS, "minItems", "maxItems", "uniqueItems", "pattern", "format", "default")


def without_reasoning(reply: str) -> str:
    """The reply after the reasoning that leads it. Reasoning that never closes leaves no answer."""
    reply = reply.strip()
    opening = _OPENING_TAG.search(reply)
    closing = _CLOSING_TAG.search(reply)
    if opening and opening.start() == 0:
        return reply[closing.end() :].strip() if closing else ""
    if not closing or (opening and opening.start() < closing.start()) or reply.startswith(("{", "```")):
        return reply
    # Some servers send only the closing tag. One that follows a space, or stands between marks, is being talked about.
    before = reply[: closing.start()][-1:]
    rest = reply[closing.end() :]
    ends_the_reasoning = before.isalnum() or before in "\n.!?。" or (before != " " and rest.startswith("\n"))
    return rest.strip() if ends_the_reasoning else reply


def parse_answer(reply: str, shape: type[Shape]) -> Shape | None:
    """The reply as an instance of `shape`, or None if it holds no object that fits."""
    try:
        return shape.model_validate(json_in(reply))
    except ValueError:
        return None


def validation_errors(reply: str, shape: type[BaseModel]) -> list[str]:
    """The validation errors of the object in a reply, to tell the model. Empty if there is no object."""
    data = json_in(reply)
    if data is None:
        return []
    try:
        shape.model_validate(data)
    except ValidationError as error:
        return [f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}." for problem in error.errors()[:_MAX_ERRORS]]
    return []


def json_in(reply: str) -> dict[str, Any] | None:
    """The JSON object in a reply, which may stand in a code fence or between remarks.

    Slips such as a trailing comma or single quotes are repaired. An object that was cut off is not.
    """
    if "{" not in reply:
        return None
    text = reply[reply.index("{") :]
    try:
        data, _end = json.JSONDecoder(strict=False).raw_decode(text)
    except (ValueError, RecursionError):
        data = _repaired(text[: text.rfind("}") + 1])
    return None if data is None else dict(without_surrogates(data))


def _repaired(text: str) -> dict[str, Any] | None:
    # json-repair makes an object of nearly anything: of half an answer, and of prose such as {see: below}.
    if not _is_complete(text) or not any(quote in text for quote in _QUOTES):
        return None
    try:
        data = json_repair.loads(text, skip_json_loads=True, strict=True)
    except (ValueError, RecursionError):
        return None
    return data if isinstance(data, dict) else None


def _is_complete(text: str) -> bool:
    """Whether every string is closed, and the first brace is closed by the last character."""
    depth = 0
    for token in _STRING_OR_MARK.finditer(text):
        if token[0] in _QUOTES:
            return False
        if token[0] == "{":
            depth += 1
        elif token[0] == "}":
            depth -= 1
            if depth == 0:
                return token.end() == len(text)
    return False


def plain_schema(shape: type[BaseModel]) -> Schema:
    schema = shape.model_json_schema()
    for part in _parts(schema):
        if "const" in part:  # Gemini ignores it.
            part["enum"] = [part.pop("const")]
    return schema


def strict_schema(shape: type[BaseModel]) -> Schema | None:
    """The schema with closed objects whose fields are all required. None if that would change what it means."""
    schema = plain_schema(shape)
    for part in _parts(schema):
        fields = part.get("properties")
        has_any_value = not part.keys() & {"type", "anyOf", "$ref", "enum"}
        if has_any_value or "prefixItems" in part or (part.get("type") == "object" and fields is None):
            return None
        if fields is not None:
            optional = [field for name, field in fields.items() if name not in part.get("required", [])]
            if not all({"type": "null"} in field.get("anyOf", []) for field in optional):
                return None
            part |= {"required": list(fields), "additionalProperties": False}
        for key in _UNENFORCED:
            part.pop(key, None)
    return schema


def _parts(schema: Schema) -> Iterator[Schema]:
    """The schema, and all those inside it."""
    yield schema
    named = [*schema.get("properties", {}).values(), *schema.get("$defs", {}).values()]
    for inner in [*named, *schema.get("anyOf", []), schema.get("items"), schema.get("additionalProperties")]:
        if isinstance(inner, dict):
            yield from _parts(inner)
