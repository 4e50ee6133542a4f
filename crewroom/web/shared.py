"""Downloads that several jobs share, so that an address is fetched once however many of them want it."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from typing import Any, Generic, TypeVar

from crewroom.settings import Settings
from crewroom.web.client import Objection, Web
from crewroom.web.replies import Reply

Result = TypeVar("Result")


class SharedTasks(Generic[Result]):
    """Does each piece of work once. All who ask for it get its result or its error."""

    def __init__(self) -> None:
        self._tasks: dict[Hashable, asyncio.Task[Result]] = {}

    async def result(self, key: Hashable, work: Callable[[], Coroutine[Any, Any, Result]]) -> Result:
        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(work())
            # If all have stopped waiting, asyncio would log an error that nobody retrieved.
            self._tasks[key].add_done_callback(lambda task: task.cancelled() or task.exception())
        return await asyncio.shield(self._tasks[key])  # One who gives up must not cancel it for the others.


class SharedWeb(Web):
    """A client that remembers each download."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._replies: SharedTasks[Reply] = SharedTasks()

    async def download(
        self, url: str, conditions: dict[str, str] | None = None, objection: Objection | None = None
    ) -> Reply:
        download = super().download
        key = (url, str(conditions), objection)
        return await self._replies.result(key, lambda: download(url, conditions, objection))
