"""A run as a conversation, with what can be done to it. The page only reads the run's log."""

from collections import Counter
from collections.abc import Callable
from functools import partial

import streamlit as st

from crewroom.crewfile.loading import load_listed_crew
from crewroom.desk.follow_ups import follow_ups
from crewroom.desk.versions import DELETING_A_SENT_EDITION, Versions
from crewroom.engine.events import ItemFinished, ModelProgress, Previewed, TaskStarted
from crewroom.errors import InputError, StoreError
from crewroom.models.choice import PROVIDERS, choose_model
from crewroom.models.usage import Usage
from crewroom.news.edition.model import Edition, as_edition
from crewroom.publish.drafts import add_draft, find_draft
from crewroom.publish.publications import create_publication
from crewroom.runs.control import MAX_CHANGE_LENGTH, answer_run, create_run, resume_run
from crewroom.runs.record import StoredRun
from crewroom.runs.store import RunStore
from crewroom.settings import load_settings, save_key
from crewroom.ui import markup
from crewroom.ui.messages import show_edition, show_turns
from crewroom.ui.visit import Visit, current_visit

_POLL_SECONDS = 0.4
_PREVIEW_HEIGHT = 340  # The chat keeps to its bottom, and a long preview would push the progress out of view.


def show_exchange(
    visit: Visit, run: StoredRun, is_latest: bool = True, ending: Callable[[], None] | None = None
) -> None:
    """What the person asked, and what came of it."""
    with st.chat_message("user"):
        markup.show("text", run.title)
    if run.is_active:
        _follow(run.id)
        return
    show_turns(run, ending)
    if run.status == "waiting":
        _ask_for_approval(visit, run)
    elif run.status != "done":
        if is_latest:
            _show_preview(run)
        markup.problem(run.error or "Stopped. What was done is kept.")
        if is_latest:
            _offer_ways_on(visit, run)


def show_run(visit: Visit, run: StoredRun) -> None:
    """With the messages about its edition, which is shown after the last of them that changed it."""
    edition = as_edition(run.result)
    exchanges = [run, *(follow_ups(visit.database, run.id) if edition else [])]
    versions = Versions(load_settings(), run.id)
    changing = [one for one in exchanges if one is run or (not one.is_active and versions.was_changed_by(one.id))]
    for exchange in exchanges:
        ending = partial(_show_result, visit, run, edition) if edition and exchange is changing[-1] else None
        show_exchange(visit, exchange, exchange is exchanges[-1], ending)
    if exchanges[-1].is_active:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        markup.show("note", f"{sum((one.usage for one in exchanges), Usage())} · {run.model} · run {run.id}")
        with st.popover("Delete", type="tertiary", key=f"delete-{run.id}"):
            if versions.is_frozen():
                markup.show("warning", DELETING_A_SENT_EDITION)
            if st.button("Delete this run for good"):
                RunStore(visit.database).delete(run.id)
                st.query_params.clear()
                st.rerun()


def _show_result(visit: Visit, run: StoredRun, edition: Edition) -> None:
    show_edition(edition, run.id)
    if (version := Versions(load_settings(), run.id).read()).number:
        markup.show("text", f"Version {version.number}: {version.label}.")
    with st.container(horizontal=True):
        opening = [{"run": run.id, "desk": "open"}]
        st.button(
            "Edit at the desk", type="primary", icon=":material/edit:", on_click=st.query_params.update, args=opening
        )
        is_offered = visit.user.is_admin and not find_draft(visit.database, run.id)
        if is_offered and st.button("Make it a publication", icon=":material/outgoing_mail:"):
            usual = {name: wanted.default for name, wanted in load_listed_crew(run.crew).spec.inputs.items()}
            inputs = {
                k: value for k, value in run.inputs.items() if value != usual.get(k) and k not in ("since", "series")
            }
            name = create_publication(run.title[:1].upper() + run.title[1:200], run.crew, inputs).name
            add_draft(visit.database, name, run.id, "waiting", must_wait=True)
            st.session_state.update({"publication": name, "to-publications": True})
            st.rerun()


@st.fragment(run_every=_POLL_SECONDS)
def _follow(run_id: str) -> None:
    try:
        visit = current_visit()
        run = RunStore(visit.database).read(run_id, visit.user)
        if not run.is_active:
            st.rerun()
        with st.container():  # Keeps what follows in its place as turns are added, so that typing is not interrupted.
            show_turns(run)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            text, fraction = _status(run)
            st.progress(fraction, markup.label(text))
            if st.button("Stop", icon=":material/stop_circle:"):
                RunStore(visit.database).cancel(run.id)
                st.rerun()
        if run.model.startswith("embedded") and any(isinstance(event, ModelProgress) for event in run.events):
            if visit.user.is_admin:
                _offer_key(visit, run)
            _show_preview(run)
    except (InputError, StoreError) as error:
        markup.problem(str(error))


def _status(run: StoredRun) -> tuple[str, float]:
    if run.status == "queued":
        return "Waiting for a free worker…", 0
    text, fraction, agents, items_done = "Starting the crew", 0.0, dict[str, str](), Counter[str]()
    for event in run.events:
        match event:
            case TaskStarted():
                text, fraction = f"{event.agent} is working", 0
                agents[event.task], items_done[event.task] = event.agent, 0
            case ItemFinished():
                done = items_done[event.task] = items_done[event.task] + 1
                text, fraction = f"{agents[event.task]} has finished {done} of {event.of}", done / event.of
            case ModelProgress():
                text, fraction = event.text, event.fraction or 0
    return f"{text}…", min(fraction, 1)


def _ask_for_approval(visit: Visit, run: StoredRun) -> None:
    # The key changes with each draft, so that a click in a stale tab cannot approve one that it never showed.
    key = f"answer-{run.id}-{len(run.events)}"
    markup.show("text", "Approve this, or say below what to change.")
    with st.container(horizontal=True):
        if st.button("Approve", key=key, type="primary"):
            visit.go(answer_run(load_settings(), run))
        if st.button("Stop", key=f"{key}-stop", type="tertiary"):
            RunStore(visit.database).cancel(run.id)
            st.rerun()


def ask_for_change(visit: Visit, run: StoredRun) -> None:
    # The key changes with each draft, so that a stale tab cannot answer one that it never showed.
    change = st.chat_input("Say what to change", key=f"change-{run.id}-{len(run.events)}", max_chars=MAX_CHANGE_LENGTH)
    if change and change.strip():
        visit.go(answer_run(load_settings(), run, change))


def _offer_ways_on(visit: Visit, run: StoredRun) -> None:
    settings = load_settings()
    with st.container(horizontal=True):
        if run.offer and st.button(markup.label(run.offer.label), type="primary"):
            visit.go(create_run(settings, load_listed_crew(run.crew), run.inputs | run.offer.inputs, user=visit.user))
        if st.button("Retry", icon=":material/refresh:"):
            visit.go(resume_run(settings, run), is_new=False)
        if (model := str(choose_model(settings))) != run.model and st.button(markup.label(f"Go on with {model}")):
            visit.go(resume_run(settings, run, model), is_new=False)


def _show_preview(run: StoredRun) -> None:
    previews = [event.data for event in run.events if isinstance(event, Previewed)]
    if previews:
        with st.container(border=True, height=_PREVIEW_HEIGHT):
            if edition := as_edition(previews[-1]):
                markup.show("edition", edition)
            else:
                st.json(previews[-1])


def _offer_key(visit: Visit, run: StoredRun) -> None:
    providers = {provider.label: name for name, provider in PROVIDERS.items() if provider.default_model}
    with st.form("key"):
        st.caption("Have an API key? A hosted model needs no download and writes in seconds. It is saved in `.env`.")
        left, right = st.columns([1, 2])
        provider = providers[left.selectbox("Provider", list(providers))]
        key = right.text_input("API key", type="password")
        if st.form_submit_button("Use this key"):
            try:
                save_key(PROVIDERS[provider].key_names[0], key.strip())
                visit.go(resume_run(load_settings(), run, provider), is_new=False)
            except InputError as error:
                st.session_state["key_problem"] = str(error)  # The next poll would wipe it.
        if problem := st.session_state.get("key_problem"):
            markup.problem(problem)
