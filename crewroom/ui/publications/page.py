"""The Publications page: one publication at a time, with a tab for its drafts, its subscribers and its settings."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from urllib.parse import quote

import streamlit as st

from crewroom.errors import InputError
from crewroom.publish.approval import warning_on_automatic_approval
from crewroom.publish.delivery import receipt_of
from crewroom.publish.drafts import Draft, drafts_of, start_draft
from crewroom.publish.publications import Publication, load_publication, publication_files
from crewroom.publish.registry import UnclearListOwner, check_list
from crewroom.publish.scheduling import last_problem
from crewroom.publish.worker import has_a_worker
from crewroom.runs.queue import enqueue
from crewroom.settings import load_settings
from crewroom.ui import markup
from crewroom.ui.publications.actions import ask_whose_list, offer_actions, show_lists_without_a_file
from crewroom.ui.publications.forms import ask_for_new_publication, ask_for_settings
from crewroom.ui.publications.sending import NO_WORKER, show_sending
from crewroom.ui.publications.subscribers import show_subscribers
from crewroom.ui.visit import Visit, current_visit
from crewroom.ui.widgets import picker

_DRAFTS_A_PAGE = 12


def show_publications() -> None:
    visit = current_visit()
    names = sorted(publication_files())
    show_lists_without_a_file(visit)
    if not names:
        st.header("Publications", anchor=False)
        markup.text("A publication drafts an edition on a schedule, and mails it when you approve.")
        markup.note("Create one here, or press “Make it a publication” under any edition.")
        ask_for_new_publication()
        return

    name = _pick_publication(names)
    if not name:
        return
    publication = load_publication(name)
    try:
        check_list(visit.database, publication)
    except UnclearListOwner:
        ask_whose_list(visit, publication)
        return
    _show_summary(visit, publication)

    # Kept in the session, so that the tab stays open when a sender is saved in it.
    first_tab = "Drafts" if publication.spec.sender or publication.spec.hand_off else "Settings"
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


def _pick_publication(names: list[str]) -> str | None:
    """Ask which one to show. None takes the place of one that is gone, so that a late click can hit no other."""
    last_picked = st.query_params.get("publication") or st.session_state.get("publication", names[0])
    st.session_state["publication"] = last_picked
    if st.query_params.get("publication") != last_picked:
        st.query_params["publication"] = last_picked
    name = last_picked if last_picked in names else None
    with st.container(horizontal=True, vertical_alignment="bottom"):
        picker("Publication", names, last_picked, "publication", _title_of)
        # The key changes when one is created, which closes the popover.
        with st.popover("New", icon=":material/add:", key=f"new-publication-{len(names)}"):
            ask_for_new_publication()
    if not name and st.session_state.get("deleted-publication") == last_picked:
        markup.text(f"{last_picked} is deleted.")
    elif not name:
        markup.problem(f"{last_picked} was deleted or renamed elsewhere, so nothing was done to it.")
    return name


def _title_of(name: str) -> str:
    try:
        return f"{load_publication(name).spec.title} ({name})"
    except InputError:
        return name


def _show_summary(visit: Visit, publication: Publication) -> None:
    st.header(markup.label(publication.spec.title), anchor=False)
    with _showing_errors():
        offer_actions(visit, publication)
    if publication.spec.paused:
        markup.warning("It is paused: nothing is drafted by its schedule, and nothing is sent.")
    elif schedule := publication.schedule:
        markup.text(f"Next draft: {schedule.next_in_words(datetime.now(UTC))}.")
    else:
        markup.text("It has no schedule.")
    if warning := warning_on_automatic_approval(visit.settings, publication):
        markup.warning(warning)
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
    if st.button("Draft one now", key=f"draft-now-{publication.name}", icon=":material/edit_note:"):
        enqueue(visit.database, start_draft(visit.settings, publication))

    shown_key = f"drafts-shown-{publication.name}"
    shown = st.session_state.get(shown_key, _DRAFTS_A_PAGE)
    latest = drafts_of(visit.database, publication.name, shown + 1)
    for draft in latest[:shown]:
        label = markup.label(_label_of(visit, publication, draft))
        expander = st.expander(label, expanded=draft is latest[0], key=f"draft-{draft.run_id}", on_change="rerun")
        if expander.open:
            with expander:
                _show_draft(visit, draft)
    if len(latest) > shown:
        st.button("Show older ones", on_click=st.session_state.update, args=[{shown_key: shown + _DRAFTS_A_PAGE}])
    _watch(publication, shown, _state_of(publication, latest[:shown]))


def _label_of(visit: Visit, publication: Publication, draft: Draft) -> str:
    progress: str = draft.state
    if draft.state == "sent":  # Until then the counts change, and only the receipt follows them.
        progress = receipt_of(visit.database, draft.run_id, max_problems=0).summary
    parts = [f"{publication.local(draft.created):%d %b %Y, %H:%M %Z}", progress]
    if draft.letter:
        parts.append(draft.letter.title)
    return " · ".join(parts)


def _show_draft(visit: Visit, draft: Draft) -> None:
    link = f"/?run={draft.run_id}&desk=open"
    if draft.state in ("drafting", "failed", "no news"):
        markup.show("page_link", "See the run", link)
        markup.note(draft.note)
    else:
        markup.show("page_link", "Open it at the desk", link)
        show_sending(visit, draft)


def _state_of(publication: Publication, drafts: list[Draft]) -> object:
    next_draft = publication.schedule and publication.schedule.next(datetime.now(UTC))
    return next_draft, [(draft.run_id, draft.state) for draft in drafts]


@st.fragment(run_every=2)
def _watch(publication: Publication, shown: int, state: object) -> None:
    """Draw the page anew when a draft has come or moved on, or the next one's time has passed."""
    if _state_of(publication, drafts_of(current_visit().database, publication.name, shown)) != state:
        st.rerun()
