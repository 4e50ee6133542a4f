"""A run as a conversation. The page only reads the run's log."""

import streamlit as st

from crewroom.engine.events import Event, ItemFinished, ModelProgress, Previewed, TaskStarted
from crewroom.errors import InputError
from crewroom.models.choice import PROVIDERS
from crewroom.news.edition import as_edition
from crewroom.runs.control import cancel_run
from crewroom.runs.record import StoredRun, read_run
from crewroom.settings import Settings, load_settings, save_key
from crewroom.store.database import open_database
from crewroom.ui import markup
from crewroom.ui.launch import launch
from crewroom.ui.messages import show_turns

_POLL_SECONDS = 0.4
_PREVIEW_HEIGHT = 340  # The chat keeps to its bottom, and a long preview would push the progress out of view.


def show_run(settings: Settings, run: StoredRun) -> None:
    with st.chat_message("user"):
        markup.show("text", run.title)
    if run.is_active:
        _follow(settings, run.id)
        return
    show_turns(run)
    if run.status != "done":
        markup.problem(run.error or "This run was stopped.")
        if run.offer and st.button(markup.label(run.offer.label), type="primary"):
            launch(settings, run.crew, run.inputs | run.offer.inputs)
        _show_preview(run)
    markup.show("note", f"{run.usage} · {run.model} · run {run.id}")


@st.fragment(run_every=_POLL_SECONDS)
def _follow(settings: Settings, run_id: str) -> None:
    run = read_run(open_database(settings), run_id)
    if not run.is_active:
        st.rerun()
    with st.container():  # Keeps what follows in its place as turns are added, so that typing is not interrupted.
        show_turns(run)
    text, fraction = _status(list(run.events))
    st.progress(fraction, markup.label(text))
    if any(isinstance(event, ModelProgress) for event in run.events):
        _offer_key(settings, run)
        _show_preview(run)


def _status(events: list[Event]) -> tuple[str, float]:
    text, fraction, items_done = "Starting the crew", 0.0, 0
    for event in events:
        match event:
            case TaskStarted():
                text, fraction, items_done = f"{event.agent} is working", 0, 0
                agent = event.agent
            case ItemFinished():
                items_done += 1
                text, fraction = f"{agent} has finished {items_done} of {event.of}", items_done / event.of
            case ModelProgress():
                text, fraction = event.text, event.fraction or 0
    return f"{text}…", min(fraction, 1)


def _show_preview(run: StoredRun) -> None:
    previews = [event.data for event in run.events if isinstance(event, Previewed)]
    if previews:
        with st.container(border=True, height=_PREVIEW_HEIGHT if run.is_active else "content"):
            if edition := as_edition(previews[-1]):
                markup.show("edition", edition)
            else:
                st.json(previews[-1])


def _offer_key(settings: Settings, run: StoredRun) -> None:
    providers = {provider.label: name for name, provider in PROVIDERS.items() if provider.default_model}
    with st.form("key"):
        st.caption(
            "Have an API key? A hosted model needs no download and writes in seconds. The key is saved in `.env`."
        )
        left, right = st.columns([1, 2])
        provider = providers[left.selectbox("Provider", list(providers))]
        key = right.text_input("API key", type="password")
        if st.form_submit_button("Use this key"):
            try:
                save_key(PROVIDERS[provider].key_names[0], key.strip())
                cancel_run(settings, run.id)
                launch(load_settings(), run.crew, run.inputs, provider)
            except InputError as error:
                st.session_state["key_problem"] = str(error)  # The next poll would wipe it.
        if problem := st.session_state.get("key_problem"):
            markup.problem(problem)
