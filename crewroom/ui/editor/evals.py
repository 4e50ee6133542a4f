"""The view Eval: a crew's test cases, and how each model does on them."""

from concurrent.futures import Future
from dataclasses import dataclass, field
from pathlib import Path

import streamlit as st

from crewroom.background import in_background
from crewroom.crewfile.loading import Crew
from crewroom.errors import InputError
from crewroom.evals.cases import cases_path, parse_cases
from crewroom.evals.running import Outcome, as_table, evaluate, failures, models_to_compare
from crewroom.models.choice import choose_model
from crewroom.records import to_markdown_table
from crewroom.ui import markup
from crewroom.ui.visit import Visit
from crewroom.workspace import MAX_FILE_BYTES, read_text, write_atomically

_EXAMPLE = "- inputs: {topic: tides}\n  expect: {contains: moon}"


@dataclass
class _Evaluation:
    """Cases that run in the background, so that they outlast the page."""

    total: int
    outcomes: list[Outcome] = field(default_factory=list)
    work: Future[None] = field(default_factory=Future)
    is_stopped: bool = False


_evaluations: dict[tuple[str | None, Path], _Evaluation] = {}  # Each person's latest, for each file of cases.


def show_evals(visit: Visit, crew: Crew) -> None:
    path = cases_path(crew.name)
    key = (visit.user.id, path)
    text = _edit_cases(path)
    markup.note("A case can expect contains, fields, a check or a rubric. To start from a run, save it in its Trace.")
    usual = str(choose_model(visit.settings))
    models = st.text_input("Models to compare, with commas between", usual, key="eval-models", persist_state="session")

    is_running = key in _evaluations and not _evaluations[key].work.done()
    if st.button("Run the cases", key=f"run-cases-{crew.name}", disabled=is_running):
        try:
            _evaluations[key] = _start(visit, crew, text, path, models)
            st.rerun()
        except InputError as error:
            markup.problem(str(error))
    if is_running:
        _follow(_evaluations[key])
    elif key in _evaluations:
        _show_outcomes(_evaluations[key])
        _evaluations[key].work.result()  # Raises the error that ended it, if any.


def _edit_cases(path: Path) -> str:
    """Draw the file's text. Each change is saved at once."""
    key = f"cases-{path.stem}"

    def save() -> None:
        if st.session_state[key] != shown:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, st.session_state[key])

    shown = st.session_state[key] = read_text(path) if path.exists() else ""
    with st.container(key="yaml"):
        label = markup.label(f"The cases, in evals/{path.name}")
        return st.text_area(label, height=300, max_chars=MAX_FILE_BYTES, key=key, placeholder=_EXAMPLE, on_change=save)


def _start(visit: Visit, crew: Crew, text: str, path: Path, typed_models: str) -> _Evaluation:
    settings = visit.settings
    cases = parse_cases(text, path, crew)
    wanted = [name.strip() for name in typed_models.split(",") if name.strip()]
    models = models_to_compare(settings, wanted, None, cases)
    evaluation = _Evaluation(total=len(cases) * len(models))

    def work() -> None:
        for outcome in evaluate(settings, crew, cases, models, None, visit.user):
            evaluation.outcomes.append(outcome)
            if evaluation.is_stopped:
                return

    evaluation.work = in_background(work)
    return evaluation


@st.fragment(run_every=1)
def _follow(evaluation: _Evaluation) -> None:
    if evaluation.work.done():
        st.rerun()
    done = len(evaluation.outcomes)
    st.progress(done / evaluation.total, f"{done} of {evaluation.total} done")
    if st.button("Stop after this case", type="tertiary", disabled=evaluation.is_stopped):
        evaluation.is_stopped = True
    _show_outcomes(evaluation)


def _show_outcomes(evaluation: _Evaluation) -> None:
    outcomes = list(evaluation.outcomes)
    if outcomes:
        markup.show("markdown", to_markdown_table(as_table(outcomes)))
    if evaluation.work.done() and len(outcomes) < evaluation.total:
        markup.note(f"Stopped after {len(outcomes)} of {evaluation.total}.")
    for failure in failures(outcomes):
        markup.warning(failure)
