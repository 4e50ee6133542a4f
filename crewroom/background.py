"""Work on a thread that a program need not wait for when it ends, and deadlines for such work."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import copy_context
from threading import Thread
from typing import TypeVar

Result = TypeVar("Result")
_LONGEST_GAP_SECONDS = 2


def in_background(work: Callable[[], Result]) -> Future[Result]:
    """Call a function on a daemon thread, with the caller's context variables. It cannot be cancelled."""
    future: Future[Result] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    Thread(target=copy_context().run, args=[run], daemon=True).start()
    return future


class Deadline:
    """A time limit that is looked at twice a second. A longer gap does not count: this process was frozen or asleep."""

    def __init__(self, seconds: float) -> None:
        self._left = seconds
        self._last_look = time.monotonic()

    def has_passed(self) -> bool:
        now = time.monotonic()
        gap = now - self._last_look
        self._last_look = now
        if gap < _LONGEST_GAP_SECONDS:
            self._left -= gap
        return self._left <= 0
