"""The box at the foot of the Chat page, and where a message that is typed into it goes."""

from typing import Any

import streamlit as st

from crewroom.crewfile.loading import Crew
from crewroom.desk.asides import read_aside
from crewroom.desk.commands import is_a_yes, plain_command
from crewroom.desk.follow_ups import NeedsAModel, follow_up, follow_ups, reading_of
from crewroom.desk.versions import Versions
from crewroom.errors import BadInput, InputError
from crewroom.news.edition.model import as_edition
from crewroom.news.sources.link_lists import links_in
from crewroom.runs.approvals import MAX_CHANGE_LENGTH
from crewroom.runs.control import create_run
from crewroom.runs.record import StoredRun
from crewroom.runs.reruns import rerun
from crewroom.ui import markup
from crewroom.ui.chat.controls import decide, draft_key, retry
from crewroom.ui.chat.options import text_input, upload_input
from crewroom.ui.chat.proposals import TEXT_TO_CORRECT, TOPIC_TO_START, accept, offer_new_edition, open_reading
from crewroom.ui.visit import Visit
from crewroom.uploads import Uploads, as_uploads, file_name

# Keys of the session's state.
_REFUSAL = "refused-message"
_UNCLEAR = "unclear-message"
_KEPT_UPLOADS = "kept-uploads"
_AWAITED = "awaited-answer"
_VERSION_SEEN = "version-seen"


def ask_for_change(visit: Visit, run: StoredRun) -> None:
    """Draw the box under a draft that waits. A message that may be an approval is not sent as a change unasked."""
    key = f"change-{draft_key(run)}"
    text = (st.chat_input("Say what to change", key=key, max_chars=MAX_CHANGE_LENGTH) or "").strip()
    unclear_key = f"{key}-unclear"
    meant, reply = read_aside(visit.settings, run, text, visit.user) if text else ("", "")
    if meant == "stop":
        decide(visit, run, reject=True)
    elif meant in ("approve", "change"):
        decide(visit, run, text if meant == "change" else "")
    elif meant == "talk":
        st.session_state.pop(unclear_key, None)
        _show_question(text, reply)
    elif text:
        st.session_state[unclear_key] = text

    if unclear := st.session_state.get(unclear_key):
        _show_question(unclear, "Is that a change to make, or an approval?")
        with st.container(horizontal=True):
            if st.button("It is an approval", key=f"{key}-yes", type="primary"):
                decide(visit, run)
            if st.button("It is a change", key=f"{key}-no"):
                decide(visit, run, unclear)


def ask_for_message(visit: Visit, crew: Crew, options: dict[str, Any], run: StoredRun | None) -> None:
    """Draw the chat box. A message is about the run on the screen, or else the first input of a new run."""
    _ChatBox(visit, crew, options, run).show()


class _ChatBox:
    """One drawing of the box, and of what it has to say about the last message."""

    def __init__(self, visit: Visit, crew: Crew, options: dict[str, Any], run: StoredRun | None) -> None:
        self._visit = visit
        self._crew = crew
        self._options = options
        self._run = run
        self._versions = Versions(visit.settings, run.id) if run and as_edition(run.result) else None
        self._text_input = text_input(crew.spec)
        self._upload_input = upload_input(crew.spec)

    def show(self) -> None:
        # A message is about the version that was on the screen when it was typed, which is that of the last drawing.
        version_seen = st.session_state.pop(_VERSION_SEEN, None)
        if self._versions:
            st.session_state[_VERSION_SEEN] = self._versions.read().number
        self._follow_the_answer()
        self._show_refusal()
        text, uploads = self._read_box()
        topic = st.session_state.pop(TOPIC_TO_START, None)
        try:
            if text is not None:
                st.session_state.pop(_UNCLEAR, None)
                self._send(text, uploads, version_seen)
            elif topic:
                self._start(topic, {})
        except InputError as error:
            # A box can be given a text only before it is drawn.
            st.session_state[TEXT_TO_CORRECT] = text or topic
            st.session_state[_REFUSAL] = (error, text)
            st.rerun()
        self._ask_about_unclear_message()

    def _read_box(self) -> tuple[str | None, Uploads]:
        """Draw the box, and return the text and the files that were just sent, if any."""
        key = "message-with-files" if self._upload_input else "message"
        if text := st.session_state.pop(TEXT_TO_CORRECT, None):
            st.session_state[key] = text
        if not self._upload_input:
            return st.chat_input(self._hint(), key=key), {}
        message = st.chat_input(self._hint(), key=key, accept_file="multiple")
        if message is None:
            return None, {}
        return message.text, as_uploads((file.name, file.getvalue()) for file in message.files)

    def _hint(self) -> str:
        if not self._versions:
            if not self._text_input:
                return "Attach a file with +, and send it"
            return self._crew.spec.inputs[self._text_input].prompt or self._text_input
        offer = "Ask" if self._versions.is_frozen() else "Say what to change, ask"
        return f"{offer} about it, or type a new topic"

    def _send(self, text: str, uploads: Uploads, version_seen: int | None) -> None:
        run = self._run
        if not run or uploads or (links_in(text) and not self._versions):  # Those are the sources of a new run.
            self._start(text, uploads)
        elif _is_command(text, "stop"):
            self._stop(run)
        elif run.is_partial and _is_command(text, "retry") and not follow_ups(self._visit.database, run.id):
            self._retry(run)
        elif self._versions:
            self._send_to_the_desk(run, text, self._versions, version_seen)
        else:
            self._take_aside(run, text)

    def _take_aside(self, run: StoredRun, text: str) -> None:
        meant, reply = read_aside(self._visit.settings, run, text, self._visit.user)
        if meant == "new_run":
            self._start(text, {})
        elif meant == "retry":
            self._retry(run)
        elif meant == "stop":
            self._stop(run)
        elif meant == "talk" and reply:
            _show_question(text, reply)
        else:
            st.session_state[_UNCLEAR] = (run.id, text)

    def _start(self, text: str, uploads: Uploads) -> None:
        # A file that came before its text, or with one that was refused, waits for the next message.
        kept_key = f"{_KEPT_UPLOADS}-{self._crew.name}"
        uploads = st.session_state[kept_key] = uploads or st.session_state.get(kept_key, {})
        inputs = {name: value for name, value in self._options.items() if not self._overrides(text, value)}
        if self._text_input:
            inputs[self._text_input] = text
        elif text.strip():
            raise InputError("This crew takes a file, and no message. Attach one with +, and leave the text empty.")
        if uploads:
            typed = [text] if self._upload_input == self._text_input else self._options.get(self._upload_input, [])
            inputs[self._upload_input] = [*typed, *uploads]
        try:
            ticket = create_run(self._visit.settings, self._crew, inputs, user=self._visit.user, uploads=uploads)
        except BadInput as error:
            if error.name != self._text_input or self._text_input == self._upload_input:
                del st.session_state[kept_key]
            raise InputError(self._in_the_pages_words(error)) from None
        del st.session_state[kept_key]
        self._visit.open_new_run(ticket)

    def _overrides(self, text: str, option: Any) -> bool:
        """Whether an option would leave what was typed unused, as sections do that all have topics of their own."""
        records = option if isinstance(option, list) and text.strip() else []
        return bool(records) and all(isinstance(one, dict) and one.get(self._text_input) for one in records)

    def _in_the_pages_words(self, error: BadInput) -> str:
        question = self._crew.spec.inputs[error.name].prompt or error.name
        kept = ", ".join(map(file_name, st.session_state.get(f"{_KEPT_UPLOADS}-{self._crew.name}", {})))
        if kept:
            return f"{kept} is kept for your next message. {question}"
        if error.name in (self._text_input, self._upload_input) and not self._options.get(error.name):
            return f"That cannot be used: {error.problem}"
        return f"Under Options, at “{question}”: {error.problem}"

    def _stop(self, run: StoredRun) -> None:
        active = [one for one in [run, *follow_ups(self._visit.database, run.id)] if one.is_active]
        for one in active:
            self._visit.runs.cancel(one.id)
        if active:
            st.rerun()
        st.toast("Nothing is running.")

    def _retry(self, run: StoredRun) -> None:
        if run.is_active:
            st.toast("The crew is still at work.")
        elif run.is_partial:
            self._visit.open_new_run(rerun(self._visit.settings, run, only_failed=True, user=self._visit.user))
        elif run.status == "done":
            self._visit.start_run(self._crew, run.inputs, self._visit.runs.uploads(run))
        else:
            retry(self._visit, run)

    def _send_to_the_desk(self, run: StoredRun, text: str, versions: Versions, version_seen: int | None) -> None:
        earlier = follow_ups(self._visit.database, run.id)
        reading = open_reading(self._visit, run, earlier[-1]) if earlier and is_a_yes(text) else None
        if reading and reading.outcome in ("proposed", "maybe a new topic", "needs a series"):
            accept(self._visit, run, earlier[-1], reading)
            return
        ticket = follow_up(self._visit.settings, run, versions.read(version_seen), text, self._visit.user, in_chat=True)
        st.session_state[_AWAITED] = ticket.run_id
        self._visit.submit(ticket)

    def _follow_the_answer(self) -> None:
        """When this tab's message has been read, start the edition that it plainly asks for, or give it back."""
        if not self._run or _AWAITED not in st.session_state:
            st.session_state.pop(_AWAITED, None)
            return
        exchanges = follow_ups(self._visit.database, self._run.id)
        exchange = next((one for one in exchanges if one.id == st.session_state[_AWAITED]), None)
        if exchange and exchange.is_active:
            return
        del st.session_state[_AWAITED]
        reading = reading_of(self._visit.database, exchange) if exchange else None
        if reading and reading.outcome == "new topic":
            st.session_state[TOPIC_TO_START] = reading.topic
        elif exchange and reading and reading.outcome == "refused":
            st.session_state[TEXT_TO_CORRECT] = exchange.inputs["message"]

    def _show_refusal(self) -> None:
        error, text = st.session_state.pop(_REFUSAL, (None, None))
        if error:
            markup.problem(str(error))
        if isinstance(error, NeedsAModel):
            offer_new_edition(text, key="refused")

    def _ask_about_unclear_message(self) -> None:
        """A message may be a remark on the run above it, so it starts nothing unasked."""
        run_id, text = st.session_state.get(_UNCLEAR, (None, ""))
        if not self._run or run_id != self._run.id:
            st.session_state.pop(_UNCLEAR, None)
            return
        _show_question(text, "Shall I start a new run on this?")
        with st.container(horizontal=True):
            start = {_UNCLEAR: (None, ""), TOPIC_TO_START: text}
            st.button("Start a new run", type="primary", on_click=st.session_state.update, args=[start])
            if self._run.status in ("failed", "cancelled") and st.button("Retry this one", key=f"again-{run_id}"):
                del st.session_state[_UNCLEAR]
                retry(self._visit, self._run)
            st.button("No", on_click=st.session_state.pop, args=[_UNCLEAR, None])


def _show_question(message: str, question: str) -> None:
    with st.chat_message("user"):
        markup.text(message)
    markup.text(question)


def _is_command(text: str, action: str) -> bool:
    command = plain_command(text)
    return bool(command and command.do == action)
