"""A typed thing that an agent can do."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, ValidationError

from crewroom.crewfile.placeholders import fill_text, names_in
from crewroom.errors import InputError, unknown
from crewroom.toolkit.results import as_text

if TYPE_CHECKING:
    from crewroom.agents.agent import Agent

GivenTool = str | Callable[..., Any]


def listed(tools: Sequence[GivenTool]) -> list[GivenTool]:
    """A lone name is a sequence too, of its letters."""
    return [tools] if isinstance(tools, str) else list(tools)


class Action:
    """`prompt` names the fields of `inputs` in braces. `tools`, if given, are used in place of the agent's."""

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
        self.name, self.description, self.inputs, self.outputs = name, description, inputs, outputs
        self.prompt, self.system_prompt, self.tools = self._checked(prompt), system_prompt, listed(tools)

    def execute(self, agent: "Agent", inputs: Any) -> Any:
        """Ask the agent's model. Override this, also with `async def`, and return the outputs or a dict of them."""
        return agent._ask(self._rendered(inputs), self.outputs, self.system_prompt, self.tools)

    def _checked(self, prompt: str) -> str:
        for name in set(names_in(prompt)) - self.inputs.model_fields.keys():
            raise InputError(f"The prompt of {self.name} has an {unknown('input', name, self.inputs.model_fields)}")
        return prompt

    def _parsed(self, given: dict[str, Any]) -> BaseModel:
        known = [name for key, field in self.inputs.model_fields.items() for name in (key, field.alias) if name]
        for name in given.keys() - set(known):
            raise InputError(f"{self.name} was given an {unknown('input', name, known)}")
        try:
            return self.inputs.model_validate(given, by_name=True)
        except ValidationError as error:
            fault = error.errors()[0]
            raise InputError(f"Bad {'.'.join(map(str, fault['loc'])) or 'inputs'}: {fault['msg']}.") from None

    def _rendered(self, inputs: BaseModel) -> str:
        """Inputs that the prompt does not name follow it."""
        values, named = inputs.model_dump(mode="json", by_alias=False), set(names_in(self.prompt))
        rest = [
            f"{name}: {as_text(value)}" for name, value in values.items() if name not in named and value is not None
        ]
        return "\n\n".join(filter(None, [fill_text(self.prompt, values) or self.description or self.name, *rest]))
