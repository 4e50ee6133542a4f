"""Tools that are prompts: a function with no body, whose docstring has "System:" and "User:" parts."""

import dis
import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pydantic import create_model
from pydantic_core import to_jsonable_python

from crewroom.errors import unknown
from crewroom.toolkit.context import Context
from crewroom.toolkit.results import as_text

_ROLE = re.compile(r"^(System|User):[ \t]*", re.MULTILINE)
_ARGUMENT = re.compile(r"\{\{\s*(\w+)\s*\}\}")
_NO_BODY = {"RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST", "RETURN_GENERATOR", "POP_TOP"}


@dataclass
class PromptTemplate:
    """A prompt tool's docstring, taken apart."""

    description: str
    messages: list[tuple[str, str]]  # Each role, and its text with {{argument}} in it.
    answer_model: Any  # None for an answer in plain text.

    def ask(self, arguments: dict[str, Any], ctx: Context) -> Any:
        texts = {name: as_text(to_jsonable_python(value)) for name, value in arguments.items()}
        messages = [
            {"role": role.lower(), "content": _ARGUMENT.sub(lambda match: texts[match[1]], text.strip())}
            for role, text in self.messages
        ]
        if messages[-1]["role"] == "system":
            messages.append({"role": "user", "content": as_text(texts) if texts else "Go ahead."})
        if self.answer_model:
            return ctx.ask(messages, self.answer_model).answer
        return ctx.ask(messages)


def read_prompt(function: Callable[..., Any], arguments: list[str], returns: Any) -> PromptTemplate | None:
    """The function's prompt, or None if it is an ordinary function."""
    description, *parts = _ROLE.split(inspect.getdoc(function) or "")
    if not parts or any(instruction.opname not in _NO_BODY for instruction in dis.get_instructions(function)):
        return None

    for name in _ARGUMENT.findall("".join(parts)):
        if name not in arguments:
            raise ValueError(f"the template of {function.__name__} has an {unknown('argument', name, arguments)}")
    messages = list(zip(parts[::2], parts[1::2], strict=True))
    is_text = returns in (str, type(None), Any)
    return PromptTemplate(description, messages, None if is_text else create_model("Answer", answer=(returns, ...)))
