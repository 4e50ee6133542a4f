"""Sends an approved edition to each recipient once.

A recipient is marked just before the message is handed over, and again with the server's answer. After a crash between
the two, nobody can know whether it went: such a recipient is "unknown", and is mailed again only on request.
"""

import secrets
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from threading import Event
from typing import Any
from urllib.parse import quote

from filelock import FileLock, Timeout
from sqlalchemy import ColumnElement, func, select, update

from crewroom.errors import CrewroomError, RunStopped
from crewroom.publish import channels
from crewroom.publish.approval import CHANNEL
from crewroom.publish.drafts import Draft
from crewroom.publish.smtp import Lost, Mailer, MailError
from crewroom.settings import Settings
from crewroom.store.database import Database, open_database
from crewroom.store.tables import deliveries, drafts, subscribers

_LEASE_SECONDS = 180
_FIRST_PAUSE_SECONDS, _MOST_TRIES = 300, 6
_BATCH, _MOST_LOST_IN_A_ROW = 200, 2
_OPEN = ("waiting", "to retry")


@dataclass(frozen=True)
class Receipt:
    counts: dict[str, int]
    problems: list[str]

    def __str__(self) -> str:
        return "\n".join(
            [", ".join(f"{count:,} {state}" for state, count in self.counts.items()) + ".", *self.problems]
        )


def receipt_of(database: Database, run_id: str, most: int | None = None) -> Receipt:
    own = deliveries.c.run_id == run_id
    troubled = select(deliveries).where(own, deliveries.c.state.in_(["refused", "to retry", "unknown"])).limit(most)
    with database.reading() as connection:
        counts = connection.execute(select(deliveries.c.state, func.count()).where(own).group_by(deliveries.c.state))
        totals = {"sent": 0} | dict(counts.all())
        return Receipt(totals, [f"{row.address}: {row.state}. {row.detail}" for row in connection.execute(troubled)])


def try_again(database: Database, run_id: str, unknown_too: bool = False) -> None:
    """Makes those that are to be retried due at once."""
    which = (deliveries.c.run_id == run_id) & deliveries.c.state.in_([*_OPEN, *["unknown"] * unknown_too])
    with database.writing() as connection:
        if connection.execute(update(deliveries).where(which).values(state="waiting", not_before=0)).rowcount:
            connection.execute(update(drafts).where(drafts.c.run_id == run_id).values(state="sending", not_before=0))


def deliver(settings: Settings, draft: Draft, is_over: Callable[[], bool] = lambda: False) -> bool:
    """To all who are due. Returns False if another process is at it, and raises if the mail server cannot be used."""
    sender = _Sender(settings, draft)
    with ExitStack() as stack:
        if not sender.take_over(stack):
            return False
        try:
            sender.send_all(stack, is_over)
        except RunStopped:
            return False
        except BaseException as error:  # Ctrl-C too, so that the next sender need not wait for the lease to end.
            sender.hand_back(str(error) if isinstance(error, CrewroomError) else f"Stopped by {type(error).__name__}.")
            raise
        sender.hand_back("")
    return True


class _Sender:
    def __init__(self, settings: Settings, draft: Draft) -> None:
        assert draft.letter
        self._settings, self._database, self._letter = settings, open_database(settings), draft.letter
        self._run_id, self._id = draft.run_id, secrets.token_hex(6)
        self._own, self._draft = deliveries.c.run_id == draft.run_id, drafts.c.run_id == draft.run_id
        self._mailer: Mailer | None = None
        self._lost_in_a_row = 0

    def take_over(self, stack: ExitStack) -> bool:
        """One sender at a time, so that the rate holds. A dead one's place is free at once on its own machine."""
        folder = self._database.home / "sending"
        folder.mkdir(exist_ok=True)
        stack.callback((folder / self._id).unlink, missing_ok=True)
        stack.enter_context(FileLock(folder / self._id))
        with self._database.reading() as connection:
            holder = connection.scalar(select(drafts.c.holder).where(self._draft))
        is_free = drafts.c.holder.is_(None) | (drafts.c.held < time.time() - _LEASE_SECONDS)
        if holder and (folder / holder).exists():
            with suppress(Timeout), FileLock(folder / holder, blocking=False):
                is_free |= drafts.c.holder == holder
        with self._database.writing() as connection:
            taking = update(drafts).where(self._draft, drafts.c.state == "sending", is_free)
            if not connection.execute(taking.values(holder=self._id, held=time.time())).rowcount:
                return False
            cut_short = {"state": "unknown", "detail": "The sender stopped before it had the server's answer."}
            connection.execute(
                update(deliveries).where(self._own, deliveries.c.state == "handing over").values(cut_short)
            )
        return True

    def send_all(self, stack: ExitStack, is_over: Callable[[], bool]) -> None:
        last, next_turn = "", 0.0
        while batch := self._due_after(last):
            for row in batch:
                time.sleep(max(0, next_turn - time.monotonic()))
                if is_over():
                    return
                last, next_turn = row.address, time.monotonic() + 1 / self._settings.mail_rate
                if row.address.startswith(CHANNEL):
                    self._post(row)
                else:
                    self._mailer = self._mailer or stack.enter_context(Mailer(self._settings))
                    self._mail(self._mailer, row)

    def hand_back(self, problem: str) -> None:
        is_open = deliveries.c.state.in_([*_OPEN, "handing over"])
        with self._database.writing() as connection:
            due = connection.scalar(select(func.min(deliveries.c.not_before)).where(self._own, is_open))
            changes: dict[str, Any] = {"holder": None, "note": problem, "state": "sent" if due is None else "sending"}
            changes["not_before"] = time.time() + _FIRST_PAUSE_SECONDS if problem else due
            connection.execute(update(drafts).where(self._draft, drafts.c.holder == self._id).values(changes))

    def _due_after(self, address: str) -> list[Any]:
        is_due = deliveries.c.state.in_(_OPEN) & (deliveries.c.not_before <= time.time())
        query = select(deliveries).where(self._own, is_due, deliveries.c.address > address)
        with self._database.reading() as connection:
            return list(connection.execute(query.order_by(deliveries.c.address).limit(_BATCH)))

    def _mail(self, mailer: Mailer, row: Any) -> None:
        which = (subscribers.c.publication == self._letter.publication) & (subscribers.c.address == row.address)
        with self._database.reading() as connection:
            reader = connection.execute(select(subscribers).where(which)).first()
        if not reader or reader.status != "subscribed":
            return self._record(row, "unsubscribed meanwhile")
        base = self._settings.public_url
        link = base and f"{base}/p/{quote(self._letter.publication)}/unsubscribe/{reader.token}"
        message, handed = self._letter.message(row.address, reader.name, link, self._run_id), Event()

        def hand_over() -> None:
            self._record(row, "handing over")
            handed.set()

        try:
            code, text = mailer.send(self._letter.sender_address, row.address, message, hand_over)
        except Lost as error:
            self._record(row, "unknown" if handed.is_set() else "to retry", str(error), was_handed=handed.is_set())
            self._lost_in_a_row += 1
            if self._lost_in_a_row >= _MOST_LOST_IN_A_ROW:
                raise MailError(f"{error} The rest will be tried again.") from None
            return None
        self._lost_in_a_row = 0
        state = "sent" if code == 250 and handed.is_set() else "refused" if code >= 500 else "to retry"
        return self._record(row, state, f"{code} {text}", was_handed=handed.is_set())

    def _post(self, row: Any) -> None:
        """A failure may have come after some parts were posted, so it is not retried unasked."""
        self._record(row, "handing over")
        is_posted = channels.post(self._settings.variable(row.address.removeprefix(CHANNEL)) or "", self._letter)
        problem = "Its URL is wrong, or the service did not take all of it."
        self._record(row, "sent" if is_posted else "unknown", "" if is_posted else problem, was_handed=True)

    def _record(self, row: Any, state: str, detail: str = "", was_handed: bool = False) -> None:
        """Only the holder starts on a recipient. What the server answered is worth writing even after a takeover."""
        tries = row.tries + (state == "to retry")
        changes = {"state": "refused" if tries >= _MOST_TRIES and state == "to retry" else state, "detail": detail}
        changes |= {"tries": tries, "not_before": time.time() + _FIRST_PAUSE_SECONDS * 2**row.tries}
        which: ColumnElement[bool] = self._own & (deliveries.c.address == row.address)
        with self._database.writing() as connection:
            holding = update(drafts).where(self._draft, drafts.c.holder == self._id).values(held=time.time())
            if not connection.execute(holding).rowcount and not was_handed:
                raise RunStopped
            connection.execute(update(deliveries).where(which).values(changes))
