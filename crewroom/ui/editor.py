"""The Crews page: edit a crew as forms or as YAML, see its faults and its chain, try it and save it."""

import re
from dataclasses import dataclass

import streamlit as st

from crewroom.crewfile.editing import EditableYaml, new_crew_path, save_crew, template
from crewroom.crewfile.loading import Crew, parse_crew
from crewroom.errors import InputError
from crewroom.runs.control import create_run
from crewroom.runs.queue import enqueue
from crewroom.runs.store import RunStore
from crewroom.settings import load_settings
from crewroom.ui import markup
from crewroom.ui.crew_forms import show_forms
from crewroom.ui.run_view import ask_for_change, show_run
from crewroom.ui.sidebar import input_field
from crewroom.ui.visit import Visit, current_visit
from crewroom.workspace import MAX_FILE_BYTES, crew_files, read_text


@dataclass
class _Edit:
    draft: EditableYaml
    as_opened: str | None  # None until a new crew is saved.
    revision: int = 0  # In the widgets' keys, so that they show a text that was replaced under them.


def show_editor() -> None:
    visit = current_visit()
    st.set_page_config(layout="wide")
    edits: dict[str, _Edit] = st.session_state.setdefault("edits", {})
    files = {name: path for name, path in crew_files().items() if path.is_file()}
    with st.sidebar:
        name = st.selectbox("Crew", sorted({*files, *edits}), key="edited", format_func=str)
        if name not in edits or (name in files and edits[name].draft.text == edits[name].as_opened):
            text = read_text(files[name])
            if name not in edits or text != edits[name].as_opened:
                edits[name] = _Edit(EditableYaml(text), text, edits[name].revision + 1 if name in edits else 0)
        _offer_new(edits, name)
    edit = edits[name]
    left, right = st.columns([3, 2], gap="large")
    with left:
        st.header(markup.label(name), anchor=False)
        views = ["Forms", "YAML", "Test run"]
        first = views[-1] if "run" in st.query_params else views[0]
        view = st.segmented_control(
            "View", views, default=first, required=True, key="view", label_visibility="collapsed"
        )
        if view == "YAML":
            _show_yaml(edit, name)
        elif view == "Forms":
            show_forms(edit.draft, f"{name}-{edit.revision}")
    with right, st.container(key="pinned"):
        try:
            crew = parse_crew(edit.draft.text, name, f"{name}.yaml")
        except InputError as error:
            _offer_saving(edits, name, is_sound=False)
            markup.problem(_with_lines(str(error), edit.draft.text))
            return
        _offer_saving(edits, name, is_sound=True)
        st.graphviz_chart(_diagram(crew))
    if view == "Test run":
        with left:
            _offer_test_run(visit, crew)


def _show_yaml(edit: _Edit, name: str) -> None:
    key = f"yaml-{name}-{edit.revision}-{hash(edit.draft.text)}"
    with st.container(key="yaml"):
        edit.draft.text = st.text_area("The crew file", edit.draft.text, height=640, max_chars=MAX_FILE_BYTES, key=key)


def _with_lines(faults: str, text: str) -> str:
    """The page shows no line numbers, so each fault is followed by its line."""
    lines = dict(enumerate(text.splitlines(), 1))
    return re.sub(
        r"(?m)^\S+, line (\d+): .*", lambda fault: f"{fault[0]}\n→ {lines.get(int(fault[1]), '').strip()[:80]}", faults
    )


def _offer_new(edits: dict[str, _Edit], current: str) -> None:
    def start(is_copy: bool) -> None:
        name = st.session_state["new-name"].strip()
        try:
            new_crew_path(name)
        except InputError as error:
            st.session_state["new-problem"] = str(error)
            return
        edits[name] = _Edit(EditableYaml(edits[current].draft.text if is_copy else template(name)), None)
        st.session_state["edited"] = name

    with st.form("new", clear_on_submit=True):
        st.text_input("A new crew's name", key="new-name")
        with st.container(horizontal=True):
            st.form_submit_button("Create", on_click=start, args=(False,))
            st.form_submit_button("Copy this one", on_click=start, args=(True,))
        if problem := st.session_state.pop("new-problem", None):
            markup.problem(problem)


def _offer_saving(edits: dict[str, _Edit], name: str, is_sound: bool) -> None:
    edit = edits[name]

    def discard() -> None:
        del edits[name]
        if edit.as_opened is None:
            del st.session_state["edited"]
        else:
            edits[name] = _Edit(EditableYaml(edit.as_opened), edit.as_opened, edit.revision + 1)

    with st.container(horizontal=True, vertical_alignment="center"):
        # Never disabled: a click straight after typing has to count, though the page has not seen the typing yet.
        if st.button("Save", type="primary") and is_sound:
            try:
                save_crew(name, edit.draft.text, edit.as_opened)
                edit.as_opened = edit.draft.text
            except InputError as error:
                markup.problem(str(error))
        st.button("Discard changes", on_click=discard)
        state = "Saved" if edit.draft.text == edit.as_opened else "Not saved"
        markup.show("note", f"{state}. {'No faults.' if is_sound else 'Mend these faults first:'}")


def _offer_test_run(visit: Visit, crew: Crew) -> None:
    with st.form(f"test-{crew.name}"):
        given = {
            name: input_field(name, wanted, f"test-{crew.name}-{name}") for name, wanted in crew.spec.inputs.items()
        }
        if st.form_submit_button("Run it as it stands"):
            ticket = create_run(load_settings(), crew, given, user=visit.user)
            enqueue(visit.database, ticket)
            st.query_params["run"] = ticket.run_id
    run = RunStore(visit.database).read(run_id, visit.user) if (run_id := st.query_params.get("run")) else None
    if run and "desk" in st.query_params:
        st.session_state["to-chat"] = dict(st.query_params)  # The desk needs the whole page.
        st.rerun()
    elif run and run.crew == crew.name:
        show_run(visit, run)
        if run.status == "waiting":
            ask_for_change(visit, run)


def _diagram(crew: Crew) -> str:
    """Solid arrows carry results, and dotted ones only give the order. Names need no escaping."""
    lines = ['digraph { bgcolor=transparent; edge [color="#888888"]']
    lines.append('node [shape=box, style="rounded,filled", color="#888888", fontname="sans-serif", fontsize=13]')
    previous = ""
    for name, task in crew.spec.tasks.items():
        notes = [task.agent, task.run and "tool step", task.for_each and "for each", task.when and "conditional"]
        label = f"{name}\\n{', '.join(str(note) for note in notes if note)}"
        lines.append(f'"{name}" [label="{label}", fillcolor="{"#eeeeee" if task.run else "#cdeeee"}"]')
        named = crew.spec.needs_of(name)
        lines += [f'"{source}" -> "{name}"' for source in crew.spec.tasks if source in named]
        if previous and previous not in named:
            lines.append(f'"{previous}" -> "{name}" [style=dotted]')
        previous = name
    return "\n".join([*lines, "}"])
