"""A tool of any origin, and one call of it."""

import asyncio
import inspect
import re
import traceback
from collections.abc import Callable
from concurrent.futures import wait
from functools import partial
from pathlib import Path
from typing import Any

from crewroom.background import Deadline, in_background
from crewroom.errors import CrewroomError, RunError, RunStopped, ToolError, ToolTimedOut
from crewroom.toolkit.context import Context
from crewroom.toolkit.results import as_json_data
from crewroom.uploads import Uploads

NO_TIMEOUT = float("inf")
_POLL_SECONDS = 0.5


class Tool:
    """A function with a name, a description and a JSON Schema of its arguments."""

    is_hidden = False

    def __init__(
        self,
        name: str,
        description: str,
        parameters: dict[str, Any],
        function: Callable[[dict[str, Any], Any], Any],
        timeout: float | None = None,
    ) -> None:
        """`function` takes the arguments and the Context. `timeout` is in seconds, and None stands for the setting."""
        self.name = name
        self.description = description
        self.parameters = parameters
        self._function = function
        self._timeout = timeout

    @property
    def is_required(self) -> dict[str, bool]:
        """Whether each argument has to be given, by its name."""
        required = self.parameters.get("required", [])
        return {name: name in required for name in self.parameters.get("properties", {})}

    @property
    def result_schema(self) -> dict[str, Any]:
        """The JSON Schema of what it returns. Empty if that is not known."""
        return {}

    def problems_with(
        self, arguments: dict[str, Any], may_read_files: bool, uploads: Uploads | None = None
    ) -> dict[str, str]:
        """What is wrong with the arguments, by name. A missing one counts. `uploads` are those of a new run."""
        required = {name for name, is_required in self.is_required.items() if is_required}
        return dict.fromkeys(sorted(required - arguments.keys()), "it is missing")

    def call(self, arguments: dict[str, Any], ctx: Context, may_read_files: bool, default_timeout: float) -> Any:
        """Call the tool on a thread of its own, and return its result as JSON data. One that hangs is left behind."""
        result = in_background(partial(self._run, arguments, ctx, may_read_files))
        timeout = self._timeout or default_timeout
        deadline = Deadline(timeout)
        while not wait([result], min(_POLL_SECONDS, timeout)).done:
            if ctx.is_stopped:
                raise RunStopped
            if deadline.has_passed():
                raise ToolTimedOut(self.name, timeout)
        error = result.exception()
        if error and not isinstance(error, CrewroomError):
            raise self._explained(error) from error
        return result.result()

    def _run(self, arguments: dict[str, Any], ctx: Context, may_read_files: bool) -> Any:
        value = self._function(self._validated(arguments, may_read_files), ctx)
        if inspect.iscoroutine(value):
            value = asyncio.run(value)  # Not on the models' loop, which a careless tool would block.
        return as_json_data(value)

    def _validated(self, arguments: dict[str, Any], may_read_files: bool) -> dict[str, Any]:
        for name, problem in self.problems_with(arguments, may_read_files).items():
            raise self._bad_argument(name, problem)
        return arguments

    def _bad_argument(self, name: str, problem: str) -> RunError:
        return ToolError(self.name, f"bad '{name}': {problem}.")

    def _explained(self, error: BaseException) -> RunError:
        own_frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.name == self.name]
        location = f" ({Path(own_frames[-1].filename).name}, line {own_frames[-1].lineno})" if own_frames else ""
        return ToolError(self.name, f"{type(error).__name__}: {error}{location}")


def plain_name(name: str) -> str:
    """A tool's name in the form that CrewAI gives to models: FileReadTool is file_read_tool."""
    unquoted = re.sub("['\"]", "", name)
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", unquoted)
    words = re.findall("[a-z0-9]+", spaced.lower())
    return "_".join(words)[:60].strip("_") or "tool"
