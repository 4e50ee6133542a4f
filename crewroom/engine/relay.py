"""The LLM that CrewAI's agents see. It hands each call to us, and keeps CrewAI's hands off text and errors."""

from collections.abc import Callable
from typing import Any

from crewroom.models.providers import Request

# isort: split
from crewai import BaseLLM
from pydantic import Field

from crewroom.errors import CrewroomError

# CrewAI replaces {tools}, {role} and the like anywhere in a prompt, so braces pass through it in disguise.
_BRACE = "\ufdd0"
# CrewAI adds this to every task, also to one that asks for a summary.
_AGAINST_SUMMARIES = "\nyou MUST return the actual complete content as the final answer, not a summary."


class Relay(BaseLLM):
    ask: Callable[[Request], Any] | None = Field(default=None, exclude=True)
    failure: CrewroomError | None = Field(default=None, exclude=True)

    def call(self, messages: Any, tools: Any = None, *_: Any, response_model: Any = None, **__: Any) -> Any:
        assert self.ask, "a tool step asked the model"
        try:
            return self.ask(Request(list(map(_undisguise, messages)), tools, response_model, bool(self.stream)))
        except CrewroomError as error:
            self.failure = error
        # CrewAI retries or exits on certain words in an error or its causes, so it gets one that says nothing.
        raise RuntimeError("the call did not succeed")

    def supports_function_calling(self) -> bool:
        return True

    def get_context_window_size(self) -> int:
        return 100_000  # A tool result above a quarter of this is replaced by a preview.

    def get_input_tokens_count(self, messages: Any, *_: Any, **__: Any) -> int:
        return len(str(messages)) // 4


def disguise(text: str) -> str:
    return text.replace(_BRACE, "").replace("{", _BRACE)


def _undisguise(message: dict[str, Any]) -> dict[str, Any]:
    content = message.get("content")
    if not isinstance(content, str):
        return message
    return message | {"content": content.replace(_BRACE, "{").replace(_AGAINST_SUMMARIES, "")}
