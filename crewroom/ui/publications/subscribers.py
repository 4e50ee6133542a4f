"""The Subscribers tab: add, unsubscribe, find and export a publication's readers."""

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from crewroom.errors import InputError
from crewroom.publish.addresses import addresses_in
from crewroom.publish.lists import read_list
from crewroom.publish.publications import Publication
from crewroom.publish.subscribers import Subscribers
from crewroom.ui import markup
from crewroom.ui.visit import Visit

_PEOPLE_SHOWN = 100


def show_subscribers(visit: Visit, publication: Publication) -> None:
    subscribers = Subscribers(visit.database, publication.name)
    report = _ask_for_changes(subscribers)
    markup.text(f"{report}\n{subscribers.count():,} subscribed.".strip())

    with st.container(horizontal=True, vertical_alignment="bottom"):
        search = st.text_input("Find an address").strip()
        st.download_button("Export", subscribers.export, f"{publication.name}.csv", on_click="ignore")
    if people := subscribers.read(True, search, _PEOPLE_SHOWN):
        rows = [[person.email, person.name, person.status] for person in people]
        markup.show("table", ["Address", "Name", "Status"], rows)


def _ask_for_changes(subscribers: Subscribers) -> str:
    """Draw the form, do what was submitted, and return a report of that."""
    with st.form("subscribers", clear_on_submit=True):
        typed = st.text_area("Addresses, one on each line")
        file = st.file_uploader("Or a CSV, XLSX or text file to add")
        with st.container(horizontal=True):
            is_adding = st.form_submit_button("Add", type="primary")
            is_removing = st.form_submit_button("Unsubscribe these", key="remove-subscribers")

    try:
        if is_adding:
            return _add(subscribers, typed, file)
        if is_removing:
            return f"Unsubscribed {subscribers.remove(addresses_in(typed))}."
    except InputError as error:
        markup.problem(str(error))
    return ""


def _add(subscribers: Subscribers, typed: str, file: UploadedFile | None) -> str:
    # Both are read first, so that nothing is added if either is refused.
    lists = []
    if typed.strip() or not file:
        lists.append(read_list("The list", typed.encode()))
    if file:
        lists.append(read_list(file.name, file.getvalue()))
    return "\n".join(subscribers.take(people) for people in lists)
