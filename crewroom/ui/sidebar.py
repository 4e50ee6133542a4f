"""The sidebar: the account, a crew's options, past runs and threads."""

from typing import Any

import streamlit as st

from crewroom.accounts import LOCAL_USER
from crewroom.crewfile.inputs import convert_input
from crewroom.crewfile.loading import Crew
from crewroom.crewfile.spec import InputSpec
from crewroom.runs.store import RunStore
from crewroom.runs.threads import Threads
from crewroom.settings import load_settings
from crewroom.ui import markup
from crewroom.ui.visit import Visit

_PAGE_OF_RUNS = 20
_ICONS = {"done": "check", "failed": "error", "cancelled": "stop_circle", "waiting": "front_hand"}


def show_account(visit: Visit) -> None:
    if visit.user != LOCAL_USER:
        markup.show("account", visit.user.name)


def ask_for_options(crew: Crew) -> dict[str, Any]:
    """The inputs after the first, which the chat box takes."""
    options = list(crew.spec.inputs.items())[1:]
    if not options:
        return {}
    with st.expander("Options", expanded=any(wanted.is_required for _, wanted in options)):
        return {name: input_field(name, wanted, f"option-{crew.name}-{name}", True) for name, wanted in options}


def input_field(name: str, wanted: InputSpec, key: str, outlasts_the_page: bool = False) -> Any:
    label = markup.label(wanted.prompt or name)
    default = None if wanted.default in (None, "") else convert_input(wanted, wanted.default)
    common: dict[str, Any] = {"key": key, "persist_state": "session" if outlasts_the_page else None}
    if wanted.type == "boolean":
        return st.checkbox(label, bool(default), **common)
    if wanted.type == "list":
        return st.text_area(label, "\n".join(default or []), placeholder="One on each line", **common).splitlines()
    if wanted.type == "string":
        return st.text_input(label, default or "", **common)
    return st.number_input(label, value=default, step=1 if wanted.type == "integer" else 0.1, **common)


def show_history(visit: Visit) -> None:
    count = st.session_state.setdefault("runs_listed", _PAGE_OF_RUNS)
    runs = RunStore(visit.database).list_runs(visit.user, count + 1)
    has_more_threads = _show_threads(Threads(load_settings(), visit.user), count)
    if runs:
        st.caption("Past runs")
    with st.container(key="history", gap=None):
        for run in runs[:count]:
            when = markup.label(f"{run.created.astimezone():%d %b, %H:%M}")
            st.button(
                f"{markup.label(run.title, 40)} :gray[{when}]",
                key=f"run-{run.id}",
                icon=f":material/{_ICONS.get(run.status, 'hourglass_top')}:",
                help=markup.label(f"{run.crew}, {run.status}"),
                type="secondary" if run.id == st.query_params.get("run") else "tertiary",
                width="stretch",
                on_click=st.query_params.from_dict,
                args=({"run": run.id},),
            )
    if len(runs) > count or has_more_threads:
        st.button("Show more", on_click=st.session_state.update, args=({"runs_listed": count + _PAGE_OF_RUNS},))


def _show_threads(threads: Threads, count: int) -> bool:
    """Whether there are more."""
    if not threads.find(limit=1):
        return False
    st.caption("Threads")
    found = threads.find(st.text_input("Search threads", placeholder="Search", label_visibility="collapsed"), count + 1)
    with st.container(key="threads", gap=None):
        for thread in found[:count]:
            st.button(
                markup.label(thread.title or thread.agent, 40),
                key=f"thread-{thread.id}",
                icon=":material/chat_bubble:",
                type="secondary" if thread.id == st.query_params.get("thread") else "tertiary",
                width="stretch",
                on_click=st.query_params.from_dict,
                args=({"thread": thread.id},),
            )
    return len(found) > count
