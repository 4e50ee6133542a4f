"""A run's calls to one model. This is the one place where a call is retried, and where its deadline is set."""

import threading
import time
from collections import defaultdict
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
from crewroom.models.providers import OnText, Request, Response, send
from crewroom.models.usage import Usage, usage_of_call
from crewroom.settings import Settings

_MAX_TRIES = 3
_HOSTED_TIMEOUT = 90
_LOCAL_TIMEOUT = 600
_CHARACTERS_A_TOKEN = 4
_local_turn = threading.Lock()  # Taken before the deadline starts, so that waiting in line does not count.
_rejected_parameters: dict[Model, set[str]] = defaultdict(set)


@dataclass
class Answer:
    """A reply that was paid for. With an `error`, it is of no use."""

    content: Any  # Text, or tool calls.
    usage: Usage
    warning: str = ""
    error: str = ""


class ModelClient:
    """Sends requests to a model under the run's budget, and turns the provider's errors into ours."""

    def __init__(self, model: Model, settings: Settings, budget: Budget) -> None:
        self.model = model
        self._settings = settings
        self._budget = budget
        self._timeout = settings.model_timeout or (_LOCAL_TIMEOUT if model.is_local else _HOSTED_TIMEOUT)
        self._endpoint: Model | None = None
        self._lasting_error: RunError | None = None  # Once there is one, no more requests are sent.

    def prepare(self, on_progress: OnProgress) -> None:
        """Get ready to be asked. That fetches and loads the embedded model."""
        if self._endpoint or self._lasting_error:
            return
        try:
            if self.model.provider == "none":
                raise ModelUnavailable("the model is set to none")
            is_embedded = self.model.provider == "embedded"
            self._endpoint = embedded.start(self.model.name, on_progress) if is_embedded else self.model
        except ModelUnavailable as error:
            self._lasting_error = error

    def ask(self, request: Request, on_text: OnText) -> Answer:
        """Send a request and return the reply. Raises if there was none at all."""
        if self._lasting_error:
            raise self._lasting_error
        characters = sum(len(str(message.get("content") or "")) for message in request.messages)
        estimate = characters // _CHARACTERS_A_TOKEN
        turn = _local_turn if self.model.is_local else nullcontext()
        with turn, self._budget.reserve(self.model, estimate) as reservation:
            response = self._send_with_retries(request, on_text)
            usage = usage_of_call(self.model, response.prompt_tokens, response.completion_tokens)
            reservation.used = usage

        content = without_reasoning(response.content) if isinstance(response.content, str) else response.content
        answer = Answer(content, usage, warning=_warning_of_a_cut_prompt(estimate, response.prompt_tokens))
        if response.was_cut_off:
            answer.error = "the model's answer was cut off at its length limit"
        elif not content:
            answer.error = "the model's answer was empty"
        return answer

    def _send_with_retries(self, request: Request, on_text: OnText) -> Response:
        """Retry after a rate limit or a server's failure, and without any parameter that the server rejects."""
        deadline = time.monotonic() + self._timeout
        rejected = _rejected_parameters[self.model]
        tries = 0
        while True:
            on_text("")  # Raises if the run has been stopped.
            without = set(rejected)
            try:
                response = self._send(request, without, deadline - time.monotonic(), on_text)
            except ParameterRejected as error:
                if error.parameter in without or (error.parameter == "tools" and not request.tools):
                    raise
                rejected.add(error.parameter)
            except TryLater as error:
                tries += 1
                pause = 0.5 * 2**tries if error.seconds is None else max(0, error.seconds)
                if tries == _MAX_TRIES or time.monotonic() + pause >= deadline:
                    raise
                _sleep(pause, on_text)
            else:
                if response.content or not request.stream or "stream" in without:
                    return response
                rejected.add("stream")  # A server that cannot stream seems to say nothing.

    def _send(self, request: Request, without: set[str], timeout: float, on_text: OnText) -> Response:
        if self._lasting_error or not self._endpoint:
            raise self._lasting_error or ModelUnavailable("the model was not started")
        if request.tools and (self.model.provider == "embedded" or self.model.is_engine or "tools" in without):
            raise NoNativeTools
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


def _sleep(seconds: float, on_text: OnText) -> None:
    """Sleep, but look twice a second whether the run has been stopped."""
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        time.sleep(min(left, 0.5))
        on_text("")


def _warning_of_a_cut_prompt(sent_tokens: int, read_tokens: int) -> str:
    if sent_tokens <= 1000 or not 0 < read_tokens < sent_tokens / 2:
        return ""
    return (
        f"The model read {read_tokens:,} tokens of a prompt of about {sent_tokens:,}, so part of it "
        "was probably cut. Enlarge its context window (for Ollama, OLLAMA_CONTEXT_LENGTH)."
    )
