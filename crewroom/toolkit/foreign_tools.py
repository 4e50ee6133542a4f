"""LangChain's and CrewAI's tools as ours. Both libraries are slow to import, so that waits until a tool is used."""

import ast
import importlib.util
from functools import cache
from pathlib import Path
from typing import Any

from crewroom.errors import RunError, unknown
from crewroom.settings import Settings
from crewroom.toolkit.tool import Tool, plain_name

_LANGCHAIN_TOOL = "langchain_core.tools.base.BaseTool"
_CREWAI_TOOL = "crewai.tools.base_tool.BaseTool"


def is_foreign(kind: type) -> bool:
    """Whether a class is a LangChain or CrewAI tool, told without importing either."""
    return bool(_base_names(kind) & {_LANGCHAIN_TOOL, _CREWAI_TOOL})


def adapt(foreign: Any) -> Tool:
    if _LANGCHAIN_TOOL in _base_names(type(foreign)):
        return _from_langchain(foreign)
    return _from_crewai(foreign)


@cache
def crewai_tool_classes() -> list[str]:
    """The names of the classes of crewai-tools, read from its source without importing it."""
    package = importlib.util.find_spec("crewai_tools")
    assert package and package.origin
    imports = [node for node in ast.parse(Path(package.origin).read_bytes()).body if isinstance(node, ast.ImportFrom)]
    return [alias.name for node in imports for alias in node.names if alias.name.endswith("Tool")]


def make_crewai_tool(name: str, arguments: dict[str, Any], settings: Settings) -> Tool:
    """Make an instance of a class of crewai-tools. Raises RunError."""
    from crewroom.crewai_patches import refuse_installs  # noqa: PLC0415  CrewAI is slow to import.

    import crewai_tools  # noqa: PLC0415  As above.
    from crewai.tools import BaseTool  # noqa: PLC0415  As above.

    refuse_installs()
    kind = getattr(crewai_tools, name)
    # Some of the common fields take a function by its name, with which a crew file could run any code.
    forbidden = BaseTool.model_fields.keys() - {"name", "description"}
    for argument in arguments.keys() & forbidden:
        raise RunError(f"{name} was given an {unknown('argument', argument, kind.model_fields.keys() - forbidden)}")

    defaults = {"base_url": settings.serper_url} if name == "SerperDevTool" else {}
    try:
        instance = kind(**defaults | arguments)
        tool = _from_crewai(instance)
    except Exception as error:
        raise RunError(f"{name} could not be set up: {' '.join(str(error).split())[:300]}") from None
    if missing := [key.name for key in instance.env_vars if key.required and not settings.variable(key.name)]:
        raise RunError(f"{name} needs {' and '.join(missing)} to be set.")
    return tool


def _from_langchain(foreign: Any) -> Tool:
    from langchain_core.utils.function_calling import convert_to_openai_tool  # noqa: PLC0415  Slow to import.

    parameters = convert_to_openai_tool(foreign)["function"]["parameters"]
    return Tool(plain_name(foreign.name), foreign.description, parameters, lambda given, _: foreign.ainvoke(given))


def _from_crewai(foreign: Any) -> Tool:
    from crewroom.crewai_patches import description_of  # noqa: PLC0415  CrewAI is slow to import.

    parameters = foreign.args_schema.model_json_schema()
    return Tool(plain_name(foreign.name), description_of(foreign), parameters, lambda given, _: foreign.run(**given))


def _base_names(kind: type) -> set[str]:
    return {f"{base.__module__}.{base.__name__}" for base in kind.__mro__}
