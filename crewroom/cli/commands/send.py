"""`crewroom send`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from crewroom.cli.options import RunId, Yes
from crewroom.cli.terminal import confirm, output, tell
from crewroom.errors import InputError
from crewroom.publish import outbox
from crewroom.publish.approval import Proof, approve, check_unattended, proof_of, send_test
from crewroom.publish.delivery import deliver, receipt_of, retry
from crewroom.publish.drafts import Draft, discard, read_draft
from crewroom.publish.lists import authors_of_replies
from crewroom.publish.smtp import MailError
from crewroom.publish.subscribers import Subscribers
from crewroom.settings import Settings, load_settings
from crewroom.store.database import open_database

_PROBLEMS_AT_A_PAUSE = 20

app = typer.Typer()


@app.command()
def send(
    run_id: RunId,
    yes: Yes = False,
    test: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Only send a test there.")] = None,
    export: Annotated[Path | None, typer.Option(metavar="FILE", help="Only write it, as .eml or .html.")] = None,
    mark: Annotated[bool, typer.Option("--mark-as-sent", help="You sent it through another service.")] = False,
    unknown: Annotated[bool, typer.Option("--resend-unknown", help="Also to those who may have it already.")] = False,
    repeats: Annotated[bool, typer.Option("--allow-repeats", help="Even if readers have had its stories.")] = False,
    drop: Annotated[bool, typer.Option("--discard", help="Put the draft aside, and send nothing.")] = False,
) -> None:
    """Approve a draft and send it, or go on sending it. Nobody gets it twice."""
    settings = load_settings()
    database = open_database(settings)
    if drop:
        discard(database, read_draft(database, run_id))
        output("The draft is discarded.")
        return
    proof = proof_of(settings, read_draft(database, run_id))
    if test:
        send_test(settings, proof, test)
        tell(f"Sent a test to {test}.")
        return
    if export:
        _export(proof, export)
        return

    if not proof.draft.letter:  # It is not approved yet.
        if yes and not mark:
            check_unattended(settings, proof)
        elif not mark:
            proof = _confirm_sending(settings, proof)
        may_repeat = repeats or not yes  # Whoever was asked has seen the warning.
        approve(settings, proof, is_sent_elsewhere=mark, may_repeat=may_repeat)
    if mark or proof.draft.state == "marked as sent":
        output(f"The edition is {read_draft(database, run_id).state}.")
        return

    retry(database, run_id, unknown)
    output(send_approved(settings, read_draft(database, run_id)))
    raise typer.Exit(0 if was_sent(settings, run_id) else 1)


def was_sent(settings: Settings, run_id: str) -> bool:
    """Whether the sending is over, and has reached anyone."""
    database = open_database(settings)
    has_reached_anyone = bool(receipt_of(database, run_id, max_problems=0).counts["sent"])
    return read_draft(database, run_id).state == "sent" and has_reached_anyone


def send_approved(settings: Settings, draft: Draft) -> str:
    """Mail an approved draft to those who lack it, and return the receipt."""
    database = open_database(settings)
    try:
        if draft.state == "sending" and not deliver(settings, draft):
            tell("Another process is sending it.")
    except MailError as error:
        receipt = receipt_of(database, draft.run_id, max_problems=_PROBLEMS_AT_A_PAUSE)
        raise MailError(f"{error}\n{receipt}\n`crewroom send {draft.run_id}` goes on from there.") from None
    outbox.send_waiting(settings, even_if_just_tried=True)
    return str(receipt_of(database, draft.run_id))


def _confirm_sending(settings: Settings, proof: Proof) -> Proof:
    """Ask before sending, and return the proof that was agreed to."""
    if not (settings.public_url or proof.publication.spec.hand_off):
        _ask_who_has_left(settings, proof.publication.name)
        proof = proof_of(settings, proof.draft)

    tell(f"Subject: {proof.letter.subject}")
    for warning in proof.warnings:
        tell(warning)
    if not confirm(f"Approve it, and {proof.action}?"):
        raise InputError("Nothing was sent. --yes sends without asking.")
    return proof


def _ask_who_has_left(settings: Settings, publication: str) -> None:
    tell("Readers unsubscribe by replying. Paste any such replies and end with a lone '.', or press Enter.")
    if addresses := authors_of_replies(_read_pasted_text()):
        tell(Subscribers(open_database(settings), publication).remove(addresses))


def _read_pasted_text() -> str:
    """Read up to a line with only a dot. An empty first line means that there is nothing to paste."""
    lines: list[str] = []
    while line := sys.stdin.readline():
        if line.strip() == "." or not (lines or line.strip()):
            break
        lines.append(line)
    return "".join(lines)


def _export(proof: Proof, file: Path) -> None:
    letter = proof.letter
    match file.suffix.lower():
        case ".eml":
            content = letter.message(letter.sender_address)
        case ".html":
            content = letter.html.encode()
        case _:
            raise InputError(f"--export {file}: the name must end in .eml or .html.")
    try:
        file.write_bytes(content)
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}.") from None
    tell(f"Wrote {file}.")
