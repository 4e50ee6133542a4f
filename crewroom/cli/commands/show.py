"""`crewroom show`."""

from pathlib import Path
from typing import Annotated

import typer

from crewroom.cli.options import AsJson, OutputFile, RunId
from crewroom.cli.results import check_output_file, output_result
from crewroom.cli.terminal import tell
from crewroom.errors import InputError
from crewroom.runs.record import StoredRun
from crewroom.runs.store import RunStore
from crewroom.settings import load_settings
from crewroom.store.database import open_database

app = typer.Typer()


@app.command()
def show(
    run_id: RunId,
    as_json: AsJson = False,
    file: OutputFile = None,
    folder: Annotated[Path | None, typer.Option("--files", metavar="FOLDER", help="Save the run's files here.")] = None,
) -> None:
    """Show a run's result."""
    check_output_file(file)
    store = RunStore(open_database(load_settings()))
    run = store.read(run_id)
    if folder:
        _save_files(store, run, folder)
    output_result(run, as_json, file)


def _save_files(store: RunStore, run: StoredRun, folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name in run.files:
            (folder / name).write_bytes(store.download(run, name))
            tell(f"Wrote {folder / name}.")
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}.") from None
