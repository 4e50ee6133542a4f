"""The commands that load the tools: `tools` and `tool`."""

from typing import Annotated

import typer

from crewroom.cli.flags import parse_inputs
from crewroom.cli.json_output import to_json
from crewroom.cli.options import ANY_FLAGS, AsJson, Model
from crewroom.cli.terminal import output, tell
from crewroom.crewfile.spec import InputSpec, TypeName
from crewroom.engine.try_tool import ToolTester, try_tool
from crewroom.errors import RunError
from crewroom.settings import load_settings
from crewroom.toolkit import mcp_servers
from crewroom.toolkit.toolbox import scan_tools
from crewroom.workspace import crew_files

_FLAG_TYPES: dict[str, TypeName] = {"array": "list", "boolean": "boolean"}  # By JSON type. Any other is text.

app = typer.Typer()


@app.command("tools")
def list_tools(
    hidden: Annotated[bool, typer.Option("--all", help="Also the bundled crews' own steps.")] = False,
) -> None:
    """List the tools that crews can use."""
    toolbox = scan_tools()
    names = sorted(toolbox.tools) if hidden else toolbox.listed
    for name in names:
        tool = toolbox.tools[name]
        first_line = tool.description.strip().partition("\n")[0]
        output(f"{name}({', '.join(tool.is_required)})\n  {first_line}")
    for server in mcp_servers.configured():
        output(f"mcp:{server}")
    for crew in crew_files():
        output(f"crew:{crew}")
    for reason in toolbox.broken:
        tell(f"Not loaded: {reason}")


@app.command("tool", context_settings=ANY_FLAGS)
def call_tool(
    context: typer.Context,
    name: Annotated[str, typer.Argument(help="A tool, a class of crewai-tools, or mcp:SERVER/TOOL.")],
    model: Model = None,
    as_json: AsJson = False,
) -> None:
    """Try a tool alone: crewroom tool NAME [--ARG VALUE]...

    Given no arguments, a tool that needs some shows its schema.
    """
    settings = load_settings()
    try:
        with try_tool(name, settings, model) as tester:
            tool = tester.tool
            if not context.args and any(tool.is_required.values()):
                output(to_json({"name": tool.name, "description": tool.description, "parameters": tool.parameters}))
                return
            result = tester.call(parse_inputs(context.args, _flags_of(tester)))
    except RunError as error:
        raise RunError(settings.redact(str(error))) from None

    for message in tester.messages:
        tell(message.text)
    output(result if isinstance(result, str) and not as_json else to_json(result))


def _flags_of(tester: ToolTester) -> dict[str, InputSpec]:
    arguments = tester.tool.is_required
    return {name: InputSpec(type=_FLAG_TYPES.get(tester.kind_of(name), "string")) for name in arguments}
