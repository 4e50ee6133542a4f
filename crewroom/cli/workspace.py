"""Commands about the workspace's crews and tools. Each imports what it needs, so that --help is quick."""

from crewroom.cli.terminal import output, tell
from crewroom.errors import InputError


def crews() -> None:
    """List the crews and their inputs."""
    from crewroom.engine.crews import crew_files, load_crew
    from crewroom.engine.placeholders import as_text

    for name in crew_files():
        try:
            crew = load_crew(name)
        except InputError as error:
            tell(str(error))
            continue
        output(f"{name}: {crew.title}")
        for input_name, wanted in crew.spec.inputs.items():
            default = f" (default: {as_text(wanted.default)})" if wanted.default not in (None, "", []) else ""
            output(f"  --{input_name.replace('_', '-'):<12} {wanted.prompt}{default}")


def tools() -> None:
    """List the tools that crews can use."""
    from crewroom.engine.tools import scan_tools

    toolbox = scan_tools()
    for name, tool in sorted(toolbox.tools.items()):
        output(f"{name}({', '.join(tool.is_required)})\n  {tool.description.splitlines()[0]}")
    for reason in toolbox.broken:
        tell(f"Not loaded: {reason}")
