"""What a person can do to an unfinished run: stop it, answer it, retry it, or give it a faster model."""

import streamlit as st

from crewroom.crewfile.loading import load_listed_crew
from crewroom.errors import InputError
from crewroom.models.choice import DEFAULT_MODELS, PROVIDERS, choose_model
from crewroom.runs.control import answer_run, resume_run
from crewroom.runs.record import StoredRun
from crewroom.settings import load_settings, save_key
from crewroom.ui import markup
from crewroom.ui.visit import Visit


def ask_for_approval(visit: Visit, run: StoredRun) -> None:
    key = f"answer-{draft_key(run)}"
    markup.text("Approve this, or say below what to change.")
    with st.container(horizontal=True):
        if st.button("Approve", key=key, type="primary"):
            visit.submit(answer_run(load_settings(), run))
        if st.button("Stop", key=f"{key}-stop", type="tertiary"):
            _stop(visit, run)


def offer_retry(visit: Visit, run: StoredRun) -> None:
    """Offer the ways on from a failed or stopped run: other inputs, the same again, or the model that is set now."""
    settings = load_settings()
    with st.container(horizontal=True):
        if run.offer and st.button(markup.label(run.offer.label), type="primary"):
            visit.start_run(load_listed_crew(run.crew), run.inputs | run.offer.inputs, visit.runs.uploads(run))
        if st.button("Retry", icon=":material/refresh:"):
            visit.submit(resume_run(settings, run))
        model = str(choose_model(settings))
        if model != run.model and st.button(markup.label(f"Go on with {model}")):
            visit.submit(resume_run(settings, run, model))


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


def _stop(visit: Visit, run: StoredRun) -> None:
    visit.runs.cancel(run.id)
    st.rerun()


def draft_key(run: StoredRun) -> str:
    """A widget key that changes with each draft, so that a stale tab cannot answer one that it never showed."""
    return f"{run.id}-{len(run.events)}"
