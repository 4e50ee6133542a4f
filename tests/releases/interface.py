"""All that a user's program can name, one entry a line, so that a release can be compared with a later one."""

import inspect
import json

import typer

import crewroom
import crewroom.news
from crewroom.api.routes import api
from crewroom.cli import app
from crewroom.crewfile.spec import CrewSpec
from crewroom.engine.events import EVENT
from crewroom.publish.publications import PublicationSpec
from crewroom.settings import Settings
from crewroom.toolkit.toolbox import scan_tools


def interface():
    entries = [*_exports(), *_commands(typer.main.get_command(app), "crewroom"), *_routes(), *_tools()]
    entries += [f"setting {name}" for name in Settings.model_fields]
    entries += _keys("crew", CrewSpec.model_json_schema())
    entries += _keys("publication", PublicationSpec.model_json_schema())
    entries += _keys("event", EVENT.json_schema())
    return sorted(entries)


def _exports():
    for module in (crewroom, crewroom.news):
        for name in module.__all__:
            yield f"export {module.__name__}.{name}"
            value = getattr(module, name)
            if inspect.isfunction(value):
                for argument in inspect.signature(value).parameters:
                    yield f"export {module.__name__}.{name}({argument})"


def _commands(command, path):
    yield f"command {path}"
    for parameter in command.params:
        if parameter.param_type_name == "option":
            for flag in parameter.opts:
                yield f"command {path} {flag}"
    if hasattr(command, "list_commands"):
        context = typer.Context(command)
        for name in command.list_commands(context):
            yield from _commands(command.get_command(context, name), f"{path} {name}")


def _routes():
    document = api.openapi()
    for path, methods in document["paths"].items():
        for method in methods:
            yield f"route {method.upper()} {path}"


def _tools():
    for name, tool in scan_tools().tools.items():
        yield f"tool {name}"
        for argument in tool.parameters["properties"]:
            yield f"tool {name}({argument})"
        yield f"tool {name} runs with only {json.dumps(tool.parameters.get('required', []))}"


def _keys(kind, schema):
    definitions = {kind: schema, **schema.get("$defs", {})}
    return [f"{kind} key {name}.{key}" for name, part in definitions.items() for key in part.get("properties", {})]
