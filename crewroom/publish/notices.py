"""Mail to a publication's owner."""

from contextlib import suppress

from crewroom.errors import CrewroomError
from crewroom.publish.addresses import bare_address
from crewroom.publish.drafts import Draft, read_draft, update_draft
from crewroom.publish.letters import plain_message
from crewroom.publish.publications import Publication, load_publication
from crewroom.publish.smtp import Mailer
from crewroom.settings import Settings
from crewroom.store.database import open_database


def tell_owner(settings: Settings, publication: Publication, subject: str, text: str) -> None:
    """Mail the owner, if that can be done."""
    with suppress(CrewroomError):
        _mail_owner(settings, publication, subject, [text])


def tell_owner_about(settings: Settings, draft: Draft, subject: str, text: str) -> None:
    """Mail the owner, with a link to the draft. If that fails, the draft's note says so."""
    link = f"{settings.public_url or 'http://127.0.0.1:8501'}/?run={draft.run_id}&desk=open"
    command = f"Or in a terminal: crewroom show {draft.run_id}"
    try:
        _mail_owner(settings, load_publication(draft.publication), subject, [text, link, command])
    except CrewroomError as error:
        database = open_database(settings)
        latest = read_draft(database, draft.run_id)
        update_draft(database, latest, note=f"{latest.note}\nThe owner could not be told. {error}".strip())


def _mail_owner(settings: Settings, publication: Publication, subject: str, paragraphs: list[str]) -> None:
    spec = publication.spec
    if not spec.owner:
        return
    sender = spec.sender or spec.owner
    owner = bare_address(spec.owner)
    heading = f"{spec.title}: {subject}"
    text = "\n\n".join(filter(None, [f"{heading}.", *paragraphs]))

    with Mailer(settings) as mailer:
        mailer.send_one(bare_address(sender), owner, plain_message(sender, owner, heading, text))
