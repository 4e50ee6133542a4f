"""Tools made from typed functions: the `@crewroom.tool` decorator, their schemas, and those that are prompts."""

import dis
import inspect
import re
import typing
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar, overload

import docstring_parser
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError, create_model
from pydantic_core import ErrorDetails, to_jsonable_python

from crewroom.errors import unknown
from crewroom.toolkit.context import Context
from crewroom.toolkit.results import as_text
from crewroom.toolkit.tool import NO_TIMEOUT, Tool
from crewroom.uploads import Uploads

Function = TypeVar("Function", bound=Callable[..., Any])
_MARK = "_crewroom_tool"
_FIELD_PREFIX = "argument_"  # An argument may be called "json" or "schema", which pydantic keeps for itself.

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
    """A Python function as a tool. Its arguments are validated against its annotations."""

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

        if prompt := read_prompt(function, list(self._arguments), self._hints.get("return", str)):
            docstring = prompt.description
            self._function = prompt.ask
            self._timeout = NO_TIMEOUT  # The model has its own deadline.
        else:
            docstring = inspect.getdoc(function) or ""
            self._function = lambda values, ctx: function(**values, **dict.fromkeys(context_names, ctx))

        parsed = docstring_parser.parse(docstring)
        self.description = (parsed.description or self.name.replace("_", " ")).strip()
        self._model = self._make_model({part.arg_name: part.description for part in parsed.params})

    @cached_property
    def parameters(self) -> dict[str, Any]:  # type: ignore[override]
        return self._model.model_json_schema()

    @cached_property
    def result_schema(self) -> dict[str, Any]:
        try:
            return TypeAdapter(self._hints.get("return", Any)).json_schema(mode="serialization")
        except (TypeError, RuntimeError):  # A class that pydantic does not know.
            return {}

    @property
    def is_required(self) -> dict[str, bool]:
        return {name: argument.default is argument.empty for name, argument in self._arguments.items()}

    def problems_with(
        self, arguments: dict[str, Any], may_read_files: bool, uploads: Uploads | None = None
    ) -> dict[str, str]:
        try:
            self._parsed(arguments, may_read_files, uploads)
        except ValidationError as error:
            return dict(map(_name_and_problem, error.errors()))
        return {}

    def _validated(self, arguments: dict[str, Any], may_read_files: bool) -> dict[str, Any]:
        try:
            return self._parsed(arguments, may_read_files)
        except ValidationError as error:
            name, problem = _name_and_problem(error.errors()[0])
            raise self._bad_argument(name, problem) from None

    def _parsed(
        self, arguments: dict[str, Any], may_read_files: bool, uploads: Uploads | None = None
    ) -> dict[str, Any]:
        # From the context, an annotation that accepts paths can learn whether this caller may name any.
        # Before a run is stored, it can also look into the uploads.
        valid = self._model.model_validate(arguments, context={"may_read_files": may_read_files, "uploads": uploads})
        return {name.removeprefix(_FIELD_PREFIX): value for name, value in valid}

    def _make_model(self, descriptions: dict[str, str | None]) -> type[BaseModel]:
        fields: dict[str, Any] = {}
        for name, argument in self._arguments.items():
            default = ... if self.is_required[name] else argument.default
            described: dict[str, Any] = {"description": descriptions[name]} if name in descriptions else {}
            fields[_FIELD_PREFIX + name] = (self._hints.get(name, Any), Field(default, alias=name, **described))
        return create_model(self.name, __config__=ConfigDict(extra="forbid", coerce_numbers_to_str=True), **fields)


def _name_and_problem(error: ErrorDetails) -> tuple[str, str]:
    name = str(error["loc"][0])
    if error["type"] == "missing":
        return name, "it is missing"
    return name, error["msg"].removeprefix("Value error, ").rstrip(".")


@dataclass
class PromptTemplate:
    """A prompt tool's docstring, taken apart."""

    description: str
    messages: list[tuple[str, str]]  # Each role, and its text with {{argument}} in it.
    answer_model: Any  # None for an answer in plain text.

    def ask(self, arguments: dict[str, Any], ctx: Context) -> Any:
        texts = {name: as_text(to_jsonable_python(value)) for name, value in arguments.items()}
        messages = [
            {"role": role.lower(), "content": _ARGUMENT.sub(lambda match: texts[match[1]], text.strip())}
            for role, text in self.messages
        ]
        if messages[-1]["role"] == "system":
            messages.append({"role": "user", "content": as_text(texts) if texts else "Go ahead."})
        if self.answer_model:
            return ctx.ask(messages, self.answer_model).answer
        return ctx.ask(messages)


def read_prompt(function: Callable[..., Any], arguments: list[str], returns: Any) -> PromptTemplate | None:
    """The function's prompt, or None if it is an ordinary function."""
    description, *parts = _ROLE.split(inspect.getdoc(function) or "")
    if not parts or any(instruction.opname not in _NO_BODY for instruction in dis.get_instructions(function)):
        return None

    for name in _ARGUMENT.findall("".join(parts)):
        if name not in arguments:
            raise ValueError(f"the template of {function.__name__} has an {unknown('argument', name, arguments)}")
    messages = list(zip(parts[::2], parts[1::2], strict=True))
    is_text = returns in (str, type(None), Any)
    return PromptTemplate(description, messages, None if is_text else create_model("Answer", answer=(returns, ...)))
