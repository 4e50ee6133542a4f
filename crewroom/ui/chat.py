"""The chat page: a box to start a run or a thread, and the one that the address names."""

from contextlib import suppress
from typing import Any

import streamlit as st

from crewroom.crewfile.loading import Crew, load_listed_crew
from crewroom.crewfile.profiles import IMAGE_SUFFIXES, profile_files
from crewroom.desk.follow_ups import follow_up
from crewroom.desk.versions import Versions
from crewroom.desk.wishes import is_a_courtesy, kind_of
from crewroom.errors import InputError
from crewroom.models.choice import choose_model
from crewroom.news.edition.model import as_edition
from crewroom.runs.control import create_run
from crewroom.runs.record import StoredRun
from crewroom.runs.store import RunStore
from crewroom.runs.threads import Threads
from crewroom.settings import load_settings
from crewroom.ui import markup
from crewroom.ui.desk import show_desk
from crewroom.ui.run_view import ask_for_change, show_run
from crewroom.ui.sidebar import ask_for_options, show_history
from crewroom.ui.thread_view import show_thread
from crewroom.ui.visit import Visit, current_visit
from crewroom.workspace import crew_files

_DEFAULT_CREW = "newsletter"
_SAMPLE = {"topic": "space", "source": ["sample"]}


def show_chat() -> None:
    visit = current_visit()
    with st.sidebar:
        st.button("New chat", icon=":material/add:", width="stretch", on_click=st.query_params.clear)
        agents = {f"{name} (agent)": name for name in profile_files()}
        names = [*sorted(crew_files(), key=lambda name: name != _DEFAULT_CREW), *agents]
        _pick_what_the_link_opens(visit, names)
        name = st.selectbox("Crew or agent", names, key="picked", on_change=st.query_params.clear)
        options_place, history_place = st.container(), st.container()
    try:
        if "thread" in st.query_params or (name in agents and "run" not in st.query_params):
            show_thread(visit, agents.get(name, ""), st.query_params.get("thread"), options_place)
        else:
            _show_crew(visit, _DEFAULT_CREW if name in agents else name, options_place)
    except InputError as error:
        markup.problem(str(error))
    with history_place:
        show_history(visit)


def _pick_what_the_link_opens(visit: Visit, names: list[str]) -> None:
    """So that the next message goes to the crew that is on the screen."""
    run_id, thread_id = st.query_params.get("run"), st.query_params.get("thread")
    if st.session_state.get("opened") != (run_id, thread_id) or "picked" not in st.session_state:
        st.session_state["opened"], name = (run_id, thread_id), None
        with suppress(InputError):  # The page will say so.
            if thread_id:
                name = f"{Threads(load_settings(), visit.user).read(thread_id).agent} (agent)"
            elif run_id:
                name = RunStore(visit.database).read(run_id, visit.user).crew
        if name in names:
            st.session_state["picked"] = name


def _show_crew(visit: Visit, name: str, options_place: Any) -> None:
    crew = load_listed_crew(name)
    with options_place:
        options = ask_for_options(crew)
    run_id, run = st.query_params.get("run"), None
    try:
        if run_id:
            run = RunStore(visit.database).read(run_id, visit.user)
            if "desk" in st.query_params and as_edition(run.result):
                show_desk(visit, run)
                return
            show_run(visit, run)
        else:
            _welcome(visit, crew)
    except InputError as error:
        markup.problem(str(error))
    _ask_for_first_input(visit, crew, options, run)


def _welcome(visit: Visit, crew: Crew) -> None:
    first = next(iter(crew.spec.inputs.values()), None)
    st.header(markup.label((first and first.prompt) or crew.title), anchor=False)
    members = [
        ("" if agent.avatar.lower().endswith(IMAGE_SUFFIXES) else agent.avatar)
        + f"\N{NO-BREAK SPACE}{agent.name or agent.role}"
        for agent in crew.spec.agents.values()
    ]
    markup.show("text", "  →  ".join(members))
    for warning in crew.warnings:
        markup.show("note", warning)
    model = choose_model(load_settings())
    if model.provider == "embedded":
        markup.show("note", "No key is needed: a small model on this machine does the writing. It is downloaded once.")
    else:
        markup.show("note", f"Model: {model}")
    if crew.name == _DEFAULT_CREW and _SAMPLE.keys() <= crew.spec.inputs.keys():
        label = "Or try it on made-up articles about space"
        if st.button(label, type="tertiary", icon=":material/rocket_launch:"):
            visit.go(create_run(load_settings(), crew, _SAMPLE, user=visit.user))


def _ask_for_first_input(visit: Visit, crew: Crew, options: dict[str, Any], run: StoredRun | None) -> None:
    name, wanted = next(iter(crew.spec.inputs.items()), (None, None))
    if run and run.status == "waiting":
        ask_for_change(visit, run)
        return
    if name is None or wanted is None:
        if st.button("Run", type="primary"):
            visit.go(create_run(load_settings(), crew, options, user=visit.user))
        return
    hint, seen = wanted.prompt or name, st.session_state.pop("version-seen", None)
    versions = Versions(load_settings(), run.id) if run and as_edition(run.result) else None
    if versions:
        st.session_state["version-seen"] = versions.read().number
        revising = "Ask" if versions.is_frozen() else "Revise it (“shorter”, “drop the third”), ask"
        hint = f"{revising} about it, or type a new topic"
    if (text := st.chat_input(hint, key="message")) is None:
        return
    if run and is_a_courtesy(text):
        st.toast("Nothing was started. Type a topic when you want more.")
    elif run and versions and kind_of(text):
        visit.go(follow_up(load_settings(), run, versions.read(seen), text, visit.user), is_new=False)
    else:
        visit.go(create_run(load_settings(), crew, options | {name: text}, user=visit.user))
