"""A pydantic model from the JSON Schema of one. No text of the schema becomes an annotation, which Python would run."""

import operator
from datetime import date, datetime, time, timedelta
from functools import reduce
from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import AnyUrl, BaseModel, ConfigDict, Field, create_model

_TYPES = {"string": str, "integer": int, "number": float, "boolean": bool, "null": type(None)}
_FORMATS = {"date": date, "date-time": datetime, "time": time, "duration": timedelta, "uuid": UUID, "uri": AnyUrl}
# Each keyword of JSON Schema, with the argument of pydantic's Field for it.
_CONSTRAINTS = {
    "minimum": "ge",
    "maximum": "le",
    "exclusiveMinimum": "gt",
    "exclusiveMaximum": "lt",
    "multipleOf": "multiple_of",
    "pattern": "pattern",
    "minLength": "min_length",
    "maxLength": "max_length",
    "minItems": "min_length",
    "maxItems": "max_length",
}


def model_from_schema(schema: dict[str, Any]) -> type[BaseModel]:
    shape = _SchemaReader(schema.get("$defs", {})).type_of(schema)
    if not (isinstance(shape, type) and issubclass(shape, BaseModel)):
        raise ValueError("a schema is not that of a model")
    return shape


class _SchemaReader:
    def __init__(self, definitions: dict[str, Any]) -> None:
        self._definitions = definitions
        self._resolved: dict[str, Any] = {}

    def type_of(self, schema: Any) -> Any:
        if not isinstance(schema, dict):
            return Any
        bare_type = self._bare_type(schema)
        constraints = {name: schema[keyword] for keyword, name in _CONSTRAINTS.items() if keyword in schema}
        if not constraints or "format" in schema:  # A format's type has its own.
            return bare_type
        return Annotated[bare_type, Field(**constraints)]

    def _bare_type(self, schema: dict[str, Any]) -> Any:
        if "$ref" in schema:
            return self._resolve(schema["$ref"])
        if "enum" in schema or "const" in schema:
            return Literal[tuple(schema.get("enum") or [schema["const"]])]
        if choices := schema.get("anyOf") or schema.get("oneOf"):
            return reduce(operator.or_, map(self.type_of, choices))
        if "properties" in schema:
            return self._model(schema)
        if "prefixItems" in schema:
            return tuple[*map(self.type_of, schema["prefixItems"])]  # type: ignore[misc]
        if schema.get("type") == "array":
            return list[self.type_of(schema.get("items"))]  # type: ignore[misc]
        if schema.get("type") == "object":
            return dict[str, self.type_of(schema.get("additionalProperties"))]  # type: ignore[misc]
        return _FORMATS.get(schema.get("format", "")) or _TYPES.get(schema.get("type", ""), Any)

    def _resolve(self, reference: str) -> Any:
        name = reference.rpartition("/")[2]
        if name not in self._resolved:
            self._resolved[name] = dict[str, Any]  # It stands in where a model holds itself.
            self._resolved[name] = self.type_of(self._definitions[name])
        return self._resolved[name]

    def _model(self, schema: dict[str, Any]) -> type[BaseModel]:
        fields: dict[str, Any] = {}
        for name, part in schema["properties"].items():
            if name.startswith("_"):  # create_model would take it for one of its own arguments.
                raise ValueError(f"a field is called {name}")
            default = ... if name in schema.get("required", []) else _default_of(part)
            fields[name] = (self.type_of(part), Field(default, description=part.get("description")))

        config = ConfigDict(extra="forbid" if schema.get("additionalProperties") is False else "ignore")
        title = str(schema.get("title", "Model"))
        return create_model(title, __config__=config, __doc__=schema.get("description"), **fields)


def _default_of(schema: dict[str, Any]) -> Any:
    """An optional field's default. A schema leaves out one that a factory makes, which is mostly an empty one."""
    empty: dict[str, Any] = {"array": [], "object": {}}
    return schema.get("default", empty.get(schema.get("type", "")))
