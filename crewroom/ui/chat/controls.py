"""What a person can do to an unfinished run: stop it, answer it, retry it, or give it a faster model."""

import json
from typing import Any

import streamlit as st

from crewroom.crewfile.loading import load_listed_crew
from crewroom.errors import InputError, OutcomeUnknown
from crewroom.models.choice import DEFAULT_MODELS, PROVIDERS, choose_model
from crewroom.records import shortened
from crewroom.runs.approvals import answer_run, may_decide
from crewroom.runs.control import resume_run
from crewroom.runs.options import SavedOptions
from crewroom.runs.record import StoredRun
from crewroom.runs.reruns import first_changed_task, rerun
from crewroom.settings import load_settings, save_key
from crewroom.text import name_in_words
from crewroom.ui import markup
from crewroom.ui.chat.options import in_words
from crewroom.ui.visit import Visit
from crewroom.workspace import crew_files

_LONGEST_INPUT = 200


def ask_for_approval(visit: Visit, run: StoredRun) -> None:
    """One form, so that Approve goes on with what the person sees, edited or not."""
    if not may_decide(run, visit.user):
        markup.note("This draft waits for someone else.")
        return
    key = f"answer-{draft_key(run)}"
    last_key = st.session_state.get(f"last-draft-{run.id}", key)
    st.session_state[f"last-draft-{run.id}"] = key
    if last_key != key and (st.session_state.get(last_key) or st.session_state.get(f"{last_key}-reject")):
        markup.warning("Nothing was done: that draft was answered meanwhile, and this one is newer.")

    draft = run.draft if isinstance(run.draft, str) else json.dumps(run.draft, ensure_ascii=False, indent=2)
    text = draft
    with st.form(f"{key}-form"):
        markup.text("Approve this, or say below what to change.")
        for name, value in list(run.inputs.items())[1:]:  # The first is the person's message.
            if value and isinstance(value, str | int | float):
                markup.note(f"{name_in_words(name)}: {shortened(value, _LONGEST_INPUT)}")
        if not isinstance(run.draft, list):
            text = st.text_area("The draft, which you may edit", draft, height="content", key=f"{key}-text")
        with st.container(horizontal=True):
            if st.form_submit_button("Approve", key=key, type="primary"):
                is_edited = text.splitlines() != draft.splitlines()
                decide(visit, run, text=text if is_edited else None)
            if st.form_submit_button("Reject", key=f"{key}-reject", type="tertiary"):
                decide(visit, run, reject=True)


def decide(visit: Visit, run: StoredRun, change: str = "", text: str | None = None, reject: bool = False) -> None:
    try:
        visit.submit(answer_run(visit.settings, run, change, text=text, reject=reject, user=visit.user))
    except InputError as error:
        markup.problem(str(error))


def offer_retry(visit: Visit, run: StoredRun) -> None:
    """Offer the ways on from a failed or stopped run: other inputs, another try, or the model that is set now."""
    settings = visit.settings
    if OutcomeUnknown.IN_WORDS in (run.error or "") and not run.thread:  # Another attempt would only say so again.
        if run.belongs_to(visit.user) and st.button("It did not: do it again", key=f"again-{run.id}"):
            visit.open_new_run(rerun(settings, run, only_failed=True, user=visit.user))
        return
    changes = _changed_options(visit, run)
    has_a_new_crew = not changes and run.belongs_to(visit.user) and first_changed_task(run)
    with st.container(horizontal=True):
        if run.offer and st.button(markup.label(run.offer.label), key=f"offer-{run.id}", type="primary"):
            _start_again(visit, run, changes | run.offer.inputs)
        if st.button("Retry", key=f"retry-{run.id}", icon=":material/refresh:"):
            retry(visit, run)
        if changes and st.button("Go on with the old options", key=f"old-options-{run.id}"):
            visit.submit(resume_run(settings, run))
        if has_a_new_crew and st.button("Go on with the old crew", key=f"old-crew-{run.id}"):
            visit.submit(resume_run(settings, run))
        model = str(choose_model(settings))
        if model != run.model and st.button(markup.label(f"Go on with {model}"), key=f"with-{model}-{run.id}"):
            visit.submit(resume_run(settings, run, model))
    if changes:
        markup.note(f"Retry starts a new run, as these options have changed: {in_words(list(changes))}.")
    if has_a_new_crew:
        markup.note("The crew was changed since. Retry uses the saved crew, and keeps the work before the change.")


def retry(visit: Visit, run: StoredRun) -> None:
    """Go on with a failed or stopped run. If its Options or its crew were changed meanwhile, start a new one."""
    if run.thread:
        visit.submit(visit.threads.retry(visit.threads.read(run.thread), run))
    elif changes := _changed_options(visit, run):
        _start_again(visit, run, changes)
    elif run.belongs_to(visit.user) and (task := first_changed_task(run)):
        visit.open_new_run(rerun(visit.settings, run, from_task=task, only_failed=True, user=visit.user))
    else:
        visit.submit(resume_run(visit.settings, run))


def _changed_options(visit: Visit, run: StoredRun) -> dict[str, Any]:
    if run.thread or run.crew not in crew_files() or visit.runs.parent_of(run.id):
        return {}
    return SavedOptions(visit.settings, visit.user, run.crew).changes_to(run, load_listed_crew(run.crew).spec)


def _start_again(visit: Visit, run: StoredRun, changes: dict[str, Any]) -> None:
    crew = load_listed_crew(run.crew)
    inputs = {name: value for name, value in run.inputs.items() if name in crew.spec.inputs}
    visit.start_run(crew, inputs | changes, visit.runs.uploads(run))


def offer_api_key(visit: Visit, run: StoredRun) -> None:
    """Ask for a key, and go on with its provider in place of the embedded model."""
    providers = {PROVIDERS[prefix].label: prefix for prefix in DEFAULT_MODELS}
    with st.form("key"):
        st.caption("Have an API key? A hosted model needs no download and writes in seconds. It is saved in `.env`.")
        left, right = st.columns([1, 2])
        provider = providers[left.selectbox("Provider", list(providers))]
        key = right.text_input("API key", type="password")
        if st.form_submit_button("Use this key"):
            try:
                save_key(PROVIDERS[provider].key_names[0], key.strip())
                visit.submit(resume_run(load_settings(), run, provider))
            except InputError as error:
                st.session_state["key-problem"] = str(error)  # The next poll would wipe it off the page.
        if problem := st.session_state.get("key-problem"):
            markup.problem(problem)


def draft_key(run: StoredRun) -> str:
    """A widget key that changes with each draft, so that a stale tab cannot answer one that it never showed."""
    return f"{run.id}-{run.pending.number if run.pending else 0}"
