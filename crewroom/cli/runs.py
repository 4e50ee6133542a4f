"""Commands about runs. Each imports what it needs, so that --help is quick."""

from pathlib import Path
from typing import Annotated

import typer

from crewroom.cli.terminal import output

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
File = Annotated[Path | None, typer.Option("-o", metavar="FILE", help="Write the result: .md, .html, .txt or .json.")]
Model = Annotated[str | None, typer.Option(help="PROVIDER/NAME, embedded or none. Default: CREWROOM_MODEL.")]


def run(
    context: typer.Context,
    crew: Annotated[str, typer.Argument(help="A crew's name, or the path of a crew file.")],
    model: Model = None,
    as_json: AsJson = False,
    file: File = None,
) -> None:
    """Run a crew: crewroom run CREW [TEXT] [--INPUT VALUE]...

    TEXT is the crew's first input. `crewroom crews` lists the others.
    """
    from crewroom.cli.flags import parse_inputs
    from crewroom.cli.progress import follow
    from crewroom.cli.results import check_file, deliver
    from crewroom.engine.crews import load_crew
    from crewroom.runs.control import create_run
    from crewroom.settings import load_settings

    settings, loaded = load_settings(), load_crew(crew)
    check_file(file)
    run_id = create_run(settings, loaded, parse_inputs(context.args, loaded.spec.inputs), model)
    finished = follow(settings, run_id)
    deliver(finished, as_json, file)
    raise typer.Exit(0 if finished.status == "done" else 1)


def list_runs(as_json: AsJson = False) -> None:
    """List runs, newest first."""
    from crewroom.cli.results import to_json
    from crewroom.runs import record
    from crewroom.settings import load_settings
    from crewroom.store.database import open_database

    listings = record.list_runs(open_database(load_settings()))
    lines = [
        f"{run.id}  {run.created.astimezone():%Y-%m-%d %H:%M}  {run.status:<9}  {run.crew}: "
        + " ".join(run.title.split())[:60]
        for run in listings
    ]
    output(to_json(listings) if as_json else "\n".join(lines) or "No runs yet.")


def show(run_id: Annotated[str, typer.Argument(metavar="ID")], as_json: AsJson = False, file: File = None) -> None:
    """Show a run's result."""
    from crewroom.cli.results import check_file, deliver
    from crewroom.runs.record import read_run
    from crewroom.settings import load_settings
    from crewroom.store.database import open_database

    check_file(file)
    deliver(read_run(open_database(load_settings()), run_id), as_json, file)
