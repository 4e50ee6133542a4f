"""Creates, changes, renames and deletes a publication: its file together with all that is stored under its name."""

import re
from collections.abc import Iterable
from typing import Any

from sqlalchemy import Connection, delete, insert, select, update

from crewroom.desk.series import PUBLICATION, Series
from crewroom.errors import InputError, not_found
from crewroom.publish.drafts import unfinished_sends
from crewroom.publish.publications import Publication, load_publication, publication_files, save_publication
from crewroom.publish.registry import check_list, keep_list, lists_without_a_file, remove_record
from crewroom.publish.subscribers import Subscribers
from crewroom.store.database import Database
from crewroom.store.tables import deliveries, drafts, former_names, outbox, schedules, subscribers


def create_publication(database: Database, title: str, crew: str, inputs: dict[str, Any]) -> Publication:
    stem = "-".join(re.findall("[a-z0-9]+", title.lower()))[:40].rstrip("-") or "publication"
    taken = {*publication_files(), *lists_without_a_file(database), *_former_names(database)}
    name = stem
    number = 1
    while name in taken:
        number += 1
        name = f"{stem}-{number}"
    return save_publication(name, "", {"title": title, "crew": crew, "inputs": inputs})


def change_publication(database: Database, before: Publication, as_opened: str, changes: dict[str, Any]) -> Publication:
    """Save changes to the file. However many they are, it stays the same publication."""
    check_list(database, before)
    publication = save_publication(before.name, as_opened, changes)
    keep_list(database, publication)
    return publication


def set_paused(name: str, is_paused: bool) -> None:
    publication = load_publication(name)
    save_publication(name, publication.text, {"paused": is_paused or None})


def rename_publication(database: Database, old: str, new: str) -> None:
    """Move the file, unless that was done by hand, and with it the list, the editions and the schedule."""
    files = publication_files()
    orphans = lists_without_a_file(database)
    if old in files:
        of_others = [name for name, now in _former_names(database).items() if now != old]
        others = {*files, *orphans, *of_others} - {old}  # So a name may change only its case.
        _refuse_a_bad_name(new, taken=[old] if new == old else others)
        check_list(database, load_publication(old))
    elif old not in orphans and not Subscribers(database, old).read(everyone=True, limit=1):
        raise not_found("publication", old, [*files, *orphans])
    elif new not in files:
        problem = f"{old} has no file, so its list can go only to a publication that has one, and {new} has none."
        raise InputError(problem)

    with database.writing() as connection:
        _move_subscribers(connection, old, new)
        Subscribers(database, new).unsubscribe_the_erased(connection)
        for table in (drafts, outbox, former_names):
            connection.execute(update(table).where(table.c.publication == old).values(publication=new))
        connection.execute(delete(schedules).where(schedules.c.publication == (new if old in files else old)))
        connection.execute(update(schedules).where(schedules.c.publication == old).values(publication=new))
        connection.execute(delete(former_names).where(former_names.c.name.in_([old, new])))
        connection.execute(insert(former_names).values(name=old, publication=new))
        Series(database, PUBLICATION + old, None).rename(connection, PUBLICATION + new)
        remove_record(connection, old)
        remove_record(connection, new)
        if old in files:  # Last, and inside the transaction: if it fails, nothing has changed.
            try:
                files[old].rename(files[old].with_stem(new))
            except OSError as error:
                raise InputError(f"{files[old]} cannot be renamed: {error.strerror}.") from None
    keep_list(database, load_publication(new))


def forget_list(database: Database, name: str) -> None:
    """Remove the readers and the record of its editions. The runs stay, and so do the opt-outs, with its title."""
    if name not in publication_files() and name not in lists_without_a_file(database):
        raise not_found("publication", name, publication_files())
    if any(draft.is_being_sent for draft in unfinished_sends(database, name)):
        raise InputError(f"An edition of {name} is being sent just now. Pause the publication first.")

    Subscribers(database, name).keep_only_opt_outs()
    its_runs = select(drafts.c.run_id).where(drafts.c.publication == name)
    with database.writing() as connection:
        connection.execute(delete(deliveries).where(deliveries.c.run_id.in_(its_runs)))
        for table in (drafts, outbox, former_names, schedules):
            connection.execute(delete(table).where(table.c.publication == name))
        Series(database, PUBLICATION + name, None).forget(connection)


def delete_publication(database: Database, name: str) -> None:
    forget_list(database, name)
    if path := publication_files().get(name):
        try:
            path.unlink()
        except OSError as error:
            raise InputError(f"Its list is removed, but {path} cannot be deleted: {error.strerror}.") from None


def _former_names(database: Database) -> dict[str, str]:
    """Each name that readers' links may still have, and what that publication is called now."""
    with database.reading() as connection:
        return {row.name: row.publication for row in connection.execute(select(former_names))}


def _refuse_a_bad_name(name: str, taken: Iterable[str]) -> None:
    if not re.fullmatch(r"[A-Za-z0-9][\w-]{0,63}", name, re.ASCII):
        raise InputError("A publication's name is up to 64 letters, digits, '_' and '-'.")
    if name.lower() in map(str.lower, taken):
        raise InputError(f"A publication or a list is or was called '{name}'. Choose another name.")


def _move_subscribers(connection: Connection, old: str, new: str) -> None:
    """Merge the lists. Someone on both keeps the old row, whose link is in their mails, and either opt-out."""
    on_the_old_list = select(subscribers.c.address).where(subscribers.c.publication == old)
    is_on_both = (subscribers.c.publication == new) & subscribers.c.address.in_(on_the_old_list)
    have_left = select(subscribers.c.address).where(is_on_both, subscribers.c.status == "unsubscribed")
    their_old_rows = update(subscribers).where(subscribers.c.publication == old, subscribers.c.address.in_(have_left))
    connection.execute(their_old_rows.values(status="unsubscribed"))
    connection.execute(delete(subscribers).where(is_on_both))
    connection.execute(update(subscribers).where(subscribers.c.publication == old).values(publication=new))
