"""A publication's drafts, and the states that they go through."""

import time
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

from sqlalchemy import ColumnElement, select, update

from crewroom.crewfile.loading import load_listed_crew
from crewroom.desk.material import PUBLICATION_SERIES
from crewroom.errors import NotFound
from crewroom.publish.letters import Letter
from crewroom.publish.publications import Publication
from crewroom.runs.control import create_run
from crewroom.runs.record import Ticket
from crewroom.settings import Settings
from crewroom.store.database import Database, open_database
from crewroom.store.tables import TOLD, drafts

State = Literal["drafting", "no news", "failed", "waiting", "sending", "sent", "marked as sent"]


@dataclass(frozen=True)
class Draft:
    run_id: str
    publication: str
    created: datetime
    state: State
    note: str  # Why it waits, failed or has stopped sending.
    must_wait: bool
    letter: Letter | None  # From approval on.


def start_draft(
    settings: Settings, publication: Publication, run_id: str | None = None, is_stale: bool = False
) -> Ticket:
    """Starting the same `run_id` again makes no second draft."""
    database, crew = open_database(settings), load_listed_crew(publication.spec.crew)
    told = list_drafts(database, (drafts.c.publication == publication.name) & drafts.c.state.in_(TOLD), 1)
    since = {"since": f"{told[0].created:%Y-%m-%d}"} if told else {}
    own = {key: value for key, value in since.items() if key in crew.spec.inputs}
    series = {"series": PUBLICATION_SERIES + publication.name} if "series" in crew.spec.inputs else {}
    ticket = create_run(settings, crew, own | publication.spec.inputs | series, run_id=run_id)
    add_draft(database, publication.name, ticket.run_id, "drafting", is_stale)
    return ticket


def add_draft(database: Database, publication: str, run_id: str, state: State, must_wait: bool) -> None:
    row = {"run_id": run_id, "publication": publication, "created": time.time(), "state": state, "note": ""}
    with database.writing() as connection:
        connection.execute(database.insert_if_new(drafts).values(**row, must_wait=must_wait))


def find_draft(database: Database, run_id: str) -> Draft | None:
    return next(iter(list_drafts(database, drafts.c.run_id == run_id)), None) if run_id.isalnum() else None


def read_draft(database: Database, run_id: str) -> Draft:
    if draft := find_draft(database, run_id):
        return draft
    raise NotFound(f"The run '{run_id[:40]}' is no publication's draft. `crewroom draft PUBLICATION` makes one.")


def list_drafts(database: Database, which: ColumnElement[bool], limit: int | None = None) -> list[Draft]:
    """Newest first."""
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
            letter=row.letter and Letter(**row.letter),
        )
        for row in rows
    ]


def advance(database: Database, draft: Draft, **changes: Any) -> bool:
    """Only from the state that `draft` was read in, so that of several processes one succeeds."""
    which = (drafts.c.run_id == draft.run_id) & (drafts.c.state == draft.state)
    with database.writing() as connection:
        return bool(connection.execute(update(drafts).where(which).values(changes)).rowcount)
