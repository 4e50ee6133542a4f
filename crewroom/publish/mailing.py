"""One sender's records of a mailing: its lease, and each recipient's state.

A recipient is marked just before the message is handed over, and again with the server's answer. After a crash between
the two, nobody can know whether it went: such a recipient is "unknown", and is mailed again only on request.
"""

import secrets
import time
from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select, update

from crewroom.errors import RunStopped
from crewroom.store.database import Database
from crewroom.store.tables import deliveries, drafts

PENDING = ["waiting", "to retry"]
_FIRST_PAUSE_SECONDS = 300
_MAX_TRIES = 6
_BATCH_SIZE = 200


class Lease(NamedTuple):
    """Which sender is at work on a mailing, and its latest heartbeat."""

    holder: str
    heartbeat: float


class Recipient(NamedTuple):
    """A subscriber or a channel, and how often it has answered "later"."""

    address: str
    tries: int


class Mailing:
    """The sending of one draft. Only the holder of its lease starts on a recipient, so that the rate holds."""

    def __init__(self, database: Database, run_id: str) -> None:
        self.run_id = run_id
        self.holder = f"mail-{secrets.token_hex(6)}"  # This sender's name.
        self._database = database
        self._is_draft = drafts.c.run_id == run_id
        self._is_held = self._is_draft & (drafts.c.holder == self.holder)
        self._is_own = deliveries.c.run_id == run_id

    # The lease

    def lease(self) -> Lease | None:
        query = select(drafts.c.holder, drafts.c.held).where(self._is_draft, drafts.c.holder.is_not(None))
        with self._database.reading() as connection:
            row = connection.execute(query).first()
        return Lease(*row) if row else None

    def claim(self) -> bool:
        """Take the lease if nobody has it."""
        return self._take(drafts.c.holder.is_(None))

    def take_over(self, lease: Lease) -> bool:
        """Take a lease that was abandoned, unless its holder has shown life since it was read."""
        return self._take((drafts.c.holder == lease.holder) & (drafts.c.held == lease.heartbeat))

    def heartbeat(self) -> None:
        with self._database.writing() as connection:
            self._renew(connection)

    def release(self, problem: str = "") -> None:
        """Give up the lease, and store whether and when the mailing has to go on."""
        is_left = self._is_own & deliveries.c.state.in_([*PENDING, "handing over"])
        with self._database.writing() as connection:
            next_due = connection.scalar(select(func.min(deliveries.c.not_before)).where(is_left))
            state = "sent" if next_due is None else "sending"
            not_before = time.time() + _FIRST_PAUSE_SECONDS if problem else next_due
            held = update(drafts).where(self._is_held)
            connection.execute(held.values(holder=None, note=problem, state=state, not_before=not_before))

    def _take(self, is_free: ColumnElement[bool]) -> bool:
        free = update(drafts).where(self._is_draft, drafts.c.state == "sending", is_free)
        cut_short = update(deliveries).where(self._is_own, deliveries.c.state == "handing over")
        detail = "The sender stopped before it had the server's answer."
        with self._database.writing() as connection:
            if not connection.execute(free.values(holder=self.holder, held=time.time())).rowcount:
                return False
            connection.execute(cut_short.values(state="unknown", detail=detail))
        return True

    def _renew(self, connection: Connection) -> bool:
        """Change the heartbeat, and return whether the lease is still this sender's."""
        return bool(connection.execute(update(drafts).where(self._is_held).values(held=time.time())).rowcount)

    # The recipients

    def due_recipients(self) -> Iterator[Recipient]:
        """Each recipient who is due, once. They are read in batches, as a list can be long."""
        after = ""
        while batch := self._due_after(after):
            yield from batch
            after = batch[-1].address

    def record(self, recipient: Recipient, state: str, detail: str = "", was_handed_over: bool = False) -> None:
        """Store a recipient's state. After a takeover, raise RunStopped, unless it tells what became of a message."""
        tries = recipient.tries
        if state == "to retry":
            tries += 1
            if tries >= _MAX_TRIES:
                state = "refused"
        not_before = time.time() + _FIRST_PAUSE_SECONDS * 2**recipient.tries

        delivery = update(deliveries).where(self._is_own, deliveries.c.address == recipient.address)
        with self._database.writing() as connection:
            if not self._renew(connection) and not was_handed_over:
                raise RunStopped
            connection.execute(delivery.values(state=state, detail=detail, tries=tries, not_before=not_before))

    def _due_after(self, address: str) -> list[Recipient]:
        is_due = deliveries.c.state.in_(PENDING) & (deliveries.c.not_before <= time.time())
        query = (
            select(deliveries.c.address, deliveries.c.tries)
            .where(self._is_own, is_due, deliveries.c.address > address)
            .order_by(deliveries.c.address)
            .limit(_BATCH_SIZE)
        )
        with self._database.reading() as connection:
            return [Recipient(*row) for row in connection.execute(query)]
