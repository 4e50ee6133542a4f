"""The Chat page: the run or thread that the address names, and a box to start another."""

from contextlib import suppress
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from crewroom.crewfile.loading import Crew, load_listed_crew
from crewroom.crewfile.profiles import IMAGE_SUFFIXES, profile_files
from crewroom.crewfile.spec import AgentSpec
from crewroom.errors import InputError
from crewroom.models.choice import choose_model
from crewroom.news.edition.model import as_edition
from crewroom.ui import markup
from crewroom.ui.chat.chat_box import ask_for_change, ask_for_message
from crewroom.ui.chat.desk import show_desk
from crewroom.ui.chat.options import ask_for_options, upload_input
from crewroom.ui.chat.run_view import show_run
from crewroom.ui.chat.sidebar import show_history
from crewroom.ui.chat.thread_view import show_thread
from crewroom.ui.visit import Visit, current_visit
from crewroom.workspace import crew_files

_DEFAULT_CREW = "newsletter"
_SAMPLE_INPUTS = {"topic": "space", "source": ["sample"]}


def show_chat() -> None:
    visit = current_visit()
    crews = sorted(crew_files(), key=lambda name: name != _DEFAULT_CREW)
    agents = {_agent_label(name): name for name in profile_files()}
    choices = [*crews, *agents]
    with st.sidebar:
        st.button("New chat", key="new-chat", icon=":material/add:", width="stretch", on_click=st.query_params.clear)
        _pick_what_the_link_opens(visit, choices)
        picked = st.selectbox("Crew or agent", choices, key="picked", on_change=_start_afresh)
        st.session_state["last-picked"] = picked
        _keep_in_the_address(picked)
        options_area = st.container()
        history_area = st.container()

    try:
        if "thread" in st.query_params or (picked in agents and "run" not in st.query_params):
            show_thread(visit, agents.get(picked, ""), st.query_params.get("thread"), options_area)
        else:
            _show_crew(visit, _DEFAULT_CREW if picked in agents else picked, options_area)
    except InputError as error:
        markup.problem(str(error))
    with history_area:
        show_history(visit)


def _start_afresh() -> None:
    if st.session_state["picked"] != st.session_state.get("last-picked"):
        st.query_params.clear()


def _agent_label(name: str) -> str:
    return f"{name} (agent)"


def _pick_what_the_link_opens(visit: Visit, choices: list[str]) -> None:
    """Set the picker when the address changes, so that the next message goes to the crew that is on the screen."""
    run_id = st.query_params.get("run")
    thread_id = st.query_params.get("thread")
    if st.session_state.get("opened") == (run_id, thread_id) and "picked" in st.session_state:
        return
    st.session_state["opened"] = (run_id, thread_id)

    choice = st.query_params.get("with")
    with suppress(InputError):  # The page will say that there is no such thing.
        if thread_id:
            choice = _agent_label(visit.threads.read(thread_id).agent)
        elif run_id:
            choice = visit.read_run(run_id).crew
    if choice in choices:
        st.session_state["picked"] = choice


def _keep_in_the_address(picked: str) -> None:
    """Name the crew or agent of a new chat in the address, so that a reload comes back to it and its Options."""
    if picked == _DEFAULT_CREW or "run" in st.query_params or "thread" in st.query_params:
        st.query_params.pop("with", None)
    elif st.query_params.get("with") != picked:
        st.query_params["with"] = picked


def _show_crew(visit: Visit, name: str, options_area: DeltaGenerator) -> None:
    crew = load_listed_crew(name)
    with options_area:
        options, wants_to_start = ask_for_options(visit, crew)

    run = None
    try:
        if run_id := st.query_params.get("run"):
            run = visit.read_run(run_id)
            if "desk" in st.query_params and as_edition(run.result):
                show_desk(visit, run)
                return
            show_run(visit, run)
        else:
            _welcome(visit, crew, options)
    except InputError as error:
        markup.problem(str(error))

    if run and run.status == "waiting":
        ask_for_change(visit, run)
    elif crew.spec.inputs:
        ask_for_message(visit, crew, options, run)
    elif st.button("Run", key=f"run-{name}", type="primary"):
        wants_to_start = True
    if wants_to_start:
        visit.start_run(crew, options)


def _welcome(visit: Visit, crew: Crew, options: dict[str, Any]) -> None:
    prompts = [spec.prompt for spec in crew.spec.inputs.values()]
    st.header(markup.label(prompts[0] if prompts and prompts[0] else crew.title), anchor=False)
    if crew.spec.description:
        markup.note(crew.spec.description)
    markup.text("  →  ".join(map(_introduction, crew.spec.agents.values())))
    if any(spec.uploads for spec in crew.spec.inputs.values()):
        markup.note("You can also paste links, or attach files with the + in the box.")
    elif attached := upload_input(crew.spec):
        declared = crew.spec.inputs[attached]
        markup.note(f"Attach with the + in the box: {declared.prompt or attached}")
    for warning in crew.warnings:
        markup.note(warning)

    model = choose_model(visit.settings)
    if model.provider == "embedded":
        markup.note("No key is needed: a small model on this machine does the writing. It is downloaded once.")
    else:
        markup.note(f"Model: {model}")

    has_samples = crew.name == _DEFAULT_CREW and _SAMPLE_INPUTS.keys() <= crew.spec.inputs.keys()
    label = "Or try it on made-up articles about space"
    if has_samples and st.button(label, type="tertiary", icon=":material/rocket_launch:"):
        but_sections = {name: value for name, value in options.items() if name != "sections"}  # They have other topics.
        visit.start_run(crew, but_sections | _SAMPLE_INPUTS)


def _introduction(agent: AgentSpec) -> str:
    emoji = "" if agent.avatar.lower().endswith(IMAGE_SUFFIXES) else agent.avatar
    return f"{emoji}\N{NO-BREAK SPACE}{agent.name or agent.role}"
