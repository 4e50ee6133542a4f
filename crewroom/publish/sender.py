"""Goes through a mailing's recipients: mails each subscriber, posts to each channel, and hands off to a service."""

import time
from collections.abc import Callable
from urllib.parse import quote

from crewroom import channels
from crewroom.errors import InputError
from crewroom.publish.drafts import CHANNEL, SERVICE
from crewroom.publish.hand_off import Account, HandOffError
from crewroom.publish.letters import Letter
from crewroom.publish.mailing import Mailing, Recipient
from crewroom.publish.pacing import Pacer
from crewroom.publish.publications import load_publication
from crewroom.publish.refusals import cause_of
from crewroom.publish.smtp import ConnectionLost, Mailer, MailError, Reply
from crewroom.settings import Settings

_MAX_LOST_IN_A_ROW = 2
_MAX_UNCLEAR_IN_A_ROW = 3  # Of refusals that may be about us and not the reader. Then the send pauses.


class Sender:
    """Sends a letter for the holder of a mailing's lease, over one connection to the mail server."""

    def __init__(self, settings: Settings, mailing: Mailing, letter: Letter) -> None:
        self._settings = settings
        self._mailing = mailing
        self._letter = letter
        self._pacer = Pacer(mailing)
        self._mailer: Mailer | None = None  # A mailing to channels alone needs no mail server.
        self._lost_in_a_row = 0
        self._last_accepted: str | None = None
        self._unclear: list[tuple[Recipient, Reply]] = []  # The refusals since then that may be about either side.

    def send_all(self, is_over: Callable[[], bool]) -> None:
        next_turn = 0.0
        for recipient in self._mailing.due_recipients():
            time.sleep(max(0, next_turn - time.monotonic()))
            if is_over():
                return
            self._pacer.check_limits()
            next_turn = time.monotonic() + 1 / self._settings.mail_rate

            if recipient.address.startswith(CHANNEL):
                self._post(recipient)
            elif recipient.address == SERVICE:
                self._hand_off(recipient)
            else:
                self._mail(recipient)
        for recipient, refusal in self._unclear:
            self._mailing.record(recipient, "to retry", str(refusal))

    def close(self) -> None:
        if self._mailer:
            self._mailer.close()

    def _post(self, recipient: Recipient) -> None:
        """Post to a channel. A failure may have come after some parts were posted, so it is not retried unasked."""
        url = self._settings.variable(recipient.address.removeprefix(CHANNEL)) or ""
        self._mailing.record(recipient, "handing over")
        if channels.post(url, self._letter.subject, self._letter.text):
            self._mailing.record(recipient, "sent", was_handed_over=True)
        else:
            problem = "Its URL is wrong, or the service did not take all of it."
            self._mailing.record(recipient, "unknown", problem, was_handed_over=True)

    def _hand_off(self, recipient: Recipient) -> None:
        """Make the draft. Its try is counted if that may have happened, so that the next one looks for it first."""
        hand_off = load_publication(self._mailing.publication()).spec.hand_off
        if not hand_off:
            raise MailError("The draft was approved for a hand-off, which the publication no longer has.")
        account = Account(self._settings, hand_off)
        self._mailing.record(recipient, "handing over")
        try:
            link = account.make_draft(self._letter, self._mailing.run_id, is_a_retry=recipient.tries > 0)
        except (HandOffError, InputError) as error:
            if isinstance(error, HandOffError) and not error.was_refused:
                self._mailing.put_back(recipient, "")
            else:
                self._mailing.record(recipient, "waiting")
            raise MailError(str(error)) from None
        self._mailing.record(recipient, "sent", link, was_handed_over=True)

    def _mail(self, recipient: Recipient) -> None:
        reader = self._mailing.reader(recipient.address)
        if not reader:
            self._mailing.record(recipient, "unsubscribed meanwhile")
            return
        link = None
        if self._settings.public_url:
            link = f"{self._settings.public_url}/p/{quote(reader.publication)}/unsubscribe/{reader.token}"
        self._transmit(recipient, self._letter.message(recipient.address, reader.name, link, self._mailing.run_id))

    def _transmit(self, recipient: Recipient, message: bytes) -> None:
        """Give the message to the mail server, and record what became of it."""
        was_handed_over = False

        def on_handover() -> None:
            nonlocal was_handed_over
            self._mailing.record(recipient, "handing over")
            was_handed_over = True

        self._mailer = self._mailer or Mailer(self._settings)
        try:
            reply = self._mailer.send(self._letter.sender_address, recipient.address, message, on_handover)
        except ConnectionLost as error:
            if was_handed_over:
                self._mailing.record(recipient, "unknown", str(error), was_handed_over)
            else:
                self._mailing.put_back(recipient, str(error))
            self._lost_in_a_row += 1
            if self._lost_in_a_row >= _MAX_LOST_IN_A_ROW:
                raise MailError(f"{error} The rest will be tried again.") from None
            return

        self._lost_in_a_row = 0
        if reply.is_ok and was_handed_over:
            self._on_accepted(recipient, reply)
        else:
            self._on_refused(self._mailer, recipient, reply)

    def _on_accepted(self, recipient: Recipient, reply: Reply) -> None:
        self._mailing.record(recipient, "sent", str(reply), was_handed_over=True)
        self._last_accepted = recipient.address
        while self._unclear:  # The server takes our mail, so those were about their recipients.
            self._record_refusal(*self._unclear.pop())

    def _on_refused(self, mailer: Mailer, recipient: Recipient, refusal: Reply) -> None:
        """Nobody is given up on until it is clear that the refusal is about them, and not about our account."""
        cause = cause_of(refusal, self._letter.sender_address, recipient.address)
        if cause == "unclear" and refusal.is_to_the_address and self._last_accepted:
            still_takes_others = mailer.would_accept(self._letter.sender_address, self._last_accepted)
            cause = "recipient" if still_takes_others else "sender"
        if cause == "recipient":
            self._record_refusal(recipient, refusal)
            return

        self._mailing.put_back(recipient, str(refusal))
        self._unclear.append((recipient, refusal))
        if cause == "sender" or len(self._unclear) >= _MAX_UNCLEAR_IN_A_ROW:
            raise MailError(f"The mail server takes no more of our mail for now: {refusal}")

    def _record_refusal(self, recipient: Recipient, refusal: Reply) -> None:
        self._mailing.record(recipient, "refused" if refusal.is_permanent else "to retry", str(refusal))
