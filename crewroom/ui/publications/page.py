"""The Publications page: one publication at a time, with a tab for its drafts, its subscribers and its settings."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from urllib.parse import quote

import streamlit as st

from crewroom.errors import InputError
from crewroom.publish.drafts import Draft, list_drafts, start_draft
from crewroom.publish.publications import Publication, load_publication, publication_files
from crewroom.publish.scheduling import last_problem
from crewroom.publish.worker import has_a_worker
from crewroom.runs.queue import enqueue
from crewroom.settings import load_settings
from crewroom.store.tables import drafts
from crewroom.ui import markup
from crewroom.ui.publications.forms import ask_for_new_publication, ask_for_settings
from crewroom.ui.publications.sending import NO_WORKER, show_sending
from crewroom.ui.publications.subscribers import show_subscribers
from crewroom.ui.visit import Visit, current_visit

_DRAFTS_SHOWN = 20


def show_publications() -> None:
    visit = current_visit()
    names = sorted(publication_files())
    if not names:
        st.header("Publications", anchor=False)
        markup.text("A publication drafts an edition on a schedule, and mails it when you approve.")
        markup.note("Create one here, or press “Make it a publication” under any edition.")
        ask_for_new_publication()
        return

    publication = load_publication(_pick_publication(names))
    _show_summary(visit, publication)

    # Kept in the session, so that the tab stays open when a sender is saved in it.
    first_tab = "Drafts" if publication.spec.sender else "Settings"
    first_tab = st.session_state.setdefault(f"first-tab-{publication.name}", first_tab)
    drafts_tab, subscribers_tab, settings_tab = st.tabs(["Drafts", "Subscribers", "Settings"], default=first_tab)
    with settings_tab, _showing_errors():
        ask_for_settings(publication)
    with subscribers_tab, _showing_errors():
        show_subscribers(visit, publication)
    with drafts_tab, _showing_errors():  # Last, so that the drafts show what the other tabs changed.
        _show_drafts(visit, publication)


@contextmanager
def _showing_errors() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        markup.problem(str(error))


def _pick_publication(names: list[str]) -> str:
    last_picked = st.session_state.get("publication")
    index = names.index(last_picked) if last_picked in names else 0
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox("Publication", names, index, format_func=_title_of)
        st.session_state["publication"] = name
        # The key changes when one is created, which closes the popover.
        with st.popover("New", icon=":material/add:", key=f"new-publication-{len(names)}"):
            ask_for_new_publication()
    return name


def _title_of(name: str) -> str:
    try:
        return f"{load_publication(name).spec.title} ({name})"
    except InputError:
        return name


def _show_summary(visit: Visit, publication: Publication) -> None:
    st.header(markup.label(publication.spec.title), anchor=False)
    if schedule := publication.spec.schedule:
        markup.text(f"Next draft: {schedule.next_in_words(datetime.now(UTC))}.")
    else:
        markup.text("It has no schedule.")
    if not has_a_worker(visit.database):
        markup.problem(NO_WORKER)
    if problem := last_problem(visit.database, publication.name):
        markup.problem(problem)
    _show_public_links(publication)


def _show_public_links(publication: Publication) -> None:
    paths = []
    if publication.spec.archive:
        paths += ["", "/feed.xml"]
    if publication.spec.signup:
        paths.append("/subscribe")
    if not paths:
        return

    if server := load_settings().public_url:
        urls = [f"{server}/p/{quote(publication.name)}{path}" for path in paths]
        markup.show("links", [{"title": url, "url": url} for url in urls])
    else:
        markup.warning("Readers can reach its pages only once a public address is set, on the Settings page.")


def _show_drafts(visit: Visit, publication: Publication) -> None:
    if st.button("Draft one now", icon=":material/edit_note:"):
        enqueue(visit.database, start_draft(load_settings(), publication))

    latest = list_drafts(visit.database, drafts.c.publication == publication.name, _DRAFTS_SHOWN)
    for draft in latest:
        label = f"{publication.local(draft.created):%d %b %Y, %H:%M %Z} · {draft.state}"
        if draft.letter:
            label += f" · {draft.letter.title}"
        with st.expander(markup.label(label), expanded=draft is latest[0]):
            _show_draft(visit, draft)
    if any(draft.state == "drafting" for draft in latest):
        _wait_for_drafts(publication.name)


def _show_draft(visit: Visit, draft: Draft) -> None:
    link = f"/?run={draft.run_id}&desk=open"
    if draft.state in ("drafting", "failed", "no news"):
        markup.show("page_link", "See the run", link)
        markup.note(draft.note)
    else:
        markup.show("page_link", "Open it at the desk", link)
        show_sending(visit, draft)


@st.fragment(run_every=1)
def _wait_for_drafts(name: str) -> None:
    """Draw the page anew once none of the publication's drafts is being written."""
    is_drafting = (drafts.c.publication == name) & (drafts.c.state == "drafting")
    if not list_drafts(current_visit().database, is_drafting):
        st.rerun()
