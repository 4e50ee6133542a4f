"""A run's calls to one model: under its budget, one at a time if the model is local, and judged when they return."""

import threading
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

from crewroom.models.answers import without_reasoning
from crewroom.models.choice import Model
from crewroom.models.failures import ModelUnavailable
from crewroom.models.local import embedded
from crewroom.models.local.weights import OnProgress
from crewroom.models.providers import Listener, Request
from crewroom.models.retries import Retrier
from crewroom.models.usage import Budget, Usage, usage_of_call
from crewroom.settings import Settings
from crewroom.text import without_surrogates

_CHARACTERS_A_TOKEN = 4
_WINDOWS = [2**power for power in range(9, 18)]
# Finish reasons.
_CUT_OFF = ("length", "max_tokens", "model_context_window_exceeded")
_WITHHELD = ("content_filter", "refusal", "safety", "recitation", "prohibited_content", "blocklist", "spii")
_local_turn = threading.Lock()  # Taken before the deadline starts, so that waiting in line does not count.


@dataclass
class Answer:
    """A reply that was paid for. With an `error`, it is of no use."""

    content: Any  # Text, or tool calls.
    usage: Usage
    error: str = ""


class ModelClient:
    """Asks a model for one run. retries.py sends each request."""

    def __init__(self, model: Model, settings: Settings, budget: Budget) -> None:
        self.model = model
        self._budget = budget
        self._retrier = Retrier(model, settings)
        self._endpoint: Model | None = None
        self._unavailable = ModelUnavailable("the model is set to none") if model.provider == "none" else None

    def prepare(self, on_progress: OnProgress) -> None:
        """Get ready to be asked. That fetches and loads the embedded model."""
        if self._endpoint or self._unavailable:
            return
        try:
            is_embedded = self.model.provider == "embedded"
            self._endpoint = embedded.start(self.model.name, on_progress) if is_embedded else self.model
        except ModelUnavailable as error:
            self._unavailable = error

    def ask(self, request: Request, listener: Listener) -> Answer:
        """Send a request and return the reply. Raises if there was none at all."""
        if not self._endpoint:
            raise self._unavailable or ModelUnavailable("the model was not started")
        characters = sum(len(str(message.get("content") or "")) for message in request.messages)
        estimate = characters // _CHARACTERS_A_TOKEN
        turn = _local_turn if self.model.is_local else nullcontext()
        with turn, self._budget.reserve(self.model, estimate) as reservation:
            response = self._retrier.send(self._endpoint, request, listener)
            usage = usage_of_call(self.model, response.prompt_tokens, response.completion_tokens)
            reservation.used = usage

        content = without_surrogates(response.content)
        if isinstance(content, str):
            content = without_reasoning(content)
        answer = Answer(content, usage)
        if self._has_cut_the_prompt(estimate, response.prompt_tokens):
            answer.error = (
                f"the model read only {response.prompt_tokens:,} tokens of a prompt of about {estimate:,}. "
                "Enlarge its context window (for Ollama, with OLLAMA_CONTEXT_LENGTH)"
            )
        elif response.finish_reason in _CUT_OFF:
            answer.error = f"the model's answer was cut off at its length limit ({response.finish_reason})"
        elif response.finish_reason in _WITHHELD:
            answer.error = f"the provider withheld the model's answer ({response.finish_reason})"
        elif not content:
            answer.error = f"the model's answer was empty ({response.finish_reason or 'no reason was given'})"
        return answer

    def _has_cut_the_prompt(self, sent_tokens: int, read_tokens: int) -> bool:
        """Some servers cut a prompt to their window, and say so only in their count. Our own count is rough."""
        if self.model.provider in ("anthropic", "gemini") or read_tokens < _WINDOWS[0] / 2:
            return False
        has_filled_a_window = self.model.is_local and read_tokens in _WINDOWS and read_tokens < sent_tokens
        return has_filled_a_window or read_tokens < sent_tokens / 2
