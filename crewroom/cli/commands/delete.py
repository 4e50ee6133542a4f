"""`crewroom delete`."""

from typing import Annotated

import typer

from crewroom.cli.options import RunId
from crewroom.cli.terminal import tell
from crewroom.desk.versions import DELETING_A_SENT_EDITION, Versions
from crewroom.errors import InputError
from crewroom.runs.store import RunStore
from crewroom.settings import load_settings
from crewroom.store.database import open_database

app = typer.Typer()


@app.command()
def delete(
    run_id: RunId, yes: Annotated[bool, typer.Option("--yes", "-y", help="Also an edition that readers have.")] = False
) -> None:
    """Delete a run and all that it stored."""
    settings = load_settings()
    store = RunStore(open_database(settings))
    run = store.read(run_id)
    if not yes and Versions(settings, run.id).is_frozen():
        raise InputError(f"{DELETING_A_SENT_EDITION} Add --yes to delete it.")
    store.delete(run.id)
    tell(f"Deleted the run {run.id}.")
