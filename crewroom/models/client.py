"""A run's model calls: the one layer of retries, the deadline, and the count of what was used."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

from crewroom.errors import CrewroomError, RunError
from crewroom.models.answers import without_reasoning
from crewroom.models.budget import Budget
from crewroom.models.choice import Model
from crewroom.models.failures import (
    ModelError,
    ModelRefused,
    ModelUnavailable,
    NoNativeTools,
    ParameterRejected,
    TryLater,
    explain,
)
from crewroom.models.local import embedded
from crewroom.models.local.weights import OnProgress
from crewroom.models.providers import Request, Response, send
from crewroom.models.usage import Usage, usage_of_call
from crewroom.settings import Settings

_TRIES = 3
_HOSTED_TIMEOUT, _LOCAL_TIMEOUT = 90, 600
_MOST_CHARACTERS_A_TOKEN = 8  # Real text has about four.
_local_turn = threading.Lock()  # Taken before the deadline starts, so that waiting in line does not count.
_rejected_parameters: dict[Model, set[str]] = defaultdict(set)


@dataclass
class Answer:
    content: Any  # Text, tool calls, or an instance of the request's shape.
    usage: Usage
    warning: str = ""
    error: str = ""


class ModelClient:
    def __init__(self, model: Model, settings: Settings, budget: Budget) -> None:
        self.model = model
        self._settings = settings
        self._budget = budget
        self._timeout = settings.model_timeout or (_LOCAL_TIMEOUT if model.is_local else _HOSTED_TIMEOUT)
        self._endpoint: Model | None = None
        self._lasting_error: RunError | None = None

    def prepare(self, on_progress: OnProgress) -> None:
        """Call before asking. For the embedded model it fetches and loads it."""
        if self._endpoint or self._lasting_error:
            return
        try:
            if self.model.provider == "none":
                raise ModelUnavailable("the model is set to none")
            is_embedded = self.model.provider == "embedded"
            self._endpoint = embedded.start(self.model.name, on_progress) if is_embedded else self.model
        except ModelUnavailable as error:
            self._lasting_error = error

    def ask(self, request: Request, on_text: Callable[[str], None]) -> Answer:
        """Raises if the model gave no reply at all. A reply that is of no use is returned, as it was paid for."""
        if self._lasting_error:
            raise self._lasting_error
        sent = sum(len(str(message.get("content") or "")) for message in request.messages)
        with _local_turn if self.model.is_local else nullcontext(), self._budget.call(self.model, sent // 4) as settle:
            response = self._send_patiently(request, on_text)
            usage = usage_of_call(self.model, response.prompt_tokens, response.completion_tokens)
            settle(usage)
        content = without_reasoning(response.content) if isinstance(response.content, str) else response.content
        answer = Answer(content, usage)
        if sent > 4000 and 0 < response.prompt_tokens < sent / _MOST_CHARACTERS_A_TOKEN:
            answer.warning = (
                f"The model read {response.prompt_tokens:,} tokens of a prompt of about {sent // 4:,}, so part of it "
                "was probably cut. Enlarge its context window (for Ollama, OLLAMA_CONTEXT_LENGTH)."
            )
        if response.was_cut_off:
            answer.error = "the model's answer was cut off at its length limit"
        elif not content:
            answer.error = "the model's answer was empty"
        return answer

    def _send_patiently(self, request: Request, on_text: Callable[[str], None]) -> Response:
        deadline = time.monotonic() + self._timeout
        rejected = _rejected_parameters[self.model]
        tries = 0
        while True:
            on_text("")  # Raises if the run has been stopped.
            without = set(rejected)
            if request.tools and (self.model.provider == "embedded" or self.model.is_engine or "tools" in without):
                raise NoNativeTools
            try:
                response = self._send(request, without, deadline - time.monotonic(), on_text)
            except ParameterRejected as error:
                if error.parameter in without or (error.parameter == "tools" and not request.tools):
                    raise
                rejected.add(error.parameter)
            except TryLater as error:
                tries += 1
                pause = max(0, error.seconds) if error.seconds is not None else 0.5 * 2**tries
                if tries == _TRIES or time.monotonic() + pause >= deadline:
                    raise
                resume = time.monotonic() + pause
                while (left := resume - time.monotonic()) > 0:
                    time.sleep(min(left, 0.5))
                    on_text("")
            else:
                if response.content or not request.stream or "stream" in without:
                    return response
                rejected.add("stream")  # A server that cannot stream seems to say nothing.

    def _send(self, request: Request, without: set[str], timeout: float, on_text: Callable[[str], None]) -> Response:
        if self._lasting_error or not self._endpoint:
            raise self._lasting_error or ModelUnavailable("the model was not started")
        try:
            return send(self._endpoint, request, without, timeout, on_text)
        except CrewroomError:
            raise
        except TimeoutError:
            raise ModelError(f"the model gave no answer within {self._timeout:g} s") from None
        except Exception as error:
            explained = explain(error, self.model, self._settings)
        if isinstance(explained, ModelRefused):
            self._lasting_error = explained
        raise explained
