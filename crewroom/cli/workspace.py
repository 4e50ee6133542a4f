"""Commands about the workspace's crews and tools. Each imports what it needs, so that --help is quick."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from crewroom.cli.runs import AsJson, Model
from crewroom.cli.terminal import output, tell, to_json
from crewroom.errors import InputError

_SETTINGS_FILE = """\
# This file marks the folder as a Crewroom workspace. Keys never go here: put them in .env or the environment.

# model = "ollama/llama3.2"
# search = ["tavily", "hackernews"]
"""


def crews() -> None:
    """List the crews and their inputs. `crewroom check` looks for their faults."""
    from crewroom.crewfile.loading import peek_at_crew
    from crewroom.toolkit.results import as_text
    from crewroom.workspace import crew_files

    for name, path in crew_files().items():
        try:
            spec = peek_at_crew(path)
        except InputError as error:
            tell(str(error))
            continue
        output(f"{name}: {spec.title or name}")
        for input_name, wanted in spec.inputs.items():
            default = f" (default: {as_text(wanted.default)})" if wanted.default not in (None, "", []) else ""
            output(f"  --{input_name.replace('_', '-'):<12} {wanted.prompt}{default}")


def tools(hidden: Annotated[bool, typer.Option("--all", help="Also the bundled crews' own steps.")] = False) -> None:
    """List the tools that crews can use."""
    from crewroom.toolkit.mcp_servers import configured
    from crewroom.toolkit.toolbox import scan_tools
    from crewroom.workspace import crew_files

    toolbox = scan_tools()
    for name in sorted(toolbox.tools) if hidden else toolbox.listed:
        tool = toolbox.tools[name]
        output(f"{name}({', '.join(tool.is_required)})\n  {tool.description.strip().partition(chr(10))[0]}")
    for name in [*(f"mcp:{server}" for server in configured()), *(f"crew:{crew}" for crew in crew_files())]:
        output(name)
    for reason in toolbox.broken:
        tell(f"Not loaded: {reason}")


def tool(
    context: typer.Context,
    name: Annotated[str, typer.Argument(help="A tool, a class of crewai-tools, or mcp:SERVER/TOOL.")],
    model: Model = None,
    as_json: AsJson = False,
) -> None:
    """Try a tool alone: crewroom tool NAME [--ARG VALUE]...

    Given no arguments, a tool that needs some shows its schema.
    """
    from crewroom.cli.flags import parse_inputs
    from crewroom.crewfile.spec import InputSpec
    from crewroom.engine.try_tool import try_tool
    from crewroom.errors import RunError
    from crewroom.settings import load_settings

    settings = load_settings()
    try:
        with try_tool(name, settings, model) as tester:
            if not context.args and any(tester.tool.is_required.values()):
                described = {key: getattr(tester.tool, key) for key in ("name", "description", "parameters")}
                output(to_json(described))
                return
            kinds: dict[str, Any] = {"array": "list", "boolean": "boolean"}
            flags = {key: InputSpec(type=kinds.get(tester.kind_of(key), "string")) for key in tester.tool.is_required}
            result = tester.call(parse_inputs(context.args, flags))
    except RunError as error:
        raise RunError(settings.redact(str(error))) from None
    for message in tester.messages:
        tell(message.text)
    output(result if isinstance(result, str) and not as_json else to_json(result))


def check(
    path: Annotated[str | None, typer.Argument(help="A crew file or a CrewAI project. Default: all.")] = None,
) -> None:
    """Report every fault in the workspace's crews and tools, or in one crew."""
    from crewroom.crewfile.loading import load_crew
    from crewroom.doctor import check_workspace

    output(check_workspace() if path is None else "\n".join([*load_crew(path).warnings, f"No faults in {path}."]))


def new(name: str) -> None:
    """Write a small, commented crew to start from."""
    from crewroom.crewfile.editing import save_crew, template

    path = save_crew(name, template(name), as_opened=None)
    output(f'Wrote {path}. Edit it, then: crewroom run {name} "a topic"')


def init(folder: Annotated[Path, typer.Argument(help="Default: the current folder.")] = Path()) -> None:
    """Make a folder a workspace. Files that are there stay as they are."""
    try:
        for name in ("crews", "tools", "config/agents"):
            (folder / name).mkdir(parents=True, exist_ok=True)
        for name, text in {"config/crewroom.toml": _SETTINGS_FILE, ".gitignore": ".env\n.lock\n"}.items():
            if not (folder / name).exists():
                (folder / name).write_text(text, encoding="utf-8")
        (folder / "config/crew.schema.json").write_text(_schema() + "\n", encoding="utf-8")
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}.") from None
    output(f"{folder.resolve()} is a workspace. In it, start a crew with: crewroom new NAME")


def schema() -> None:
    """Print the JSON Schema of crew files, for editors."""
    output(_schema())


def doctor() -> None:
    """Test the workspace, the model, the search services and the MCP servers."""
    from crewroom.doctor import examine
    from crewroom.settings import load_settings

    all_sound = True
    for finding in examine(load_settings()):
        output(f"{'ok    ' if finding.is_sound else 'FAILED'} {finding.subject}: {finding.detail}")
        all_sound &= finding.is_sound
    raise typer.Exit(0 if all_sound else 1)


def _schema() -> str:
    from crewroom.crewfile.spec import CrewSpec

    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    schema, name = CrewSpec.model_json_schema(), {"type": "string", "description": "A profile in config/agents/."}
    agents = schema["properties"]["agents"]
    agents["patternProperties"] = {key: {"anyOf": [agent, name]} for key, agent in agents["patternProperties"].items()}
    schema["required"] = ["tasks"]  # A task may name a profile.
    return json.dumps(dialect | schema | {"title": "Crewroom crew"}, indent=2, ensure_ascii=False)
