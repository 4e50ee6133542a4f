"""The one event loop that all agents and model calls of a process share."""

import asyncio
import threading
from collections.abc import Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

Result = TypeVar("Result")
# An agent holds a thread while it waits for a tool, which may run more agents. Too few threads would deadlock.
_MAX_THREADS = 2000

_loop = asyncio.new_event_loop()
_loop.set_default_executor(ThreadPoolExecutor(_MAX_THREADS, "crewroom-agent"))
threading.Thread(target=_loop.run_forever, name="crewroom-loop", daemon=True).start()


def submit(coroutine: Coroutine[Any, Any, Result]) -> Future[Result]:
    """Start a coroutine on the loop, with the caller's context variables. Cancelling the future cancels it."""
    return asyncio.run_coroutine_threadsafe(coroutine, _loop)
