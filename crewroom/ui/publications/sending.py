"""Approving and sending a draft, and its receipt. This is shown at the desk and on the Publications page."""

from collections.abc import Callable

import streamlit as st

from crewroom.errors import CrewroomError
from crewroom.publish.approval import Proof, approve, proof_of, send_test
from crewroom.publish.delivery import give_up, receipt_of, retry
from crewroom.publish.drafts import Draft, discard, read_draft
from crewroom.publish.lists import authors_of_replies
from crewroom.publish.subscribers import Subscribers
from crewroom.publish.worker import has_a_worker
from crewroom.settings import load_settings
from crewroom.ui import markup
from crewroom.ui.visit import Visit, current_visit

NO_WORKER = "No worker is running, so nothing is drafted or sent. Start `crewroom serve` or `crewroom worker`."
_PROBLEMS_SHOWN = 50


def show_sending(visit: Visit, draft: Draft) -> None:
    if note := st.session_state.pop(f"sending-note-{draft.run_id}", None):
        markup.note(note)
    if problem := st.session_state.pop(f"sending-problem-{draft.run_id}", None):
        markup.problem(problem)
    if draft.state == "discarded":
        markup.text("This draft was discarded.")
        return
    try:
        proof = proof_of(visit.settings, draft)
    except CrewroomError as error:
        markup.problem(str(error))
        return

    markup.text(f"Subject: {proof.letter.subject}")
    if draft.state == "sending":
        _follow_sending(draft.run_id)
    elif draft.letter:
        _show_receipt(visit, draft)
    else:
        _ask_for_approval(proof)
    _offer_other_ways_to_send(proof)


def _ask_for_approval(proof: Proof) -> None:
    run_id = proof.draft.run_id
    spec = proof.publication.spec
    for warning in filter(None, [proof.draft.note, *proof.warnings]):
        markup.warning(warning)
    if not spec.hand_off:  # The service sends its own tests.
        with st.form(f"test-{run_id}", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
            st.text_input("Your address", spec.owner, key=f"test-to-{run_id}")
            st.form_submit_button("Send a test", on_click=_perform, args=(_send_test, proof))

    if spec.paused:
        markup.warning(f"{spec.title} is paused, so this cannot be approved. Resume it on the Publications page.")
        return
    if not (proof.recipients or spec.channels or spec.hand_off):
        markup.note("There is nobody to send it to yet. Add subscribers on the Publications page.")
        return
    with st.popover("Approve…", type="primary"), st.form(f"approve-{run_id}", border=False, enter_to_submit=False):
        if spec.hand_off:
            markup.text("It can then no longer be changed here. You send it from the service.")
        else:
            markup.text("It goes out at once, and cannot be changed or called back.")
        if not (load_settings().public_url or spec.hand_off):
            st.text_area("Readers unsubscribe by replying. Paste any such replies first", key=f"replies-{run_id}")
        if proof.repeats:
            st.checkbox("Send it although readers have had some of it", key=f"repeat-{run_id}")
        label = markup.label(f"Approve and {proof.action}")
        st.form_submit_button(label, type="primary", on_click=_perform, args=(_approve, proof))


def _offer_other_ways_to_send(proof: Proof) -> None:
    run_id = proof.draft.run_id
    letter = proof.letter
    with st.container(horizontal=True):
        st.download_button("HTML to paste", letter.html, "edition.html", key=f"html-{run_id}", type="tertiary")
        if letter.sender and letter.postal_address:
            message = letter.message(letter.sender_address)
            st.download_button(".eml", message, "edition.eml", key=f"eml-{run_id}", type="tertiary")
        if proof.draft.letter:
            return
        with st.popover("Mark as sent…", type="tertiary", key=f"mark-{run_id}"):
            markup.text(
                "Did you send it through another service? It is then frozen, and later editions leave out its stories."
            )
            st.button("Yes, mark it as sent", key=f"do-mark-{run_id}", on_click=_perform, args=(_mark_as_sent, proof))
        with st.popover("Discard…", type="tertiary", key=f"discard-{run_id}"):
            markup.text("It can then not be sent. Later editions may tell its stories.")
            st.button("Yes, discard it", key=f"do-discard-{run_id}", on_click=_perform, args=(_discard, proof))


@st.fragment(run_every=1)
def _follow_sending(run_id: str) -> None:
    """Draw the receipt as it grows, and the whole page anew when the sending is over."""
    visit = current_visit()
    draft = read_draft(visit.database, run_id)
    if draft.state != "sending":
        st.rerun()
    if not has_a_worker(visit.database):
        markup.problem(NO_WORKER)
    _show_receipt(visit, draft)


def _show_receipt(visit: Visit, draft: Draft) -> None:
    run_id = draft.run_id
    database = visit.database
    receipt = receipt_of(database, run_id, _PROBLEMS_SHOWN)
    if draft.state == "marked as sent":
        markup.text("Marked as sent.")
    elif draft.state == "sending":
        markup.text(f"Sending. So far: {receipt}")
    elif receipt.link:
        markup.text("\n".join([f"Receipt: {receipt.summary}.", *receipt.problems]))
        markup.show("links", [{"title": "Open the draft, and send it from there", "url": receipt.link}])
    else:
        markup.text(f"Receipt: {receipt}")
    if draft.note:
        markup.problem(draft.note)

    if draft.state == "sending" and (draft.note or "to retry" in receipt.counts):
        st.button("Try the rest now", key=f"again-{run_id}", on_click=retry, args=(database, run_id))
        with st.popover("Send to nobody else…", type="tertiary", key=f"give-up-{run_id}"):
            st.button("Yes, call off the rest", key=f"do-give-up-{run_id}", on_click=give_up, args=(database, run_id))
    if receipt.was_refused_by_all:
        markup.problem("It reached nobody.")
        st.button("Try them all again", key=f"all-again-{run_id}", on_click=retry, args=(database, run_id))
    if "unknown" in receipt.counts:
        st.button(
            "Send again to the unknown ones",
            key=f"unknown-{run_id}",
            help="They may have it already.",
            on_click=retry,
            args=(database, run_id, True),
        )


def _perform(action: Callable[[Visit, Proof], None], proof: Proof) -> None:
    """Call a button's action with the proof that it was drawn with, so that what goes out is what was shown."""
    try:
        visit = current_visit()
        if visit.user.is_admin:
            action(visit, proof)
    except CrewroomError as error:
        st.session_state[f"sending-problem-{proof.draft.run_id}"] = str(error)


def _send_test(_visit: Visit, proof: Proof) -> None:
    run_id = proof.draft.run_id
    send_test(load_settings(), proof, st.session_state[f"test-to-{run_id}"])
    st.session_state[f"sending-note-{run_id}"] = "The test is sent."


def _approve(visit: Visit, proof: Proof) -> None:
    replies = st.session_state.get(f"replies-{proof.draft.run_id}", "")
    if leaving := authors_of_replies(replies):
        report = Subscribers(visit.database, proof.publication.name).remove(leaving)
        st.session_state[f"sending-note-{proof.draft.run_id}"] = report
    approve(visit.settings, proof, may_repeat=st.session_state.get(f"repeat-{proof.draft.run_id}", False))


def _mark_as_sent(_visit: Visit, proof: Proof) -> None:
    approve(load_settings(), proof, is_sent_elsewhere=True)


def _discard(visit: Visit, proof: Proof) -> None:
    discard(visit.database, proof.draft)
