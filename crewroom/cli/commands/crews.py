"""The commands that only read crew files and profiles: `crews` and `agents`."""

import typer

from crewroom.cli.flags import describe_crew
from crewroom.cli.terminal import output, tell
from crewroom.crewfile.loading import peek_at_crew
from crewroom.crewfile.profiles import load_profile, profile_files
from crewroom.errors import InputError
from crewroom.workspace import crew_files

app = typer.Typer()


@app.command()
def crews() -> None:
    """List the crews and their inputs. `crewroom check` looks for their faults."""
    for name, path in crew_files().items():
        try:
            crew = peek_at_crew(path)
        except InputError as error:
            tell(str(error))
            continue
        output(describe_crew(name, crew))


@app.command()
def agents() -> None:
    """List the agents that you can chat with."""
    for name in profile_files():
        try:
            output(f"{name}: {load_profile(name).title}")
        except InputError as error:
            tell(str(error))
