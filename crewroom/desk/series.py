"""What a series remembers: its standing rules, the latest decisions at the desk, and what its editions have told."""

import secrets
import time
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, select, update

from crewroom.desk.material import read_material
from crewroom.errors import InputError
from crewroom.news.edition.model import Edition, as_edition
from crewroom.news.model import Told
from crewroom.runs.store import RunStore
from crewroom.settings import load_settings
from crewroom.store.database import Database
from crewroom.store.tables import SENT_STATES, drafts, runs, series_notes
from crewroom.text import fold, one_line

PUBLICATION = "publication:"  # Before the name of a publication, which is a series that all admins share.
RULE = "rule"
_DECISIONS_REMEMBERED = 20
_MAX_RULES = 50
_MAX_RULE_LENGTH = 500


class Note(NamedTuple):
    """A rule, or a decision and the headline that it was about."""

    id: str
    kind: str
    text: str


@dataclass(frozen=True)
class Series:
    """One person's series of a name, in any letter case."""

    database: Database
    name: str
    owner: str | None

    @property
    def title(self) -> str:
        return self.name.removeprefix(PUBLICATION)

    def rules(self) -> list[Note]:
        return [note for note in self._notes() if note.kind == RULE]

    def decisions(self) -> list[Note]:
        return [note for note in self._notes() if note.kind != RULE][-_DECISIONS_REMEMBERED:]

    def check_rule(self, text: str) -> None:
        if not 0 < len(one_line(text)) <= _MAX_RULE_LENGTH:
            raise InputError(f"A rule has 1 to {_MAX_RULE_LENGTH} characters.")
        if len(self.rules()) >= _MAX_RULES:
            raise InputError(f"A series has up to {_MAX_RULES} rules. Remove one first.")

    def add_rule(self, text: str) -> None:
        if any(fold(rule.text) == fold(one_line(text)) for rule in self.rules()):
            return
        self.check_rule(text)
        with self.database.writing() as connection:
            self._insert(connection, RULE, load_settings().redact_result(one_line(text)), run_id=None)

    def remove(self, note_id: str) -> None:
        with self.database.writing() as connection:
            connection.execute(delete(series_notes).where(self._is_own, series_notes.c.id == note_id))

    def note_decisions(self, run_id: str, original: Edition, before: Edition, after: Edition) -> None:
        """Store what a change has decided about the edition as it was written, and forget what it has taken back."""
        earlier = _decisions(original, before)
        now = _decisions(original, after)
        with self.database.writing() as connection:
            for story_id, kind in earlier.keys() - now.keys():
                connection.execute(delete(series_notes).where(series_notes.c.id == f"{run_id}-{story_id}-{kind}"))
            for (story_id, kind), headline in now.items():
                if (story_id, kind) not in earlier:
                    self._insert(connection, kind, headline, run_id, f"{run_id}-{story_id}-{kind}")

    def told(self, editions: int | None = None) -> list[Told]:
        """The stories of the latest editions, as left at the desk. Of a publication, those that were sent."""
        store = RunStore(self.database)
        told = []
        for run_id in self._run_ids()[:editions]:
            edition = as_edition(store.latest_result(run_id))
            material = read_material(self.database, run_id)
            if edition and material:
                told += [story.as_told(edition.date, material.articles_of(story)) for story in edition.stories]
        return told

    def rename(self, connection: Connection, name: str) -> None:
        connection.execute(update(series_notes).where(self._is_own).values(series=name.casefold()))

    def forget(self, connection: Connection) -> None:
        connection.execute(delete(series_notes).where(self._is_own))

    @property
    def _is_own(self) -> ColumnElement[bool]:
        return (series_notes.c.series == self.name.casefold()) & series_notes.c.owner.is_not_distinct_from(self.owner)

    def _notes(self) -> list[Note]:
        with self.database.reading() as connection:
            rows = connection.execute(select(series_notes).where(self._is_own).order_by(series_notes.c.created))
            return [Note(row.id, row.kind, row.text) for row in rows]

    def _insert(self, connection: Connection, kind: str, text: str, run_id: str | None, note_id: str = "") -> None:
        row = {"owner": self.owner, "series": self.name.casefold(), "kind": kind, "text": text, "run_id": run_id}
        new = self.database.insert_if_new(series_notes)
        connection.execute(new.values(**row, id=note_id or secrets.token_hex(6), created=time.time()))

    def _run_ids(self) -> list[str]:
        """Newest first."""
        if not self.name.startswith(PUBLICATION) or self.owner:
            series_of = RunStore(self.database).list_inputs(self.owner, "series")
            return [run_id for run_id, name in series_of.items() if str(name).casefold() == self.name.casefold()]
        sent = select(drafts.c.run_id).where(drafts.c.publication == self.title, drafts.c.state.in_(SENT_STATES))
        with self.database.reading() as connection:
            return list(connection.scalars(sent.order_by(drafts.c.created.desc())))


def series_of_run(database: Database, run_id: str) -> Series | None:
    with database.reading() as connection:
        publication = connection.scalar(select(drafts.c.publication).where(drafts.c.run_id == run_id))
        run = connection.execute(select(runs.c.inputs, runs.c.owner).where(runs.c.id == run_id)).one()
    if publication:
        return Series(database, PUBLICATION + publication, None)
    name = run.inputs.get("series")
    return Series(database, name, run.owner) if name and isinstance(name, str) else None


def series_names(database: Database, owner: str | None) -> list[str]:
    """Those of a person's own series that have an edition or a rule."""
    with database.reading() as connection:
        noted = connection.scalars(
            select(series_notes.c.series).where(series_notes.c.owner.is_not_distinct_from(owner))
        )
        names = [*noted, *filter(None, RunStore(database).list_inputs(owner, "series").values())]
    return sorted({name.casefold(): name for name in names if not name.startswith(PUBLICATION)}.values())


def _decisions(original: Edition, edition: Edition) -> dict[tuple[str, str], str]:
    """The headline of each story that was decided on, by its id and the decision."""
    written = {story.id: story for story in original.stories}
    present = {story.id: story for story in edition.stories}
    decided = {(key, "dropped"): story.headline for key, story in written.items() if key not in present}
    decided |= {(key, "brought in"): story.headline for key, story in present.items() if key not in written}
    lead = edition.stories[0]
    if lead.id != next((key for key in written if key in present), lead.id):
        decided[lead.id, "moved to the lead"] = lead.headline
    return decided
