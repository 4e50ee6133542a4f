"""The Publications page: each one's drafts, subscribers and settings."""

from datetime import UTC, datetime
from typing import Any

import streamlit as st

from crewroom.engine.crews import load_listed_crew
from crewroom.engine.inputs import resolve_inputs
from crewroom.errors import InputError
from crewroom.publish.addresses import addresses_in
from crewroom.publish.clock import has_a_worker, last_problem
from crewroom.publish.drafts import list_drafts, start_draft
from crewroom.publish.lists import read_list
from crewroom.publish.publications import (
    Publication,
    create_publication,
    load_publication,
    publication_files,
    save_publication,
)
from crewroom.publish.subscribers import Subscribers
from crewroom.runs.queue import enqueue
from crewroom.settings import load_settings
from crewroom.store.tables import drafts
from crewroom.ui import markup
from crewroom.ui.sending import NO_WORKER, show_sending
from crewroom.ui.sidebar import input_field
from crewroom.ui.visit import Visit, current_visit
from crewroom.workspace import crew_files

_DRAFTS_SHOWN, _PEOPLE_SHOWN = 20, 100
_TEXTS = {
    "title": "Title",
    "sender": "Sender, as Name <address>",
    "postal_address": "Postal address, for the footer",
    "owner": "Owner's address, for notices",
    "reply_to": "Reply-to address",
    "subject": "Subject, with {publication}, {title} or {date}",
}
_SWITCHES = {"archive": "A public archive and feed", "signup": "A public sign-up form"}


def show_publications() -> None:
    visit = current_visit()
    with st.sidebar:
        chooser = st.container()
        with st.form("new-publication", clear_on_submit=True):
            title, crew = (
                st.text_input("A new publication's title"),
                st.selectbox("Crew", crew_files(), list(crew_files()).index("newsletter")),
            )
            if st.form_submit_button("Create") and title.strip():
                st.session_state["publication"] = create_publication(title.strip(), crew, {}).name
    if not (names := sorted(publication_files())):
        st.header("Publications", anchor=False)
        markup.show("text", "A publication drafts an edition on a schedule, and mails it when you approve.")
        markup.show("note", "Create one here, or press “Make it a publication” under any edition.")
        return
    wanted = st.session_state.get("publication")
    name = st.session_state["publication"] = chooser.selectbox(
        "Publication", names, names.index(wanted) if wanted in names else 0
    )
    publication = load_publication(name)
    st.header(markup.label(publication.spec.title), anchor=False)
    schedule = publication.spec.schedule
    markup.show(
        "text", f"Next draft: {schedule.next_in_words(datetime.now(UTC))}." if schedule else "It has no schedule."
    )
    for problem in filter(None, [not has_a_worker(visit.database) and NO_WORKER, last_problem(visit.database, name)]):
        markup.problem(str(problem))
    parts = {"Drafts": _show_drafts, "Subscribers": _show_subscribers, "Settings": _show_form}
    first = "Drafts" if publication.spec.sender else "Settings"
    first = st.session_state.setdefault(f"first-tab-{name}", first)
    tabs = zip(st.tabs(list(parts), default=first), parts.values(), strict=True)
    for tab, show in reversed(list(tabs)):  # The drafts last, so that they show what the other tabs changed.
        with tab:
            try:
                show(visit, publication)
            except InputError as error:
                markup.problem(str(error))


def _show_drafts(visit: Visit, publication: Publication) -> None:
    if st.button("Draft one now", icon=":material/edit_note:"):
        enqueue(visit.database, start_draft(load_settings(), publication))
    listed = list_drafts(visit.database, drafts.c.publication == publication.name, _DRAFTS_SHOWN)
    for draft in listed:
        with st.expander(f"{draft.created.astimezone():%d %b %Y, %H:%M} · {draft.state}", expanded=draft is listed[0]):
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


def _show_form(_visit: Visit, publication: Publication) -> None:
    spec, crew = publication.spec, load_listed_crew(publication.spec.crew)
    # The text that the form was drawn from, so that saving cannot undo a change made elsewhere since.
    as_opened = st.session_state.get(opened := f"opened-{publication.name}", publication.text)
    st.session_state[opened] = publication.text
    with st.form(f"publication-{publication.name}"):
        values: dict[str, Any] = {
            key: st.text_input(markup.label(text), getattr(spec, key)) for key, text in _TEXTS.items()
        }
        left, right = st.columns(2)
        cron = left.text_input(
            "Schedule, in cron's form", spec.schedule.cron if spec.schedule else "", placeholder="0 7 * * MON"
        )
        zone = right.text_input("Time zone", spec.schedule.timezone if spec.schedule else st.context.timezone or "UTC")
        values["schedule"] = {"cron": cron, "timezone": zone} if cron.strip() else None
        values["approval"] = left.selectbox("Approval", ["required", "automatic"], int(spec.approval == "automatic"))
        values["min_stories"] = right.number_input("Fewest stories to send automatically", 1, value=spec.min_stories)
        hint = "Names of variables in .env that hold Apprise URLs"
        values["channels"] = (
            st.text_input("Channels", ", ".join(spec.channels), placeholder=hint).replace(",", " ").split()
        )
        values |= {key: st.checkbox(text, getattr(spec, key)) for key, text in _SWITCHES.items()}
        given: dict[str, Any] = {}
        with st.expander("What it is about", expanded=not spec.inputs):
            for key, wanted in crew.spec.inputs.items():
                if key != "series":
                    usual = None if key == "since" else wanted.default
                    shown = wanted.model_copy(update={"default": spec.inputs.get(key, usual)})
                    value = input_field(key, shown, f"publication-{publication.name}-{key}")
                    given |= {key: value} if value not in (usual, None, "", []) else {}
        is_saved = st.form_submit_button("Save", type="primary")
    if is_saved:
        resolve_inputs(crew.spec, crew.toolbox, given, may_read_files=True)
        before, values["inputs"] = spec.model_dump(), given
        changes = {key: value or None for key, value in values.items() if value != before[key]}
        st.session_state[opened] = save_publication(publication.name, as_opened, changes).text
        st.session_state["publication-saved"] = True
        st.rerun()
    if st.session_state.pop("publication-saved", False):
        markup.show("note", "Saved.")
    if (spec.archive or spec.signup) and not load_settings().public_url:
        markup.show("warning", "Readers can reach these pages only once a public address is set, on the Settings page.")
