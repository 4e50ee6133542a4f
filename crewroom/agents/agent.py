"""An agent to talk to, and to call like a typed function."""

import asyncio
import copy
import inspect
import os
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, create_model

from crewroom.agents import saving
from crewroom.agents.action import Action, describe, render_prompt, validate_inputs, validate_outputs, validate_prompt
from crewroom.agents.definition import AgentDefinition, GivenTool, split_spec, tool_list, tool_name
from crewroom.crewfile.profiles import load_profile
from crewroom.engine.conversation import Conversation, system_prompt
from crewroom.errors import InputError, unknown

_ASK_FOR_INPUTS = "From our conversation, give the inputs for this action, with null for any that it lacks."


class Agent:
    """An agent with one conversation, and with actions.

    A tool is a name, as in a crew file, a typed function, or a LangChain or CrewAI tool.
    """

    def __init__(
        self,
        *,
        name: str = "",
        role: str = "",
        goal: str = "",
        backstory: str = "",
        model: str | None = None,
        tools: Sequence[GivenTool] = (),
        actions: Iterable[Action] = (),
        system_prompt: str = "",
    ) -> None:
        self.name = name or role or "Agent"
        self.role = role or name or "an assistant"
        self.goal = goal or "Be of help."
        self.backstory = backstory or "You answer with care."
        self.model = model
        self.tools = tool_list(tools)
        self.system_prompt = system_prompt
        self.actions = {action.name: copy.copy(action) for action in actions}  # Prompts are set for one agent only.
        self._options: dict[str, Any] = {}
        self._conversation = Conversation()

    @classmethod
    def from_profile(cls, name: str, *, model: str | None = None, actions: Iterable[Action] = ()) -> "Agent":
        """The agent of a file in config/agents/, with its memory, knowledge, reasoning and guardrail."""
        arguments, options = split_spec(load_profile(name).spec)
        if model:
            arguments["model"] = model
        agent = cls(**arguments, actions=actions)
        agent._options = options
        return agent

    def __crewroom_definition__(self) -> AgentDefinition:
        """The agent as it is now. This is a hook for `Action.execute`, like Rich's `__rich__`, and not for users."""
        return AgentDefinition(
            name=self.name,
            role=self.role,
            goal=self.goal,
            backstory=self.backstory,
            model=self.model,
            tools=self.tools,
            system_prompt=self.system_prompt,
            options=self._options,
        )

    # Actions

    def __call__(self, action: str, /, **inputs: Any) -> Any:
        """Execute an action, and return its outputs. Given none of the inputs that it needs, it derives them."""
        chosen = self._action(action)
        needs_inputs = any(field.is_required() for field in chosen.inputs.model_fields.values())
        given = self.derive_inputs(action) if needs_inputs and not inputs else validate_inputs(chosen, inputs)

        result = chosen.execute(self, given)
        if inspect.iscoroutine(result):
            with ThreadPoolExecutor(1) as other_thread:  # This thread may have a running loop.
                result = other_thread.submit(asyncio.run, result).result()

        outputs = validate_outputs(chosen, result)
        self._conversation.turns.append((render_prompt(chosen, given), outputs.model_dump_json()))
        return outputs

    async def acall(self, action: str, /, **inputs: Any) -> Any:
        return await asyncio.to_thread(self, action, **inputs)

    def derive_inputs(self, action: str) -> Any:
        """The action's inputs, as the model reads them from the conversation."""
        chosen = self._action(action)
        if not self._conversation.turns:
            wanted = ", ".join(chosen.inputs.model_fields)
            raise InputError(f"{action} needs its inputs ({wanted}), and there is no conversation to take them from.")

        conversation = replace(self._conversation, shape=_with_optional_fields(chosen.inputs))
        bare_agent = replace(self.__crewroom_definition__(), tools=[], options={})
        found = bare_agent.run(f"{_ASK_FOR_INPUTS}\n\n{describe(chosen)}", conversation)
        return validate_inputs(chosen, {name: value for name, value in found.items() if value is not None})

    def profile(self, actions: Iterable[str] | None = None) -> str:
        """The agent and all its actions, or those named, for people to read."""
        about = f"{self.name}\nRole: {self.role}\nGoal: {self.goal}\nBackstory: {self.backstory}"
        if self.tools:
            about += f"\nTools: {', '.join(map(tool_name, self.tools))}"
        names = self.actions if actions is None else actions
        return "\n\n".join([about, *(describe(self._action(name)) for name in names)])

    def _action(self, name: str) -> Action:
        name = name.name if isinstance(name, Action) else str(name)
        if name not in self.actions:
            raise InputError(f"{self.name} was asked for an {unknown('action', name, self.actions)}")
        return self.actions[name]

    # The conversation

    def chat(self, text: str) -> str:
        """A reply that knows the conversation so far. If it fails, the conversation stays as it was."""
        conversation = self._conversation
        conversation.system = self.system_prompt
        reply = str(self.__crewroom_definition__().run(text, conversation))
        conversation.turns.append((text, reply))
        return reply

    async def achat(self, text: str) -> str:
        return await asyncio.to_thread(self.chat, text)

    def messages(self, last: int | None = None) -> list[dict[str, str]]:
        """The conversation, or its last so many messages, each with `role` and `content`."""
        messages = []
        for text, reply in self._conversation.turns:
            messages.append({"role": "user", "content": text})
            messages.append({"role": "assistant", "content": reply})
        if last is None:
            return messages
        return messages[max(0, len(messages) - last) :]

    def clear(self) -> None:
        """Start a new conversation."""
        self._conversation = Conversation()

    # Prompts

    def get_prompt(self, action: str) -> dict[str, str]:
        """The action's `prompt`, and the `system_prompt` that is used with it."""
        chosen = self._action(action)
        system = chosen.system_prompt or self.system_prompt or system_prompt(self.__crewroom_definition__().spec())
        return {"prompt": chosen.prompt, "system_prompt": system}

    def get_prompts(self) -> dict[str, dict[str, str]]:
        return {name: self.get_prompt(name) for name in self.actions}

    def set_prompt(self, action: str, prompt: str | None = None, *, system_prompt: str | None = None) -> None:
        chosen = self._action(action)
        if prompt is not None:
            validate_prompt(chosen, prompt)
            chosen.prompt = prompt
        if system_prompt is not None:
            chosen.system_prompt = system_prompt

    def set_prompts(self, prompts: Mapping[str, Mapping[str, str]]) -> None:
        """Set prompts in the form that `get_prompts` gives. If one is bad, none is set."""
        for name, texts in prompts.items():
            validate_prompt(self._action(name), texts.get("prompt", ""))
        for name, texts in prompts.items():
            self.set_prompt(name, texts.get("prompt"), system_prompt=texts.get("system_prompt"))

    def render(self, action: str, /, **inputs: Any) -> str:
        """The action's prompt, filled in."""
        chosen = self._action(action)
        return render_prompt(chosen, validate_inputs(chosen, inputs))

    # Files

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the agent as JSON, with no key, no code and no conversation."""
        saving.save(path, self.__crewroom_definition__(), self.actions.values())

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        *,
        model: str | None = None,
        tools: Sequence[GivenTool] = (),
        actions: Iterable[Action] = (),
    ) -> "Agent":
        """Read a saved agent. `tools` and `actions` supply the functions and subclasses that a file can only name."""
        arguments, options = saving.load(path, tools, actions)
        agent = cls(**arguments)
        agent.model = model or agent.model
        agent._options = options
        return agent


def _with_optional_fields(shape: type[BaseModel]) -> type[BaseModel]:
    """The shape with null allowed in each field, so that a model is not driven to make up what was never said."""
    fields: dict[str, Any] = {
        name: (field.rebuild_annotation() | None, None) for name, field in shape.model_fields.items()
    }
    return create_model("Inputs", **fields)
