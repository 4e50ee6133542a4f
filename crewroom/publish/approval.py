"""What becomes of a finished draft: it waits for its owner, or is approved. Approval freezes it."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import func, insert, literal, select, update

from crewroom.desk.edits import without_doubts
from crewroom.desk.versions import Versions
from crewroom.engine.events import ItemFinished, TaskFinished
from crewroom.errors import CrewroomError, InputError, WrongState
from crewroom.news.edition.model import as_edition
from crewroom.publish.addresses import parse_address
from crewroom.publish.drafts import Draft, advance, read_draft
from crewroom.publish.letters import CLIPPED_BYTES, Letter, plain_message
from crewroom.publish.publications import Publication, load_publication
from crewroom.publish.smtp import Mailer
from crewroom.publish.subscribers import Subscribers
from crewroom.runs.record import StoredRun
from crewroom.runs.store import RunStore
from crewroom.settings import Settings
from crewroom.store.database import open_database
from crewroom.store.tables import deliveries, drafts, subscribers, versions
from crewroom.text import counted

CHANNEL = "channel:"
_USUAL_FEWEST = 3
_TOO_OLD = timedelta(hours=6)  # For a draft that was begun in time, and finished after downtime.


@dataclass(frozen=True)
class Proof:
    """What a person is shown before approving."""

    draft: Draft
    publication: Publication
    version: int
    letter: Letter
    recipients: int
    warnings: list[str]


def proof_of(settings: Settings, draft: Draft) -> Proof:
    database, publication = open_database(settings), load_publication(draft.publication)
    run = RunStore(database).read(draft.run_id)
    if run.status != "done":
        raise WrongState(f"The run {run.id} is {run.status}, so there is nothing to send.")
    version = Versions(settings, run.id).read() if as_edition(run.result) else None
    letter = draft.letter or Letter.of(publication, version.edition if version else run.result)
    sentences = [sentence for story in version.edition.stories for sentence in story.sentences] if version else []
    warnings = [f"Doubtful: {sentence.text}" for sentence in sentences if sentence.verdict == "doubtful"]
    if len(letter.html.encode("ascii", "backslashreplace")) > CLIPPED_BYTES:
        warnings.append("The mail is so long that Gmail may cut it off, and with it the link to unsubscribe.")
    count = Subscribers(database, publication.name).count()
    return Proof(draft, publication, version.number if version else 0, letter, count, warnings)


def send_test(settings: Settings, proof: Proof, to: str) -> None:
    letter = proof.letter.model_copy(update={"subject": f"[Test] {proof.letter.subject}"})
    try:
        address = parse_address(to)[1]
    except ValueError as error:
        raise InputError(f"{error}.") from None
    with Mailer(settings) as mailer:
        mailer.send_one(letter.sender_address, address, letter.message(address))


def approve(settings: Settings, proof: Proof, is_sent_elsewhere: bool = False) -> None:
    """Freezes the letter and the recipients. A second approval changes nothing."""
    spec, run_id, database = proof.publication.spec, proof.draft.run_id, open_database(settings)
    if not is_sent_elsewhere:
        _check_it_can_go(settings, proof)
    frozen = {"letter": proof.letter.model_dump(), "state": "marked as sent" if is_sent_elsewhere else "sending"}
    with database.writing() as connection:
        RunStore.lock(connection, run_id)
        approving = update(drafts).where(drafts.c.run_id == run_id, drafts.c.letter.is_(None))
        if not connection.execute(approving.values(**frozen, note="")).rowcount:
            return
        latest = connection.scalar(select(func.max(versions.c.number)).where(versions.c.run_id == run_id)) or 0
        if latest != proof.version:
            raise WrongState("The edition was changed after you saw it, so nothing was sent. Read it again.")
        if is_sent_elsewhere:
            return
        row = {"run_id": run_id, "state": "waiting", "detail": "", "tries": 0, "not_before": 0}
        readers = select(*map(literal, row.values()), subscribers.c.address)
        readers = readers.where(
            subscribers.c.publication == proof.publication.name, subscribers.c.status == "subscribed"
        )
        connection.execute(insert(deliveries).from_select([*row, "address"], readers))
        for name in dict.fromkeys(spec.channels):
            connection.execute(insert(deliveries).values(**row, address=CHANNEL + name))


def settle(settings: Settings, draft: Draft) -> None:
    """Moves a draft on once its run has ended, and tells the owner."""
    database = open_database(settings)
    run = RunStore(database).read(draft.run_id)
    if run.status in ("failed", "cancelled") and draft.state == "drafting":
        state = "no news" if (run.error or "").startswith("No articles") else "failed"
        if advance(database, draft, state=state, note=run.error or "It was stopped.", must_wait=True):
            tell_owner(settings, draft, "no news this time" if state == "no news" else "the draft failed", run.error)
    elif run.status == "done" and advance(database, draft, state="waiting", note=""):
        draft = read_draft(database, draft.run_id)
        try:
            is_automatic = load_publication(draft.publication).spec.approval == "automatic"
            if is_automatic:
                _approve_unasked(settings, draft, run)
                return
            reason = ""
        except CrewroomError as error:
            advance(database, draft, note=(reason := f"It was not sent automatically. {error}"))
        tell_owner(settings, draft, "a draft waits for your approval", reason)


def tell_owner(settings: Settings, draft: Draft | Publication, subject: str, text: str | None) -> None:
    """By mail. If that fails, the draft's note says so."""
    try:
        spec = (draft if isinstance(draft, Publication) else load_publication(draft.publication)).spec
        if not spec.owner:
            return
        lines = [f"{spec.title}: {subject}.", text]
        if isinstance(draft, Draft):
            lines.append(f"{settings.public_url or 'http://127.0.0.1:8501'}/?run={draft.run_id}&desk=open")
            lines.append(f"Or in a terminal: crewroom show {draft.run_id}")
        sender, owner = spec.sender or spec.owner, parse_address(spec.owner)[1]
        message = plain_message(sender, owner, f"{spec.title}: {subject}", "\n\n".join(filter(None, lines)))
        with Mailer(settings) as mailer:
            mailer.send_one(parse_address(sender)[1], owner, message)
    except CrewroomError as error:
        if isinstance(draft, Draft):
            now = read_draft(database := open_database(settings), draft.run_id)
            advance(database, now, note=f"{now.note}\nThe owner could not be told. {error}".strip())


def _approve_unasked(settings: Settings, draft: Draft, run: StoredRun) -> None:
    if draft.must_wait or datetime.now(UTC) - draft.created > _TOO_OLD:
        raise WrongState("It was made late, after downtime or a failure.")
    endings: list[Any] = [event for event in run.events if isinstance(event, ItemFinished | TaskFinished)]
    reasons = [event.fallback or getattr(event, "error", None) for event in endings]
    failures = [reason for reason in reasons if reason and "failed the check" not in reason]
    if failures and run.model != "none":
        raise WrongState(f"The model failed: {failures[0]}.")
    if as_edition(run.result):
        seen, spec = Versions(settings, run.id).read(), load_publication(draft.publication).spec
        edition, label = without_doubts(seen.edition)
        fewest = spec.min_stories or min(_USUAL_FEWEST, int(run.inputs.get("stories") or _USUAL_FEWEST))
        if len(edition.stories) < fewest:
            raise WrongState(
                f"It has {counted(len(edition.stories), 'sound story', 'sound stories')}, and needs {fewest}."
            )
        if edition != seen.edition:
            Versions(settings, run.id).save(seen, edition, label)
    approve(settings, proof_of(settings, draft))


def _check_it_can_go(settings: Settings, proof: Proof) -> None:
    """Before it is frozen, so that a wrong password leaves the draft as it was."""
    if not proof.recipients and not proof.publication.spec.channels:
        raise InputError(f"{proof.publication.spec.title} has no subscribers and no channels.")
    for name in proof.publication.spec.channels:
        if not settings.variable(name):
            raise InputError(f"The channel {name} has no URL. Set it in .env or the environment.")
    if proof.recipients and proof.letter.sender_address:
        with Mailer(settings):
            pass
