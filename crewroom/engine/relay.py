"""The LLM that CrewAI's agents see. It hands each call to us, and keeps CrewAI's hands off text and errors."""

from collections.abc import Callable
from typing import Any

import crewroom.models.quiet_crewai  # noqa: F401

# isort: split
from crewai import BaseLLM
from pydantic import Field

from crewroom.errors import CrewroomError

# CrewAI replaces {tools}, {role} and the like anywhere in a prompt, so braces pass through it in disguise.
_BRACE = "\ufdd0"
# CrewAI adds this to every task, also to one that asks for a summary.
_AGAINST_SUMMARIES = "\nyou MUST return the actual complete content as the final answer, not a summary."


class Relay(BaseLLM):
    ask: Callable[[list[dict[str, Any]], bool], Any] | None = Field(default=None, exclude=True)
    failure: CrewroomError | None = Field(default=None, exclude=True)

    def call(self, messages: Any, tools: Any = None, *_: Any, **__: Any) -> Any:
        assert self.ask, "a tool step asked the model"
        try:
            if not self.failure:
                return self.ask(list(map(_undisguise, messages)), bool(tools))
        except CrewroomError as error:
            self.failure = error
        # CrewAI retries or exits on certain words in an error or its causes, so it gets one that says nothing.
        raise RuntimeError("the call did not succeed")

    def supports_function_calling(self) -> bool:
        return True

    def get_context_window_size(self) -> int:
        return 1_000_000  # We cut long tool results ourselves.

    def get_input_tokens_count(self, messages: Any, *_: Any, **__: Any) -> int:
        return len(str(messages)) // 4


def disguise(text: str) -> str:
    return text.replace(_BRACE, "").replace("{", _BRACE)


def _undisguise(message: dict[str, Any]) -> dict[str, Any]:
    content = message.get("content")
    if not isinstance(content, str):
        return message
    return message | {"content": content.replace(_BRACE, "{").replace(_AGAINST_SUMMARIES, "")}
