"""Commands about runs. Each imports what it needs, so that --help is quick."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crewroom.cli.terminal import output, tell, to_json

if TYPE_CHECKING:
    from crewroom.runs.record import StoredRun
    from crewroom.settings import Settings

RunId = Annotated[str, typer.Argument(metavar="ID")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
File = Annotated[Path | None, typer.Option("-o", metavar="FILE", help="Write the result: .md, .html, .txt or .json.")]
Model = Annotated[str | None, typer.Option(help="PROVIDER/NAME, embedded or none.")]


def run(
    context: typer.Context,
    crew: Annotated[str, typer.Argument(help="A crew's name, or the path of a crew file or CrewAI project.")],
    model: Model = None,
    as_json: AsJson = False,
    file: File = None,
) -> None:
    """Run a crew: crewroom run CREW [TEXT] [--INPUT VALUE]...

    TEXT is the crew's first input. `crewroom crews` lists the others.
    """
    from crewroom.cli.flags import parse_inputs
    from crewroom.cli.foreground import see_through
    from crewroom.cli.results import check_file
    from crewroom.crewfile.loading import load_crew
    from crewroom.runs.control import create_run
    from crewroom.settings import load_settings

    settings, loaded = load_settings(), load_crew(crew)
    check_file(file)
    ticket = create_run(settings, loaded, parse_inputs(context.args, loaded.spec.inputs), model)
    see_through(settings, ticket.run_id, ticket, as_json, file)


def list_runs(as_json: AsJson = False) -> None:
    """List runs, newest first."""
    from crewroom.runs.store import RunStore
    from crewroom.settings import load_settings
    from crewroom.store.database import open_database

    listings = RunStore(open_database(load_settings())).list_runs()
    lines = [
        f"{run.id}  {run.created.astimezone():%Y-%m-%d %H:%M}  {run.status:<9}  {run.crew}: "
        + " ".join(run.title.split())[:60]
        for run in listings
    ]
    output(to_json(listings) if as_json else "\n".join(lines) or "No runs yet.")


def show(
    run_id: RunId,
    as_json: AsJson = False,
    file: File = None,
    folder: Annotated[Path | None, typer.Option("--files", metavar="FOLDER", help="Save the run's files here.")] = None,
) -> None:
    """Show a run's result."""
    from crewroom.cli.results import check_file, deliver, save_files
    from crewroom.store.database import open_database

    check_file(file)
    settings, run = _find(run_id)
    if folder:
        save_files(open_database(settings), run, folder)
    deliver(run, as_json, file)


def cancel(run_id: RunId) -> None:
    """Stop a run. It keeps what is done, and can be resumed."""
    from crewroom.runs.store import RunStore
    from crewroom.store.database import open_database

    settings, run = _find(run_id)
    stopped = RunStore(open_database(settings)).cancel(run.id)
    tell(f"Stopped the run {run.id}." if stopped else f"The run {run.id} is {run.status} already.")


def resume(run_id: RunId, model: Model = None, as_json: AsJson = False, file: File = None) -> None:
    """Go on with a run here, from what is stored. It is taken from any process that has it."""
    from crewroom.cli.foreground import see_through
    from crewroom.cli.results import check_file
    from crewroom.runs.control import resume_run

    check_file(file)
    settings, run = _find(run_id)
    ticket = None if run.status in ("done", "waiting") else resume_run(settings, run, model)
    see_through(settings, run.id, ticket, as_json, file)


def answer(
    run_id: RunId,
    change: Annotated[str, typer.Argument(help="What to change. Left out, it approves.")] = "",
    as_json: AsJson = False,
    file: File = None,
) -> None:
    """Approve a waiting run's draft, or ask for a change, and go on with the run here."""
    from crewroom.cli.foreground import see_through
    from crewroom.cli.results import check_file
    from crewroom.runs.control import answer_run

    check_file(file)
    settings, run = _find(run_id)
    see_through(settings, run.id, answer_run(settings, run, change), as_json, file)


def revise(run_id: RunId, message: str, as_json: AsJson = False) -> None:
    """Change a run's edition ("shorter", "drop the third", "undo", a link to add), or ask about it."""
    from crewroom.accounts import LOCAL_USER
    from crewroom.cli.foreground import see_through
    from crewroom.desk.follow_ups import follow_up
    from crewroom.desk.versions import Versions

    settings, run = _find(run_id)
    ticket = follow_up(settings, run, Versions(settings, run.id).read(), message, LOCAL_USER)
    see_through(settings, ticket.run_id, ticket, as_json, None)


def delete(
    run_id: RunId, yes: Annotated[bool, typer.Option("--yes", "-y", help="Also an edition that readers have.")] = False
) -> None:
    """Delete a run and all that it stored."""
    from crewroom.desk.versions import DELETING_A_SENT_EDITION, Versions
    from crewroom.errors import InputError
    from crewroom.runs.store import RunStore
    from crewroom.store.database import open_database

    settings, run = _find(run_id)
    if not yes and Versions(settings, run.id).is_frozen():
        raise InputError(f"{DELETING_A_SENT_EDITION} Add --yes to delete it.")
    RunStore(open_database(settings)).delete(run.id)
    tell(f"Deleted the run {run.id}.")


def _find(run_id: str) -> "tuple[Settings, StoredRun]":
    from crewroom.runs.store import RunStore
    from crewroom.settings import load_settings
    from crewroom.store.database import open_database

    settings = load_settings()
    return settings, RunStore(open_database(settings)).read(run_id)
