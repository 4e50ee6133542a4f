"""Pausing, renaming and deleting a publication, and what to do with a list whose file is gone."""

import streamlit as st

from crewroom.errors import InputError
from crewroom.publish import management, registry
from crewroom.publish.publications import Publication, publication_files
from crewroom.publish.subscribers import Subscribers
from crewroom.text import counted
from crewroom.ui import markup
from crewroom.ui.visit import Visit


def offer_actions(visit: Visit, publication: Publication) -> None:
    name = publication.name
    is_paused = publication.spec.paused
    with st.container(horizontal=True, vertical_alignment="center"):
        verb = "Resume" if is_paused else "Pause"
        icon = ":material/play_arrow:" if is_paused else ":material/pause:"
        wants_pause_or_resume = st.button(verb, key=f"{verb}-{name}", icon=icon)
        with st.popover("Rename", type="tertiary", key=f"rename-{name}"), st.form(f"rename-{name}-form", border=False):
            markup.note("This is the name in its file and its links. Readers' old links still work.")
            new = st.text_input("The new name", name).strip()
            if st.form_submit_button("Rename the publication") and new != name:
                _rename(visit, name, new)
        with st.popover("Delete", type="tertiary", key=f"delete-{name}"):
            markup.warning(f"This removes its archive and its {_readers(visit, name)}. Opt-outs still hold.")
            wants_deleting = st.button("Delete this publication for good", key=f"do-delete-{name}")

    if wants_pause_or_resume:
        management.set_paused(name, not is_paused)
    elif wants_deleting:
        management.delete_publication(visit.database, name)
        st.session_state["deleted-publication"] = name
    else:
        return
    st.rerun()


def _rename(visit: Visit, old: str, new: str) -> None:
    try:
        management.rename_publication(visit.database, old, new)
    except InputError as error:
        markup.problem(str(error))  # In the popover, which would hide it anywhere else.
        return
    st.query_params["publication"] = new
    st.rerun()


def show_lists_without_a_file(visit: Visit) -> None:
    names = registry.lists_without_a_file(visit.database)
    registry.note_missing_files(visit.database, names)
    for name in names:
        with st.container(border=True):
            readers = _readers(visit, name)
            markup.warning(f"The publication {name} has {readers} or past editions, but its file is gone.")
            try:
                _offer_moving(visit, name)
            except InputError as error:
                markup.problem(str(error))


def ask_whose_list(visit: Visit, publication: Publication) -> None:
    name = publication.name
    if not Subscribers(visit.database, name).count():
        markup.warning(f"{name} has the title of a publication whose file is gone. If it was renamed, say so above.")
        if st.button("No, this is a new publication", key=f"is-new-{name}"):
            registry.keep_list(visit.database, publication)
            st.rerun()
        return

    markup.warning(
        f"The file of {name} was gone or replaced, and {_readers(visit, name)} had signed up under that name. "
        f"Did they ask for “{publication.spec.title}”? Nothing is drafted or approved until you say."
    )
    with st.container(horizontal=True):
        if st.button("Yes, keep them", key=f"keep-{name}"):
            registry.keep_list(visit.database, publication)
            st.rerun()
        _offer_forgetting(visit, name, "No, start with none…")


def _offer_moving(visit: Visit, name: str) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        new = st.selectbox("If it was renamed, it is now", list(publication_files()), None, key=f"home-of-{name}")
        if st.button("Move the list there", key=f"move-{name}", disabled=not new):
            management.rename_publication(visit.database, name, str(new))
            st.rerun()
        _offer_forgetting(visit, name, "Remove the list…")


def _offer_forgetting(visit: Visit, name: str, label: str) -> None:
    with st.popover(label, type="tertiary", key=f"forget-{name}"):
        if st.button("Remove the list and the archive for good", key=f"do-forget-{name}"):
            management.forget_list(visit.database, name)
            st.rerun()


def _readers(visit: Visit, name: str) -> str:
    return counted(Subscribers(visit.database, name).count(), "subscriber")
