"""The shape of a crew file."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, JsonValue, StringConstraints, create_model, model_validator

Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z_][\w-]*$", max_length=64)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
TypeName = Literal["string", "integer", "number", "boolean", "list"]
TYPES: dict[str, Any] = {"string": str, "integer": int, "number": float, "boolean": bool, "list": list[str]}
_MODEL_KEYS = ("output", "context", "check", "finish", "fallback", "human_input")


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class InputSpec(_Strict):
    prompt: str = ""
    type: TypeName = "string"
    default: JsonValue = None
    min: float | None = None
    max: float | None = None

    @property
    def is_required(self) -> bool:
        return "default" not in self.model_fields_set


class AgentSpec(_Strict):
    name: Text | None = None
    role: Text
    goal: Text
    backstory: Text
    avatar: Annotated[str, StringConstraints(max_length=16)] = "🤖"
    tools: list[Name] = []


class ToolCall(_Strict):
    run: Name
    arguments: dict[str, JsonValue] = Field({}, alias="with")


class TaskSpec(_Strict):
    agent: Name
    run: Name | None = None
    arguments: dict[str, JsonValue] = Field({}, alias="with")
    for_each: Text | None = None
    description: Text | None = None
    expected_output: Text | None = None
    output: dict[Name, TypeName] | None = Field(None, min_length=1)
    context: list[Name] | None = None
    check: ToolCall | None = None
    finish: ToolCall | None = None
    fallback: ToolCall | None = None
    human_input: bool = False

    @model_validator(mode="after")
    def _is_one_kind(self) -> "TaskSpec":
        if self.run:
            if extra := [key for key in _MODEL_KEYS if getattr(self, key)]:
                raise ValueError(f"a task with 'run' calls no model, so remove '{extra[0]}'")
        elif not (self.description and self.expected_output):
            raise ValueError("give it 'description' and 'expected_output', or a tool to 'run'")
        elif self.arguments:
            raise ValueError("'with' gives a tool its arguments, so it needs 'run'")
        return self

    @property
    def tool_step(self) -> ToolCall | None:
        return ToolCall.model_validate({"run": self.run, "with": self.arguments}) if self.run else None

    def answer_shape(self) -> type[BaseModel] | None:
        # Aliased, because a user's field may be called "copy" or "_id", which pydantic keeps for itself.
        fields: dict[str, Any] = {
            f"field_{place}": (TYPES[kind], Field(alias=name))
            for place, (name, kind) in enumerate((self.output or {}).items())
        }
        return create_model("Answer", __config__=ConfigDict(serialize_by_alias=True), **fields) if fields else None


class CrewSpec(_Strict):
    title: str = ""
    inputs: dict[Name, InputSpec] = {}
    agents: dict[Name, AgentSpec] = Field(min_length=1)
    tasks: dict[Name, TaskSpec] = Field(min_length=1, max_length=100)
