"""The chat's sidebar: a crew's options, and past threads and runs."""

from typing import Any

import streamlit as st

from crewroom.crewfile.loading import Crew
from crewroom.runs.record import Listing
from crewroom.runs.threads import Thread, Threads
from crewroom.ui import markup
from crewroom.ui.inputs import input_field
from crewroom.ui.visit import Visit

_PAGE_SIZE = 20
_TITLE_WIDTH = 40
_STATUS_ICONS = {"done": "check", "failed": "error", "cancelled": "stop_circle", "waiting": "front_hand"}


def ask_for_options(crew: Crew) -> tuple[dict[str, Any], bool]:
    """Ask for the crew's inputs, but for the first, which the chat box takes. Also tell whether to start without it."""
    if len(crew.spec.inputs) < 2:
        return {}, False
    (first_name, first), *others = crew.spec.inputs.items()

    last_alternative = next((name for name, _ in reversed(others) if name in first.alternatives), None)

    options = {}
    wants_to_start = False
    with st.expander("Options", expanded=any(spec.is_required for _, spec in others)):
        for name, spec in others:
            options[name] = input_field(name, spec, f"option-{crew.name}-{name}", in_form=False)
            if name == last_alternative:
                wants_to_start = st.button(markup.label(f"Start with no {first_name}"), width="stretch")
    return options, wants_to_start


def show_history(visit: Visit) -> None:
    limit = st.session_state.setdefault("history-limit", _PAGE_SIZE)
    # One more than is shown tells whether there are more.
    runs = visit.runs.list_runs(visit.user, limit + 1)
    threads = _search_threads(visit.threads, limit + 1)

    if threads:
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


def _search_threads(threads: Threads, limit: int) -> list[Thread]:
    """Draw the search box, if there are any threads, and return those that match."""
    if not threads.find(limit=1):
        return []
    st.caption("Threads")
    words = st.text_input("Search threads", placeholder="Search", label_visibility="collapsed")
    return threads.find(words, limit)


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
