"""The edition with the desk's controls on it, as one Streamlit component. The chat and the desk's page both draw it."""

from functools import cache, partial
from pathlib import Path

import streamlit as st

from crewroom.desk.follow_ups import follow_ups
from crewroom.desk.versions import Versions
from crewroom.error_log import log_unexpected
from crewroom.errors import CrewroomError
from crewroom.look import Look
from crewroom.runs.record import StoredRun
from crewroom.settings import load_settings
from crewroom.ui import markup
from crewroom.ui.edition.actions import Action, perform
from crewroom.ui.edition.preview import mail_preview
from crewroom.ui.edition.sheet import Desk, desk_html
from crewroom.ui.visit import Visit, current_visit


def show_editable_edition(visit: Visit, run: StoredRun, look: Look, can_be_sent: bool = False) -> None:
    """Draw the latest version of a run's edition."""
    key = f"edition-{run.id}"
    versions = Versions(load_settings(), run.id)
    version = versions.read()
    mail = ""
    if st.session_state.get(f"{key}-previewing"):
        try:
            mail = mail_preview(load_settings(), run.id, version.edition)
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
