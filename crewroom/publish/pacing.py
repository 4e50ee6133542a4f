"""Holds a send back while its publication is paused, or at its own limit for an hour or a day."""

import time
from datetime import UTC, datetime

from crewroom.errors import InputError
from crewroom.publish.mailing import Mailing
from crewroom.publish.publications import Publication, load_publication
from crewroom.publish.smtp import MailError

_REREAD_SECONDS = 1


class SendLater(MailError):
    """The publication itself does not let the send go on for now."""

    def __init__(self, message: str, is_at_a_limit: bool = False) -> None:
        super().__init__(message)
        self.is_at_a_limit = is_at_a_limit


class Pacer:
    """Checks one mailing against its publication's file, which may be edited while the mail goes out."""

    def __init__(self, mailing: Mailing) -> None:
        self._mailing = mailing
        self._publication: Publication | None = None
        self._read_at = 0.0

    def check_limits(self) -> None:
        """Raise SendLater unless one more message may go now."""
        publication = self._current_publication()
        spec = publication.spec
        if spec.paused:
            raise SendLater(f"{spec.title} is paused. The rest goes out when it is resumed.")

        for limit, seconds, period in [(spec.max_per_day, 86_400, "a day"), (spec.max_per_hour, 3600, "an hour")]:
            if limit and (oldest := self._mailing.time_of_message(limit, since=time.time() - seconds)):
                until = oldest + seconds
                when = f"{publication.local(datetime.fromtimestamp(until, UTC)):%a %H:%M %Z}"
                message = f"{spec.title} is at its limit of {limit:,} {period}. The rest goes out from {when}."
                raise SendLater(message, is_at_a_limit=True)

    def _current_publication(self) -> Publication:
        if not self._publication or time.monotonic() - self._read_at > _REREAD_SECONDS:
            try:
                self._publication = load_publication(self._mailing.publication())
            except InputError as error:  # Its file might have said to pause.
                raise SendLater(str(error)) from None
            self._read_at = time.monotonic()
        return self._publication
