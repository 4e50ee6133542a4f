"""The shape of a crew file. The descriptions reach the JSON Schema and the editor."""

import json
import re
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    JsonValue,
    StringConstraints,
    ValidationInfo,
    create_model,
    field_validator,
    model_validator,
)
from typing_extensions import TypeAliasType

from crewroom.crewfile.placeholders import names_in, secrets_in
from crewroom.schedule import Schedule

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
# A name, or a class of crewai-tools with its arguments.
ToolEntry = Text | Annotated[dict[str, dict[str, JsonValue] | None], Field(min_length=1, max_length=1)]
# The keys of a task that make sense only if a model does it.
TOOL_CALL_KEYS = ("check", "finish", "fallback", "embedded")
MODEL_KEYS = ("output", "context", "tools", *TOOL_CALL_KEYS, "guardrail", "review", "cite", "human_input")
AGENT_TEXT_KEYS = ("name", "role", "goal", "backstory", "guardrail")  # These may hold placeholders.
MAX_ITEMS = 1000  # Of a for_each.
RESERVED_TASKS = ("item", "answer")
RESERVED_INPUTS = (*RESERVED_TASKS, "model", "json", "help")  # An input is also a flag of `crewroom run`.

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


def _valid_secret_name(name: str) -> str:
    if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", name):
        raise ValueError(
            "this is a secret. Put it in .env, and write only its variable's name here, with no $ or braces"
        )
    return name


SecretName = Annotated[str, AfterValidator(_valid_secret_name)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)


class InputSpec(_Strict):
    """A value that a run is given."""

    prompt: str = ""
    """The question to ask."""
    type: TypeName | Literal["file", "files"] = "string"
    """A file gives {name, text, rows}."""
    default: JsonValue = None
    """Without one, the input is required."""
    required_unless: Name | list[Name] | None = None
    """Another input, or several. If one of them has a value, this one may be empty."""
    choices: list[Text] = []
    """For a string: the values that it may have."""
    fields: dict[Name, "InputSpec"] = {}
    """For a list: its entries are records with these fields, each declared like an input. The first names a record."""
    uploads: bool = False
    """For a list: each file that is uploaded in the chat joins it, as upload:NAME."""
    min: float | None = None
    """The least number, or the shortest text or list."""
    max: float | None = None
    """The greatest number, or the longest text or list."""

    @property
    def is_required(self) -> bool:
        return "default" not in self.model_fields_set

    @property
    def takes_files(self) -> bool:
        return self.type in ("file", "files")

    @property
    def is_a_list(self) -> bool:
        return self.type in ("list", "files")

    @property
    def alternatives(self) -> list[str]:
        """The inputs that `required_unless` names."""
        return [self.required_unless] if isinstance(self.required_unless, str) else self.required_unless or []

    @field_validator("fields")
    @classmethod
    def _fields_are_plain(cls, fields: dict[str, "InputSpec"]) -> dict[str, "InputSpec"]:
        for name, field in fields.items():
            if field.fields or field.uploads or field.required_unless:
                raise ValueError(f"'{name}' is a field, so it takes no 'fields', 'uploads' or 'required_unless'")
            if field.takes_files:
                raise ValueError(f"'{name}' is a field, so it cannot be a file")
        return fields


class AgentSpec(_Strict):
    """Who does tasks: what the model is told about itself, and what it may use."""

    name: Text | None = None
    """Shown in the chat, in place of the role."""
    role: Text
    """What the agent is, such as "a travel writer"."""
    goal: Text
    """What it aims for. May name inputs, as in {topic}."""
    backstory: Text
    """Its experience and manner."""
    avatar: Annotated[str, StringConstraints(max_length=100)] = "🤖"
    """An emoji, or the name of an image in config/agents/."""
    tools: list[ToolEntry] = []
    """Tools that the model may call."""
    model: Text | None = None
    """Its own model, such as openai/gpt-6-luna, in place of the run's."""
    llm: Text | None = Field(default=None, exclude=True)
    """CrewAI's name for `model`."""
    temperature: float | None = Field(default=None, ge=0, le=2)
    """From 0, steady, to 2, wild."""
    reasoning: bool = False
    """Make a plan before each answer, for one more model call."""
    guardrail: Text | list[Text] | None = None
    """A rule in plain words that each of its answers has to meet."""
    allow_delegation: bool = False
    """May hand work and questions to the crew's other agents."""
    max_iter: int = Field(default=25, ge=1, le=1000)
    """The most rounds of tool calls for one answer."""
    verbose: bool = False
    """Show each prompt that it is sent."""
    memory: bool = False
    """Carry facts from one run or thread to the next, for each person."""
    knowledge: Text | None = None
    """A folder of documents to draw on and cite."""
    uploads: Text | None = None
    """Also draw on what the person uploaded for the profile of this name."""

    @model_validator(mode="before")
    @classmethod
    def _copy_llm_to_model(cls, data: Any) -> Any:
        """Let everything else read `model`. `llm` stays set, so that an error can name the key as it was written."""
        llm = data.get("llm") if isinstance(data, dict) else None
        if isinstance(llm, str) and llm.strip() and not data.get("model"):
            return data | {"model": llm}
        return data

    @field_validator("llm")
    @classmethod
    def _names_one_model(cls, llm: str | None, info: ValidationInfo) -> str | None:
        if llm and info.data.get("model", llm) != llm:
            raise ValueError("'llm' and 'model' mean the same, so keep one")
        return llm


class ToolCall(_Strict):
    """A tool, with its arguments."""

    run: Text
    """The tool."""
    arguments: dict[str, JsonValue] = Field({}, alias="with")
    """Its arguments, which may hold placeholders."""


class Review(_Strict):
    """Another agent judges each draft."""

    agent: Name
    """Who judges."""
    rounds: int = Field(3, ge=1, le=20)
    """The most drafts. If the last is refused too, a person is asked."""


class Approval(_Strict):
    """Who else may decide on a draft, and who hears of it."""

    approvers: list[Text] = []
    """The names of accounts."""
    notify: SecretName | None = None
    """The variable that holds a channel's URL."""


class ScheduleTrigger(Schedule):
    """Runs the crew at set times."""

    inputs: dict[str, JsonValue] = Field({}, alias="with")


class WebhookTrigger(_Strict):
    """Runs the crew for each POST to /hooks/CREW."""

    secret: SecretName
    """The variable that holds the secret."""
    inputs: dict[str, JsonValue] | None = Field(None, alias="with")
    """The inputs, which may use {body.field}. Default: the body's fields that are named as inputs are."""
    once_per: Text | None = None
    """What tells deliveries apart, such as "{body.id}"."""


class Triggers(_Strict):
    """What starts the crew, besides people."""

    schedule: ScheduleTrigger | None = None
    webhook: WebhookTrigger | None = None


class TaskSpec(_Strict):
    """One step of a crew: a prompt for the model, or a tool to run."""

    agent: Name
    """Who does it."""
    title: Text | None = None
    """What the chat says that the agent is doing, as in "Searching for news on {topic}"."""
    run: Text | None = None
    """A tool to call in place of the model."""
    arguments: dict[str, JsonValue] = Field({}, alias="with")
    """The tool's arguments, which may hold placeholders."""
    when: Text | bool | None = None
    """Do the task only if this holds, as in "{count} > 3"."""
    for_each: Text | None = None
    """Do the task for each {item} of this input or earlier result."""
    description: Text | None = None
    """What to do. May name inputs and earlier tasks, as in {topic}."""
    expected_output: Text | None = None
    """What a good answer looks like."""
    output: Fields | None = None
    """The answer's fields, each with a type, a list of choices, or fields of its own. [{...}] is a list of those."""
    context: list[Name] | None = None
    """Earlier tasks whose results join the prompt."""
    tools: list[ToolEntry] = []
    """Tools for this task, in place of the agent's."""
    check: ToolCall | None = None
    """A tool that returns its objections to {answer}."""
    guardrail: Text | list[Text] | None = None
    """A rule in plain words that the answer has to meet."""
    guardrail_max_retries: int = Field(3, ge=0, le=20)
    """How often an answer that breaks a guardrail, or fails the check, is written again."""
    review: Review | None = None
    """An agent that judges the answer, and sends it back with objections."""
    finish: ToolCall | None = None
    """A tool that turns an accepted {answer} into the result."""
    fallback: ToolCall | None = None
    """A tool that gives the result when the model does not."""
    embedded: ToolCall | None = None
    """A tool that does the task if the model is the embedded one, which is too small for its prompt."""
    cite: Name | None = None
    """Check the result's sentences against the pages or files that this task read, and link those."""
    async_execution: bool = False
    """Run beside the neighbouring tasks that have this too."""
    human_input: bool | Approval = False
    """Wait for a person to approve the result."""
    output_file: Text | None = None
    """Keep the result with the run, as a download of this name. The extension picks the format."""
    callback: Text | None = None
    """A tool to call when the task is done. It gets the task's answer, as text, in `output`."""
    quiet: bool = False
    """Post no message, and stream no text."""

    @model_validator(mode="after")
    def _is_one_kind(self) -> "TaskSpec":
        """A task either runs a tool or asks a model, and has only the keys of its kind."""
        if self.run:
            for key in MODEL_KEYS:
                if getattr(self, key):
                    raise ValueError(f"a task with 'run' calls no model, so remove '{key}'")
        elif not (self.description and self.expected_output):
            raise ValueError("give it 'description' and 'expected_output', or a tool to 'run'")
        elif self.arguments:
            raise ValueError("'with' gives a tool its arguments, so it needs 'run'")
        return self

    @property
    def tool_step(self) -> ToolCall | None:
        """The call that `run` and `with` describe."""
        return ToolCall.model_validate({"run": self.run, "with": self.arguments}) if self.run else None

    @property
    def tool_calls(self) -> list[ToolCall]:
        return [call for call in (self.tool_step, *(getattr(self, key) for key in TOOL_CALL_KEYS)) if call]

    @property
    def may_wait(self) -> bool:
        """Whether a person may have to decide on its draft."""
        return bool(self.human_input or self.review)

    def answer_shape(self) -> type[BaseModel] | None:
        """`output` as a pydantic model."""
        return _answer_model_of(json.dumps(self.output)) if self.output else None


class CrewSpec(_Strict):
    """Agents, and the tasks that they do in order."""

    title: str = ""
    description: Annotated[str, StringConstraints(max_length=500)] = ""
    """One line on what it does, for lists, MCP and bots."""
    triggers: Triggers = Triggers()
    inputs: dict[Name, InputSpec] = {}
    """The first takes the chat message, or the command's TEXT."""
    agents: dict[Name, AgentSpec] = Field(min_length=1)
    tasks: dict[Name, TaskSpec] = Field(min_length=1, max_length=100)
    """They run in this order, and the last one's result is the run's."""
    process: Literal["sequential"] = "sequential"
    """As in CrewAI. Tasks always run in the order written."""
    verbose: bool = False
    """Sets verbose for every agent."""
    memory: bool = False
    """Sets memory for every agent."""

    @property
    def secret_names(self) -> set[str]:
        """The variables that its tools' arguments name."""
        arguments = [call.arguments for task in self.tasks.values() for call in task.tool_calls]
        return secrets_in(arguments, [*self.inputs, *self.tasks])

    def tasks_before(self, name: str) -> list[str]:
        names = list(self.tasks)
        return names[: names.index(name)]

    def context_of(self, name: str) -> list[str]:
        """The tasks whose results join this one's prompt.

        CrewAI's default is every earlier task. Ours leaves out tool steps and for_each, which can be whole articles.
        """
        task = self.tasks[name]
        if task.run or task.context is not None:
            return task.context or []

        earlier = self.tasks_before(name)
        while task.async_execution and earlier and self.tasks[earlier[-1]].async_execution:
            earlier.pop()  # It runs beside this one.
        return [other for other in earlier if not (self.tasks[other].run or self.tasks[other].for_each)]

    def names_used_by(self, name: str) -> set[str]:
        """The inputs and tasks that this task names, or gets as context."""
        task = self.tasks[name]
        named = set(names_in(task.model_dump()))
        named.update(re.findall(r"[\w-]+", f"{task.for_each} {task.when} {task.cite}"))  # These need no braces.
        named.update(self.context_of(name))
        return named.intersection([*self.inputs, *self.tasks_before(name)])

    def needs_of(self, name: str) -> set[str]:
        """The tasks whose results this one uses."""
        return self.names_used_by(name).intersection(self.tasks)

    def side_by_side(self) -> set[str]:
        """The tasks that start in the background. Any other task first waits for those, and so does the last."""
        in_background: set[str] = set()
        running: set[str] = set()
        for name, task in list(self.tasks.items())[:-1]:
            if task.async_execution and not task.may_wait and self.needs_of(name).isdisjoint(running):
                in_background.add(name)
                running.add(name)
            else:
                running.clear()
        return in_background


@lru_cache(maxsize=256)  # Each item of a for_each asks for it, and a class is slow to make.
def _answer_model_of(fields: str) -> type[BaseModel]:
    return answer_model(json.loads(fields))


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
