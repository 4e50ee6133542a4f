"""Under a run: the timeline of its calls, and the ways to run it again."""

import streamlit as st

from crewroom.crewfile.loading import Crew, parse_crew
from crewroom.crewfile.saving import Drafts
from crewroom.errors import InputError
from crewroom.evals.cases import cases_path, save_as_case
from crewroom.runs.record import StoredRun
from crewroom.runs.reruns import rerun
from crewroom.runs.trace import TracedTask, parts_of, summary_of, trace_of
from crewroom.ui import markup
from crewroom.ui.visit import Visit
from crewroom.workspace import crew_files

_CALLS_A_PAGE = 20
_ASKED = "rerun-asked"  # In the session's state.


def offer_trace(visit: Visit, run: StoredRun, crew: Crew | None) -> None:
    fold = st.expander("Trace", key=f"trace-{run.id}", type="compact", on_change="rerun")
    if not fold.open:  # It holds every prompt, so it is read only on demand.
        return
    with fold:
        for task in trace_of(visit.runs, run).tasks:
            with st.container(gap="xsmall"):
                _show_task(visit, run, crew, task)
        if visit.user.is_admin and (crew or run.crew in crew_files()):
            _offer_improving(visit, run, is_in_the_editor=bool(crew))


def offer_completing(visit: Visit, run: StoredRun, crew: Crew | None) -> None:
    if not run.is_partial:
        return
    markup.warning(f"This is partial. {' '.join(run.missing)}")
    if st.button("Retry what is missing", key=f"complete-{run.id}", icon=":material/refresh:"):
        _rerun(visit, run, crew, only_failed=True)


def _show_task(visit: Visit, run: StoredRun, crew: Crew | None, task: TracedTask) -> None:
    key = f"trace-{run.id}-{task.task}"
    with st.container(horizontal=True, vertical_alignment="center"):
        markup.show("name", task.task)
        is_pressed = st.button("Rerun from here", key=key, type="tertiary", icon=":material/replay:")
    markup.note(task.summary)
    drafts = Drafts(visit.user.id or "local")
    if is_pressed and not crew and run.crew in drafts.names():
        st.session_state[_ASKED] = key
    elif is_pressed:
        _rerun(visit, run, crew, from_task=task.task)
    if st.session_state.get(_ASKED) == key and run.crew in drafts.names():
        _ask_which_crew(visit, run, task.task, drafts.read(run.crew)[0])

    start = 0
    if len(task.calls) > _CALLS_A_PAGE:
        starts = range(0, len(task.calls), _CALLS_A_PAGE)
        start = st.selectbox("Calls", starts, key=f"{key}-page", format_func=lambda first: f"From call {first + 1}")
    if calls := task.calls[start : start + _CALLS_A_PAGE]:
        markup.show("traced_calls", [(summary_of(call), parts_of(call)) for call in calls])


def _ask_which_crew(visit: Visit, run: StoredRun, task: str, unsaved: str) -> None:
    markup.warning(f"You have changes to {run.crew} that are not saved. Which shall be run?")
    with st.container(horizontal=True):
        wants_the_changes = st.button("Use my changes", key=f"unsaved-{run.id}-{task}", type="primary")
        wants_the_file = st.button("Use the saved crew", key=f"saved-{run.id}-{task}")
    if not (wants_the_changes or wants_the_file):
        return
    del st.session_state[_ASKED]
    try:
        _rerun(visit, run, parse_crew(unsaved, run.crew, f"{run.crew}.yaml") if wants_the_changes else None, task)
    except InputError as error:
        markup.problem(str(error))


def _rerun(
    visit: Visit, run: StoredRun, crew: Crew | None, from_task: str | None = None, only_failed: bool = False
) -> None:
    try:
        visit.open_new_run(rerun(visit.settings, run, crew, from_task, only_failed, user=visit.user))
    except InputError as error:
        markup.problem(str(error))


def _offer_improving(visit: Visit, run: StoredRun, is_in_the_editor: bool) -> None:
    with st.container(horizontal=True):
        if not is_in_the_editor and st.button("Edit this crew", icon=":material/edit:"):
            st.session_state["to-editor"] = {"crew": run.crew, "run": run.id, "view": "Forms"}
            st.rerun()
        wants_a_case = run.status == "done" and st.button(
            "Save as a test case", key=f"case-{run.id}", icon=":material/checklist:"
        )
    if not wants_a_case:
        return
    try:
        spec = parse_crew(run.crew_file, run.crew, f"The crew {run.crew}").spec
        save_as_case(run, spec, visit.runs.uploads(run), cases_path(run.crew))
        markup.note("Saved. It is under Crews, in the view Eval.")
    except InputError as error:
        markup.problem(str(error))
