"""`crewroom draft`."""

import typer

from crewroom.cli.commands.send import send_approved, was_sent
from crewroom.cli.foreground import run_in_foreground
from crewroom.cli.options import AsJson
from crewroom.cli.terminal import tell
from crewroom.publish.drafts import read_draft, start_draft
from crewroom.publish.publications import load_publication
from crewroom.publish.settling import settle
from crewroom.settings import load_settings
from crewroom.store.database import open_database

app = typer.Typer()


@app.command("draft")
def make_draft(publication: str, as_json: AsJson = False) -> None:
    """Draft a publication's next edition. With `approval: automatic`, send it too."""
    settings = load_settings()
    database = open_database(settings)
    ticket = start_draft(settings, load_publication(publication))
    exit_status = run_in_foreground(settings, ticket.run_id, ticket, as_json)

    draft = read_draft(database, ticket.run_id)
    if draft.state == "drafting":  # Or else a worker was quicker.
        settle(settings, draft)
        draft = read_draft(database, ticket.run_id)

    if draft.state == "sending":
        tell(send_approved(settings, draft))
        exit_status = exit_status or int(not was_sent(settings, draft.run_id))
    elif draft.state == "waiting":
        tell(f"{draft.note}\nThe draft waits. `crewroom send {draft.run_id}` approves and sends it.".strip())
    raise typer.Exit(exit_status)
