"""The edition with the desk's controls on it, as one Streamlit component. The chat and the desk's page both draw it."""

from email import message_from_bytes
from functools import cache, partial
from pathlib import Path

import streamlit as st

from crewroom.api.pictures import with_own_pictures
from crewroom.desk.follow_ups import follow_ups
from crewroom.desk.versions import Versions
from crewroom.error_log import log_unexpected
from crewroom.errors import CrewroomError
from crewroom.look import Look
from crewroom.news.edition.model import Edition
from crewroom.news.edition.render import as_shown, render
from crewroom.publish.approval import proof_of
from crewroom.publish.drafts import find_draft
from crewroom.publish.letters import Letter
from crewroom.runs.record import StoredRun
from crewroom.settings import Settings
from crewroom.store.database import open_database
from crewroom.ui import markup
from crewroom.ui.edition.actions import Action, perform
from crewroom.ui.edition.sheet import Desk, desk_html
from crewroom.ui.visit import Visit, current_visit


def show_editable_edition(visit: Visit, run: StoredRun, look: Look, can_be_sent: bool = False) -> None:
    """Draw the latest version of a run's edition."""
    key = f"edition-{run.id}"
    versions = Versions(visit.settings, run.id)
    version = versions.read()
    mail = ""
    if st.session_state.get(f"{key}-previewing"):
        try:
            mail = mail_preview(visit.settings, run.id, version.edition)
        except CrewroomError as error:
            markup.problem(str(error))

    exchanges = follow_ups(visit.database, run.id)
    last = exchanges[-1] if exchanges else None
    has_failed = last and last.status == "failed" and last.inputs["version"] == version.number
    desk = Desk(
        version,
        versions.labels(),
        is_frozen=versions.is_frozen(),
        can_be_sent=can_be_sent,
        at_work_on=last.title if last and last.is_active else "",
        failed_at=last.title if last and has_failed else "",
        mail=mail,
        missing=" ".join(run.missing),
    )
    data = {
        "run": run.id,
        "version": version.number,
        "html": desk_html(desk, look),
        "answer": st.session_state.get(f"{key}-answer"),
    }
    # A component belongs to the runtime, which may be newer than this module, so it is declared at each drawing.
    component = st.components.v2.component("crewroom_desk", js=_script(), isolate_styles=False)
    component(key=key, data=data, on_action_change=partial(_answer, run.id, key))


def _answer(run_id: str, key: str) -> None:
    """Do what desk.js has sent, and leave word for it: it keeps typed text until it hears that this was saved."""
    sent = st.session_state[key].get("action")
    if not sent:
        return
    problem = ""
    action = Action.model_validate(sent)
    if action.do in ("preview", "end-preview"):
        st.session_state[f"{key}-previewing"] = action.do == "preview"
    else:
        try:
            perform(current_visit(), run_id, action)  # The login may have ended since the page was drawn.
        except CrewroomError as error:
            problem = str(error)
        except Exception as error:  # A callback runs before the page, and so outside its own guard.
            problem = log_unexpected(error)
    st.session_state[f"{key}-answer"] = {"id": sent["id"], "problem": problem}


@cache
def _script() -> str:
    return Path(__file__).with_name("desk.js").read_text(encoding="utf-8")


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
