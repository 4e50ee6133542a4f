"""A task's `output`: the types of its answer's fields, which may nest."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, create_model
from typing_extensions import TypeAliasType

Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z_][\w-]*$", max_length=64)]
TypeName = Literal["string", "integer", "number", "boolean", "list"]
TYPES: dict[str, Any] = {"string": str, "integer": int, "number": float, "boolean": bool, "list": list[str]}
# These are for answers alone.
FieldTypeName = Literal["list of integers", "string or null", "integer or null", "number or null", "boolean or null"]
_OR_NULL = " or null"
Choices = Annotated[list[str], Field(min_length=1)]
if TYPE_CHECKING:  # mypy cannot follow a type that holds itself in this form.
    Fields = dict[str, Any]
else:
    _Kind = "TypeName | FieldTypeName | Choices | Fields | Annotated[list[Fields], Field(min_length=1, max_length=1)]"
    Fields = TypeAliasType("Fields", Annotated[dict[Name, _Kind], Field(min_length=1)])


def answer_model(fields: dict[str, Any], name: str = "Answer") -> type[BaseModel]:
    definitions: dict[str, Any] = {}
    for index, (key, kind) in enumerate(fields.items()):
        # Aliased, because a user's field may be called "copy" or "_id", which pydantic keeps for itself.
        field = Field(alias=key)
        if isinstance(kind, str) and kind.endswith(_OR_NULL):
            field = Field(alias=key, default_factory=lambda: None)  # Some providers refuse a default in the schema.
        definitions[f"field_{index}"] = (_annotation(kind, f"{name}_{index}"), field)
    return create_model(name, __config__=ConfigDict(serialize_by_alias=True), **definitions)


def keys_in_words(fields: dict[str, Any]) -> str:
    """The fields as a prompt names them."""
    return ", ".join(f'"{key}" ({_in_words(kind)})' for key, kind in fields.items())


def is_choices(kind: Any) -> bool:
    return isinstance(kind, list) and isinstance(kind[0], str)


def _annotation(kind: Any, name: str) -> Any:
    if isinstance(kind, str) and kind.endswith(_OR_NULL):
        return TYPES[kind.removesuffix(_OR_NULL)] | None
    if isinstance(kind, str):
        return list[int] if kind == "list of integers" else TYPES[kind]
    if isinstance(kind, dict):
        return answer_model(kind, name)
    if is_choices(kind):
        return Literal[tuple(kind)]
    return list[answer_model(kind[0], name)]  # type: ignore[misc]


def _in_words(kind: Any) -> str:
    if isinstance(kind, str):
        return kind
    if isinstance(kind, dict):
        return f"an object with the keys {keys_in_words(kind)}"
    if is_choices(kind):
        return " or ".join(kind)
    return f"a list of objects with the keys {keys_in_words(kind[0])}"
