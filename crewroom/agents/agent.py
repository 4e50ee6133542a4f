"""An agent to talk to, and to call like a typed function."""

import asyncio
import copy
import inspect
import json
import os
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from pydantic import BaseModel, ValidationError, create_model

from crewroom.agents import saving
from crewroom.agents.action import Action, GivenTool, listed
from crewroom.crewfile.loading import crew_of_one
from crewroom.crewfile.profiles import load_profile
from crewroom.crewfile.spec import AgentSpec
from crewroom.engine.conversation import Conversation, system_prompt
from crewroom.errors import InputError, OutputError, RunError, unknown
from crewroom.runs.control import create_run
from crewroom.runs.library import wait_for
from crewroom.settings import load_settings
from crewroom.toolkit.toolbox import as_tool


class Agent:
    """A tool is a name, as in a crew file, a typed function, or a LangChain or CrewAI tool."""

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
        self.name, self.role = name or role or "Agent", role or name or "an assistant"
        self.goal, self.backstory = goal or "Be of help.", backstory or "You answer with care."
        self.model, self.tools, self.system_prompt = model, listed(tools), system_prompt
        self.actions = {action.name: copy.copy(action) for action in actions}  # Prompts are set for one agent only.
        self._options: dict[str, Any] = {}  # A profile's other keys.
        self._conversation = Conversation()

    @classmethod
    def from_profile(cls, name: str, *, model: str | None = None, actions: Iterable[Action] = ()) -> "Agent":
        """The agent of a file in config/agents/, with its memory, knowledge, reasoning and guardrail."""
        options = load_profile(name).spec.model_dump(exclude_defaults=True) | ({"model": model} if model else {})
        agent = cls(**{key: options.pop(key) for key in saving.OWN_KEYS if key in options}, actions=actions)
        agent._options = options
        return agent

    def __call__(self, action: str, /, **inputs: Any) -> Any:
        """The action's outputs. Given no inputs where some are needed, it derives them from the conversation."""
        chosen = self._action(action)
        is_needed = any(field.is_required() for field in chosen.inputs.model_fields.values())
        given = self.derive_inputs(action) if is_needed and not inputs else chosen._parsed(inputs)
        result = chosen.execute(self, given)
        if inspect.iscoroutine(result):
            with ThreadPoolExecutor(1) as elsewhere:  # This thread may have a running loop.
                result = elsewhere.submit(asyncio.run, result).result()
        return self._noted(chosen, given, result)

    async def acall(self, action: str, /, **inputs: Any) -> Any:
        return await asyncio.to_thread(self, action, **inputs)

    def chat(self, text: str) -> str:
        """A reply that knows the conversation so far. If it fails, the conversation stays as it was."""
        talk = self._conversation
        talk.system = self.system_prompt
        reply = str(self._run(text, talk, self.tools))
        talk.turns.append((text, reply))
        return reply

    async def achat(self, text: str) -> str:
        return await asyncio.to_thread(self.chat, text)

    def messages(self, last: int | None = None) -> list[dict[str, str]]:
        """The conversation, or its last so many messages, each with `role` and `content`."""
        messages = [
            {"role": role, "content": content}
            for turn in self._conversation.turns
            for role, content in zip(("user", "assistant"), turn, strict=True)
        ]
        return messages if last is None else messages[max(0, len(messages) - last) :]

    def clear(self) -> None:
        self._conversation = Conversation()

    def derive_inputs(self, action: str) -> Any:
        """The action's inputs, as the model reads them from the conversation."""
        chosen = self._action(action)
        if not self._conversation.turns:
            wanted = ", ".join(chosen.inputs.model_fields)
            raise InputError(f"{action} needs its inputs ({wanted}), and there is no conversation to take them from.")
        talk = copy.copy(self._conversation)
        # Each may be null, so that a model is not driven to make up what was never said.
        fields: dict[str, Any] = {
            name: (field.rebuild_annotation() | None, None) for name, field in chosen.inputs.model_fields.items()
        }
        talk.shape = create_model("Inputs", **fields)
        question = "From our conversation, give the inputs for this action, with null for any that it lacks.\n\n"
        found = self._run(question + self._described(chosen), talk, [], is_plain=True)
        return chosen._parsed({name: value for name, value in found.items() if value is not None})

    def profile(self, actions: Iterable[str] | None = None) -> str:
        """The agent and all its actions, or those named, for people to read."""
        head = f"{self.name}\nRole: {self.role}\nGoal: {self.goal}\nBackstory: {self.backstory}"
        tools = f"\nTools: {', '.join(map(saving.tool_name, self.tools))}" if self.tools else ""
        chosen = map(self._action, self.actions if actions is None else actions)
        return "\n\n".join([head + tools, *map(self._described, chosen)])

    def get_prompt(self, action: str) -> dict[str, str]:
        """Its `prompt`, and the `system_prompt` that is used with it."""
        chosen = self._action(action)
        system = chosen.system_prompt or self.system_prompt or system_prompt(self._spec([]))
        return {"prompt": chosen.prompt, "system_prompt": system}

    def get_prompts(self) -> dict[str, dict[str, str]]:
        return {name: self.get_prompt(name) for name in self.actions}

    def set_prompt(self, action: str, prompt: str | None = None, *, system_prompt: str | None = None) -> None:
        chosen = self._action(action)
        chosen.prompt = chosen.prompt if prompt is None else chosen._checked(prompt)
        chosen.system_prompt = chosen.system_prompt if system_prompt is None else system_prompt

    def set_prompts(self, prompts: Mapping[str, Mapping[str, str]]) -> None:
        """In the form that `get_prompts` gives. If one is bad, none is set."""
        for name, texts in prompts.items():
            self._action(name)._checked(texts.get("prompt", ""))
        for name, texts in prompts.items():
            self.set_prompt(name, texts.get("prompt"), system_prompt=texts.get("system_prompt"))

    def render(self, action: str, /, **inputs: Any) -> str:
        """The action's prompt, filled in."""
        return self._action(action)._rendered(self._action(action)._parsed(inputs))

    def save(self, path: str | os.PathLike[str]) -> None:
        """As JSON, with no key and no code. The conversation is not saved."""
        saving.save(self, path)

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        *,
        model: str | None = None,
        tools: Sequence[GivenTool] = (),
        actions: Iterable[Action] = (),
    ) -> "Agent":
        """`tools` and `actions` supply, by name, the functions and subclasses that the file can only name."""
        arguments, options = saving.load(path, tools, actions)
        agent = cls(**arguments)
        agent.model, agent._options = model or agent.model, options
        return agent

    def _action(self, name: str) -> Action:
        name = name.name if isinstance(name, Action) else str(name)
        if name not in self.actions:
            raise InputError(f"{self.name} was asked for an {unknown('action', name, self.actions)}")
        return self.actions[name]

    def _noted(self, action: Action, inputs: BaseModel, result: Any) -> BaseModel:
        try:
            outputs = action.outputs.model_validate(result, by_name=True)
        except ValidationError as error:
            raise OutputError(f"The result of {action.name} does not fit its outputs: {error}") from None
        self._conversation.turns.append((action._rendered(inputs), outputs.model_dump_json()))
        return outputs

    def _ask(self, prompt: str, shape: type[BaseModel], system: str, tools: Sequence[GivenTool]) -> Any:
        talk = Conversation(system=system or self.system_prompt, shape=shape)
        self._run(prompt, talk, tools or self.tools)
        return talk.parsed

    def _run(self, text: str, talk: Conversation, tools: Sequence[GivenTool], is_plain: bool = False) -> Any:
        if talk.shape:
            schema = json.dumps(talk.shape.model_json_schema(), ensure_ascii=False)
            text += f"\n\nAnswer with one JSON object that fits this schema: {schema}"
        talk.tools = [as_tool(tool) for tool in tools if not isinstance(tool, str | dict)]
        talk.was_refused = False
        spec, settings = self._spec([tool for tool in tools if isinstance(tool, str | dict)], is_plain), load_settings()
        run = wait_for(
            settings, create_run(settings, crew_of_one(self.name, spec), {"message": text}, self.model), talk
        )
        if run.status != "done":
            raise (OutputError if talk.was_refused else RunError)(run.error or f"The run {run.id} is {run.status}.")
        return run.result

    def _spec(self, tools: list[Any], is_plain: bool = False) -> AgentSpec:
        texts: dict[str, Any] = {"name": self.name, "role": self.role, "goal": self.goal, "backstory": self.backstory}
        return AgentSpec.model_construct(**({} if is_plain else self._options) | texts, tools=tools)

    @staticmethod
    def _described(action: Action) -> str:
        lines = [f"Action {action.name}: {action.description}".rstrip(": ")]
        for label, shape in (("Input", action.inputs), ("Output", action.outputs)):
            for name, field in shape.model_fields.items():
                kind = inspect.formatannotation(field.annotation)
                lines.append(f"  {label} {name} ({kind}): {field.description or ''}".rstrip(": "))
        return "\n".join(lines)
