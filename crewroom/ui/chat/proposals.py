"""What can be done about the answer to a message: accept its proposal, start the edition that it names, or undo it."""

import streamlit as st

from crewroom.desk.follow_ups import Reading, decline, follow_up, reading_of
from crewroom.desk.versions import Versions
from crewroom.runs.record import StoredRun
from crewroom.ui.visit import Visit

# What the chat box, which is drawn later, is to do. Each is a key of the session's state.
TOPIC_TO_START = "topic-to-start"
TEXT_TO_CORRECT = "text-to-correct"
_LONGEST_NAME = 100


def open_reading(visit: Visit, run: StoredRun, exchange: StoredRun) -> Reading | None:
    """The reading of the latest message, unless it proposes to edit a version that is gone."""
    if exchange.status != "done":
        return None
    reading = reading_of(visit.database, exchange)
    is_stale = exchange.inputs["version"] != Versions(visit.settings, run.id).read().number
    return None if reading and reading.outcome == "proposed" and is_stale else reading


def offer_choices(visit: Visit, run: StoredRun, exchange: StoredRun) -> None:
    """Draw the buttons under the answer to the latest message."""
    reading = open_reading(visit, run, exchange)
    if not reading or reading.outcome in ("done", "declined"):
        return
    message = exchange.inputs["message"]
    if reading.outcome in ("answered", "refused"):  # The model may have missed a new topic.
        if reading.is_by_a_model:
            offer_new_edition(message, key=exchange.id)
        return

    with st.container(horizontal=True):
        label = {"proposed": "Do it", "needs a series": "Start a series"}.get(reading.outcome, "Start a new edition")
        if st.button(label, key=f"accept-{exchange.id}", type="primary"):
            accept(visit, run, exchange, reading)
        if st.button("No", key=f"decline-{exchange.id}"):
            decline(visit.database, exchange, reading)
            st.session_state[TEXT_TO_CORRECT] = message
            st.rerun()
        if reading.outcome == "proposed":
            offer_new_edition(message, key=exchange.id)


def accept(visit: Visit, run: StoredRun, exchange: StoredRun, reading: Reading) -> None:
    """Have what was proposed done, and draw the page again."""
    if reading.topic:
        st.session_state[TOPIC_TO_START] = reading.topic
        st.rerun()
    settings = visit.settings
    seen = Versions(settings, run.id).read(exchange.inputs["version"])
    message = exchange.inputs["message"]
    if reading.outcome == "needs a series":  # The message's other steps are done.
        visit.runs.set_inputs(run.id, run.inputs | {"series": run.title[:_LONGEST_NAME]})
        reading.intent.steps = [*reading.intent.rules]
        reading.intent.reply = "Give later editions this series, under Options."
    ticket = follow_up(
        settings, run, seen, message, visit.user, model=exchange.model, in_chat=True, accepted=reading.intent
    )
    visit.submit(ticket)


def offer_new_edition(topic: str, key: str) -> None:
    st.button(
        "I meant a new edition on this",
        key=f"new-edition-{key}",
        type="tertiary",
        on_click=st.session_state.update,
        args=[{TOPIC_TO_START: topic}],
    )


def offer_undo(visit: Visit, run: StoredRun, exchange: StoredRun) -> None:
    """Draw Undo, as long as the message's change is the latest."""
    settings = visit.settings
    versions = Versions(settings, run.id)
    latest = versions.read()
    seen = exchange.inputs["version"]
    if latest.number != seen + 1 or latest.undo_to != seen or versions.is_frozen():
        return
    if st.button("Undo", key=f"undo-{exchange.id}", icon=":material/undo:"):
        visit.submit(follow_up(settings, run, latest, "Undo", visit.user, in_chat=True))
