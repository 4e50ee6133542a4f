"""The chat's sidebar: past threads and runs, and a box to search them."""

import streamlit as st

from crewroom.runs.record import Listing
from crewroom.runs.search import find_runs
from crewroom.runs.threads import Thread
from crewroom.ui import markup
from crewroom.ui.visit import Visit

_PAGE_SIZE = 20
_TITLE_WIDTH = 40
_STATUS_ICONS = {"done": "check", "failed": "error", "cancelled": "stop_circle", "waiting": "front_hand"}


def show_history(visit: Visit) -> None:
    if not visit.runs.list_runs(visit.user, 1) and not visit.threads.find(limit=1):
        return
    label = "Search runs and threads"
    words = st.text_input(label, placeholder=label, icon=":material/search:", label_visibility="collapsed")
    limit = st.session_state.setdefault("history-limit", _PAGE_SIZE)
    # One more than is shown tells whether there are more.
    runs = find_runs(visit.runs, visit.user, words, limit + 1)
    threads = visit.threads.find(words, limit + 1)

    if not runs and not threads:
        markup.note("No run or thread has those words.")
    if threads:
        st.caption("Threads")
        with st.container(key="threads", gap=None):
            for thread in threads[:limit]:
                _link_to_thread(thread)
    if runs:
        st.caption("Past runs")
    with st.container(key="history", gap=None):
        for run in runs[:limit]:
            _link_to_run(run)

    if len(runs) > limit or len(threads) > limit:
        st.button("Show more", on_click=st.session_state.update, args=[{"history-limit": limit + _PAGE_SIZE}])


def _link_to_thread(thread: Thread) -> None:
    _link("thread", thread.id, markup.label(thread.title or thread.agent, _TITLE_WIDTH), "chat_bubble")


def _link_to_run(run: Listing) -> None:
    title = markup.label(run.title, _TITLE_WIDTH)
    time = markup.label(f"{run.created.astimezone():%d %b, %H:%M}")
    icon = _STATUS_ICONS.get(run.status, "hourglass_top")
    _link("run", run.id, f"{title} :gray[{time}]", icon, hint=markup.label(f"{run.crew}, {run.status}"))


def _link(parameter: str, value: str, label: str, icon: str, hint: str | None = None) -> None:
    """Draw a button that sets the address to ?parameter=value."""
    is_open = st.query_params.get(parameter) == value
    st.button(
        label,
        key=f"{parameter}-{value}",
        icon=f":material/{icon}:",
        help=hint,
        type="secondary" if is_open else "tertiary",
        width="stretch",
        on_click=st.query_params.from_dict,
        args=[{parameter: value}],
    )
