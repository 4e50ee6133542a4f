"""The Crews page's sidebar: choose, create, rename and delete a crew."""

import streamlit as st

from crewroom.crewfile.editing import template
from crewroom.crewfile.saving import Drafts, crews_that_run, delete_crew, is_an_original, new_crew_path, rename_crew
from crewroom.drafting.drafter import draft_crew
from crewroom.errors import CrewroomError, InputError
from crewroom.evals.cases import cases_path
from crewroom.publish.publications import publications_of_crew, save_publication
from crewroom.ui import markup
from crewroom.ui.editor.buffer import Buffer, editable_crews
from crewroom.ui.visit import Visit
from crewroom.ui.widgets import picker
from crewroom.workspace import BUNDLED_CREWS


def choose_crew(drafts: Drafts) -> str:
    """Ask which crew to edit. It is named in the address, so that a reload comes back to it."""
    names = editable_crews(drafts)
    if (asked := st.query_params.get("crew")) and asked not in names:
        markup.warning(f"There is no crew {asked} any more.")
    wanted = [st.query_params.get("crew"), st.session_state.get("last-edited"), names[0]]
    name = st.session_state["last-edited"] = str(next(name for name in wanted if name in names))
    with st.container(key="edited"):
        picker("Crew", names, name, "crew")
    st.query_params["crew"] = name
    if others := sorted(set(drafts.names()) - {name}):
        markup.note(f"With changes that are not saved: {', '.join(others)}")
    return name


def offer_file_actions(visit: Visit, buffer: Buffer) -> None:
    name = buffer.name
    if buffer.saved_text is None or is_an_original(name):
        return
    try:
        with st.container(horizontal=True):
            if name in BUNDLED_CREWS:
                _offer_restoring(buffer)
            else:
                _offer_renaming(visit, buffer)
                _offer_deleting(buffer)
    except InputError as error:
        markup.problem(str(error))


def offer_new_crew(visit: Visit, current: Buffer) -> None:
    with st.form(f"new-beside-{current.name}"):
        name = st.text_input("A new crew's name").strip()
        description = st.text_area("What should it do?", placeholder="Optional. A model drafts it from this.").strip()
        with st.container(horizontal=True):
            wants_new = st.form_submit_button("Create")
            wants_a_copy = st.form_submit_button("Copy this one")
        if not (wants_new or wants_a_copy):
            return
        try:
            _refuse_a_taken_name(name, current.drafts)
            text = current.draft.text if wants_a_copy else _first_text(visit, name, description)
            current.drafts.keep(name, text, as_opened=None)
        except CrewroomError as error:
            markup.problem(str(error))
            return
    _open({"crew": name, "view": "YAML"} if wants_new and description else {"crew": name})


def _first_text(visit: Visit, name: str, description: str) -> str:
    if not description:
        return template(name)
    with st.spinner("Drafting the crew", show_time=True):
        return draft_crew(visit.settings, description, user=visit.user)


def _offer_restoring(buffer: Buffer) -> None:
    with st.popover("Restore the original", type="tertiary", key=f"restore-{buffer.name}"):
        markup.note("This is your copy of a bundled crew. Restoring deletes the copy.")
        if st.button("Delete my copy", key=f"do-restore-{buffer.name}"):
            _delete(buffer)


def _offer_renaming(visit: Visit, buffer: Buffer) -> None:
    old = buffer.name
    publications = publications_of_crew(old)
    with st.popover("Rename", type="tertiary", key=f"rename-{old}"), st.form(f"rename-{old}-form", border=False):
        if publications:
            titles = ", ".join(publication.spec.title for publication in publications)
            markup.warning(f"Used by the publication {titles}, which will be given the new name.")
        _warn_of_other_crews(old)
        new = st.text_input("The new name", old).strip()
        if not st.form_submit_button("Rename the crew") or new == old:
            return

    _refuse_a_taken_name(new, buffer.drafts)
    rename_crew(old, new)
    for publication in publications:
        save_publication(publication.name, publication.text, {"crew": new})
    visit.runs.rename_crew(old, new)
    if cases_path(old).exists() and not cases_path(new).exists():
        cases_path(old).rename(cases_path(new))
    if not buffer.is_saved:
        buffer.drafts.keep(new, buffer.draft.text, buffer.saved_text)
    buffer.drafts.drop(old)
    _open({"crew": new})


def _offer_deleting(buffer: Buffer) -> None:
    with st.popover("Delete", type="tertiary", key=f"delete-{buffer.name}"):
        if publications := publications_of_crew(buffer.name):
            titles = ", ".join(publication.spec.title for publication in publications)
            markup.warning(f"Used by the publication {titles}, which will make no editions until it has another crew.")
        _warn_of_other_crews(buffer.name)
        markup.note("Its runs stay.")
        if st.button("Delete this crew for good", key=f"do-delete-{buffer.name}"):
            _delete(buffer)


def _warn_of_other_crews(name: str) -> None:
    if others := crews_that_run(name):
        markup.warning(f"It is a tool of {', '.join(others)}, which you will have to edit.")


def _delete(buffer: Buffer) -> None:
    delete_crew(buffer.name)
    buffer.drafts.drop(buffer.name)
    st.rerun()


def _refuse_a_taken_name(name: str, drafts: Drafts) -> None:
    new_crew_path(name)
    if name in drafts.names():
        raise InputError(f"There is a crew '{name}' that is not saved yet. Choose another name.")


def _open(query: dict[str, str]) -> None:
    st.query_params.from_dict(query)
    st.rerun()
