"""`crewroom subscribers`, and its subcommands."""

import os
from pathlib import Path
from typing import Annotated

import typer

from crewroom.cli.json_output import to_json
from crewroom.cli.options import AsJson
from crewroom.cli.terminal import output
from crewroom.errors import InputError
from crewroom.publish import registry
from crewroom.publish.addresses import addresses_in, bare_address
from crewroom.publish.lists import MAX_BYTES, SubscriberList, addresses_to_remove, read_list
from crewroom.publish.subscribers import Subscribers
from crewroom.settings import load_settings
from crewroom.store.database import open_database

app = typer.Typer(name="subscribers", help="Manage a publication's subscribers.", no_args_is_help=True)


@app.command()
def add(publication: str, addresses: list[str]) -> None:
    """Add people, each as ADDRESS or "Name <ADDRESS>". Whoever left stays out."""
    subscribers = _subscribers_of(publication)
    people = SubscriberList()
    for number, given in enumerate(addresses, 1):
        people.add(number, given)
    if not people.people:
        raise InputError(f"No address was given: {people.rejected[0]}.")
    output(subscribers.import_list(people))


@app.command()
def remove(publication: str, addresses: list[str]) -> None:
    """Unsubscribe people, each by their address or all in a file. No import brings them back."""
    subscribers = _subscribers_of(publication)
    leaving: set[str] = set()
    for given in addresses:
        if os.path.isfile(given):  # noqa: PTH113  pathlib raises for a name that is too long.
            leaving |= addresses_to_remove(given, _read(Path(given)))
        else:
            leaving |= addresses_in(given)
    if not leaving:
        raise InputError(f"'{' '.join(addresses)[:80]}' is neither an address nor a file.")
    output(subscribers.remove(leaving))


@app.command()
def erase(publication: str, address: str) -> None:
    """Remove a person's address and name for good. An import still leaves them out."""
    try:
        was_listed = _subscribers_of(publication).erase(bare_address(address))
    except ValueError as error:
        raise InputError(f"{error}.") from None
    output("Erased." if was_listed else "That address is not on the list, so there was nothing to erase. It stays off.")


@app.command("import")
def import_file(
    publication: str,
    file: Path,
    opt_out: Annotated[list[str] | None, typer.Option(metavar="COLUMN=VALUE", help="This means: do not mail.")] = None,
    ignore: Annotated[list[str] | None, typer.Option(metavar="COLUMN", help="It says nothing about that.")] = None,
    preview: Annotated[bool, typer.Option("--preview", help="Only show who would be mailed.")] = False,
) -> None:
    """Add the people in a CSV, XLSX or text file."""
    answers: dict[str, list[str]] = {heading: [] for heading in ignore or []}
    for given in opt_out or []:
        heading, equals_sign, value = given.partition("=")
        if not equals_sign:
            raise InputError(f"Bad --opt-out '{given[:80]}': write COLUMN=VALUE.")
        answers.setdefault(heading.strip(), []).append(value.strip())

    subscribers = _subscribers_of(publication)
    imported = read_list(str(file), _read(file), answers)
    if not preview:
        output(subscribers.import_list(imported))
        return
    imported.require_answers()
    mailed, left_out = subscribers.preview(imported)
    lines = [f"{len(mailed):,} would be mailed:", *mailed, f"{len(left_out):,} would not:", *left_out]
    output("\n".join([*lines, *(f"Rejected, {reason}." for reason in imported.rejected)]))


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
    database = open_database(load_settings())
    if publication in registry.lists_without_a_file(database):
        registry.note_missing_files(database, [publication])
        raise InputError(registry.advice_on_a_list_without_a_file(publication))
    return Subscribers(database, registry.open_publication(database, publication).name)


def _read(file: Path) -> bytes:
    try:
        with file.open("rb") as opened:
            return opened.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}.") from None
