"""`crewroom publications`, and its subcommands."""

from datetime import UTC, datetime

import typer

from crewroom.cli.options import Yes
from crewroom.cli.terminal import confirm, output, tell
from crewroom.errors import InputError
from crewroom.publish import management, registry
from crewroom.publish.approval import warning_on_automatic_approval
from crewroom.publish.delivery import receipt_of
from crewroom.publish.drafts import unfinished_sends
from crewroom.publish.publications import load_publication, publication_files
from crewroom.publish.subscribers import Subscribers
from crewroom.settings import load_settings
from crewroom.store.database import Database, open_database
from crewroom.text import counted

app = typer.Typer(name="publications", help="List the publications, or change one.")


@app.callback(invoke_without_command=True)
def list_publications(context: typer.Context) -> None:
    if context.invoked_subcommand:
        return
    database = _database()
    for name in publication_files():
        try:
            publication = registry.open_publication(database, name)
        except InputError as error:
            tell(str(error))
            continue
        line = f"{name}: {publication.spec.title}"
        if publication.spec.paused:
            line += ". Paused"
        elif publication.schedule:
            line += f". Next: {publication.schedule.next_in_words(datetime.now(UTC))}"
        output(line)
        if warning := warning_on_automatic_approval(load_settings(), publication):
            tell(warning)
        for draft in unfinished_sends(database, name):
            output(f"  Sending {draft.run_id}: {receipt_of(database, draft.run_id, max_problems=0).summary}")

    orphans = registry.lists_without_a_file(database)
    registry.note_missing_files(database, orphans)
    for name in orphans:
        tell(registry.advice_on_a_list_without_a_file(name))


@app.command()
def rename(old: str, new: str) -> None:
    """Rename a publication. Its list, opt-outs, series and archive go with it, and links in sent mail still work."""
    management.rename_publication(_database(), old, new)
    output(f"Renamed {old} to {new}.")


@app.command()
def pause(name: str) -> None:
    """Stop its schedule and its sending."""
    management.set_paused(name, True)
    output(f"Paused {name}.")


@app.command()
def resume(name: str) -> None:
    """Go on with its schedule and its sending."""
    management.set_paused(name, False)
    output(f"Resumed {name}.")


@app.command()
def keep(name: str) -> None:
    """Say that the list under this name, and no other, is this publication's."""
    database = _database()
    registry.keep_list(database, load_publication(name))
    output(f"{name} has {counted(Subscribers(database, name).count(), 'subscriber')}.")


@app.command()
def forget(name: str, yes: Yes = False) -> None:
    """Remove the list and the archive under this name. Opt-outs still hold, and any file stays."""
    _confirm_removal(name, yes)
    management.forget_list(_database(), name)
    output(f"Removed the list and the archive of {name}.")


@app.command()
def delete(name: str, yes: Yes = False) -> None:
    """Delete a publication's file, list and archive. Opt-outs still hold."""
    _confirm_removal(name, yes)
    management.delete_publication(_database(), name)
    output(f"Deleted {name}.")


def _confirm_removal(name: str, yes: bool) -> None:
    if yes:
        return
    readers = counted(Subscribers(_database(), name).count(), "subscriber")
    if not confirm(f"Remove the archive and the {readers} of {name} for good?"):
        raise InputError("Nothing was removed. --yes removes without asking.")


def _database() -> Database:
    return open_database(load_settings())
