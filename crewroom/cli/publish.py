"""Commands about publications. Each imports what it needs, so that --help is quick."""

import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crewroom.cli.runs import AsJson, RunId
from crewroom.cli.terminal import output, tell
from crewroom.errors import InputError

if TYPE_CHECKING:
    from crewroom.publish.approval import Proof
    from crewroom.publish.drafts import Draft
    from crewroom.settings import Settings


def publications() -> None:
    """List the publications."""
    from crewroom.publish.publications import load_publication, publication_files

    for name in publication_files():
        try:
            spec = load_publication(name).spec
            next_time = f". Next: {spec.schedule.next_in_words(datetime.now(UTC))}" if spec.schedule else ""
            output(f"{name}: {spec.title}{next_time}")
        except InputError as error:
            tell(str(error))


def draft(publication: str, as_json: AsJson = False) -> None:
    """Draft a publication's next edition. With `approval: automatic`, send it too."""
    from crewroom.cli.foreground import see_through
    from crewroom.publish.approval import settle
    from crewroom.publish.drafts import read_draft, start_draft
    from crewroom.publish.publications import load_publication
    from crewroom.settings import load_settings
    from crewroom.store.database import open_database

    settings = load_settings()
    database, ticket = open_database(settings), start_draft(settings, load_publication(publication))
    try:
        see_through(settings, ticket.run_id, ticket, as_json, None)
    except typer.Exit:
        if (made := read_draft(database, ticket.run_id)).state == "drafting":
            settle(settings, made)
        if (made := read_draft(database, ticket.run_id)).state == "sending":
            tell(_deliver(settings, made))
        elif made.state == "waiting":
            tell(f"{made.note}\nThe draft waits. `crewroom send {made.run_id}` approves and sends it.".strip())
        raise


def send(
    run_id: RunId,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Ask nothing.")] = False,
    test: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Only send a test there.")] = None,
    export: Annotated[Path | None, typer.Option(metavar="FILE", help="Only write it, as .eml or .html.")] = None,
    mark: Annotated[bool, typer.Option("--mark-as-sent", help="You sent it through another service.")] = False,
    unknown: Annotated[bool, typer.Option("--resend-unknown", help="Also to those who may have it already.")] = False,
) -> None:
    """Approve a draft and send it, or go on sending it. Nobody gets it twice."""
    from crewroom.publish import approval
    from crewroom.publish.delivery import try_again
    from crewroom.publish.drafts import read_draft
    from crewroom.settings import load_settings
    from crewroom.store.database import open_database

    settings = load_settings()
    database = open_database(settings)
    proof = approval.proof_of(settings, read_draft(database, run_id))
    if test:
        approval.send_test(settings, proof, test)
        return tell(f"Sent a test to {test}.")
    if export:
        return _export(proof, export)
    if not proof.draft.letter:
        if not (yes or mark):
            proof = _confirm(settings, proof)
        approval.approve(settings, proof, is_sent_elsewhere=mark)
    if mark or proof.draft.state == "marked as sent":
        return output(f"The edition is {read_draft(database, run_id).state}.")
    try_again(database, run_id, unknown)
    output(_deliver(settings, read_draft(database, run_id)))
    raise typer.Exit(0 if read_draft(database, run_id).state == "sent" else 1)


def _confirm(settings: "Settings", proof: "Proof") -> "Proof":
    from crewroom.publish.addresses import addresses_in
    from crewroom.publish.approval import proof_of
    from crewroom.publish.subscribers import Subscribers
    from crewroom.store.database import open_database

    if not settings.public_url:
        tell("Readers unsubscribe by replying. Paste any such replies and end with a lone '.', or press Enter.")
        if count := Subscribers(open_database(settings), proof.publication.name).remove(addresses_in(_pasted())):
            tell(f"Unsubscribed {count}.")
        proof = proof_of(settings, proof.draft)
    tell("\n".join([f"Subject: {proof.letter.subject}", *proof.warnings]))
    tell(f"Send it to {', '.join([f'{proof.recipients:,} recipients', *proof.publication.spec.channels])}? [y/N]")
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise InputError("Nothing was sent. --yes sends without asking.")
    return proof


def _pasted() -> str:
    lines: list[str] = []
    while (line := sys.stdin.readline()) and line.strip() != "." and (lines or line.strip()):
        lines.append(line)
    return "".join(lines)


def _deliver(settings: "Settings", draft: "Draft") -> str:
    from crewroom.publish.delivery import deliver, receipt_of
    from crewroom.publish.smtp import MailError
    from crewroom.store.database import open_database

    try:
        if draft.state == "sending" and not deliver(settings, draft):
            tell("Another process is sending it.")
    except MailError as error:
        receipt = receipt_of(open_database(settings), draft.run_id)
        raise MailError(f"{error}\n{receipt}\n`crewroom send {draft.run_id}` goes on from there.") from None
    return str(receipt_of(open_database(settings), draft.run_id))


def _export(proof: "Proof", file: Path) -> None:
    if file.suffix.lower() not in (".eml", ".html"):
        raise InputError(f"--export {file}: the name must end in .eml or .html.")
    letter = proof.letter
    try:
        file.write_bytes(
            letter.message(letter.sender_address) if file.suffix.lower() == ".eml" else letter.html.encode()
        )
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}.") from None
    tell(f"Wrote {file}.")
