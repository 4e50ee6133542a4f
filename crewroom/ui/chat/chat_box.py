"""The box at the foot of the Chat page, and where a message that is typed into it goes."""

from typing import Any

import streamlit as st

from crewroom.crewfile.loading import Crew
from crewroom.desk.commands import is_a_courtesy, kind_of
from crewroom.desk.follow_ups import follow_up
from crewroom.desk.versions import Versions
from crewroom.news.edition.model import as_edition
from crewroom.news.search.link_lists import links_in
from crewroom.runs.control import MAX_CHANGE_LENGTH, answer_run
from crewroom.runs.record import StoredRun
from crewroom.settings import load_settings
from crewroom.ui.chat.controls import draft_key
from crewroom.ui.visit import Visit
from crewroom.uploads import Uploads, as_uploads


def ask_for_change(visit: Visit, run: StoredRun) -> None:
    change = st.chat_input("Say what to change", key=f"change-{draft_key(run)}", max_chars=MAX_CHANGE_LENGTH)
    if change and change.strip():
        visit.submit(answer_run(load_settings(), run, change))


def ask_for_message(visit: Visit, crew: Crew, options: dict[str, Any], run: StoredRun | None) -> None:
    """Draw the chat box. A message is about the edition on the screen, or else the first input of a new run."""
    first_input, spec = next(iter(crew.spec.inputs.items()))
    hint = spec.prompt or first_input
    # A message is about the version that was on the screen when it was typed, which is that of the last drawing.
    version_seen = st.session_state.pop("version-seen", None)
    versions = Versions(load_settings(), run.id) if run and as_edition(run.result) else None
    if versions:
        st.session_state["version-seen"] = versions.read().number
        offer = "Ask" if versions.is_frozen() else "Revise it (“shorter”, “drop the third”), ask"
        hint = f"{offer} about it, or type a new topic"

    upload_input = next((name for name, spec in crew.spec.inputs.items() if spec.uploads), "")
    text, uploads = _read_chat_box(hint, takes_files=bool(upload_input))
    if text is None:
        return
    inputs = options | {first_input: text}
    if uploads:
        typed = [text] if upload_input == first_input else options[upload_input]
        visit.start_run(crew, inputs | {upload_input: [*typed, *uploads]}, uploads)
    elif run and is_a_courtesy(text):
        st.toast("Nothing was started. Type a topic when you want more.")
    elif run and versions and is_about_the_edition(text):
        visit.submit(follow_up(load_settings(), run, versions.read(version_seen), text, visit.user))
    else:
        visit.start_run(crew, inputs)


def _read_chat_box(hint: str, takes_files: bool) -> tuple[str | None, Uploads]:
    """Draw the box, and return the text and the files that were just sent, if any."""
    if not takes_files:
        return st.chat_input(hint, key="message"), {}
    message = st.chat_input(hint, key="message-with-files", accept_file="multiple")
    if message is None:
        return None, {}
    return message.text, as_uploads((file.name, file.getvalue()) for file in message.files)


def is_about_the_edition(text: str) -> bool:
    """Whether a message goes to the desk. Several links are the sources of a new edition, whatever is around them."""
    return kind_of(text) is not None and len(links_in(text)) < 2
