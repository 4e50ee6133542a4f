"""Sends an approved edition to each recipient once, and says how far that has come."""

import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import func, select, update

from crewroom.errors import CrewroomError, RunStopped, StoreError
from crewroom.publish.drafts import SERVICE, Draft, read_draft
from crewroom.publish.mailing import PENDING, Mailing
from crewroom.publish.notices import tell_owner_about
from crewroom.publish.pacing import SendLater
from crewroom.publish.sender import Sender
from crewroom.publish.smtp import MailError
from crewroom.settings import Settings
from crewroom.store.database import Database, open_database
from crewroom.store.lease import LeaseWatch, holding_lease
from crewroom.store.tables import deliveries, drafts

_POLL_SECONDS = 0.25
_HELD_SECONDS = 10  # Then the publication's file is read again, as it may have been changed.
_PROBLEMS_IN_A_NOTICE = 20


def deliver(settings: Settings, draft: Draft, is_over: Callable[[], bool] = lambda: False) -> bool:
    """Send to all who are due. Return False if another process is at it, and raise if the mail server fails."""
    assert draft.letter
    database = open_database(settings)
    mailing = Mailing(database, draft.run_id)

    with holding_lease(database, mailing.holder, mailing.heartbeat):
        if not _take_lease(mailing, LeaseWatch(database), is_over):
            return False
        try:
            with closing(Sender(settings, mailing, draft.letter)) as sender:
                sender.send_all(is_over)
        except RunStopped:
            return False
        except SendLater as error:
            mailing.release(str(error), time.time() + _HELD_SECONDS)
            if error.is_at_a_limit and not draft.note:
                advice = "To have it go on sooner, raise the limit in the publication's settings."
                tell_owner_about(settings, read_draft(database, draft.run_id), "sending is held", f"{error} {advice}")
            raise
        except MailError as error:
            mailing.release(str(error))
            _report_the_pause(settings, mailing, error)
            raise
        except StoreError as error:
            mailing.release(str(error), until=time.time())
            raise
        except BaseException as error:  # Ctrl-C too, so that the next sender need not wait.
            mailing.release(str(error) if isinstance(error, CrewroomError) else f"Stopped by {type(error).__name__}.")
            raise
        mailing.release()
    _report_the_end(settings, read_draft(database, draft.run_id))
    return True


def _report_the_end(settings: Settings, draft: Draft) -> None:
    receipt = receipt_of(open_database(settings), draft.run_id, _PROBLEMS_IN_A_NOTICE)
    if receipt.was_refused_by_all:
        text = f"{receipt}\n`crewroom send {draft.run_id}` tries them all again."
        tell_owner_about(settings, draft, "the edition reached nobody", text)
    elif draft.state == "sent" and "unknown" in receipt.counts:
        tell_owner_about(settings, draft, "some may lack the edition", f"{receipt}\n{_on_unknown_ones(draft.run_id)}")
    elif receipt.link and settings.smtp_url:
        tell_owner_about(settings, draft, "the edition is ready to send", str(receipt))


def _on_unknown_ones(run_id: str) -> str:
    return (
        "Those who are unknown may or may not have it. It goes to them again only if you press "
        f"“Send again to the unknown ones”, or run `crewroom send {run_id} --resend-unknown`."
    )


def _report_the_pause(settings: Settings, mailing: Mailing, error: MailError) -> None:
    if not mailing.is_first_to_report_a_pause():
        return
    database = open_database(settings)
    receipt = receipt_of(database, mailing.run_id, max_problems=0)
    lines = [f"At {datetime.now(UTC):%H:%M UTC on %d %B} it stood at: {receipt}", str(error)]
    lines.append("For those who still wait, a worker goes on by itself, and so does `crewroom send`.")
    if "unknown" in receipt.counts:
        lines.append(_on_unknown_ones(mailing.run_id))
    text = "\n".join([*lines, "This notice may have been held up too. The link shows how far the send is now."])
    tell_owner_about(settings, read_draft(database, mailing.run_id), "sending has paused", text)


def _take_lease(mailing: Mailing, watch: LeaseWatch, is_over: Callable[[], bool]) -> bool:
    """Become the mailing's one sender. If it has one, watch until that shows life or proves to be gone."""
    first_seen = None
    # A claim is a write, so a locked database, which stops the holder's heartbeat, stops this watch too.
    while not mailing.claim():
        lease = mailing.lease()
        first_seen = first_seen or lease
        if not lease or lease != first_seen or is_over():
            return False
        if watch.abandoned({lease.holder: lease.heartbeat}):
            return mailing.take_over(lease)
        time.sleep(_POLL_SECONDS)
    return True


def retry(database: Database, run_id: str, unknown_too: bool = False) -> None:
    """Make those who wait for a retry due at once, and those who were refused if everyone was."""
    states = [*PENDING, "unknown"] if unknown_too else [*PENDING]
    if receipt_of(database, run_id, max_problems=0).was_refused_by_all:
        states.append("refused")
    unsent = update(deliveries).where(deliveries.c.run_id == run_id, deliveries.c.state.in_(states))
    with database.writing() as connection:
        if connection.execute(unsent.values(state="waiting", not_before=0)).rowcount:
            connection.execute(update(drafts).where(drafts.c.run_id == run_id).values(state="sending", not_before=0))


def give_up(database: Database, run_id: str) -> None:
    """Send to nobody else. A sender that is at work stops before its next message."""
    unsent = update(deliveries).where(deliveries.c.run_id == run_id, deliveries.c.state.in_(PENDING))
    sending = update(drafts).where(drafts.c.run_id == run_id, drafts.c.state == "sending")
    with database.writing() as connection:
        connection.execute(sending.values(state="sent", note="", holder=None))
        connection.execute(unsent.values(state="called off"))


@dataclass(frozen=True)
class Receipt:
    """How many recipients are in each state, and a line on each who was not reached."""

    counts: dict[str, int]
    problems: list[str]
    link: str = ""  # Of the draft that a hand-off has made.

    @property
    def was_refused_by_all(self) -> bool:
        """Then the fault is more likely ours than each reader's."""
        tried = {state for state, count in self.counts.items() if count} - {"unsubscribed meanwhile"}
        return tried == {"refused"}

    @property
    def summary(self) -> str:
        if self.link and self.counts == {"sent": 1}:
            return "handed off"
        return ", ".join(f"{count:,} {state}" for state, count in self.counts.items())

    def __str__(self) -> str:
        lines = [f"{self.summary.capitalize()}.", *self.problems]
        if self.link:
            lines.append(f"Send it from there: {self.link}")
        return "\n".join(lines)


def receipt_of(database: Database, run_id: str, max_problems: int | None = None) -> Receipt:
    is_own = deliveries.c.run_id == run_id
    is_the_service = deliveries.c.address == SERVICE
    by_state = select(deliveries.c.state, func.count()).where(is_own).group_by(deliveries.c.state)
    by_state = by_state.order_by(deliveries.c.state)
    not_reached = select(deliveries).where(is_own, deliveries.c.state.in_(["refused", "to retry", "unknown"]))
    with database.reading() as connection:
        counts = dict(connection.execute(by_state).all())
        rows = connection.execute(not_reached.where(~is_the_service).limit(max_problems)).all()
        link = connection.scalar(select(deliveries.c.detail).where(is_own, is_the_service))
    problems = [f"{row.address}: {row.state}. {row.detail}" for row in rows]
    return Receipt({"sent": 0} | counts, problems, link or "")
