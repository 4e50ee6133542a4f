"""The forms that make a publication and change its settings."""

import re
from typing import Any

import streamlit as st

from crewroom.crewfile.inputs import resolve_inputs
from crewroom.crewfile.loading import Crew, load_listed_crew
from crewroom.errors import InputError
from crewroom.publish.publications import (
    Publication,
    create_publication,
    publication_files,
    save_publication,
)
from crewroom.publish.schedule import Schedule
from crewroom.ui import markup
from crewroom.ui.sidebar import input_field
from crewroom.ui.visit import Visit
from crewroom.workspace import crew_files

_TEXTS = {
    "title": "Title",
    "sender": "Sender, as Name <address>",
    "postal_address": "Postal address, for the footer",
    "owner": "Owner's address, for notices",
    "reply_to": "Reply-to address",
    "subject": "Subject, with {publication}, {title} or {date}",
}
_SWITCHES = {"archive": "A public archive and feed", "signup": "A public sign-up form"}
_USUAL_SCHEDULES = {
    "0 7 * * MON": "Mondays at 7:00",
    "0 16 * * FRI": "Fridays at 16:00",
    "0 7 * * MON-FRI": "Weekdays at 7:00",
    "0 7 * * *": "Every day at 7:00",
    "0 7 1 * *": "The first of the month at 7:00",
}


def ask_for_new_one() -> None:
    crews = list(crew_files())
    with st.form("new-publication", border=False):
        title = st.text_input("Title", placeholder="Orbit Weekly").strip()
        about = st.text_input("What it is about", placeholder="space", help="The crew's first input.").strip()
        crew = st.selectbox("Crew", crews, crews.index("newsletter"))
        if not st.form_submit_button("Create", type="primary"):
            return
        first = next(iter(load_listed_crew(crew).spec.inputs), None)
        if not title or (first and not about):
            markup.problem("Give it a title, and say what it is about.")
            return
        st.session_state["publication"] = create_publication(title, crew, {first: about} if first else {}).name
        st.rerun()


def ask_for_settings(_visit: Visit, publication: Publication) -> None:
    spec, crew = publication.spec, load_listed_crew(publication.spec.crew)
    # The text that the form was drawn from, so that saving cannot undo a change made elsewhere since.
    as_opened = st.session_state.get(opened := f"opened-{publication.name}", publication.text)
    st.session_state[opened] = publication.text
    with st.form(f"publication-{publication.name}"):
        values: dict[str, Any] = {
            key: st.text_input(markup.label(text), getattr(spec, key)) for key, text in _TEXTS.items()
        }
        values["schedule"] = _ask_for_schedule(spec.schedule)
        left, right = st.columns(2)
        values["approval"] = left.selectbox("Approval", ["required", "automatic"], int(spec.approval == "automatic"))
        values["min_stories"] = right.number_input("Fewest stories to send automatically", 1, value=spec.min_stories)
        hint = "Names of variables in .env that hold Apprise URLs"
        channels = st.text_input("Channels", ", ".join(spec.channels), placeholder=hint)
        values["channels"] = channels.replace(",", " ").split()
        values |= {key: st.checkbox(text, getattr(spec, key)) for key, text in _SWITCHES.items()}
        with st.expander("What it is about", expanded=not spec.inputs):
            values["inputs"] = _ask_for_inputs(publication, crew)
        is_saved = st.form_submit_button("Save", type="primary")
    if is_saved:
        resolve_inputs(crew.spec, crew.toolbox, values["inputs"], may_read_files=True)
        before = spec.model_dump()
        changes = {key: value or None for key, value in values.items() if value != before[key]}
        st.session_state[opened] = _saved(publication.name, as_opened, changes).text
        st.session_state["publication-saved"] = True
        st.rerun()
    if st.session_state.pop("publication-saved", False):
        st.toast("Saved.")
    markup.show("note", f"To rename or remove it, do that to its file: {publication_files()[publication.name]}")


def _ask_for_schedule(schedule: Schedule | None) -> dict[str, str] | None:
    left, right = st.columns(2)
    choices = list(dict.fromkeys([*([schedule.cron] if schedule else []), *_USUAL_SCHEDULES]))
    cron = left.selectbox(
        "Schedule",
        ["", *choices],
        1 if schedule else 0,
        format_func=lambda cron: _USUAL_SCHEDULES.get(cron, cron or "None"),
        accept_new_options=True,
        help="Or type a minute, hour, day, month and weekday, as for cron: `30 6 * * TUE`.",
    )
    zone = right.text_input("Time zone", schedule.timezone if schedule else st.context.timezone or "UTC")
    return {"cron": cron, "timezone": zone} if cron else None


def _ask_for_inputs(publication: Publication, crew: Crew) -> dict[str, Any]:
    """Those that differ from the usual. The series and the period are the publication's own."""
    given: dict[str, Any] = {}
    for key, wanted in crew.spec.inputs.items():
        if key != "series":
            usual = None if key == "since" else wanted.default
            shown = wanted.model_copy(update={"default": publication.spec.inputs.get(key, usual)})
            value = input_field(key, shown, f"publication-{publication.name}-{key}")
            given |= {key: value} if value not in (usual, None, "", []) else {}
    return given


def _saved(name: str, as_opened: str, changes: dict[str, Any]) -> Publication:
    """A fault is named by the form's label."""
    labels = {key: text.partition(",")[0] for key, text in _TEXTS.items()}
    labels |= {"schedule.cron": "Schedule", "schedule.timezone": "Time zone"}
    try:
        return save_publication(name, as_opened, changes)
    except InputError as error:
        raise InputError(re.sub(r"(?m)^[\w.]+(?=:)", lambda key: labels.get(key[0], key[0]), str(error))) from None
