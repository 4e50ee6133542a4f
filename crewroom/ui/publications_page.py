"""The Publications page: each one's drafts, subscribers and settings."""

from datetime import UTC, datetime
from urllib.parse import quote

import streamlit as st

from crewroom.errors import InputError
from crewroom.publish.addresses import addresses_in
from crewroom.publish.clock import has_a_worker, last_problem
from crewroom.publish.drafts import list_drafts, start_draft
from crewroom.publish.lists import read_list
from crewroom.publish.publications import (
    Publication,
    load_publication,
    publication_files,
)
from crewroom.publish.subscribers import Subscribers
from crewroom.runs.queue import enqueue
from crewroom.settings import load_settings
from crewroom.store.tables import drafts
from crewroom.ui import markup
from crewroom.ui.publication_forms import ask_for_new_one, ask_for_settings
from crewroom.ui.sending import NO_WORKER, show_sending
from crewroom.ui.visit import Visit, current_visit

_DRAFTS_SHOWN, _PEOPLE_SHOWN = 20, 100


def show_publications() -> None:
    visit = current_visit()
    if not (names := sorted(publication_files())):
        st.header("Publications", anchor=False)
        markup.show("text", "A publication drafts an edition on a schedule, and mails it when you approve.")
        markup.show("note", "Create one here, or press “Make it a publication” under any edition.")
        ask_for_new_one()
        return
    wanted = st.session_state.get("publication")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        place = names.index(wanted) if wanted in names else 0
        name = st.session_state["publication"] = st.selectbox("Publication", names, place, format_func=_title_of)
        with st.popover("New", icon=":material/add:", key=f"new-publication-{len(names)}"):
            ask_for_new_one()
    publication = load_publication(name)
    st.header(markup.label(publication.spec.title), anchor=False)
    schedule = publication.spec.schedule
    markup.show(
        "text", f"Next draft: {schedule.next_in_words(datetime.now(UTC))}." if schedule else "It has no schedule."
    )
    for problem in filter(None, [not has_a_worker(visit.database) and NO_WORKER, last_problem(visit.database, name)]):
        markup.problem(str(problem))
    _show_public_pages(publication)
    parts = {"Drafts": _show_drafts, "Subscribers": _show_subscribers, "Settings": ask_for_settings}
    first = "Drafts" if publication.spec.sender else "Settings"
    first = st.session_state.setdefault(f"first-tab-{name}", first)
    tabs = zip(st.tabs(list(parts), default=first), parts.values(), strict=True)
    for tab, show in reversed(list(tabs)):  # The drafts last, so that they show what the other tabs changed.
        with tab:
            try:
                show(visit, publication)
            except InputError as error:
                markup.problem(str(error))


def _title_of(name: str) -> str:
    try:
        return f"{load_publication(name).spec.title} ({name})"
    except InputError:
        return name


def _show_public_pages(publication: Publication) -> None:
    spec, base = publication.spec, load_settings().public_url
    paths = [""] * spec.archive + ["/feed.xml"] * spec.archive + ["/subscribe"] * spec.signup
    links = [f"{base}/p/{quote(publication.name)}{path}" for path in paths]
    if links and base:
        markup.show("links", [{"title": link, "url": link} for link in links])
    elif links:
        markup.show("warning", "Readers can reach its pages only once a public address is set, on the Settings page.")


def _show_drafts(visit: Visit, publication: Publication) -> None:
    if st.button("Draft one now", icon=":material/edit_note:"):
        enqueue(visit.database, start_draft(load_settings(), publication))
    listed = list_drafts(visit.database, drafts.c.publication == publication.name, _DRAFTS_SHOWN)
    for draft in listed:
        title = f" · {draft.letter.title}" if draft.letter else ""
        label = f"{publication.local(draft.created):%d %b %Y, %H:%M %Z} · {draft.state}{title}"
        with st.expander(markup.label(label), expanded=draft is listed[0]):
            is_written = draft.state not in ("drafting", "failed", "no news")
            markup.show(
                "page_link", "Open it at the desk" if is_written else "See the run", f"/?run={draft.run_id}&desk=open"
            )
            if is_written:
                show_sending(visit, draft)
            else:
                markup.show("note", draft.note)
    if any(draft.state == "drafting" for draft in listed):
        _wait_for_drafts(publication.name)


@st.fragment(run_every=1)
def _wait_for_drafts(name: str) -> None:
    if not list_drafts(current_visit().database, (drafts.c.publication == name) & (drafts.c.state == "drafting")):
        st.rerun()


def _show_subscribers(visit: Visit, publication: Publication) -> None:
    readers, report = Subscribers(visit.database, publication.name), ""
    with st.form("subscribers", clear_on_submit=True):
        typed = st.text_area("Addresses, one on each line")
        file = st.file_uploader("Or a CSV, XLSX or text file to add")
        with st.container(horizontal=True):
            added, removed = st.form_submit_button("Add", type="primary"), st.form_submit_button("Unsubscribe these")
    try:
        if added:
            sources = [("The list", typed.encode())] * bool(typed.strip() or not file)
            sources += [(file.name, file.getvalue())] if file else []
            report = "\n".join([readers.take(listed) for listed in [read_list(*source) for source in sources]])
        elif removed:
            report = f"Unsubscribed {readers.remove(addresses_in(typed))}."
    except InputError as error:
        markup.problem(str(error))
    markup.show("text", f"{report}\n{readers.count():,} subscribed.".strip())
    with st.container(horizontal=True, vertical_alignment="bottom"):
        people = readers.read(True, st.text_input("Find an address").strip(), _PEOPLE_SHOWN)
        st.download_button("Export", readers.export, f"{publication.name}.csv", on_click="ignore")
    if people:
        markup.show("table", ["Address", "Name", "Status"], [[one.email, one.name, one.status] for one in people])
