"""The HTML that an edition is mailed as."""

from email import message_from_bytes

from crewroom.api.pictures import with_own_pictures
from crewroom.news.edition.model import Edition
from crewroom.news.edition.render import as_shown, render
from crewroom.publish.approval import proof_of
from crewroom.publish.drafts import find_draft
from crewroom.publish.letters import Letter
from crewroom.settings import Settings
from crewroom.store.database import open_database


def mail_preview(settings: Settings, run_id: str, edition: Edition) -> str:
    """A draft's very mail, or else the HTML download. Only the pictures' addresses differ: they are served by us."""
    if draft := find_draft(open_database(settings), run_id):
        letter = proof_of(settings, draft).letter
        return with_own_pictures(_as_mailed(letter), letter.pictures, "/p")

    shown, look = as_shown(edition)
    pictures = [look.logo, *(story.image for story in shown.stories)]
    return with_own_pictures(render(edition, "html"), [link for link in pictures if link], "/p")


def _as_mailed(letter: Letter) -> str:
    """The HTML part of a message, which has the postal address and the link to unsubscribe."""
    if not (letter.sender and letter.postal_address):
        return letter.html
    message = message_from_bytes(letter.message(letter.sender_address))
    [page] = (part.get_payload(decode=True) for part in message.walk() if part.get_content_type() == "text/html")
    return page.decode() if isinstance(page, bytes) else letter.html
