"""Single mails to owners and to new readers. Each is stored first, so that it follows when the mail server is back."""

import time
from contextlib import suppress
from typing import Any

from sqlalchemy import delete, insert, select, update

from crewroom.publish.addresses import bare_address
from crewroom.publish.letters import plain_message
from crewroom.publish.refusals import cause_of
from crewroom.publish.smtp import Mailer, MailError
from crewroom.settings import Settings
from crewroom.store.database import Database, open_database
from crewroom.store.tables import outbox

_RETRY_SECONDS = 120
_KEEP_SECONDS = 7 * 86_400  # By then a link to confirm has run out.


def post(settings: Settings, publication: str, sender: str, address: str, subject: str, text: str) -> None:
    """Store a mail and try it. A MailError says why it has to wait."""
    mailer = Mailer(settings)  # With no mail server set, nothing is stored.
    now = time.time()
    mail = {"publication": publication, "sender": sender, "address": address, "subject": subject, "text": text}
    stored = insert(outbox).values(**mail, created=now, not_before=now + _RETRY_SECONDS).returning(outbox)
    database = open_database(settings)
    with database.writing() as connection:
        row = connection.execute(stored).one()
    with mailer:
        _send(database, mailer, row)


def send_waiting(settings: Settings, even_if_just_tried: bool = False) -> None:
    """Try the mails that wait. One that fails again stays."""
    database = open_database(settings)
    now = time.time()
    with database.reading() as connection:
        rows = connection.execute(select(outbox).order_by(outbox.c.id)).all()
    due = [row for row in rows if even_if_just_tried or row.not_before <= now]
    for row in due:
        is_unchanged = (outbox.c.id == row.id) & (outbox.c.not_before == row.not_before)
        with database.writing() as connection:
            connection.execute(delete(outbox).where(is_unchanged, outbox.c.created < now - _KEEP_SECONDS))
            claim = update(outbox).where(is_unchanged).values(not_before=time.time() + _RETRY_SECONDS)
            is_ours = connection.execute(claim).rowcount
        if is_ours:
            with suppress(MailError), Mailer(settings) as mailer:
                _send(database, mailer, row)


def _send(database: Database, mailer: Mailer, row: Any) -> None:
    message = plain_message(row.sender, row.address, row.subject, row.text)
    reply = mailer.send(bare_address(row.sender), row.address, message)
    is_hopeless = reply.is_permanent and cause_of(reply, bare_address(row.sender), row.address) == "recipient"
    if reply.is_ok or is_hopeless:
        with database.writing() as connection:
            connection.execute(delete(outbox).where(outbox.c.id == row.id))
    if not reply.is_ok:
        raise MailError(f"The mail server refused the message to {row.address}: {reply}")
