"""The commands that execute a run here: `run`, `rerun`, `resume` and `answer`."""

from typing import Annotated

import typer

from crewroom.cli.flags import describe_crew, parse_inputs
from crewroom.cli.foreground import run_in_foreground
from crewroom.cli.options import ANY_FLAGS, AsJson, Model, OutputFile, RunId
from crewroom.cli.results import check_output_file, output_result
from crewroom.cli.terminal import output
from crewroom.crewfile.loading import load_crew
from crewroom.errors import InputError
from crewroom.runs.approvals import answer_run
from crewroom.runs.control import create_run, resume_run
from crewroom.runs.record import StoredRun
from crewroom.runs.reruns import rerun
from crewroom.runs.store import RunStore
from crewroom.settings import Settings, load_settings
from crewroom.store.database import open_database

FromTask = Annotated[str | None, typer.Option("--from", metavar="TASK", help="Reuse the results before it.")]
OnlyFailed = Annotated[bool, typer.Option("--failed", help="Reuse all but what failed, and what depends on it.")]

app = typer.Typer()


@app.command("run", context_settings=ANY_FLAGS, add_help_option=False)
def run_crew(
    context: typer.Context,
    crew: Annotated[str, typer.Argument(help="A crew's name, or the path of a crew file or CrewAI project.")] = "",
    model: Model = None,
    as_json: AsJson = False,
    file: OutputFile = None,
    wants_help: Annotated[bool, typer.Option("--help", help="Show this, and after a crew's name its flags.")] = False,
) -> None:
    """Run a crew: crewroom run CREW [TEXT] [--INPUT VALUE]...

    TEXT is the crew's first input. `crewroom run CREW --help` lists the others.
    """
    if wants_help:
        output(context.get_help())
        if crew:
            output(f"\n{describe_crew(crew, load_crew(crew).spec)}")
        return
    if not crew:
        raise InputError("Name a crew, as in: crewroom run newsletter space. `crewroom crews` lists them.")

    settings = load_settings()
    loaded = load_crew(crew)
    check_output_file(file)
    inputs = parse_inputs(context.args, loaded.spec.inputs)
    ticket = create_run(settings, loaded, inputs, model)
    raise typer.Exit(run_in_foreground(settings, ticket.run_id, ticket, as_json, file))


@app.command("rerun")
def run_again(
    run_id: RunId,
    from_task: FromTask = None,
    failed: OnlyFailed = False,
    model: Model = None,
    as_json: AsJson = False,
    file: OutputFile = None,
) -> None:
    """Make a new run with the same inputs and today's crew file. What it reuses is not paid for again."""
    check_output_file(file)
    settings = load_settings()
    ticket = rerun(settings, _read_run(settings, run_id), from_task=from_task, only_failed=failed, model=model)
    raise typer.Exit(run_in_foreground(settings, ticket.run_id, ticket, as_json, file))


@app.command()
def resume(run_id: RunId, model: Model = None, as_json: AsJson = False, file: OutputFile = None) -> None:
    """Go on with a run here, from what is stored. It is taken from any process that has it."""
    check_output_file(file)
    settings = load_settings()
    run = _read_run(settings, run_id)
    ticket = None if run.status in ("done", "waiting") else resume_run(settings, run, model)
    raise typer.Exit(run_in_foreground(settings, run.id, ticket, as_json, file))


@app.command()
def answer(
    run_id: RunId,
    change: Annotated[str, typer.Argument(help="What to change. Left out, it approves.")] = "",
    reject: Annotated[bool, typer.Option("--reject", help="Cancel the run. CHANGE may say why.")] = False,
    text: Annotated[str | None, typer.Option(help="Go on with this in the draft's place.")] = None,
    as_json: AsJson = False,
    file: OutputFile = None,
) -> None:
    """Decide on a waiting run's draft, and go on with the run here."""
    check_output_file(file)
    settings = load_settings()
    run = _read_run(settings, run_id)
    ticket = answer_run(settings, run, change, text=text, reject=reject)
    if reject:
        output_result(_read_run(settings, run_id), as_json, file)
        return
    raise typer.Exit(run_in_foreground(settings, run.id, ticket, as_json, file))


def _read_run(settings: Settings, run_id: str) -> StoredRun:
    return RunStore(open_database(settings)).read(run_id)
