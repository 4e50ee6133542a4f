"""Which publication a stored list belongs to. Files can be renamed and replaced by hand, and the list must not pass on.

A file is the same publication unless it was seen to be gone, or its title changed along with its sender or inputs.
"""

import time
from typing import Any

from sqlalchemy import Connection, delete, select, union, update

from crewroom.errors import InputError, WrongState
from crewroom.publish.publications import Publication, load_publication, publication_files
from crewroom.publish.subscribers import Subscribers
from crewroom.store.database import Database
from crewroom.store.tables import drafts, former_names, publications, subscribers
from crewroom.text import fold
from crewroom.workspace import find_workspace

_IS_SUBSCRIBED = subscribers.c.status == "subscribed"


class UnclearListOwner(WrongState):
    """A person has to say whether a stored list belongs to a publication."""


def open_publication(database: Database, name: str) -> Publication:
    """Load a publication in order to use its list."""
    publication = load_publication(name)
    check_list(database, publication)
    return publication


def check_list(database: Database, publication: Publication) -> None:
    """Raise UnclearListOwner if the list under its name may be another's, or its own may be under another name."""
    name = publication.name
    traits = _traits(publication)
    any_row = select(subscribers.c.token).where(subscribers.c.publication == name).limit(1)
    with database.reading() as connection:
        rows = {row.name: row for row in connection.execute(select(publications))}
        has_readers = connection.scalar(any_row.where(_IS_SUBSCRIBED))
        has_rows = connection.scalar(any_row)

    known = rows.get(name)
    if known and has_readers and (known.missing_since or _is_another(known.traits, traits)):
        earlier = f"“{known.traits['title']}”" if known.traits else "a publication"
        raise UnclearListOwner(
            f"The list under the name {name} was made for {earlier}, whose file was gone or replaced. If these are "
            f"this publication's readers: `crewroom publications keep {name}`. To start with none: "
            f"`crewroom publications forget {name}`."
        )
    if not known and not has_rows:
        _refuse_a_renamed_file(database, publication, rows)
        _refuse_a_former_name(database, name)
    if not known or known.traits != traits or known.missing_since:
        keep_list(database, publication)


def keep_list(database: Database, publication: Publication) -> None:
    """Record that the list under its name is this publication's."""
    _take_over_opt_outs(database, publication)
    record = {"traits": _traits(publication), "workspace": str(find_workspace()), "missing_since": None}
    with database.writing() as connection:
        connection.execute(database.insert_if_new(publications).values(name=publication.name, **record))
        connection.execute(update(publications).where(publications.c.name == publication.name).values(record))


def lists_without_a_file(database: Database) -> list[str]:
    """The names that have readers or editions, and no file."""
    with_readers = select(subscribers.c.publication).where(_IS_SUBSCRIBED)
    with_editions = select(drafts.c.publication)
    with database.reading() as connection:
        names = set(connection.scalars(union(with_readers, with_editions)))
    return sorted(names - publication_files().keys())


def note_missing_files(database: Database, names: list[str]) -> None:
    """Record that these lists' files are gone. A process with another workspace cannot tell."""
    workspace = str(find_workspace())
    for name in names:
        is_unmarked = (publications.c.name == name) & publications.c.missing_since.is_(None)
        unmarked = update(publications).where(is_unmarked, publications.c.workspace == workspace)
        with database.writing() as connection:
            connection.execute(database.insert_if_new(publications).values(name=name, traits={}, workspace=workspace))
            connection.execute(unmarked.values(missing_since=time.time()))


def advice_on_a_list_without_a_file(name: str) -> str:
    return (
        f"The publication {name} has a list or editions, but no file. If you renamed it: `crewroom publications rename "
        f"{name} NEW`. To remove what is left: `crewroom publications forget {name}`."
    )


def current_name(database: Database, former_name: str) -> str | None:
    query = select(former_names.c.publication).where(former_names.c.name == former_name)
    with database.reading() as connection:
        name: str | None = connection.scalar(query)
    return name


def remove_record(connection: Connection, name: str) -> None:
    connection.execute(delete(publications).where(publications.c.name == name))


def _refuse_a_renamed_file(database: Database, publication: Publication, rows: dict[str, Any]) -> None:
    """Raise if a list with no file has this title. Imported anew, that list would lose its opt-outs."""
    for name in lists_without_a_file(database):
        if name in rows and rows[name].traits.get("title") == publication.spec.title:
            raise UnclearListOwner(
                f"{publication.name} has the title of {name}, whose file is gone. If it was renamed: `crewroom "
                f"publications rename {name} {publication.name}`. If not: "
                f"`crewroom publications keep {publication.name}`."
            )


def _refuse_a_former_name(database: Database, name: str) -> None:
    if (now := current_name(database, name)) in publication_files():
        raise InputError(f"{name} was the name of {now}, and its readers' links still have it. Rename the file.")


def _take_over_opt_outs(database: Database, publication: Publication) -> None:
    """To its readers, a publication that is made anew under the title of a deleted one is the same."""
    with database.reading() as connection:
        rows = connection.execute(select(publications)).all()
    for row in rows:
        if row.name not in publication_files() and fold(row.traits.get("title", "")) == fold(publication.spec.title):
            Subscribers(database, publication.name).take_over_opt_outs(row.name)


def _traits(publication: Publication) -> dict[str, Any]:
    return publication.spec.model_dump(mode="json", include={"title", "sender", "crew", "inputs"})


def _is_another(before: dict[str, Any], now: dict[str, Any]) -> bool:
    changed = {key for key in now if before.get(key) != now[key]}
    return "title" in changed and len(changed) > 1
