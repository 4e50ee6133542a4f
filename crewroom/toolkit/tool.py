"""A tool of any origin, and one call of it."""

import asyncio
import inspect
import re
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextvars import copy_context
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from crewroom.engine.context import Context
from crewroom.errors import CrewroomError, RunError


def plain_name(name: str) -> str:
    """In the form that CrewAI gives to models: FileReadTool is file_read_tool."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", re.sub("['\"]", "", name))
    return "_".join(re.findall("[a-z0-9]+", spaced.lower()))[:60].strip("_") or "tool"


class Tool:
    """`parameters` is a JSON Schema. `timeout` is in seconds, and None stands for the setting."""

    is_hidden = False

    def __init__(
        self,
        name: str,
        description: str,
        parameters: dict[str, Any],
        function: Callable[[dict[str, Any], Context], Any],
        timeout: float | None = None,
    ) -> None:
        self.name, self.description, self.parameters = name, description, parameters
        self._function, self._timeout = function, timeout

    @property
    def is_required(self) -> dict[str, bool]:
        return {name: name in self.parameters.get("required", []) for name in self.parameters.get("properties", {})}

    def faults(self, arguments: dict[str, Any], may_read_files: bool) -> dict[str, str]:
        """What is wrong with the arguments, by name. A missing one counts."""
        missing = {name for name, is_required in self.is_required.items() if is_required} - arguments.keys()
        return dict.fromkeys(sorted(missing), "it is missing")

    def call(self, arguments: dict[str, Any], ctx: Context, may_read_files: bool) -> Any:
        """The result as JSON data. Python cannot end a thread, so a tool that hangs is left behind on its own."""
        result: Future[Any] = Future()
        ctx._may_read_files = may_read_files
        timeout = self._timeout or ctx._run.settings.tool_timeout
        work = (self._work, arguments, ctx, may_read_files, result)
        threading.Thread(target=copy_context().run, args=work, daemon=True).start()
        deadline = time.monotonic() + timeout
        while not wait([result], min(0.5, timeout)).done:
            ctx._run.log.ensure_current()
            if time.monotonic() > deadline:
                raise RunError(f"The tool {self.name} failed: it gave no answer within {timeout:g} s.")
        return result.result()

    def _work(self, arguments: dict[str, Any], ctx: Context, may_read_files: bool, result: "Future[Any]") -> None:
        try:
            value = self._function(self._prepared(arguments, may_read_files), ctx)
            value = asyncio.run(value) if inspect.iscoroutine(value) else value
            result.set_result(to_jsonable_python(value, inf_nan_mode="null", fallback=str))
        except CrewroomError as error:
            result.set_exception(error)
        except BaseException as error:
            own = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.name == self.name]
            place = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
            result.set_exception(RunError(f"The tool {self.name} failed: {type(error).__name__}: {error}{place}"))

    def _prepared(self, arguments: dict[str, Any], may_read_files: bool) -> dict[str, Any]:
        for name, fault in self.faults(arguments, may_read_files).items():
            raise RunError(f"The tool {self.name} was given a bad '{name}': {fault}.")
        return arguments
