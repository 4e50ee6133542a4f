"""A publication's subscribers. Whoever left stays on record, so that only they themselves can bring them back."""

import hashlib
import secrets
import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, func, select, update

from crewroom.publish.lists import SubscriberList
from crewroom.records import to_csv
from crewroom.store.database import Database
from crewroom.store.tables import deliveries, drafts, outbox, subscribers

_ASK_AGAIN_SECONDS = 86_400
_CONFIRM_SECONDS = 7 * 86_400
_MAX_ASKED_AN_HOUR = 100
_MOST_NAMED = 50
_ERASED = "erased:"  # With the digest of an address, in its place.
_NOT_LISTED = "not listed"
_IS_SUBSCRIBED = subscribers.c.status == "subscribed"
_HAS_NOT_LEFT = subscribers.c.status != "unsubscribed"
_IS_ERASED = subscribers.c.address.startswith(_ERASED)


@dataclass(frozen=True)
class Subscriber:
    """A person on the list."""

    email: str
    name: str
    status: str  # subscribed, unsubscribed, or pending until they confirm.


def publication_of_link(database: Database, token: str) -> str | None:
    """The publication that a link to unsubscribe is for. The name in the link may be a former one."""
    with database.reading() as connection:
        name: str | None = connection.scalar(select(subscribers.c.publication).where(subscribers.c.token == token))
    return name


class Subscribers:
    """One publication's list."""

    def __init__(self, database: Database, publication: str) -> None:
        self._database = database
        self._publication = publication
        self._is_own = subscribers.c.publication == publication

    # Reading

    def read(
        self, everyone: bool = False, containing: str = "", limit: int | None = None, offset: int = 0
    ) -> list[Subscriber]:
        """The subscribers by address. `everyone` adds those who left or have not confirmed."""
        query = select(subscribers).where(self._matching(everyone, containing)).order_by(subscribers.c.address)
        with self._database.reading() as connection:
            rows = connection.execute(query.limit(limit).offset(offset))
            return [Subscriber(row.address, row.name, row.status) for row in rows]

    def count(self, everyone: bool = False, containing: str = "") -> int:
        with self._database.reading() as connection:
            return connection.scalar(select(func.count()).where(self._matching(everyone, containing))) or 0

    def holder_of(self, token: str) -> Subscriber | None:
        """Whose link to unsubscribe has this token."""
        row = self._find(subscribers.c.token == token)
        if not row:
            return None
        return Subscriber("This address" if row.address.startswith(_ERASED) else row.address, row.name, row.status)

    def was_removed(self, address: str) -> bool:
        """Whether an admin unsubscribed them, which can be undone."""
        return bool(self._find((subscribers.c.address == address) & subscribers.c.before_removal.is_not(None)))

    def export(self) -> str:
        """Everyone, as CSV."""
        people = [[person.email, person.name, person.status] for person in self.read(everyone=True)]
        return to_csv([["email", "name", "status"], *people])

    # What an admin does

    def preview(self, imported: SubscriberList) -> tuple[list[str], list[str]]:
        """Who of an import would be mailed, and who would not."""
        with self._database.reading() as connection:
            statuses = self._statuses(connection, imported)
        people = imported.people.items()
        out = {address for address, person in people if person.has_left or statuses[address] == "unsubscribed"}
        return [address for address in imported.people if address not in out], sorted(out)

    def import_list(self, imported: SubscriberList) -> str:
        """Import a list, all or nothing. Return a report, with each rejected row."""
        imported.require_answers()
        outcomes: Counter[str] = Counter()
        new_rows = []
        with self._database.writing() as connection:
            for address, old_status in self._statuses(connection, imported).items():
                person = imported.people[address]
                new_status = "unsubscribed" if person.has_left else "subscribed"
                outcomes[_outcome(old_status, new_status)] += 1
                if old_status is None:
                    new_rows.append(self._new_row(address, person.name, new_status))
                elif person.has_left:
                    theirs = update(subscribers).where(self._has_address(address))
                    connection.execute(theirs.values(status=new_status, before_removal=None))
                elif old_status == "pending":
                    has_not_left = update(subscribers).where(self._has_address(address), _HAS_NOT_LEFT)
                    connection.execute(has_not_left.values(status=new_status))
            if new_rows:
                connection.execute(self._database.insert_if_new(subscribers), new_rows)
        return _report(outcomes, imported)

    def remove(self, addresses: Iterable[str]) -> str:
        """Unsubscribe these, also those who are not on the list yet, and return a report."""
        removed = []
        unlisted = 0
        with self._database.writing() as connection:
            for address in sorted(addresses):
                listed = update(subscribers).where(self._has_address(address), _HAS_NOT_LEFT)
                leaving = {"status": "unsubscribed", "before_removal": subscribers.c.status, "confirmation": None}
                if connection.execute(listed.values(leaving)).rowcount:
                    removed.append(address)
                self._drop_waiting_mail(connection, address)
                if not connection.scalar(select(subscribers.c.token).where(self._has_address(_erased(address)))):
                    row = self._new_row(address, "", "unsubscribed") | {"before_removal": _NOT_LISTED}
                    added = self._database.insert_if_new(subscribers).values(row).returning(subscribers.c.token)
                    unlisted += len(connection.execute(added).all())
        others = f" {unlisted:,} not on the list will stay off it." if unlisted else ""
        named = ", ".join(removed[:_MOST_NAMED]) + (", …" if len(removed) > _MOST_NAMED else "")
        return f"Unsubscribed {len(removed):,}{': ' if removed else ''}{named}.{others}"

    def undo_removal(self, address: str) -> bool:
        """Put things as they were before `remove`. Whoever left by themselves stays out."""
        was_removed = self._has_address(address) & subscribers.c.before_removal.is_not(None)
        restored = {"status": subscribers.c.before_removal, "before_removal": None}
        with self._database.writing() as connection:
            was_unlisted = delete(subscribers).where(was_removed, subscribers.c.before_removal == _NOT_LISTED)
            changed = connection.execute(was_unlisted).rowcount
            return bool(changed + connection.execute(update(subscribers).where(was_removed).values(restored)).rowcount)

    def erase(self, address: str) -> bool:
        """Remove a person's address and name everywhere. A digest stays, by which an import knows to leave them out.

        Return whether they were on the list.
        """
        was_listed = bool(self._find(subscribers.c.address == address))
        with self._database.writing() as connection:
            self._erase(connection, address)
        return was_listed

    def keep_only_opt_outs(self) -> None:
        with self._database.writing() as connection:
            connection.execute(delete(subscribers).where(self._is_own, _HAS_NOT_LEFT))
            for address in connection.scalars(select(subscribers.c.address).where(self._is_own, ~_IS_ERASED)).all():
                self._erase(connection, address)

    def take_over_opt_outs(self, other: str) -> None:
        """Keep out those who had left a deleted publication, of which this one is a new start."""
        theirs = select(subscribers.c.address).where(subscribers.c.publication == other, _IS_ERASED)
        with self._database.writing() as connection:
            if rows := [self._new_row(digest, "", "unsubscribed") for digest in connection.scalars(theirs).all()]:
                connection.execute(self._database.insert_if_new(subscribers), rows)
            self.unsubscribe_the_erased(connection)

    def unsubscribe_the_erased(self, connection: Connection) -> None:
        """After two lists were joined: whoever had left one of them stays out, though only their digest says so."""
        digests = set(connection.scalars(select(subscribers.c.address).where(self._is_own, _IS_ERASED)))
        readers = connection.scalars(select(subscribers.c.address).where(self._is_own, _IS_SUBSCRIBED)).all()
        for address in readers:
            if _erased(address) in digests:
                connection.execute(update(subscribers).where(self._has_address(address)).values(status="unsubscribed"))

    # What a reader does

    def too_many_were_asked(self) -> bool:
        asked_this_hour = select(func.count()).where(subscribers.c.asked > time.time() - 3600)
        with self._database.reading() as connection:
            return (connection.scalar(asked_this_hour) or 0) >= _MAX_ASKED_AN_HOUR

    def ask_to_confirm(self, address: str) -> str | None:
        """The token to mail, or None if they are subscribed or were asked today."""
        now = time.time()
        token = secrets.token_urlsafe(24)
        not_asked_today = func.coalesce(subscribers.c.asked, 0) < now - _ASK_AGAIN_SECONDS
        to_ask = update(subscribers).where(self._has_address(address), ~_IS_SUBSCRIBED, not_asked_today)
        with self._database.writing() as connection:
            connection.execute(self._database.insert_if_new(subscribers).values(self._new_row(address, "", "pending")))
            is_asked = connection.execute(to_ask.values(asked=now, confirmation=token)).rowcount
        return token if is_asked else None

    def confirm(self, token: str) -> bool:
        is_valid = (subscribers.c.confirmation == token) & (subscribers.c.asked > time.time() - _CONFIRM_SECONDS)
        confirming = update(subscribers).where(self._is_own, is_valid).returning(subscribers.c.address)
        with self._database.writing() as connection:
            address = connection.scalar(confirming.values(status="subscribed", asked=None, before_removal=None))
            if address:
                connection.execute(delete(subscribers).where(self._has_address(_erased(address))))
        return bool(address)

    def was_confirmed_with(self, token: str) -> bool:
        """Whether this link has made someone a subscriber, who still is one."""
        return bool(self._find((subscribers.c.confirmation == token) & _IS_SUBSCRIBED))

    def unsubscribe(self, token: str) -> None:
        leaving = update(subscribers).where(self._is_own, subscribers.c.token == token)
        with self._database.writing() as connection:
            connection.execute(
                leaving.values(status="unsubscribed", confirmation=None, asked=None, before_removal=None)
            )

    def _matching(self, everyone: bool, containing: str) -> ColumnElement[bool]:
        in_address = subscribers.c.address.icontains(containing, autoescape=True)
        in_name = subscribers.c.name.icontains(containing, autoescape=True)
        return self._is_own & (in_address | in_name) & (~_IS_ERASED if everyone else _IS_SUBSCRIBED)

    def _statuses(self, connection: Connection, imported: SubscriberList) -> dict[str, str | None]:
        """The status that each imported address has now."""
        known = dict(connection.execute(select(subscribers.c.address, subscribers.c.status).where(self._is_own)).all())
        return {address: known.get(_erased(address)) or known.get(address) for address in imported.people}

    def _erase(self, connection: Connection, address: str) -> None:
        digest = _erased(address)
        token = connection.scalar(delete(subscribers).where(self._has_address(address)).returning(subscribers.c.token))
        row = self._new_row(digest, "", "unsubscribed")
        connection.execute(self._database.insert_if_new(subscribers).values(row | {"token": token or row["token"]}))
        self._drop_waiting_mail(connection, address)

        its_runs = select(drafts.c.run_id).where(drafts.c.publication == self._publication)
        theirs = update(deliveries).where(deliveries.c.run_id.in_(its_runs), deliveries.c.address == address)
        connection.execute(theirs.values(address=_ERASED + secrets.token_hex(6), detail=""))  # The counts stay.

    def _drop_waiting_mail(self, connection: Connection, address: str) -> None:
        connection.execute(delete(outbox).where(outbox.c.publication == self._publication, outbox.c.address == address))

    def _find(self, which: ColumnElement[bool]) -> Any:
        with self._database.reading() as connection:
            return connection.execute(select(subscribers).where(self._is_own, which)).first()

    def _has_address(self, address: str) -> ColumnElement[bool]:
        return self._is_own & (subscribers.c.address == address)

    def _new_row(self, address: str, name: str, status: str) -> dict[str, Any]:
        return {
            "publication": self._publication,
            "address": address,
            "name": name,
            "status": status,
            "token": secrets.token_urlsafe(24),
            "created": time.time(),
        }


def _erased(address: str) -> str:
    return _ERASED + hashlib.sha256(address.encode()).hexdigest()


def _outcome(old_status: str | None, new_status: str) -> str:
    if new_status == "unsubscribed":
        return "unsubscribed"
    if old_status == "unsubscribed":
        return "left earlier and stay out"
    return "subscribed already" if old_status == "subscribed" else "added"


def _report(outcomes: Counter[str], imported: SubscriberList) -> str:
    others = {name: outcomes[name] for name in ("subscribed already", "unsubscribed", "left earlier and stay out")}
    others["repeated"] = imported.repeated
    others["rejected"] = len(imported.rejected)

    totals = [f"{outcomes['added']:,} added"]
    totals += [f"{count:,} {name}" for name, count in others.items() if count]
    rejections = [f"Rejected, {reason}." for reason in imported.rejected]
    return "\n".join([f"{', '.join(totals)}.", *rejections])
