"""The Series page: the standing rules and the decisions that a series' editor goes by."""

import streamlit as st

from crewroom.desk.series import PUBLICATION, Note, Series, series_names
from crewroom.errors import InputError
from crewroom.publish.publications import publication_files
from crewroom.ui import markup
from crewroom.ui.visit import current_visit


def show_series() -> None:
    visit = current_visit()
    choices = {
        name: Series(visit.database, name, visit.user.id) for name in series_names(visit.database, visit.user.id)
    }
    for name in publication_files() if visit.user.is_admin else []:
        choices[f"{name} (publication)"] = Series(visit.database, PUBLICATION + name, None)
    st.header("Series", anchor=False)
    if not choices:
        markup.text("A series remembers your rules and what it has told. Name one under Options in the chat.")
        return
    series = choices[st.selectbox("Series", list(choices))]

    st.subheader("Standing rules", anchor=False)
    with st.form(f"rule-{series.name}", clear_on_submit=True, border=False):
        rule = st.text_input("A new rule", placeholder="Listings always lead")
        if st.form_submit_button("Add the rule"):
            try:
                series.add_rule(rule)
            except InputError as error:
                markup.problem(str(error))
    for note in series.rules():
        _show_note(series, note, note.text)

    st.subheader("Decisions at the desk", anchor=False)
    markup.note("The editor sees the latest as examples of your taste.")
    for note in reversed(series.decisions()):
        _show_note(series, note, f"{note.kind.capitalize()}: {note.text}")


def _show_note(series: Series, note: Note, text: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", border=True):
        markup.text(text)
        st.button("Remove", key=f"remove-{note.id}", on_click=series.remove, args=[note.id])
