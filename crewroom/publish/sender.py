"""Goes through a mailing's recipients: mails each subscriber, and posts to each channel."""

import time
from collections.abc import Callable
from urllib.parse import quote

from crewroom.publish import channels
from crewroom.publish.letters import Letter
from crewroom.publish.mailing import Mailing, Recipient
from crewroom.publish.smtp import ConnectionLost, Mailer, MailError
from crewroom.publish.subscribers import Subscribers
from crewroom.settings import Settings
from crewroom.store.database import open_database

_MAX_LOST_IN_A_ROW = 2


class Sender:
    """Sends a letter for the holder of a mailing's lease, over one connection to the mail server."""

    def __init__(self, settings: Settings, mailing: Mailing, letter: Letter) -> None:
        self._settings = settings
        self._mailing = mailing
        self._letter = letter
        self._subscribers = Subscribers(open_database(settings), letter.publication)
        self._mailer: Mailer | None = None  # A mailing to channels alone needs no mail server.
        self._lost_in_a_row = 0

    def send_all(self, is_over: Callable[[], bool]) -> None:
        next_turn = 0.0
        for recipient in self._mailing.due_recipients():
            time.sleep(max(0, next_turn - time.monotonic()))
            if is_over():
                return
            next_turn = time.monotonic() + 1 / self._settings.mail_rate

            if recipient.address.startswith(channels.CHANNEL):
                self._post(recipient)
            else:
                self._mail(recipient)

    def close(self) -> None:
        if self._mailer:
            self._mailer.close()

    def _post(self, recipient: Recipient) -> None:
        """Post to a channel. A failure may have come after some parts were posted, so it is not retried unasked."""
        url = self._settings.variable(recipient.address.removeprefix(channels.CHANNEL)) or ""
        self._mailing.record(recipient, "handing over")
        if channels.post(url, self._letter):
            self._mailing.record(recipient, "sent", was_handed_over=True)
        else:
            problem = "Its URL is wrong, or the service did not take all of it."
            self._mailing.record(recipient, "unknown", problem, was_handed_over=True)

    def _mail(self, recipient: Recipient) -> None:
        subscribed = self._subscribers.name_and_token(recipient.address)
        if not subscribed:
            self._mailing.record(recipient, "unsubscribed meanwhile")
            return
        name, token = subscribed
        message = self._letter.message(recipient.address, name, self._unsubscribe_link(token), self._mailing.run_id)
        self._transmit(recipient, message)

    def _unsubscribe_link(self, token: str) -> str | None:
        if not self._settings.public_url:
            return None
        return f"{self._settings.public_url}/p/{quote(self._letter.publication)}/unsubscribe/{token}"

    def _transmit(self, recipient: Recipient, message: bytes) -> None:
        """Give the message to the mail server, and record what became of it."""
        was_handed_over = False

        def on_handover() -> None:
            nonlocal was_handed_over
            self._mailing.record(recipient, "handing over")
            was_handed_over = True

        self._mailer = self._mailer or Mailer(self._settings)
        try:
            code, text = self._mailer.send(self._letter.sender_address, recipient.address, message, on_handover)
        except ConnectionLost as error:
            state = "unknown" if was_handed_over else "to retry"
            self._mailing.record(recipient, state, str(error), was_handed_over)
            self._lost_in_a_row += 1
            if self._lost_in_a_row >= _MAX_LOST_IN_A_ROW:
                raise MailError(f"{error} The rest will be tried again.") from None
        else:
            self._lost_in_a_row = 0
            self._mailing.record(recipient, _state_after(code, was_handed_over), f"{code} {text}", was_handed_over)


def _state_after(smtp_code: int, was_handed_over: bool) -> str:
    if smtp_code == 250 and was_handed_over:
        return "sent"
    return "refused" if smtp_code >= 500 else "to retry"
