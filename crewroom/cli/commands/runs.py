"""The commands that need only the run store: `runs`, `cancel` and `usage`."""

from datetime import UTC, datetime, timedelta
from typing import Annotated

import typer

from crewroom.accounts import LOCAL_USER
from crewroom.cli.json_output import to_json
from crewroom.cli.options import AsJson, RunId
from crewroom.cli.terminal import output, tell
from crewroom.models.usage import Usage
from crewroom.runs.store import RunStore
from crewroom.runs.usage import Grouping, grouped, totals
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


@app.command()
def usage(
    by: Annotated[Grouping, typer.Option(help="What gets a line.")] = "crew",
    days: Annotated[int, typer.Option(min=1, max=10_000, help="How far back.")] = 30,
    as_json: AsJson = False,
) -> None:
    """Add up model calls, tokens and cost. A + means that some calls' share is unknown."""
    database = open_database(load_settings())
    calls = RunStore(database).list_calls(LOCAL_USER, datetime.now(UTC) - timedelta(days))
    groups = grouped(database, calls, by)
    if as_json:
        sums = {name: sum((call.usage for call in group), Usage()) for name, group in groups.items()}
        output(to_json([{by: name, **dict(used)} for name, used in sums.items()]))
        return
    rows = [[by.capitalize(), *totals([])], *([name, *totals(group).values()] for name, group in groups.items())]
    width = max(len(row[0]) for row in rows)
    for name, *figures in rows:
        output(name.ljust(width) + "".join(figure.rjust(13) for figure in figures))
