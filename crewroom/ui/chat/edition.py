"""An edition in the chat: the edition itself, its downloads and what can be done with it."""

import re
from dataclasses import replace
from functools import partial

import streamlit as st

from crewroom.background import in_background
from crewroom.crewfile.loading import load_listed_crew
from crewroom.desk.series import PUBLICATION, Series, series_of_run
from crewroom.engine.events import Previewed
from crewroom.look import Look
from crewroom.models.choice import choose_model
from crewroom.models.local import embedded
from crewroom.news.edition.model import Edition, as_edition
from crewroom.news.edition.render import Format, render
from crewroom.news.sources.link_lists import links_in
from crewroom.publish.drafts import add_draft, find_draft
from crewroom.publish.exports import as_word_file
from crewroom.publish.looks import look_of_run
from crewroom.publish.management import create_publication
from crewroom.runs.record import StoredRun
from crewroom.settings import load_settings
from crewroom.ui.edition.sheet import show_plain_edition
from crewroom.ui.edition.view import show_editable_edition
from crewroom.ui.visit import Visit
from crewroom.uploads import uploads_named_in

_PREVIEW_HEIGHT = 340  # The chat keeps to its bottom, and a long preview would push the progress out of view.
_SET_BY_A_PUBLICATION = ("since", "series")
_DOWNLOADS: list[tuple[str, Format, str]] = [
    ("Markdown", "md", "text/markdown"),
    ("HTML", "html", "text/html"),
    ("Text", "txt", "text/plain"),
]


def show_edition(visit: Visit, run: StoredRun, edition: Edition) -> None:
    """Draw the edition that is a run's result."""
    look = look_of_run(visit.settings, run.id)
    show_editable_edition(visit, run, look)
    _get_ready_for_a_message(visit, run, edition)
    with st.container(horizontal=True):
        query = {"run": run.id, "desk": "open"}
        st.button("Open the desk", icon=":material/open_in_full:", on_click=st.query_params.update, args=[query])
        offer_downloads(edition, run.id, look, run)
        can_publish = visit.user.is_admin and not find_draft(visit.database, run.id)
        can_be_repeated = not uploads_named_in(run.inputs)  # An upload belongs to this run alone.
        if (
            can_publish
            and can_be_repeated
            and st.button("Make it a publication", key=f"publish-{run.id}", icon=":material/outgoing_mail:")
        ):
            _make_publication(visit, run, edition)


def _get_ready_for_a_message(visit: Visit, run: StoredRun, edition: Edition) -> None:
    """While the person reads, and only if the embedded model is loaded and has nothing else to do."""
    if st.session_state.get("warmed-up") == run.id or not run.model.startswith("embedded"):
        return
    st.session_state["warmed-up"] = run.id
    model = choose_model(visit.settings, run.model)
    if embedded.is_loaded(model) and not visit.runs.list_active():
        from crewroom.desk.warm_up import warm_up  # noqa: PLC0415  CrewAI is slow to import.

        in_background(partial(warm_up, visit.settings, model, edition))


def show_preview(run: StoredRun) -> None:
    """Draw the latest stand-in for the result of an unfinished run, if it has one."""
    previews = [event.data for event in run.events if isinstance(event, Previewed)]
    if not previews:
        return
    with st.container(border=True, height=_PREVIEW_HEIGHT):
        if edition := as_edition(previews[-1]):
            show_plain_edition(edition)
        else:
            st.json(previews[-1])


def offer_downloads(edition: Edition, key: str, look: Look | None = None, run: StoredRun | None = None) -> None:
    """The Word file is offered only for a finished `run`, as it has the verdicts."""
    name = "-".join(re.findall(r"\w+", edition.title.lower()))[:60] or "newsletter"
    with st.container(horizontal=True, width="content"):
        for label, suffix, media_type in _DOWNLOADS:
            st.download_button(
                label,
                render(edition, suffix, look),
                f"{name}.{suffix}",
                media_type,
                key=f"{key}-{suffix}",
                icon=":material/download:",
                on_click="ignore",
            )
        if run:
            offer_word_file(replace(run, result=edition.model_dump(mode="json")), name, key)


def offer_word_file(run: StoredRun, name: str, key: str) -> None:
    content = partial(as_word_file, load_settings(), run)  # On a click, as its pictures have to be fetched.
    st.download_button(
        "Word", content, f"{name}.docx", key=f"{key}-docx", icon=":material/download:", on_click="ignore"
    )


def _make_publication(visit: Visit, run: StoredRun, edition: Edition) -> None:
    """Create a publication with the run's inputs, and the run as its first draft. Then open it."""
    defaults = {name: spec.default for name, spec in load_listed_crew(run.crew).spec.inputs.items()}
    inputs = {
        name: value
        for name, value in run.inputs.items()
        if value != defaults.get(name) and name not in _SET_BY_A_PUBLICATION
    }
    title = run.title[:1].upper() + run.title[1:200]
    has_no_subject = run.inputs.get("topic") == "" and not run.inputs.get("sections")
    if links_in(run.title) or has_no_subject:
        title = edition.title
    publication = create_publication(visit.database, title, run.crew, inputs)
    if series := series_of_run(visit.database, run.id):
        for rule in series.rules():
            Series(visit.database, PUBLICATION + publication.name, None).add_rule(rule.text)
    add_draft(visit.database, publication.name, run.id, "waiting", must_wait=True)

    st.session_state["publication"] = publication.name
    st.session_state["to-publications"] = True
    st.rerun()
