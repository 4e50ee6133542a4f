"""The commands that need only the run store: `runs` and `cancel`."""

import typer

from crewroom.cli.json_output import to_json
from crewroom.cli.options import AsJson, RunId
from crewroom.cli.terminal import output, tell
from crewroom.runs.store import RunStore
from crewroom.settings import load_settings
from crewroom.store.database import open_database

app = typer.Typer()


@app.command("runs")
def list_runs(as_json: AsJson = False) -> None:
    """List runs, newest first."""
    runs = RunStore(open_database(load_settings())).list_runs()
    if as_json:
        output(to_json(runs))
        return
    if not runs:
        output("No runs yet.")
    for run in runs:
        title = " ".join(run.title.split())[:60]
        output(f"{run.id}  {run.created.astimezone():%Y-%m-%d %H:%M}  {run.status:<9}  {run.crew}: {title}")


@app.command()
def cancel(run_id: RunId) -> None:
    """Stop a run. It keeps what is done, and can be resumed."""
    store = RunStore(open_database(load_settings()))
    run = store.read(run_id)
    if store.cancel(run.id):
        tell(f"Stopped the run {run.id}.")
    else:
        tell(f"The run {run.id} is {run.status} already.")
