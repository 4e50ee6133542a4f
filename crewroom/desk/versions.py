"""An edition's versions. Version 0 is the run's own result; none is ever changed or removed."""

import time
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, select

from crewroom.desk.series import series_of_run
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
    """An edition after so many changes, and a label for the last of them."""

    number: int
    edition: Edition
    label: str = "As written"
    undo_to: int | None = None


class Versions:
    """The versions of one run's edition."""

    def __init__(self, settings: Settings, run_id: str) -> None:
        self._settings = settings
        self._database = open_database(settings)
        self._run_id = run_id
        self._is_own = versions.c.run_id == run_id

    def read(self, number: int | None = None) -> Version:
        """The version with this number, or else the latest."""
        query = select(versions).where(self._is_own).order_by(versions.c.number.desc())
        if number is not None:
            query = query.where(versions.c.number == number)
        with self._database.reading() as connection:
            row = connection.execute(query.limit(1)).first()

        if not row:
            return Version(0, self._original())
        return Version(row.number, self._edition(row.result), row.label, row.undo_to)

    def labels(self) -> list[str]:
        """The label of each version, from version 1 on."""
        query = select(versions.c.label).where(self._is_own).order_by(versions.c.number)
        with self._database.reading() as connection:
            return list(connection.scalars(query))

    def is_frozen(self) -> bool:
        """Whether the edition was approved for sending."""
        with self._database.reading() as connection:
            return self._is_frozen(connection)

    def was_changed_by(self, run_id: str) -> bool:
        """Whether the run of a message has saved its change."""
        query = select(versions.c.number).where(self._is_own, versions.c.made_by == run_id)
        with self._database.reading() as connection:
            return connection.scalar(query) is not None

    def save(
        self, seen: Version, edition: Edition, label: str, made_by: str | None = None, is_by_a_person: bool = True
    ) -> None:
        """Store the version after `seen`. If there is one already, someone else was quicker, and this raises."""
        is_one_action = made_by and self._only_summarises_newcomers(seen, edition)
        undo_to = seen.undo_to if is_one_action else seen.number
        self._insert(Version(seen.number + 1, edition, label, undo_to), made_by)
        if is_by_a_person:
            self._note_decisions(seen.edition, edition)

    def undo(self, seen: Version, made_by: str | None = None) -> None:
        """Store the edition as it was before the change that made `seen`, as a new version."""
        if seen.undo_to is None:
            raise InputError("There is nothing to undo.")
        earlier = self.read(seen.undo_to)
        label = f"Back to version {earlier.number}"
        self._insert(Version(seen.number + 1, earlier.edition, label, earlier.undo_to), made_by)
        self._note_decisions(seen.edition, earlier.edition)

    def last_change(self, seen: Version) -> str:
        """The label of what an undo takes back. After an undo, that is of an earlier version."""
        query = select(versions).where(self._is_own, versions.c.undo_to == seen.undo_to).order_by(versions.c.number)
        with self._database.reading() as connection:
            rows = connection.execute(query).all()
        return next((str(row.label) for row in rows if self._edition(row.result) == seen.edition), seen.label)

    def _note_decisions(self, before: Edition, after: Edition) -> None:
        if series := series_of_run(self._database, self._run_id):
            series.note_decisions(self._run_id, self._original(), before, after)

    def _only_summarises_newcomers(self, seen: Version, edition: Edition) -> bool:
        """Whether the edition only has summaries for the excerpts that `seen` brought in. One Undo takes back both."""
        if seen.undo_to is None or _ids(edition) != _ids(seen.edition) or edition.title != seen.edition.title:
            return False
        earlier = _ids(self.read(seen.undo_to).edition)
        replaced = [story for story in seen.edition.stories if story not in edition.stories]
        return bool(replaced) and all(story.is_excerpt and story.id not in earlier for story in replaced)

    def _insert(self, version: Version, made_by: str | None) -> None:
        insert = self._database.insert_if_new(versions).values(
            run_id=self._run_id,
            number=version.number,
            created=time.time(),
            label=self._settings.redact_result(version.label),
            result=self._settings.redact_result(version.edition.model_dump(mode="json")),
            undo_to=version.undo_to,
            made_by=made_by,
        )
        with self._database.writing() as connection:
            RunStore.lock(connection, self._run_id)
            if self._is_frozen(connection):
                raise WrongState(FROZEN)
            if not connection.execute(insert.returning(versions.c.number)).first():
                raise WrongState("The edition was changed elsewhere meanwhile, so this change was not made.")

    def _is_frozen(self, connection: Connection) -> bool:
        return bool(connection.scalar(select(drafts.c.letter).where(drafts.c.run_id == self._run_id)))

    def _original(self) -> Edition:
        return self._edition(RunStore(self._database).original_result(self._run_id))

    def _edition(self, result: Any) -> Edition:
        edition = as_edition(result)
        if not edition:
            raise InputError(f"The run {self._run_id} has no edition.")
        return edition


def _ids(edition: Edition) -> list[str]:
    return [story.id for story in edition.stories]
