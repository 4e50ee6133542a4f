"""Mail to a publication's owner."""

from contextlib import suppress

from crewroom.errors import CrewroomError
from crewroom.publish import outbox
from crewroom.publish.addresses import bare_address
from crewroom.publish.drafts import Draft, read_draft, update_draft
from crewroom.publish.publications import Publication, load_publication
from crewroom.publish.smtp import MailError
from crewroom.settings import ADDRESS_FILE, Settings
from crewroom.store.database import open_database
from crewroom.workspace import write_atomically


def note_server_address(settings: Settings, address: str) -> None:
    """Keep where the server listens, for the links that workers and commands mail."""
    with suppress(OSError):
        write_atomically(settings.home / ADDRESS_FILE, address)


def tell_owner(settings: Settings, publication: Publication, subject: str, text: str) -> None:
    """Mail the owner, now or when that can be done."""
    with suppress(CrewroomError):
        _mail_owner(settings, publication, subject, [text])


def tell_owner_about(settings: Settings, draft: Draft, subject: str, text: str) -> None:
    """Mail the owner, with a link to the draft. If that fails, the draft's note says so."""
    link = f"{settings.server_address}/?run={draft.run_id}&desk=open"
    command = f"Or in a terminal: crewroom show {draft.run_id}"
    try:
        _mail_owner(settings, load_publication(draft.publication), subject, [text, link, command])
    except CrewroomError as error:
        database = open_database(settings)
        latest = read_draft(database, draft.run_id)
        yet = " yet" if isinstance(error, MailError) else ""
        update_draft(database, latest, note=f"{latest.note}\nThe owner could not be told{yet}. {error}".strip())


def _mail_owner(settings: Settings, publication: Publication, subject: str, paragraphs: list[str]) -> None:
    spec = publication.spec
    if not spec.owner:
        return
    heading = f"{spec.title}: {subject}"
    text = "\n\n".join(filter(None, [f"{heading}.", *paragraphs]))
    outbox.post(settings, publication.name, spec.sender or spec.owner, bare_address(spec.owner), heading, text)
