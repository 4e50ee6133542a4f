"""Tools: typed functions in a workspace's tools/ folder."""

import asyncio
import importlib.util
import inspect
import sys
import threading
import traceback
import typing
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model
from pydantic_core import to_jsonable_python

from crewroom.engine.context import Context
from crewroom.errors import CrewroomError, RunError
from crewroom.workspace import workspace_files

Function = TypeVar("Function", bound=Callable[..., Any])
_MARK = "_is_crewroom_tool"
_importing = threading.RLock()


def tool(function: Function) -> Function:
    """Make a typed function in tools/*.py a tool. Its name, docstring and annotations describe it."""
    setattr(function, _MARK, True)
    return function


class Tool:
    def __init__(self, function: Callable[..., Any]) -> None:
        self.name = function.__name__
        self.description = inspect.getdoc(function) or self.name
        self._function = function
        hints = typing.get_type_hints(function, include_extras=True)
        parameters = inspect.signature(function).parameters
        self._context_names = [name for name in parameters if hints.get(name) is Context]
        # Aliased, because an argument may be called "json" or "schema", which pydantic keeps for itself.
        fields: dict[str, Any] = {
            f"argument_{name}": (hints.get(name, Any), Field(... if p.default is p.empty else p.default, alias=name))
            for name, p in parameters.items()
            if name not in self._context_names
        }
        config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, serialize_by_alias=True)
        self.schema: type[BaseModel] = create_model(self.name, __config__=config, **fields)
        self.is_required = {str(info.alias): info.is_required() for info in self.schema.model_fields.values()}

    def faults(self, arguments: dict[str, Any], may_read_files: bool) -> dict[str, str]:
        """What is wrong with each of the given arguments."""
        try:
            self._validated(arguments, may_read_files)
        except ValidationError as error:
            return {name: fault for name, fault in _faults(error).items() if name in arguments}
        return {}

    def call(self, arguments: dict[str, Any], ctx: Context, may_read_files: bool) -> Any:
        """The result as JSON data."""
        try:
            values = self._validated(arguments, may_read_files)
        except ValidationError as error:
            name, fault = next(iter(_faults(error).items()))
            raise RunError(f"The tool {self.name} was given a bad '{name}': {fault}.") from None
        try:
            result = self._function(**values, **dict.fromkeys(self._context_names, ctx))
            if inspect.iscoroutine(result):
                with ThreadPoolExecutor(1) as thread:  # The caller's thread may have an event loop of its own.
                    result = thread.submit(asyncio.run, result).result()
            return to_jsonable_python(result, inf_nan_mode="null")
        except CrewroomError:
            raise
        except (Exception, SystemExit) as error:
            raise RunError(f"The tool {self.name} failed: {type(error).__name__}: {error}") from error

    def _validated(self, arguments: dict[str, Any], may_read_files: bool) -> dict[str, Any]:
        """An annotation that accepts paths can learn from the validation context whether this caller may name any."""
        valid = self.schema.model_validate(arguments, context={"may_read_files": may_read_files})
        return {name.removeprefix("argument_"): value for name, value in valid}


@dataclass
class Toolbox:
    tools: dict[str, Tool] = field(default_factory=dict)
    broken: list[str] = field(default_factory=list)  # Why each file that gave no tools could not be loaded.


def scan_tools() -> Toolbox:
    """A broken file disables only itself."""
    toolbox = Toolbox()
    for path in workspace_files("tools", ".py").values():
        try:
            with _importing:
                toolbox.tools |= _import_tools(path, path.read_bytes())
        except (Exception, SystemExit) as error:
            frames = [
                frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)
            ]
            line = frames[-1] if frames else getattr(error, "lineno", None)
            toolbox.broken.append(f"{path}{f', line {line}' if line else ''}: {type(error).__name__}: {error}")
    return toolbox


@cache
def _import_tools(path: Path, source: bytes) -> dict[str, Tool]:
    """Cached by content, so that an edited file is loaded again."""
    spec = importlib.util.spec_from_file_location(f"crewroom_tools_{path.stem}", path)
    assert spec
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    exec(compile(source, path, "exec"), vars(module))
    return {value.__name__: Tool(value) for value in vars(module).values() if getattr(value, _MARK, None) is True}


def _faults(error: ValidationError) -> dict[str, str]:
    return {str(fault["loc"][0]): fault["msg"].removeprefix("Value error, ").rstrip(".") for fault in error.errors()}
