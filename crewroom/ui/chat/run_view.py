"""A run as a conversation: what the person asked, what came of it, and any later messages about its edition."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from crewroom.crewfile.loading import Crew
from crewroom.desk.follow_ups import follow_ups
from crewroom.desk.versions import Versions
from crewroom.models.usage import Usage
from crewroom.news.edition.model import Edition, as_edition
from crewroom.news.edition.render import Format
from crewroom.publish.exports import as_document
from crewroom.runs.record import StoredRun
from crewroom.settings import load_settings
from crewroom.toolkit.results import as_markdown, is_a_table_of_answers
from crewroom.ui import markup
from crewroom.ui.chat.controls import ask_for_approval, offer_retry
from crewroom.ui.chat.edition import offer_word_file, show_edition, show_preview
from crewroom.ui.chat.messages import follow_run, show_messages
from crewroom.ui.chat.proposals import offer_choices, offer_undo
from crewroom.ui.chat.run_actions import offer_run_actions
from crewroom.ui.chat.trace import offer_completing, offer_trace
from crewroom.ui.visit import Visit
from crewroom.uploads import file_name, uploads_named_in


def show_run(visit: Visit, run: StoredRun, crew: Crew | None = None) -> None:
    """Draw a run and its follow-ups. An edition is shown once, after the last of them that changed it.

    A rerun uses `crew`, or else the crew's file as it is now.
    """
    edition = as_edition(run.result)
    versions = Versions(visit.settings, run.id)
    later = follow_ups(visit.database, run.id) if edition else []
    changes = [exchange for exchange in later if not exchange.is_active and versions.was_changed_by(exchange.id)]
    last_change = changes[-1] if changes else run

    exchanges = [run, *later]
    for exchange in exchanges:
        is_latest = exchange is exchanges[-1]
        show_ending: Callable[[], None] | None = None
        if is_latest and exchange is not run:
            markup.show("anchor", f"{exchange.id}-{exchange.is_active}")
        if edition and exchange is last_change:
            show_ending = partial(_show_changed_edition, visit, run, exchange, edition, is_latest)
        elif is_a_table_of_answers(exchange.result):
            show_ending = partial(_show_table, exchange.result)
        elif is_latest and exchange is not run:
            show_ending = partial(offer_choices, visit, run, exchange)
        show_exchange(visit, exchange, is_latest=is_latest, show_ending=show_ending)
    if exchanges[-1].is_active:
        return

    if run.status == "done" and run.result and not edition and not run.files:
        _offer_downloads(run)
    offer_completing(visit, run, crew)
    usage = sum((exchange.usage for exchange in exchanges), Usage())
    with st.container(horizontal=True, vertical_alignment="center"):
        markup.note(f"{usage} · {run.model} · run {run.id}")
        if run.belongs_to(visit.user):
            with st.container(horizontal=True, width="content"):  # They wrap together.
                offer_run_actions(visit, run, was_sent=versions.is_frozen())
    offer_trace(visit, run, crew)


def _offer_downloads(run: StoredRun) -> None:
    formats: dict[str, Format] = {"Markdown": "md", "HTML": "html"}
    with st.container(horizontal=True):
        for label, suffix in formats.items():
            content = partial(as_document, load_settings(), run, suffix)
            name = f"{run.crew}-{run.id}.{suffix}"
            st.download_button(label, content, name, key=name, icon=":material/download:", on_click="ignore")
        offer_word_file(run, f"{run.crew}-{run.id}", run.id)


def _show_table(rows: list[dict[str, Any]]) -> None:
    """The items were posted one by one as they were done. This has them all, in their order."""
    markup.show("markdown", as_markdown(rows))


def _show_changed_edition(visit: Visit, run: StoredRun, exchange: StoredRun, edition: Edition, is_latest: bool) -> None:
    if exchange is not run:
        offer_undo(visit, run, exchange)
    if is_latest and exchange is run:
        markup.show("anchor", run.id)
    elif is_latest:
        offer_choices(visit, run, exchange)
    show_edition(visit, run, edition)


def show_exchange(
    visit: Visit, run: StoredRun, is_latest: bool = True, show_ending: Callable[[], None] | None = None
) -> None:
    """Draw the person's message, and the one run that answers it. Only the latest can be retried."""
    with st.chat_message("user"):
        markup.text("Do it." if run.crew == "desk" and run.inputs.get("accepted") else run.title)
        file_names = ", ".join(map(file_name, uploads_named_in(run.inputs)))
        if file_names not in run.title:
            markup.note(f"Uploaded: {file_names}")
    if run.is_active:
        follow_run(run.id)
        return

    show_messages(run, show_ending)
    if run.status == "waiting":
        ask_for_approval(visit, run)
    elif run.status != "done":
        if is_latest:
            show_preview(run)
        markup.problem(run.error or "Stopped. What was done is kept.")
        if is_latest:
            offer_retry(visit, run)
