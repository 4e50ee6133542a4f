"""A typed thing that an agent can do. Its helpers are functions, because each method would be public."""

import inspect
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, ValidationError

from crewroom.agents.definition import AgentDefinition, GivenTool, tool_list
from crewroom.crewfile.placeholders import fill_text, names_in
from crewroom.engine.conversation import Conversation
from crewroom.errors import InputError, OutputError, unknown
from crewroom.toolkit.results import as_text


class Action:
    """A prompt with typed inputs and outputs.

    `prompt` names the fields of `inputs` in braces. `tools`, if given, are used in place of the agent's.
    """

    def __init__(
        self,
        *,
        name: str,
        inputs: type[BaseModel],
        outputs: type[BaseModel],
        description: str = "",
        prompt: str = "",
        system_prompt: str = "",
        tools: Sequence[GivenTool] = (),
    ) -> None:
        if not all(isinstance(shape, type) and issubclass(shape, BaseModel) for shape in (inputs, outputs)):
            raise InputError(f"The inputs and outputs of {name} must be pydantic models.")
        self.name = name
        self.inputs = inputs
        self.outputs = outputs
        self.description = description
        self.prompt = prompt
        self.system_prompt = system_prompt
        self.tools = tool_list(tools)
        validate_prompt(self, prompt)

    def execute(self, agent: Any, inputs: Any) -> Any:
        """Ask the model of a `crewroom.Agent`, and return the outputs.

        A subclass may override this, also with `async def`, and may return the outputs as a dict.
        """
        definition: AgentDefinition = agent.__crewroom_definition__()
        if self.tools:
            definition = replace(definition, tools=self.tools)

        conversation = Conversation(system=self.system_prompt or definition.system_prompt, shape=self.outputs)
        definition.run(render_prompt(self, inputs), conversation)
        return conversation.parsed


def validate_prompt(action: Action, prompt: str) -> None:
    fields = action.inputs.model_fields
    for name in names_in(prompt, fields):
        if name not in fields:
            raise InputError(f"The prompt of {action.name} has an {unknown('input', name, fields)}")


def validate_inputs(action: Action, given: dict[str, Any]) -> BaseModel:
    fields = action.inputs.model_fields
    known = [*fields, *(field.alias for field in fields.values() if field.alias)]
    for name in given:
        if name not in known:
            raise InputError(f"{action.name} was given an {unknown('input', name, known)}")

    try:
        return action.inputs.model_validate(given, by_name=True)
    except ValidationError as error:
        first = error.errors()[0]
        location = ".".join(map(str, first["loc"])) or "inputs"
        raise InputError(f"Bad {location}: {first['msg']}.") from None


def validate_outputs(action: Action, result: Any) -> BaseModel:
    try:
        return action.outputs.model_validate(result, by_name=True)
    except ValidationError as error:
        raise OutputError(f"The result of {action.name} does not fit its outputs: {error}") from None


def render_prompt(action: Action, inputs: BaseModel) -> str:
    """The prompt, filled in. Inputs that it does not name follow it."""
    values = inputs.model_dump(mode="json", by_alias=False)
    named = set(names_in(action.prompt, values))

    paragraphs = [fill_text(action.prompt, values) or action.description or action.name]
    for name, value in values.items():
        if name not in named and value is not None:
            paragraphs.append(f"{name}: {as_text(value)}")
    return "\n\n".join(paragraphs)


def describe(action: Action) -> str:
    """The action and its fields, a line each, for people and models to read."""
    lines = [f"Action {action.name}: {action.description}"]
    for label, shape in (("Input", action.inputs), ("Output", action.outputs)):
        for name, field in shape.model_fields.items():
            annotation = inspect.formatannotation(field.annotation)
            lines.append(f"  {label} {name} ({annotation}): {field.description or ''}")
    return "\n".join(line.rstrip(": ") for line in lines)
