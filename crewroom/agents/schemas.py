"""A pydantic model from the JSON Schema of one. No text of the schema becomes an annotation, which Python would run."""

import operator
from datetime import date, datetime, time, timedelta
from functools import reduce
from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import AnyUrl, BaseModel, ConfigDict, Field, create_model

_PLAIN = {"string": str, "integer": int, "number": float, "boolean": bool, "null": type(None)}
_FORMATS = {"date": date, "date-time": datetime, "time": time, "duration": timedelta, "uuid": UUID, "uri": AnyUrl}
_LIMITS = {"minimum": "ge", "maximum": "le", "exclusiveMinimum": "gt", "exclusiveMaximum": "lt", "pattern": "pattern"}
_LIMITS |= {f"{end}{what}": f"{end}_length" for end in ("min", "max") for what in ("Length", "Items")}
_LIMITS |= {"multipleOf": "multiple_of"}


def model_from_schema(schema: dict[str, Any]) -> type[BaseModel]:
    shape = _Reader(schema.get("$defs", {})).type_of(schema)
    if not (isinstance(shape, type) and issubclass(shape, BaseModel)):
        raise ValueError("a schema is not that of a model")
    return shape


class _Reader:
    def __init__(self, definitions: dict[str, Any]) -> None:
        self._definitions = definitions
        self._read: dict[str, Any] = {}

    def type_of(self, schema: Any) -> Any:
        if not isinstance(schema, dict):
            return Any
        kind = self._bare_type(schema)
        limits = {name: schema[key] for key, name in _LIMITS.items() if key in schema and "format" not in schema}
        return Annotated[kind, Field(**limits)] if limits else kind

    def _bare_type(self, schema: dict[str, Any]) -> Any:
        if "$ref" in schema:
            if (name := schema["$ref"].rpartition("/")[2]) not in self._read:
                self._read[name] = dict[str, Any]  # Where a model holds itself.
                self._read[name] = self.type_of(self._definitions[name])
            return self._read[name]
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
        return _FORMATS.get(schema.get("format", "")) or _PLAIN.get(schema.get("type", ""), Any)

    def _model(self, schema: dict[str, Any]) -> type[BaseModel]:
        fields: dict[str, Any] = {}
        for name, part in schema["properties"].items():
            if name.startswith("_"):  # create_model would take it for one of its own arguments.
                raise ValueError(f"a field is called {name}")
            made_default: Any = {"array": [], "object": {}}.get(part.get("type"))  # Schemas omit factories.
            default = ... if name in schema.get("required", []) else part.get("default", made_default)
            fields[name] = (self.type_of(part), Field(default, description=part.get("description")))
        config = ConfigDict(extra="forbid" if schema.get("additionalProperties") is False else "ignore")
        title, about = str(schema.get("title", "Model")), schema.get("description")
        return create_model(title, __config__=config, __doc__=about, **fields)
