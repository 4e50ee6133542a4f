"""The Crews page: edit a crew as forms or as YAML, see its errors and its diagram, try it and save it."""

import re

import streamlit as st

from crewroom.crewfile.loading import Crew, parse_crew
from crewroom.crewfile.saving import Drafts, is_an_original
from crewroom.errors import InputError
from crewroom.ui import markup
from crewroom.ui.chat.chat_box import ask_for_change
from crewroom.ui.chat.run_view import show_run
from crewroom.ui.editor.buffer import Buffer, keep_all_changes, open_buffer
from crewroom.ui.editor.diagram import diagram
from crewroom.ui.editor.evals import show_evals
from crewroom.ui.editor.forms import show_forms
from crewroom.ui.editor.sidebar import choose_crew, offer_file_actions, offer_new_crew
from crewroom.ui.inputs import input_field, inputs_form, upload_field
from crewroom.ui.visit import Visit, current_visit
from crewroom.workspace import MAX_FILE_BYTES

_VIEWS = ["Forms", "YAML", "Test run", "Eval"]
_ERROR_WITH_A_LINE = re.compile(r"(?m)^\S+, line (\d+): .*")


def show_editor() -> None:
    visit = current_visit()
    st.set_page_config(layout="wide")
    keep_all_changes()
    drafts = Drafts(visit.user.id or "local")
    with st.sidebar:
        buffer = open_buffer(choose_crew(drafts), drafts)
        offer_file_actions(visit, buffer)
        offer_new_crew(visit, buffer)
    name = buffer.name

    left, right = st.columns([3, 2], gap="large")
    with left:
        st.header(markup.label(name), anchor=False)
        view = _choose_view()
        if view == "YAML":
            _show_yaml(buffer)
        elif view == "Forms":
            show_forms(buffer.draft, f"{name}-{buffer.revision}")

    with right, st.container(key="pinned"):
        try:
            crew = parse_crew(buffer.draft.text, name, f"{name}.yaml")
        except InputError as error:
            _offer_saving(buffer, is_valid=False)
            markup.problem(_with_quoted_lines(str(error), buffer.draft.text))
            return
        _offer_saving(buffer, is_valid=True)
        if view != "Eval":  # Its table needs the page's width.
            st.graphviz_chart(diagram(crew.spec))

    if view == "Test run":
        with left:
            _show_test_run(visit, crew)
    elif view == "Eval":
        show_evals(visit, crew)


def _choose_view() -> str:
    asked = st.query_params.pop("view", None)
    if asked in _VIEWS:
        st.session_state["view"] = asked
    st.session_state.setdefault("view", "Test run" if "run" in st.query_params else "Forms")
    return str(st.segmented_control("View", _VIEWS, required=True, key="view", label_visibility="collapsed"))


def _show_yaml(buffer: Buffer) -> None:
    key = f"yaml-{buffer.name}-{buffer.revision}"

    def take_the_text() -> None:
        buffer.draft.text = st.session_state[key]

    with st.container(key="yaml"):
        text = buffer.draft.text
        st.text_area("The crew file", text, height=640, max_chars=MAX_FILE_BYTES, key=key, on_change=take_the_text)


def _with_quoted_lines(errors: str, text: str) -> str:
    """Follow each error with the line of `text` that it is about. The page shows no line numbers."""
    lines = dict(enumerate(text.splitlines(), 1))

    def with_its_line(error: re.Match[str]) -> str:
        line = lines.get(int(error[1]), "")
        return f"{error[0]}\n→ {line.strip()[:80]}"

    return _ERROR_WITH_A_LINE.sub(with_its_line, errors)


def _offer_saving(buffer: Buffer, is_valid: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        # Never disabled: a click straight after typing has to count, though the page has not seen the typing yet.
        if st.button("Save", key=f"save-{buffer.name}", type="primary") and is_valid and not buffer.is_saved:
            try:
                buffer.save()
                st.rerun()
            except InputError as error:
                markup.problem(str(error))
        if st.button("Discard changes", key=f"discard-{buffer.name}"):
            buffer.drafts.drop(buffer.name)
            st.rerun()
        state = "Saved." if buffer.is_saved else "Not saved, but kept as a draft."
        verdict = "No faults." if is_valid else "Mend these faults first:"
        markup.note(f"{state} {verdict}")
    if is_an_original(buffer.name) and not buffer.is_saved:
        markup.note("This crew is bundled. Saving puts your copy in its place, and the original can be restored.")


def _show_test_run(visit: Visit, crew: Crew) -> None:
    key = f"test-{crew.name}"
    with inputs_form(key, crew.spec):
        inputs = {}
        for name, spec in crew.spec.inputs.items():
            field = upload_field if spec.takes_files else input_field
            inputs[name] = field(name, spec, f"{key}-{name}")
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
        show_run(visit, run, crew)
        if run.status == "waiting":
            ask_for_change(visit, run)
