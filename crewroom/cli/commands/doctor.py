"""The commands that look for what is wrong: `check` and `doctor`."""

from typing import Annotated

import typer

from crewroom.cli.terminal import output
from crewroom.crewfile.loading import load_crew
from crewroom.doctor import check_crew, check_workspace, run_checks
from crewroom.settings import load_settings

app = typer.Typer()


@app.command()
def check(
    path: Annotated[str | None, typer.Argument(help="A crew file or a CrewAI project. Default: all.")] = None,
) -> None:
    """Report every fault in the workspace's crews and tools, or in one crew."""
    if path is None:
        output(check_workspace())
        return
    crew = load_crew(path)
    for warning in [*crew.warnings, *check_crew(crew)]:
        output(warning)
    output(f"No faults in {path}.")


@app.command()
def doctor() -> None:
    """Test the workspace, the database, the model, the search services, the mail server and the MCP servers."""
    all_passed = True
    for result in run_checks(load_settings()):
        verdict = "ok" if result.passed else "FAILED"
        output(f"{verdict:<6} {result.subject}: {result.detail}")
        all_passed &= result.passed
    raise typer.Exit(0 if all_passed else 1)
