"""Keeps calls to a provider's pace. All calls of a process to one provider share a limiter."""

import threading
import time
from collections.abc import Callable
from functools import cache

_FIRST_GAP_SECONDS = 0.05
_MAX_GAP_SECONDS = 10
_BACK_OFF = 1.4  # With the next, the gap holds steady when about a quarter of all requests are refused.
_RECOVER = 0.9
_POLL_SECONDS = 0.5


class RateLimiter:
    """Spaces requests out. The gap is none at first, grows with each refusal, and shrinks with each answer."""

    def __init__(self) -> None:
        self.answers = 0
        self._gap = 0.0
        self._next_turn = 0.0
        self._last_back_off = 0.0
        self._lock = threading.Lock()

    def wait_for_turn(self, while_waiting: Callable[[], None]) -> float:
        """Wait until a request may be sent, and return that time. `while_waiting` may raise to end the wait."""
        while True:
            with self._lock:
                now = time.monotonic()
                left = self._next_turn - now
                if left <= 0:
                    self._next_turn = now + self._gap
                    return now
            time.sleep(min(left, _POLL_SECONDS))
            while_waiting()

    def back_off(self, sent: float, pause: float) -> None:
        """Note that the request sent at this time was refused. No other is sent for `pause` seconds."""
        with self._lock:
            now = time.monotonic()
            self._next_turn = max(self._next_turn, now + pause)
            if sent >= self._last_back_off:  # Requests that were refused together count once.
                self._gap = min(max(self._gap * _BACK_OFF, _FIRST_GAP_SECONDS), _MAX_GAP_SECONDS)
                self._last_back_off = now

    def recover(self) -> None:
        """Note that a request was answered."""
        with self._lock:
            self.answers += 1
            self._gap *= _RECOVER


_making = threading.Lock()


def limiter_for(provider: str, url: str | None) -> RateLimiter:
    with _making:
        return _limiter(provider, url)


@cache
def _limiter(_provider: str, _url: str | None) -> RateLimiter:
    return RateLimiter()
