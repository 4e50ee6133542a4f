"""Keeps calls to a provider's pace. All calls of a process to one provider share a limiter."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

_FIRST_GAP_SECONDS = 0.05
_MAX_GAP_SECONDS = 10
_BACK_OFF = 1.4  # With the next, the gap holds steady when about a quarter of all requests are refused.
_RECOVER = 0.9
_POLL_SECONDS = 0.5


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
