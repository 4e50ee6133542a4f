"""`crewroom subscribers`, and its subcommands."""

from pathlib import Path
from typing import Annotated

import typer

from crewroom.cli.json_output import to_json
from crewroom.cli.options import AsJson
from crewroom.cli.terminal import output
from crewroom.errors import InputError
from crewroom.publish.addresses import addresses_in
from crewroom.publish.lists import MAX_BYTES, read_list
from crewroom.publish.publications import load_publication
from crewroom.publish.subscribers import Subscribers
from crewroom.settings import load_settings
from crewroom.store.database import open_database

app = typer.Typer(name="subscribers", help="Manage a publication's subscribers.", no_args_is_help=True)


@app.command()
def add(publication: str, addresses: list[str]) -> None:
    """Add people, each as ADDRESS or "Name <ADDRESS>". Whoever left stays out."""
    subscribers = _subscribers_of(publication)
    content = "\n".join(addresses).encode(errors="replace")
    output(subscribers.take(read_list("The list", content)))


@app.command()
def remove(publication: str, addresses: list[str]) -> None:
    """Unsubscribe people. No import brings them back."""
    count = _subscribers_of(publication).remove(addresses_in(" ".join(addresses)))
    output(f"Unsubscribed {count}.")


@app.command("import")
def import_file(publication: str, file: Path) -> None:
    """Add the people in a CSV, XLSX or text file."""
    try:
        with file.open("rb") as opened:
            content = opened.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}.") from None
    subscribers = _subscribers_of(publication)
    output(subscribers.take(read_list(str(file), content)))


@app.command("list")
def list_subscribers(
    publication: str,
    everyone: Annotated[bool, typer.Option("--all", help="Also those who left or have not confirmed.")] = False,
    as_json: AsJson = False,
) -> None:
    """List those who get it."""
    people = _subscribers_of(publication).read(everyone)
    if as_json:
        output(to_json(people))
        return
    if not people:
        output("No subscribers.")
    for person in people:
        status = person.status if everyone else ""
        output(f"{person.email}  {person.name}  {status}".rstrip())


@app.command()
def export(publication: str) -> None:
    """Print everyone, with their status, as CSV."""
    output(_subscribers_of(publication).export())


def _subscribers_of(publication: str) -> Subscribers:
    return Subscribers(open_database(load_settings()), load_publication(publication).name)
