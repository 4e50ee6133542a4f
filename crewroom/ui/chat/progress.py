"""Draws who is at work in an active run, and how far they are."""

import time

import streamlit as st
from streamlit.string_util import is_emoji

from crewroom.runs.progress import Activity, RunProgress, usual_seconds
from crewroom.runs.record import StoredRun
from crewroom.runs.store import RunStore
from crewroom.ui import markup
from crewroom.ui.visit import Visit, server_database

_QUEUED = Activity("", "", "Waiting for a free worker", "It starts by itself. You can leave this page.", None)
_STARTING = Activity("", "", "Getting ready", "", None)


def show_progress(visit: Visit, run: StoredRun) -> None:
    """Draw a line and a bar for each agent at work, and the run's Stop button."""
    with st.container(horizontal=True, vertical_alignment="center", border=True, key=f"live-progress-{run.id}"):
        with st.container():
            for activity in _activities(run):
                _show_activity(activity)
        if st.button("Stop", icon=":material/stop_circle:", key=f"stop-{run.id}"):
            visit.runs.cancel(run.id)
            st.rerun()


def _activities(run: StoredRun) -> list[Activity]:
    if run.status == "queued":
        return [_QUEUED]
    progress = RunProgress(_usual_seconds(run.id, run.crew, run.model))
    progress.read(run)
    return progress.activities(time.time()) or [_STARTING]


@st.cache_data(max_entries=100, show_spinner=False)
def _usual_seconds(run_id: str, crew: str, model: str) -> dict[str, float]:
    """The run's id is only the cache's key: this is read once for a run, and not at each poll."""
    return usual_seconds(RunStore(server_database()), crew, model)


def _show_activity(activity: Activity) -> None:
    with st.container(gap="xxsmall"):
        markup.show("activity", activity, activity.avatar if is_emoji(activity.avatar) else "")
        if activity.fraction is None:
            markup.show("busy_bar")  # An element of its own that never changes, so that polls do not restart it.
        else:
            st.progress(activity.fraction)
        markup.show("status", activity.status)
