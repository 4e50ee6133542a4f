"""The desk: an edition on a page of its own, without the chat, and with what it takes to send it."""

import streamlit as st

from crewroom.desk.follow_ups import follow_ups
from crewroom.desk.versions import Version, Versions
from crewroom.publish.drafts import Draft, find_draft
from crewroom.publish.looks import look_of_run
from crewroom.runs.record import StoredRun
from crewroom.ui.chat.edition import offer_downloads
from crewroom.ui.chat.run_view import show_exchange
from crewroom.ui.edition.view import show_editable_edition
from crewroom.ui.publications.sending import show_sending
from crewroom.ui.visit import Visit


def show_desk(visit: Visit, run: StoredRun) -> None:
    # Read first: work that ends while the page is being drawn then still counts as active, and has it drawn again.
    exchanges = follow_ups(visit.database, run.id)
    versions = Versions(visit.settings, run.id)
    version = versions.read()
    look = look_of_run(visit.settings, run.id)
    draft = find_draft(visit.database, run.id) if visit.user.is_admin else None

    st.button(
        "Back to the chat",
        icon=":material/arrow_back:",
        type="tertiary",
        on_click=st.query_params.from_dict,
        args=[{"run": run.id}],
    )
    # A draft is read before it is approved. After that, its receipt comes first.
    if draft and draft.letter:
        _show_sending(visit, draft)
    show_editable_edition(visit, run, look, can_be_sent=draft is not None)
    offer_downloads(version.edition, "desk", look, run)
    if draft and not draft.letter:
        _show_sending(visit, draft)
    if exchanges and not versions.is_frozen():
        _show_latest_work(visit, exchanges[-1], versions, version)


def _show_sending(visit: Visit, draft: Draft) -> None:
    with st.container(border=True, key="sending"):
        show_sending(visit, draft)


def _show_latest_work(visit: Visit, last: StoredRun, versions: Versions, version: Version) -> None:
    """Draw a follow-up that is at work, or that ended without changing this version, where it is always in view."""
    changed_nothing = last.inputs["version"] == version.number and not versions.was_changed_by(last.id)
    was_closed = st.session_state.get("desk-closed") == last.id
    belongs_to_the_chat = last.inputs.get("in_chat")  # Its answer may be a question, whose buttons are there.
    if not last.is_active and (was_closed or belongs_to_the_chat or not changed_nothing):
        return

    with st.bottom, st.container(key="desk-news"):
        show_exchange(visit, last)
        if not last.is_active:
            st.button("Close", type="tertiary", on_click=st.session_state.update, args=[{"desk-closed": last.id}])
