"""A publication's subscribers. Whoever left stays on record, so that only they themselves can bring them back."""

import csv
import io
import secrets
import time
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, func, select, update

from crewroom.publish.lists import Listed
from crewroom.store.database import Database
from crewroom.store.tables import subscribers

_ASK_AGAIN_SECONDS, _CONFIRM_SECONDS = 86_400, 7 * 86_400
_MOST_ASKED_AN_HOUR = 100
_OUTCOMES = {"subscribed": "subscribed already", "unsubscribed": "left earlier and stay out"}


@dataclass(frozen=True)
class Subscriber:
    email: str
    name: str
    status: str  # subscribed, unsubscribed, or pending until they confirm.


class Subscribers:
    def __init__(self, database: Database, publication: str) -> None:
        self._database, self._publication = database, publication
        self._own = subscribers.c.publication == publication

    def read(self, everyone: bool = False, containing: str = "", limit: int | None = None) -> list[Subscriber]:
        query = select(subscribers).where(
            self._own, subscribers.c.address.contains(containing.lower(), autoescape=True)
        )
        query = query if everyone else query.where(subscribers.c.status == "subscribed")
        with self._database.reading() as connection:
            rows = connection.execute(query.order_by(subscribers.c.address).limit(limit))
            return [Subscriber(row.address, row.name, row.status) for row in rows]

    def count(self) -> int:
        with self._database.reading() as connection:
            return connection.scalar(select(func.count()).where(self._own, subscribers.c.status == "subscribed")) or 0

    def take(self, listed: Listed) -> str:
        """All or nothing. Returns a report, with each rejected row."""
        counts = dict.fromkeys(("added", "subscribed already", "unsubscribed", "left earlier and stay out"), 0)
        with self._database.writing() as connection:
            known = dict(connection.execute(select(subscribers.c.address, subscribers.c.status).where(self._own)).all())
            fresh = []
            for address, (name, has_left) in listed.people.items():
                old, new = known.get(address), "unsubscribed" if has_left else "subscribed"
                counts["unsubscribed" if has_left else _OUTCOMES.get(str(old), "added")] += 1
                if old is None:
                    fresh.append(self._row(address, name, new))
                elif old not in (new, "unsubscribed"):
                    connection.execute(update(subscribers).where(self._is(address), _has_not_left()).values(status=new))
            if fresh:
                connection.execute(self._database.insert_if_new(subscribers), fresh)
        counts |= {"repeated": listed.repeated, "rejected": len(listed.rejected)}
        summary = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count or what == "added")
        return "\n".join([f"{summary}.", *(f"Rejected, {reason}." for reason in listed.rejected)])

    def remove(self, addresses: set[str]) -> int:
        """How many were on the list."""
        leaving = update(subscribers).where(_has_not_left()).values(status="unsubscribed")
        with self._database.writing() as connection:
            return sum(connection.execute(leaving.where(self._is(address))).rowcount for address in addresses)

    def export(self) -> str:
        """As CSV. A cell that a spreadsheet would take for a formula gets an apostrophe."""
        text = io.StringIO()
        rows = [("email", "name", "status"), *((one.email, one.name, one.status) for one in self.read(everyone=True))]
        csv.writer(text).writerows([f"'{cell}" if cell[:1] in tuple("=+-@") else cell for cell in row] for row in rows)
        return text.getvalue()

    def ask_to_confirm(self, address: str) -> str | None:
        """The token to mail, or None if they are subscribed, were asked today, or too many were asked this hour."""
        now, token = time.time(), secrets.token_urlsafe(24)
        is_due = (subscribers.c.status != "subscribed") & (
            func.coalesce(subscribers.c.asked, 0) < now - _ASK_AGAIN_SECONDS
        )
        with self._database.writing() as connection:
            asked_lately = connection.scalar(select(func.count()).where(subscribers.c.asked > now - 3600)) or 0
            if asked_lately >= _MOST_ASKED_AN_HOUR:
                return None
            connection.execute(self._database.insert_if_new(subscribers).values(self._row(address, "", "pending")))
            asking = update(subscribers).where(self._is(address), is_due).values(asked=now, confirmation=token)
            return token if connection.execute(asking).rowcount else None

    def forget_asking(self, address: str) -> None:
        with self._database.writing() as connection:
            connection.execute(update(subscribers).where(self._is(address)).values(asked=None, confirmation=None))

    def confirm(self, token: str) -> bool:
        which = (subscribers.c.confirmation == token) & (subscribers.c.asked > time.time() - _CONFIRM_SECONDS)
        return self._set(which, status="subscribed", confirmation=None)

    def holder_of(self, token: str) -> Subscriber | None:
        with self._database.reading() as connection:
            row = connection.execute(select(subscribers).where(self._own, subscribers.c.token == token)).first()
        return Subscriber(row.address, row.name, row.status) if row else None

    def unsubscribe(self, token: str) -> None:
        self._set(subscribers.c.token == token, status="unsubscribed", confirmation=None)

    def _set(self, which: ColumnElement[bool], **values: Any) -> bool:
        with self._database.writing() as connection:
            return bool(connection.execute(update(subscribers).where(self._own, which).values(values)).rowcount)

    def _is(self, address: str) -> ColumnElement[bool]:
        return self._own & (subscribers.c.address == address)

    def _row(self, address: str, name: str, status: str) -> dict[str, Any]:
        own = {"address": address, "name": name, "status": status, "token": secrets.token_urlsafe(24)}
        return own | {"publication": self._publication, "created": time.time()}


def _has_not_left() -> ColumnElement[bool]:
    return subscribers.c.status != "unsubscribed"
