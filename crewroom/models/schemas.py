"""The JSON Schema of an answer, as providers take it. Whatever they make of it, the answer is validated here too."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

Schema = dict[str, Any]

# What at least one provider refuses in a schema that it enforces.
_LIMITS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength")
_UNENFORCED = (*_LIMITS, "minItems", "maxItems", "uniqueItems", "pattern", "format", "default")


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
