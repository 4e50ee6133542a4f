"""Commands about subscribers. Each imports what it needs, so that --help is quick."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crewroom.cli.runs import AsJson
from crewroom.cli.terminal import output, to_json
from crewroom.errors import InputError

if TYPE_CHECKING:
    from crewroom.publish.subscribers import Subscribers

app = typer.Typer(help="Manage a publication's subscribers.", no_args_is_help=True)


@app.command()
def add(publication: str, addresses: list[str]) -> None:
    """Add people, each as ADDRESS or "Name <ADDRESS>". Whoever left stays out."""
    from crewroom.publish.lists import read_list

    output(_of(publication).take(read_list("The list", "\n".join(addresses).encode(errors="replace"))))


@app.command()
def remove(publication: str, addresses: list[str]) -> None:
    """Unsubscribe people. No import brings them back."""
    from crewroom.publish.addresses import addresses_in

    output(f"Unsubscribed {_of(publication).remove(addresses_in(' '.join(addresses)))}.")


@app.command("import")
def import_file(publication: str, file: Path) -> None:
    """Add the people in a CSV, XLSX or text file."""
    from crewroom.publish.lists import MAX_BYTES, read_list

    try:
        with file.open("rb") as opened:
            content = opened.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}.") from None
    output(_of(publication).take(read_list(str(file), content)))


@app.command("list")
def list_subscribers(
    publication: str,
    everyone: Annotated[bool, typer.Option("--all", help="Also those who left or have not confirmed.")] = False,
    as_json: AsJson = False,
) -> None:
    """List those who get it."""

    people = _of(publication).read(everyone)
    lines = [f"{one.email}  {one.name}  {one.status * everyone}".rstrip() for one in people]
    output(to_json(people) if as_json else "\n".join(lines) or "No subscribers.")


@app.command()
def export(publication: str) -> None:
    """Print everyone, with their status, as CSV."""
    output(_of(publication).export())


def _of(publication: str) -> "Subscribers":
    from crewroom.publish.publications import load_publication
    from crewroom.publish.subscribers import Subscribers
    from crewroom.settings import load_settings
    from crewroom.store.database import open_database

    return Subscribers(open_database(load_settings()), load_publication(publication).name)
