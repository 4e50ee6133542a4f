"""The one place where a failed model call is retried. The retries of CrewAI and of the providers' clients are off."""

import random
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache

from crewroom.errors import CrewroomError, FetchError
from crewroom.models import providers
from crewroom.models.choice import Model
from crewroom.models.failures import (
    BrokenOff,
    ModelError,
    ModelRefused,
    NoNativeTools,
    ParameterRejected,
    RateLimited,
    ServerDown,
    TimedOut,
    TooManyTokens,
    TryLater,
)
from crewroom.models.provider_errors import explain
from crewroom.models.providers import Listener, Request, Response
from crewroom.settings import Settings

_HOSTED_TIMEOUT = 90
_LOCAL_TIMEOUT = 600
_MAX_WAIT_SECONDS = 120  # A provider that asks for more is at its limit for the hour or the day.
_OUTAGE_CALLS = 24  # Several times the calls that run side by side, so that a few bad items cannot reach it.
_RATE_LIMIT_SECONDS = 150  # Long enough for a limit by the minute to end twice.

_FIRST_GAP_SECONDS = 0.05
_MAX_GAP_SECONDS = 10
_BACK_OFF = 1.4  # With the next, the gap holds steady when about a quarter of all requests are refused.
_RECOVER = 0.9
_POLL_SECONDS = 0.5

_ENOUGH = 3
_REMEMBERED_SECONDS = 600  # Then the parameter gets another try: a bad spell can look like a lack of support.


@dataclass
class _Patience:
    """How many tries of one call may end in each way."""

    failures: int
    timeouts: int
    rate_limits: int  # In a row, with no call of anyone answered in between.
    outage_seconds: int  # For so long, failures are excused while no call of anyone is answered.


# A model that has not answered yet may be set up wrongly, and a task with a fallback has something else to show.
_BRIEF = _Patience(failures=3, timeouts=1, rate_limits=3, outage_seconds=0)
_LONG = _Patience(failures=8, timeouts=4, rate_limits=15, outage_seconds=45)


@dataclass
class _Call:
    """One call, through its tries."""

    request: Request
    listener: Listener
    dropped: dict[str, bool] = field(default_factory=dict)  # Rejected parameters, and whether the server was sure.
    failures: int = 0
    timeouts: int = 0
    rate_limits: int = 0
    broken_streams: int = 0
    answers_seen: int = -1  # The provider's count of answers, when this call last failed,
    answerless_since: float = 0  # and since when this call has seen it stand still.


class Retrier:
    """Sends one run's requests to one model, until each is answered or has to be given up."""

    def __init__(self, model: Model, settings: Settings) -> None:
        self._model = model
        self._settings = settings
        self._timeout = settings.model_timeout or (_LOCAL_TIMEOUT if model.is_local else _HOSTED_TIMEOUT)
        self._limiter = limiter_for(model.provider, model.url)
        self._has_answered = False
        self._given_up_in_a_row = 0
        self._refusal: ModelRefused | None = None  # Once there is one, no more requests are sent.

    def send(self, endpoint: Model, request: Request, listener: Listener) -> Response:
        call = _Call(request, listener)
        while True:
            listener.raise_if_stopped()
            try:
                with self._limiter.turn(listener.raise_if_stopped) as sent:
                    return self._try(endpoint, call)
            except RateLimited as error:
                self._slow_down(call, error, sent)
            except TryLater as error:
                self._pause(call, error)
            except ParameterRejected as error:
                self._drop(call, error)
            except TooManyTokens as error:
                if call.request.max_tokens:
                    raise
                call.request = replace(call.request, max_tokens=error.affordable)

    def _try(self, endpoint: Model, call: _Call) -> Response:
        if self._refusal:
            raise self._refusal
        without = unsupported_parameters(self._model) | call.dropped.keys()
        request = call.request
        if request.tools and (self._model.provider == "embedded" or self._model.is_engine or "tools" in without):
            note_success(self._model, set(), call.dropped)
            raise NoNativeTools

        try:
            response = self._send_once(endpoint, request, without, call.listener)
        except ModelError as error:
            call.listener.note_failure(str(error))
            call.listener.take_back_text()
            raise
        self._limiter.recover()
        self._has_answered = True
        self._given_up_in_a_row = 0
        if response.content:
            note_success(self._model, request.optional_parameters() - without, call.dropped)
        return response

    def _send_once(self, endpoint: Model, request: Request, without: set[str], listener: Listener) -> Response:
        try:
            response = providers.send(endpoint, request, without, self._timeout, listener)
        except FetchError as error:  # The settings for certificates are wrong.
            raise ModelRefused(f"{self._model} cannot be reached: {error}.") from None
        except CrewroomError:
            raise
        except Exception as error:
            explained = explain(error, self._model, self._settings)
            if isinstance(explained, ModelRefused) and not isinstance(explained, TooManyTokens):
                self._refusal = explained
            raise explained from None

        if request.stream and "stream" not in without and not self._model.is_engine and not response.finish_reason:
            if response.content:
                raise BrokenOff("the model's answer broke off")
            if not response.prompt_tokens:  # A server that cannot stream seems to say nothing.
                raise ParameterRejected("the model's answer was empty", "stream")
        if not (response.content or response.finish_reason or response.prompt_tokens or self._model.is_engine):
            raise TryLater("the model's reply ended before it began")
        if response.finish_reason in ("error", "insufficient_system_resource"):
            raise TryLater("the model's server failed in the middle of its answer")
        return response

    def _patience(self, call: _Call) -> _Patience:
        return _LONG if self._has_answered and not call.request.has_fallback else _BRIEF

    def _seconds_without_an_answer(self, call: _Call) -> float:
        """For how long this call has been failing with no other call to the provider getting through."""
        if self._limiter.answers != call.answers_seen:
            call.answers_seen = self._limiter.answers
            call.answerless_since = time.monotonic()
            call.rate_limits = 0
        return time.monotonic() - call.answerless_since

    def _slow_down(self, call: _Call, error: RateLimited, sent: float) -> None:
        """Hold back all calls to the provider. This one keeps trying for as long as any of them gets through."""
        if (error.seconds or 0) > _MAX_WAIT_SECONDS:
            raise RateLimited(f"{error}, and asks for a pause of {(error.seconds or 0) / 60:,.0f} minutes")
        waited = self._seconds_without_an_answer(call)
        # A rate limit shows that the model is set up rightly, so an item need not have seen an answer to be patient.
        is_patient = self._has_answered or (call.request.is_an_item and not call.request.has_fallback)

        if self._limiter.is_at_work_on_an_earlier_one(sent):  # The limit may be on calls at once.
            pause = 1.0
        else:
            call.rate_limits += 1
            if call.rate_limits >= (_LONG if is_patient else _BRIEF).rate_limits or waited > _RATE_LIMIT_SECONDS:
                raise error
            first_pause = 0.5 if is_patient else 2
            pause = min(first_pause * 2 ** min(self._limiter.refusals_in_a_row, 5), 10)
        self._limiter.back_off(sent, pause if error.seconds is None else error.seconds)

    def _pause(self, call: _Call, error: TryLater) -> None:
        """Wait before the next try, or give the call up."""
        patience = self._patience(call)
        call.failures += 1
        if isinstance(error, TimedOut):
            call.timeouts += 1
        if isinstance(error, BrokenOff):
            call.broken_streams += 1
        if call.broken_streams > 1:  # Some servers never say that a stream is complete.
            call.dropped["stream"] = False

        is_an_outage = self._seconds_without_an_answer(call) < patience.outage_seconds and isinstance(error, ServerDown)
        is_out_of_tries = call.failures >= patience.failures
        is_too_slow = call.timeouts >= (1 if self._model.is_local else patience.timeouts)
        if (is_out_of_tries and not is_an_outage) or is_too_slow or (error.seconds or 0) > _MAX_WAIT_SECONDS:
            raise self._give_up(error)

        pause = 0.25 * 2 ** min(call.failures, 3) * random.uniform(0.5, 1)
        if error.seconds is not None:
            pause = max(pause, error.seconds) if is_out_of_tries else error.seconds
        end = time.monotonic() + pause
        while (left := end - time.monotonic()) > 0:
            time.sleep(min(left, 0.5))
            call.listener.raise_if_stopped()

    def _give_up(self, error: TryLater) -> CrewroomError:
        """The call's own error, or one that fails the run if the model seems to be down for good."""
        self._given_up_in_a_row += 1
        if self._has_answered and self._given_up_in_a_row >= _OUTAGE_CALLS:
            self._refusal = ModelRefused(f"{self._model} has stopped answering: {error}. Resume the run later.")
        return self._refusal or error

    def _drop(self, call: _Call, error: ParameterRejected) -> None:
        """Leave a rejected parameter out of this call's next try."""
        was_sent = error.parameter != "tools" or call.request.tools
        if error.parameter in call.dropped or not was_sent:
            raise error
        call.dropped[error.parameter] = error.is_sure


class RateLimiter:
    """Spaces requests out. The gap is none at first, grows when refusals begin, and shrinks with answers."""

    def __init__(self) -> None:
        self.answers = 0
        self.refusals_in_a_row = 0
        self._gap = 0.0
        self._next_turn = 0.0
        self._last_back_off = 0.0
        self._in_flight: list[float] = []  # When each was sent.
        self._lock = threading.Lock()

    @contextmanager
    def turn(self, while_waiting: Callable[[], None]) -> Iterator[float]:
        """Wait until a request may be sent, and give that time. `while_waiting` may raise to end the wait."""
        while (sent := self._take_turn()) is None:
            time.sleep(min(max(self._next_turn - time.monotonic(), 0), _POLL_SECONDS))
            while_waiting()
        try:
            yield sent
        finally:
            with self._lock:
                self._in_flight.remove(sent)

    def is_at_work_on_an_earlier_one(self, sent: float) -> bool:
        """Whether the provider took a request well before this time, and has not answered it yet."""
        with self._lock:
            return any(earlier < sent - _POLL_SECONDS / 2 for earlier in self._in_flight)

    def back_off(self, sent: float, pause: float) -> None:
        """Note that the request sent at this time was refused. No other is sent for `pause` seconds."""
        with self._lock:
            now = time.monotonic()
            self._next_turn = max(self._next_turn, now + pause)
            if sent < self._last_back_off:
                return  # Requests that were refused together count once.
            if not self.refusals_in_a_row:  # The later ones are about the pause, and say nothing of the pace.
                self._gap = min(max(self._gap * _BACK_OFF, _FIRST_GAP_SECONDS), _MAX_GAP_SECONDS)
            self.refusals_in_a_row += 1
            self._last_back_off = now

    def recover(self) -> None:
        """Note that a request was answered."""
        with self._lock:
            self.answers += 1
            self.refusals_in_a_row = 0
            self._gap *= _RECOVER

    def _take_turn(self) -> float | None:
        with self._lock:
            now = time.monotonic()
            if now < self._next_turn:
                return None
            self._next_turn = now + self._gap
            self._in_flight.append(now)
            return now


_making = threading.Lock()


def limiter_for(provider: str, url: str | None) -> RateLimiter:
    with _making:
        return _limiter(provider, url)


@cache
def _limiter(_provider: str, _url: str | None) -> RateLimiter:
    return RateLimiter()


@dataclass
class _Rejections:
    in_a_row: int = 0
    latest: float = 0


_rejections: dict[Model, dict[str, _Rejections]] = defaultdict(lambda: defaultdict(_Rejections))


def unsupported_parameters(model: Model) -> set[str]:
    """The parameters to leave out of requests to this model."""
    lately = time.monotonic() - _REMEMBERED_SECONDS
    known = _rejections[model].copy()
    return {name for name, rejections in known.items() if rejections.in_a_row >= _ENOUGH and rejections.latest > lately}


def note_success(model: Model, sent: set[str], dropped: dict[str, bool]) -> None:
    """Learn from a call that succeeded. `dropped` has each rejected parameter, and whether the server was sure."""
    for parameter in sent:
        _rejections[model][parameter].in_a_row = 0
    for parameter, is_sure in dropped.items():
        rejections = _rejections[model][parameter]
        rejections.in_a_row += _ENOUGH if is_sure else 1
        rejections.latest = time.monotonic()
