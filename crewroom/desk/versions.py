"""An edition's versions. Version 0 is the run's own result; none is ever changed or removed."""

import time
from dataclasses import dataclass

from sqlalchemy import select

from crewroom.errors import InputError, WrongState
from crewroom.news.edition.model import Edition, as_edition
from crewroom.runs.store import RunStore
from crewroom.settings import Settings
from crewroom.store.database import open_database
from crewroom.store.tables import drafts, versions

FROZEN = "The edition was approved, so it can no longer be changed."
DELETING_A_SENT_EDITION = (
    "Readers have this edition. Deleting it ends any sending, removes it from the archive with its receipt, "
    "and lets later editions tell its stories again."
)


@dataclass(frozen=True)
class Version:
    number: int
    edition: Edition
    label: str = "As written"
    undo_to: int | None = None


class Versions:
    def __init__(self, settings: Settings, run_id: str) -> None:
        self._settings, self._database, self._run_id = settings, open_database(settings), run_id
        self._letter = select(drafts.c.letter).where(drafts.c.run_id == run_id)

    def read(self, number: int | None = None) -> Version:
        """The latest, unless a number is given."""
        query = select(versions).where(versions.c.run_id == self._run_id).order_by(versions.c.number.desc())
        with self._database.reading() as connection:
            row = connection.execute(query if number is None else query.where(versions.c.number == number)).first()
        result = row.result if row else RunStore(self._database).original_result(self._run_id)
        if not (edition := as_edition(result)):
            raise InputError(f"The run {self._run_id} has no edition.")
        return Version(row.number, edition, row.label, row.undo_to) if row else Version(0, edition)

    def labels(self) -> list[str]:
        """From version 1 on."""
        query = select(versions.c.label).where(versions.c.run_id == self._run_id).order_by(versions.c.number)
        with self._database.reading() as connection:
            return list(connection.scalars(query))

    def is_frozen(self) -> bool:
        with self._database.reading() as connection:
            return bool(connection.scalar(self._letter))

    def was_changed_by(self, run_id: str) -> bool:
        query = select(versions.c.number).where(versions.c.run_id == self._run_id, versions.c.made_by == run_id)
        with self._database.reading() as connection:
            return connection.scalar(query) is not None

    def save(self, seen: Version, edition: Edition, label: str, made_by: str | None = None) -> None:
        """As the version after `seen`. If there is one already, someone else was quicker, and nothing is saved."""
        self._append(seen, edition, label, seen.number, made_by)

    def undo(self, seen: Version, made_by: str | None = None) -> None:
        if seen.undo_to is None:
            raise InputError("There is nothing to undo.")
        earlier = self.read(seen.undo_to)
        self._append(seen, earlier.edition, f"Back to version {earlier.number}", earlier.undo_to, made_by)

    def _append(self, seen: Version, edition: Edition, label: str, undo_to: int | None, made_by: str | None) -> None:
        texts = self._settings.redact({"label": label, "result": edition.model_dump(mode="json")})
        row = {"run_id": self._run_id, "number": seen.number + 1, "created": time.time(), "undo_to": undo_to}
        insert = self._database.insert_if_new(versions).values(**row, **texts, made_by=made_by)
        with self._database.writing() as connection:
            RunStore.lock(connection, self._run_id)
            if connection.scalar(self._letter):
                raise WrongState(FROZEN)
            if not connection.execute(insert.returning(versions.c.number)).first():
                raise WrongState("The edition was changed elsewhere meanwhile, so this change was not made.")
