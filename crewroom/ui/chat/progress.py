"""Draws who is at work in an active run, and how far they are."""

import streamlit as st

from crewroom.runs.record import StoredRun
from crewroom.ui import markup
from crewroom.ui.chat.turns import progress_of
from crewroom.ui.visit import Visit


def show_progress(visit: Visit, run: StoredRun) -> None:
    """Draw an active run's progress bar, and its Stop button."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if run.status == "queued":
            st.progress(0, "Waiting for a free worker…")
        else:
            text, fraction = progress_of(run.events)
            st.progress(fraction, markup.label(text))
        if st.button("Stop", icon=":material/stop_circle:"):
            visit.runs.cancel(run.id)
            st.rerun()
