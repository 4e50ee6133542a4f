"""Rename and Delete, under a run."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from crewroom.desk.versions import DELETING_A_SENT_EDITION
from crewroom.errors import InputError
from crewroom.runs.control import rename_run
from crewroom.runs.record import StoredRun
from crewroom.ui import markup
from crewroom.ui.visit import Visit


def offer_run_actions(visit: Visit, run: StoredRun, was_sent: bool) -> None:
    offer_renaming(run.id, run.name or run.title, partial(rename_run, visit.settings, run))
    with st.popover("Delete", type="tertiary", key=f"delete-{run.id}"):
        if was_sent:
            markup.warning(DELETING_A_SENT_EDITION)
        markup.note("What it cost stays in Usage.")
        if st.button("Delete this run for good", key=f"remove-run-{run.id}"):
            visit.runs.delete(run.id)
            st.query_params.clear()
            st.rerun()


def offer_renaming(key: str, title: str, rename: Callable[[str], object]) -> None:
    # The keys change with the title, which closes the popover once that is saved.
    key = f"rename-{key}-{hash(title)}"
    with st.popover("Rename", type="tertiary", key=key), st.form(f"{key}-form", border=False):
        typed = st.text_input("Title", title)
        if st.form_submit_button("Save the title"):
            try:
                rename(typed)
                st.rerun()
            except InputError as error:
                markup.problem(str(error))
