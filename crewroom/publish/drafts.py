"""A publication's drafts, and the states that they go through."""

import time
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

from sqlalchemy import ColumnElement, func, select, update

from crewroom.crewfile.loading import Crew, load_listed_crew
from crewroom.desk.series import PUBLICATION
from crewroom.errors import NotFound, WrongState
from crewroom.publish.letters import Letter
from crewroom.publish.publications import Publication
from crewroom.publish.registry import check_list
from crewroom.runs.control import create_run
from crewroom.runs.record import Ticket
from crewroom.runs.store import RunStore
from crewroom.settings import Settings
from crewroom.store.database import Database, open_database
from crewroom.store.lease import SILENCE_SECONDS
from crewroom.store.tables import SENT_STATES, drafts

CHANNEL = "channel:"  # Among a draft's recipients, a channel is this and its variable's name.
SERVICE = "service:"  # The recipient that stands for the publication's hand-off.

State = Literal["drafting", "no news", "failed", "waiting", "sending", "sent", "marked as sent", "discarded"]


@dataclass(frozen=True)
class Draft:
    """A run that makes an edition of a publication."""

    run_id: str
    publication: str
    created: datetime
    state: State
    note: str  # Why it waits, failed or has stopped sending.
    must_wait: bool  # For a person, even if approval is automatic.
    letter: Letter | None  # From approval on.
    is_being_sent: bool = False  # Just now.


def start_draft(
    settings: Settings, publication: Publication, run_id: str | None = None, is_stale: bool = False
) -> Ticket:
    """Store a queued run of the publication's crew. Starting the same `run_id` again makes no second draft."""
    database = open_database(settings)
    check_list(database, publication)
    crew = load_listed_crew(publication.spec.crew)
    ticket = create_run(settings, crew, _inputs(database, publication, crew), run_id=run_id)
    add_draft(database, publication.name, ticket.run_id, "drafting", is_stale)
    return ticket


def _inputs(database: Database, publication: Publication, crew: Crew) -> dict[str, Any]:
    """The publication's inputs. If its crew takes them, also its series, and the day of its last sent edition."""
    inputs = dict(publication.spec.inputs)
    if "series" in crew.spec.inputs:
        inputs["series"] = PUBLICATION + publication.name

    sent = sent_editions(database, publication.name, limit=1)
    if sent and "since" in crew.spec.inputs:
        inputs.setdefault("since", f"{sent[0].created:%Y-%m-%d}")
    return inputs


def add_draft(database: Database, publication: str, run_id: str, state: State, must_wait: bool) -> None:
    """Make a run a draft of the publication, unless it is a draft already."""
    row = {"run_id": run_id, "publication": publication, "created": time.time(), "state": state, "note": ""}
    with database.writing() as connection:
        connection.execute(database.insert_if_new(drafts).values(**row, must_wait=must_wait))


def find_draft(database: Database, run_id: str) -> Draft | None:
    if not run_id.isalnum():
        return None
    found = list_drafts(database, drafts.c.run_id == run_id)
    return found[0] if found else None


def read_draft(database: Database, run_id: str) -> Draft:
    if draft := find_draft(database, run_id):
        return draft
    raise NotFound(f"The run '{run_id[:40]}' is no publication's draft. `crewroom draft PUBLICATION` makes one.")


def list_drafts(database: Database, which: ColumnElement[bool], limit: int | None = None) -> list[Draft]:
    """The drafts that meet a condition, newest first."""
    with database.reading() as connection:
        rows = connection.execute(select(drafts).where(which).order_by(drafts.c.created.desc()).limit(limit)).all()
    return [
        Draft(
            run_id=row.run_id,
            publication=row.publication,
            created=datetime.fromtimestamp(row.created, UTC),
            state=row.state,
            note=row.note,
            must_wait=row.must_wait,
            letter=Letter(**row.letter) if row.letter else None,
            is_being_sent=bool(row.holder) and row.held > time.time() - SILENCE_SECONDS,
        )
        for row in rows
    ]


def drafts_of(database: Database, publication: str, limit: int | None = None) -> list[Draft]:
    return list_drafts(database, drafts.c.publication == publication, limit)


def sent_editions(
    database: Database, publication: str, limit: int | None = None, approved_after: datetime | None = None
) -> list[Draft]:
    """The drafts that readers have."""
    which = (drafts.c.publication == publication) & drafts.c.state.in_(SENT_STATES)
    if approved_after:
        which &= drafts.c.approved > approved_after.timestamp()
    return list_drafts(database, which, limit)


def unfinished_sends(database: Database, publication: str) -> list[Draft]:
    return list_drafts(database, (drafts.c.publication == publication) & (drafts.c.state == "sending"))


def discard(database: Database, draft: Draft) -> None:
    """Put a draft aside for good. Its run stays, and its stories count as untold."""
    if draft.letter or not update_draft(database, draft, state="discarded", note=""):
        raise WrongState("The draft was approved, so it can no longer be discarded.")


def drafts_to_settle(database: Database) -> list[Draft]:
    """The drafts whose run may have ended, or has succeeded after a failure."""
    was_retried = drafts.c.state.in_(["failed", "no news"]) & RunStore.is_done(drafts.c.run_id)
    return list_drafts(database, (drafts.c.state == "drafting") | was_retried)


def drafts_to_send(database: Database) -> list[Draft]:
    """The approved drafts that have recipients left, and are not pausing before a retry."""
    is_due = func.coalesce(drafts.c.not_before, 0) <= time.time()
    return list_drafts(database, (drafts.c.state == "sending") & is_due)


def update_draft(database: Database, draft: Draft, **changes: Any) -> bool:
    """Change the draft if it is still in the state that it was read in, so that of several processes one succeeds."""
    is_unchanged = (drafts.c.run_id == draft.run_id) & (drafts.c.state == draft.state)
    with database.writing() as connection:
        return bool(connection.execute(update(drafts).where(is_unchanged).values(changes)).rowcount)
