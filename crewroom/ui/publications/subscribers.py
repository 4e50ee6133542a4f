"""The Subscribers tab: find, change and export a publication's readers."""

import math

import streamlit as st

from crewroom.errors import InputError
from crewroom.publish.publications import Publication
from crewroom.publish.subscribers import Subscriber, Subscribers
from crewroom.ui import markup
from crewroom.ui.publications.importing import ask_for_changes
from crewroom.ui.visit import Visit

_PEOPLE_A_PAGE = 20


def show_subscribers(visit: Visit, publication: Publication) -> None:
    subscribers = Subscribers(visit.database, publication.name)
    try:
        ask_for_changes(subscribers, f"import-{publication.name}")
    except InputError as error:
        markup.problem(str(error))
    markup.text(f"{subscribers.count():,} subscribed.")

    with st.container(horizontal=True, vertical_alignment="bottom"):
        search = st.text_input("Find an address or a name").strip()
        pages = math.ceil(subscribers.count(everyone=True, containing=search) / _PEOPLE_A_PAGE)
        page = st.number_input(f"Page, of {pages:,}", 1, pages, width=130) if pages > 1 else 1
        # With the mark that makes Excel read it as UTF-8.
        st.download_button(
            "Export", lambda: subscribers.export().encode("utf-8-sig"), f"{publication.name}.csv", on_click="ignore"
        )

    with st.container(gap="xsmall"):
        offset = (page - 1) * _PEOPLE_A_PAGE
        for person in subscribers.read(everyone=True, containing=search, limit=_PEOPLE_A_PAGE, offset=offset):
            _show_person(subscribers, person, f"{publication.name}-{person.email}")


def _show_person(subscribers: Subscribers, person: Subscriber, key: str) -> None:
    address = person.email
    with st.container(horizontal=True, vertical_alignment="center"):
        markup.show("subscriber", person)
        if person.status != "unsubscribed":
            if st.button("Unsubscribe", key=f"out-{key}", type="tertiary"):
                subscribers.remove([address])
                st.rerun()
        elif subscribers.was_removed(address) and st.button("Undo", key=f"undo-{key}", type="tertiary"):
            subscribers.undo_removal(address)
            st.rerun()
        with st.popover("Erase", type="tertiary", key=f"erase-{key}"):
            markup.note("Their address and name are removed for good. An import will still leave them out.")
            if st.button("Erase this person", key=f"do-erase-{key}"):
                subscribers.erase(address)
                st.rerun()
