"""LangChain's and CrewAI's tools as ours. Both libraries are slow to import, so that waits until a tool is used."""

import ast
import importlib
import importlib.util
from functools import cache
from pathlib import Path
from typing import Any

from crewroom.errors import RunError, unknown
from crewroom.settings import Settings
from crewroom.toolkit.tool import Tool, plain_name

_LANGCHAIN, _CREWAI = "langchain_core.tools.base.BaseTool", "crewai.tools.base_tool.BaseTool"


def is_foreign(kind: type) -> bool:
    return bool(_bases(kind) & {_LANGCHAIN, _CREWAI})


def adapt(foreign: Any) -> Tool:
    name = plain_name(foreign.name)
    if _LANGCHAIN in _bases(type(foreign)):
        from langchain_core.utils.function_calling import convert_to_openai_tool

        parameters = convert_to_openai_tool(foreign)["function"]["parameters"]
        return Tool(name, foreign.description, parameters, lambda arguments, _: foreign.ainvoke(arguments))
    from crewai.utilities.agent_utils import strip_composite_description_prefix  # type: ignore[attr-defined]

    description = strip_composite_description_prefix(foreign.description)
    return Tool(name, description, foreign.args_schema.model_json_schema(), lambda given, _: foreign.run(**given))


@cache
def crewai_tool_classes() -> list[str]:
    package = importlib.util.find_spec("crewai_tools")
    assert package and package.origin
    imports = [node for node in ast.parse(Path(package.origin).read_bytes()).body if isinstance(node, ast.ImportFrom)]
    return [alias.name for node in imports for alias in node.names if alias.name.endswith("Tool")]


def make_crewai_tool(name: str, arguments: dict[str, Any], settings: Settings) -> Tool:
    importlib.import_module("crewroom.models.quiet_crewai")
    import click
    import crewai_tools
    from crewai.tools import BaseTool

    # A tool that lacks a package would ask on the terminal whether to install it.
    click.confirm = lambda *_, **__: False
    kind = getattr(crewai_tools, name)
    # Some of the common fields take a function by its name, with which a crew file could run any code.
    allowed = kind.model_fields.keys() - (BaseTool.model_fields.keys() - {"name", "description"})
    for argument in arguments.keys() & BaseTool.model_fields.keys() - allowed:
        raise RunError(f"{name} was given an {unknown('argument', argument, allowed)}")
    defaults = {"base_url": settings.serper_url} if name == "SerperDevTool" else {}
    try:
        made = kind(**defaults | arguments)
        if missing := [key.name for key in made.env_vars if key.required and not settings.variable(key.name)]:
            raise RunError(f"{name} needs {' and '.join(missing)} to be set.")
        return adapt(made)
    except RunError:
        raise
    except Exception as error:
        raise RunError(f"{name} could not be set up: {' '.join(str(error).split())[:300]}") from None


def _bases(kind: type) -> set[str]:
    return {f"{base.__module__}.{base.__name__}" for base in kind.__mro__}
