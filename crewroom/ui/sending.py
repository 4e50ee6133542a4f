"""Approving and sending a draft, and its receipt. It is shown at the desk and on the Publications page."""

from collections.abc import Callable

import streamlit as st

from crewroom.errors import CrewroomError
from crewroom.publish import approval
from crewroom.publish.addresses import addresses_in
from crewroom.publish.approval import Proof
from crewroom.publish.clock import has_a_worker
from crewroom.publish.delivery import receipt_of, try_again
from crewroom.publish.drafts import Draft, read_draft
from crewroom.publish.subscribers import Subscribers
from crewroom.settings import load_settings
from crewroom.text import counted
from crewroom.ui import markup
from crewroom.ui.visit import Visit, current_visit

NO_WORKER = "No worker is running, so nothing is drafted or sent. Start `crewroom serve` or `crewroom worker`."
_PROBLEMS_SHOWN = 50


def show_sending(visit: Visit, draft: Draft) -> None:
    if outcome := st.session_state.pop(f"sending-{draft.run_id}", None):
        markup.show(*outcome)
    try:
        proof = approval.proof_of(load_settings(), draft)
    except CrewroomError as error:
        markup.problem(str(error))
        return
    markup.show("text", f"Subject: {proof.letter.subject}")
    if draft.state == "sending":
        _follow(draft.run_id)
    elif draft.letter:
        _show_receipt(visit, draft)
    else:
        _ask_for_approval(visit, proof)
    letter, key = proof.letter, draft.run_id
    with st.container(horizontal=True):
        st.download_button("HTML to paste", letter.html, "edition.html", key=f"html-{key}", type="tertiary")
        if letter.sender and letter.postal_address:
            st.download_button(
                ".eml", letter.message(letter.sender_address), "edition.eml", key=f"eml-{key}", type="tertiary"
            )
        if not draft.letter:
            st.button(
                "Mark as sent",
                key=f"mark-{key}",
                type="tertiary",
                help="You sent it through another service. Later editions will leave out its stories.",
                on_click=_act,
                args=(key, lambda: approval.approve(load_settings(), proof, is_sent_elsewhere=True)),
            )


def _ask_for_approval(visit: Visit, proof: Proof) -> None:
    """The buttons act on the proof that they were drawn with, so what goes out is what was shown."""
    key, settings, spec = proof.draft.run_id, load_settings(), proof.publication.spec
    for warning in filter(None, [proof.draft.note, *proof.warnings]):
        markup.show("warning", warning)

    def test() -> str:
        approval.send_test(settings, proof, st.session_state[f"test-to-{key}"])
        return "The test is sent."

    def approve() -> None:
        Subscribers(visit.database, proof.publication.name).remove(
            addresses_in(st.session_state.get(f"left-{key}", ""))
        )
        approval.approve(settings, proof)

    with st.form(f"test-{key}", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input("Your address", spec.owner, key=f"test-to-{key}")
        st.form_submit_button("Send a test", on_click=_act, args=(key, test))
    audience = " and ".join([counted(proof.recipients, "recipient"), *spec.channels])
    if not (proof.recipients or spec.channels):
        markup.show("note", "There is nobody to send it to yet. Add subscribers on the Publications page.")
        return
    with st.popover("Approve…", type="primary"), st.form(f"approve-{key}", border=False, enter_to_submit=False):
        markup.show("text", "It goes out at once, and cannot be changed or called back.")
        if not settings.public_url:
            st.text_area("Readers unsubscribe by replying. Paste any such replies first", key=f"left-{key}")
        label = markup.label(f"Approve and send to {audience}")
        st.form_submit_button(label, type="primary", on_click=_act, args=(key, approve))


@st.fragment(run_every=1)
def _follow(run_id: str) -> None:
    visit = current_visit()
    if (draft := read_draft(visit.database, run_id)).state != "sending":
        st.rerun()
    if not has_a_worker(visit.database):
        markup.problem(NO_WORKER)
    _show_receipt(visit, draft)


def _show_receipt(visit: Visit, draft: Draft) -> None:
    receipt, key = receipt_of(visit.database, draft.run_id, _PROBLEMS_SHOWN), draft.run_id
    said = {"marked as sent": "Marked as sent.", "sending": f"Sending. So far: {receipt}"}
    markup.show("text", said.get(draft.state, f"Receipt: {receipt}"))
    if draft.note:
        markup.problem(draft.note)
    if draft.state == "sending" and (draft.note or "to retry" in receipt.counts):
        st.button("Try the rest now", key=f"again-{key}", on_click=try_again, args=(visit.database, key))
    if "unknown" in receipt.counts:
        label, caution = "Send again to the unknown ones", "They may have it already."
        st.button(label, key=f"unknown-{key}", help=caution, on_click=try_again, args=(visit.database, key, True))


def _act(run_id: str, act: Callable[[], str | None]) -> None:
    try:
        if current_visit().user.is_admin and (said := act()):
            st.session_state[f"sending-{run_id}"] = ("note", said)
    except CrewroomError as error:
        st.session_state[f"sending-{run_id}"] = ("problem", str(error))
