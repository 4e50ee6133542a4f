"""The commands `series` and `ask`."""

from typing import Annotated

import typer

from crewroom.cli.foreground import run_in_foreground
from crewroom.cli.json_output import to_json
from crewroom.cli.options import AsJson, Model
from crewroom.cli.terminal import output
from crewroom.crewfile.loading import parse_crew
from crewroom.desk.series import PUBLICATION, Series, series_names
from crewroom.errors import InputError, not_found
from crewroom.publish.publications import publication_files
from crewroom.runs.control import create_run
from crewroom.settings import load_settings
from crewroom.store.database import open_database

# An input called series would make this run one of that series' editions.
_ASKING = """
title: Archive
inputs: {question: {max: 2000}, name: {}}
agents: {editor: {name: Newsletter Agent, avatar: 📰, role: an editor, goal: Recall., backstory: You keep the archive.}}
tasks: {ask: {agent: editor, run: ask_series, with: {series: "{name}", question: "{question}"}, quiet: true}}
"""

app = typer.Typer()


@app.command("series")
def show_series(
    name: str,
    add: Annotated[str | None, typer.Option(metavar="RULE", help="A rule for its later editions.")] = None,
    remove: Annotated[int | None, typer.Option(metavar="N", help="The number of a rule or a decision.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show or change the standing rules and the decisions of a series, or of a publication."""
    series = _named(name)
    if remove is not None:
        note = dict(enumerate([*series.rules(), *series.decisions()], 1)).get(remove)
        if not note:
            raise InputError(f"Bad --remove: {series.title} has no rule or decision {remove}.")
        series.remove(note.id)
    if add is not None:
        series.add_rule(add)

    rules = series.rules()
    decisions = series.decisions()
    if as_json:
        decided = [{"kind": note.kind, "headline": note.text} for note in decisions]
        output(to_json({"rules": [rule.text for rule in rules], "decisions": decided}))
        return
    lines = [f"{number}. {note.kind.capitalize()}: {note.text}" for number, note in enumerate(rules + decisions, 1)]
    output("\n".join(lines) or f"{series.title} has no rules and no decisions.")


@app.command()
def ask(name: Annotated[str, typer.Argument(metavar="SERIES")], question: str, model: Model = None) -> None:
    """Answer a question from what the editions of a series, or of a publication, have told."""
    settings = load_settings()
    series = _named(name)
    known = [*series_names(series.database, None), *publication_files()]
    if series.title.casefold() not in map(str.casefold, known):
        raise not_found("series", name, known)
    crew = parse_crew(_ASKING, "archive", "The archive")
    ticket = create_run(settings, crew, {"question": question, "name": series.name}, model)
    raise typer.Exit(run_in_foreground(settings, ticket.run_id, ticket, as_json=False))


def _named(name: str) -> Series:
    return Series(open_database(load_settings()), PUBLICATION + name if name in publication_files() else name, None)
