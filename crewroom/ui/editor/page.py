"""The Crews page: edit a crew as forms or as YAML, see its errors and its diagram, try it and save it."""

import re
from dataclasses import dataclass

import streamlit as st

from crewroom.crewfile.editing import EditableYaml, new_crew_path, save_crew, template
from crewroom.crewfile.loading import Crew, parse_crew
from crewroom.errors import InputError
from crewroom.ui import markup
from crewroom.ui.chat.chat_box import ask_for_change
from crewroom.ui.chat.run_view import show_run
from crewroom.ui.editor.diagram import diagram
from crewroom.ui.editor.forms import show_forms
from crewroom.ui.inputs import input_field, inputs_form
from crewroom.ui.visit import Visit, current_visit
from crewroom.workspace import MAX_FILE_BYTES, crew_files, read_text

_VIEWS = ["Forms", "YAML", "Test run"]
_ERROR_WITH_A_LINE = re.compile(r"(?m)^\S+, line (\d+): .*")


@dataclass
class _Buffer:
    """A crew that is open in the editor. The session keeps one for each name."""

    draft: EditableYaml
    saved_text: str | None  # None until a new crew is saved.
    revision: int = 0  # In the widgets' keys, so that they show a text that was replaced under them.

    @property
    def is_saved(self) -> bool:
        return self.draft.text == self.saved_text

    def reset(self, text: str) -> None:
        self.draft = EditableYaml(text)
        self.saved_text = text
        self.revision += 1


def show_editor() -> None:
    visit = current_visit()
    st.set_page_config(layout="wide")
    buffers: dict[str, _Buffer] = st.session_state.setdefault("buffers", {})
    with st.sidebar:
        name = _open_crew(buffers)
        _offer_new_crew(buffers, name)
    buffer = buffers[name]

    left, right = st.columns([3, 2], gap="large")
    with left:
        st.header(markup.label(name), anchor=False)
        default = "Test run" if "run" in st.query_params else "Forms"
        view = st.segmented_control(
            "View", _VIEWS, default=default, required=True, key="view", label_visibility="collapsed"
        )
        if view == "YAML":
            _show_yaml(buffer, name)
        elif view == "Forms":
            show_forms(buffer.draft, f"{name}-{buffer.revision}")

    with right, st.container(key="pinned"):
        try:
            crew = parse_crew(buffer.draft.text, name, f"{name}.yaml")
        except InputError as error:
            _offer_saving(buffers, name, is_valid=False)
            markup.problem(_with_quoted_lines(str(error), buffer.draft.text))
            return
        _offer_saving(buffers, name, is_valid=True)
        st.graphviz_chart(diagram(crew.spec))

    if view == "Test run":
        with left:
            _show_test_run(visit, crew)


def _open_crew(buffers: dict[str, _Buffer]) -> str:
    """Ask which crew to edit, and return its name. With no unsaved changes, its buffer follows its file."""
    files = {name: path for name, path in crew_files().items() if path.is_file()}
    name = st.selectbox("Crew", sorted({*files, *buffers}), key="edited", format_func=str)
    if name not in buffers:
        text = read_text(files[name])
        buffers[name] = _Buffer(EditableYaml(text), text)
    elif name in files and buffers[name].is_saved:
        text = read_text(files[name])
        if text != buffers[name].saved_text:
            buffers[name].reset(text)
    return name


def _offer_new_crew(buffers: dict[str, _Buffer], current: str) -> None:
    def create(is_copy: bool) -> None:
        name = st.session_state["new-name"].strip()
        try:
            new_crew_path(name)
        except InputError as error:
            st.session_state["new-problem"] = str(error)
            return
        text = buffers[current].draft.text if is_copy else template(name)
        buffers[name] = _Buffer(EditableYaml(text), saved_text=None)
        st.session_state["edited"] = name

    with st.form("new", clear_on_submit=True):
        st.text_input("A new crew's name", key="new-name")
        with st.container(horizontal=True):
            st.form_submit_button("Create", on_click=create, kwargs={"is_copy": False})
            st.form_submit_button("Copy this one", on_click=create, kwargs={"is_copy": True})
        if problem := st.session_state.pop("new-problem", None):
            markup.problem(problem)


def _show_yaml(buffer: _Buffer, name: str) -> None:
    draft = buffer.draft
    key = f"yaml-{name}-{buffer.revision}-{hash(draft.text)}"
    with st.container(key="yaml"):
        draft.text = st.text_area("The crew file", draft.text, height=640, max_chars=MAX_FILE_BYTES, key=key)


def _with_quoted_lines(errors: str, text: str) -> str:
    """Follow each error with the line of `text` that it is about. The page shows no line numbers."""
    lines = dict(enumerate(text.splitlines(), 1))

    def with_its_line(error: re.Match[str]) -> str:
        line = lines.get(int(error[1]), "")
        return f"{error[0]}\n→ {line.strip()[:80]}"

    return _ERROR_WITH_A_LINE.sub(with_its_line, errors)


def _offer_saving(buffers: dict[str, _Buffer], name: str, is_valid: bool) -> None:
    buffer = buffers[name]

    def discard() -> None:
        if buffer.saved_text is None:
            del buffers[name]
            del st.session_state["edited"]
        else:
            buffer.reset(buffer.saved_text)

    with st.container(horizontal=True, vertical_alignment="center"):
        # Never disabled: a click straight after typing has to count, though the page has not seen the typing yet.
        if st.button("Save", type="primary") and is_valid:
            try:
                save_crew(name, buffer.draft.text, buffer.saved_text)
                buffer.saved_text = buffer.draft.text
            except InputError as error:
                markup.problem(str(error))
        st.button("Discard changes", on_click=discard)
        state = "Saved." if buffer.is_saved else "Not saved."
        verdict = "No faults." if is_valid else "Mend these faults first:"
        markup.note(f"{state} {verdict}")


def _show_test_run(visit: Visit, crew: Crew) -> None:
    key = f"test-{crew.name}"
    with inputs_form(key, crew.spec):
        inputs = {name: input_field(name, spec, f"{key}-{name}") for name, spec in crew.spec.inputs.items()}
        if st.form_submit_button("Run it as it stands"):
            visit.start_run(crew, inputs)

    run_id = st.query_params.get("run")
    if not run_id:
        return
    run = visit.read_run(run_id)
    if "desk" in st.query_params:
        st.session_state["to-chat"] = dict(st.query_params)  # The desk needs the whole page.
        st.rerun()
    if run.crew == crew.name:
        show_run(visit, run)
        if run.status == "waiting":
            ask_for_change(visit, run)
