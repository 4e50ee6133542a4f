"""Tools made from typed functions, and from prompts in their docstrings."""

import dis
import inspect
import re
import typing
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar, overload

import docstring_parser
from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model
from pydantic_core import to_jsonable_python

from crewroom.engine.context import Context
from crewroom.errors import RunError, unknown
from crewroom.toolkit.results import as_text
from crewroom.toolkit.tool import Tool

Function = TypeVar("Function", bound=Callable[..., Any])
_MARK = "_crewroom_tool"
_ROLE = re.compile(r"^(System|User):[ \t]*", re.MULTILINE)
_ARGUMENT = re.compile(r"\{\{\s*(\w+)\s*\}\}")
_NO_BODY = {"RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST", "RETURN_GENERATOR", "POP_TOP"}


@overload
def tool(function: Function, /) -> Function: ...
@overload
def tool(*, timeout: float | None = None, hidden: bool = False) -> Callable[[Function], Function]: ...
def tool(function: Any = None, /, *, timeout: float | None = None, hidden: bool = False) -> Any:
    """Make a typed function in tools/*.py a tool. Its name, docstring and annotations describe it.

    A hidden one is left out of the lists that people choose from. Crew files can still name it.
    """

    def mark(function: Function) -> Function:
        setattr(function, _MARK, (timeout, hidden))
        return function

    return mark(function) if function else mark


def is_marked(value: Any) -> bool:
    return inspect.isfunction(value) and hasattr(value, _MARK)


class FunctionTool(Tool):
    def __init__(self, function: Callable[..., Any]) -> None:
        self.name = function.__name__
        self._timeout, self.is_hidden = getattr(function, _MARK, (None, False))
        self._hints = typing.get_type_hints(function, include_extras=True)
        signature = inspect.signature(function).parameters
        context_names = [name for name in signature if self._hints.get(name) is Context]
        self._arguments = {
            name: argument
            for name, argument in signature.items()
            if name not in context_names and argument.kind not in (argument.VAR_POSITIONAL, argument.VAR_KEYWORD)
        }
        self._function = lambda values, ctx: function(**values, **dict.fromkeys(context_names, ctx))
        prose, *template = _ROLE.split(inspect.getdoc(function) or "")
        if template and {step.opname for step in dis.get_instructions(function)} <= _NO_BODY:
            self._function, self._timeout = self._prompt(template), float("inf")  # The model has its own deadline.
        else:
            prose = inspect.getdoc(function) or ""
        self._docstring = docstring_parser.parse(prose)
        self.description = (self._docstring.description or self.name.replace("_", " ")).strip()
        self._shape = self._make_shape()

    @cached_property
    def parameters(self) -> dict[str, Any]:  # type: ignore[override]
        return self._shape.model_json_schema()

    @property
    def is_required(self) -> dict[str, bool]:
        return {name: argument.default is argument.empty for name, argument in self._arguments.items()}

    def faults(self, arguments: dict[str, Any], may_read_files: bool) -> dict[str, str]:
        try:
            self._validated(arguments, may_read_files)
        except ValidationError as error:
            return {str(fault["loc"][0]): _explained(fault) for fault in error.errors()}
        return {}

    def _prepared(self, arguments: dict[str, Any], may_read_files: bool) -> dict[str, Any]:
        try:
            return self._validated(arguments, may_read_files)
        except ValidationError as error:
            fault = error.errors()[0]
            raise RunError(f"The tool {self.name} was given a bad '{fault['loc'][0]}': {_explained(fault)}.") from None

    def _validated(self, arguments: dict[str, Any], may_read_files: bool) -> dict[str, Any]:
        """An annotation that accepts paths can learn from the validation context whether this caller may name any."""
        valid = self._shape.model_validate(arguments, context={"may_read_files": may_read_files})
        return {name.removeprefix("argument_"): value for name, value in valid}

    def _make_shape(self) -> type[BaseModel]:
        described: dict[str, Any] = {
            part.arg_name: {"description": part.description} for part in self._docstring.params
        }
        # Aliased, because an argument may be called "json" or "schema", which pydantic keeps for itself.
        fields: dict[str, Any] = {
            f"argument_{name}": (
                self._hints.get(name, Any),
                Field(... if self.is_required[name] else argument.default, alias=name, **described.get(name, {})),
            )
            for name, argument in self._arguments.items()
        }
        return create_model(self.name, __config__=ConfigDict(extra="forbid", coerce_numbers_to_str=True), **fields)

    def _prompt(self, template: list[str]) -> Callable[[dict[str, Any], Context], Any]:
        """`template` is roles and their texts by turns."""
        for name in _ARGUMENT.findall("".join(template)):
            if name not in self._arguments:
                raise ValueError(f"the template of {self.name} has an {unknown('argument', name, self._arguments)}")
        returns = self._hints.get("return", str)
        shape = None if returns in (str, type(None), Any) else create_model("Answer", answer=(returns, ...))

        def ask(values: dict[str, Any], ctx: Context) -> Any:
            texts = {name: as_text(to_jsonable_python(value)) for name, value in values.items()}
            messages = [
                {"role": role.lower(), "content": _ARGUMENT.sub(lambda match: texts[match[1]], text.strip())}
                for role, text in zip(template[::2], template[1::2], strict=True)
            ]
            if messages[-1]["role"] == "system":
                messages.append({"role": "user", "content": as_text(texts) if texts else "Go ahead."})
            reply = ctx._speaker().complete(messages, shape)
            return reply.answer if shape else reply

        return ask


def _explained(fault: Any) -> str:
    return "it is missing" if fault["type"] == "missing" else fault["msg"].removeprefix("Value error, ").rstrip(".")
