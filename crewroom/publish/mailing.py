"""One sender's records of a mailing: its lease, and each recipient's state.

A recipient is marked just before the message is handed over, and again with the server's answer. After a crash between
the two, nobody can know whether it went: such a recipient is "unknown", and is mailed again only on request.
"""

import secrets
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import ColumnElement, Connection, func, select, update

from crewroom.errors import RunStopped, StoreError
from crewroom.publish.drafts import SERVICE
from crewroom.store.database import Database
from crewroom.store.tables import deliveries, drafts, subscribers

Result = TypeVar("Result")

PENDING = ["waiting", "to retry"]
_FIRST_PAUSE_SECONDS = 300
_LONGEST_PAUSE_SECONDS = 8 * 3600
_MAX_TRIES = 10
_MIN_RETRY_SECONDS = 3 * 86_400  # Retries by hand use up the tries, but not this time.
_OUTAGE_SECONDS = 60  # A send waits so long for a database that restarts.
_BATCH_SIZE = 200


class Lease(NamedTuple):
    """Which sender is at work on a mailing, and its latest heartbeat."""

    holder: str
    heartbeat: float


class Recipient(NamedTuple):
    """A subscriber or a channel, and how often it has answered "later"."""

    address: str
    tries: int


class Reader(NamedTuple):
    """What a subscriber's own message needs."""

    publication: str
    name: str
    token: str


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

    def release(self, problem: str = "", until: float | None = None) -> None:
        """Give up the lease, and store whether and when the mailing has to go on."""
        is_left = self._is_own & deliveries.c.state.in_([*PENDING, "handing over"])
        with self._database.writing() as connection:
            next_due = connection.scalar(select(func.min(deliveries.c.not_before)).where(is_left))
            state = "sent" if next_due is None else "sending"
            not_before = (until or time.time() + _FIRST_PAUSE_SECONDS) if problem else next_due
            held = update(drafts).where(self._is_held)
            connection.execute(held.values(holder=None, note=problem, state=state, not_before=not_before))

    def is_first_to_report_a_pause(self) -> bool:
        unreported = update(drafts).where(self._is_draft, ~drafts.c.pause_was_reported)
        with self._database.writing() as connection:
            return bool(connection.execute(unreported.values(pause_was_reported=True)).rowcount)

    def _take(self, is_free: ColumnElement[bool]) -> bool:
        free = update(drafts).where(self._is_draft, drafts.c.state == "sending", is_free)
        cut_short = update(deliveries).where(self._is_own, deliveries.c.state == "handing over")
        detail = "The sender stopped before it had the server's answer."
        with self._database.writing() as connection:
            if not connection.execute(free.values(holder=self.holder, held=time.time())).rowcount:
                return False
            # A service can be asked whether it has the draft.
            connection.execute(
                cut_short.where(deliveries.c.address == SERVICE).values(state="to retry", tries=1, not_before=0)
            )
            connection.execute(cut_short.values(state="unknown", detail=detail))
        return True

    def _renew(self, connection: Connection) -> bool:
        """Change the heartbeat, and return whether the lease is still this sender's."""
        return bool(connection.execute(update(drafts).where(self._is_held).values(held=time.time())).rowcount)

    # The recipients. Each of these waits for a database that is restarting, so that the send loses nothing by it.

    def publication(self) -> str:
        """The publication's current name, as it may be renamed during a send."""
        rows = self._rows(select(drafts.c.publication).where(self._is_draft))
        return str(rows[0].publication) if rows else ""

    def reader(self, address: str) -> Reader | None:
        """The subscriber with this address, or None if they have left."""
        is_theirs = (subscribers.c.publication == drafts.c.publication) & (subscribers.c.address == address)
        query = select(subscribers.c.publication, subscribers.c.name, subscribers.c.token)
        rows = self._rows(query.where(self._is_draft, is_theirs, subscribers.c.status == "subscribed"))
        return Reader(*rows[0]) if rows else None

    def time_of_message(self, number: int, since: float) -> float | None:
        """When the publication sent its nth latest message, if it has sent so many since then."""
        its_runs = select(drafts.c.run_id).where(drafts.c.publication == self.publication())
        query = select(deliveries.c.sent).where(deliveries.c.sent > since, deliveries.c.run_id.in_(its_runs))
        rows = self._rows(query.order_by(deliveries.c.sent.desc()).offset(number - 1).limit(1))
        return float(rows[0].sent) if rows else None

    def due_recipients(self) -> Iterator[Recipient]:
        """Each recipient who is due. Those who were tried before come last, so that they can hold up nobody."""
        for which in (deliveries.c.tries == 0, deliveries.c.tries > 0):
            after = ""
            while batch := self._due_after(after, which):
                yield from batch
                after = batch[-1].address

    def record(self, recipient: Recipient, state: str, detail: str = "", was_handed_over: bool = False) -> None:
        """Store a recipient's state. After a takeover, raise RunStopped, unless it tells what became of a message."""
        tries = recipient.tries
        if state == "to retry":
            tries += 1
            if tries >= _MAX_TRIES and self._is_past_retrying():
                state = "refused"
        pause = min(_FIRST_PAUSE_SECONDS * 2**recipient.tries, _LONGEST_PAUSE_SECONDS)
        self._store(recipient, state, detail, tries, pause, is_forced=was_handed_over)

    def put_back(self, recipient: Recipient, detail: str) -> None:
        """Have a recipient tried again, without counting a try: the failure is not known to be theirs."""
        self._store(recipient, "to retry", detail, max(recipient.tries, 1), _FIRST_PAUSE_SECONDS, is_forced=False)

    def _is_past_retrying(self) -> bool:
        approved = func.coalesce(drafts.c.approved, drafts.c.created)
        is_old = approved < time.time() - _MIN_RETRY_SECONDS
        return bool(self._rows(select(drafts.c.run_id).where(self._is_draft, is_old)))

    def _store(self, recipient: Recipient, state: str, detail: str, tries: int, pause: float, is_forced: bool) -> None:
        """Write a recipient's row. Unless `is_forced`, raise RunStopped if the lease is lost."""
        now = time.time()
        sent = now if state in ("handing over", "sent", "unknown") else None
        delivery = update(deliveries).where(self._is_own, deliveries.c.address == recipient.address)
        change = delivery.values(state=state, detail=detail, tries=tries, not_before=now + pause, sent=sent)

        def write() -> None:
            with self._database.writing() as connection:
                if not self._renew(connection) and not is_forced:
                    raise RunStopped
                connection.execute(change)

        _retry_on_store_error(write)

    def _due_after(self, address: str, which: ColumnElement[bool]) -> list[Recipient]:
        """The next batch, as a list can be long."""
        is_due = deliveries.c.state.in_(PENDING) & (deliveries.c.not_before <= time.time())
        query = (
            select(deliveries.c.address, deliveries.c.tries)
            .where(self._is_own, is_due, which, deliveries.c.address > address)
            .order_by(deliveries.c.address)
            .limit(_BATCH_SIZE)
        )
        return [Recipient(*row) for row in self._rows(query)]

    def _rows(self, query: Any) -> list[Any]:
        def read() -> list[Any]:
            with self._database.reading() as connection:
                return list(connection.execute(query))

        return _retry_on_store_error(read)


def _retry_on_store_error(work: Callable[[], Result]) -> Result:
    deadline = time.monotonic() + _OUTAGE_SECONDS
    while True:
        try:
            return work()
        except StoreError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.5)
