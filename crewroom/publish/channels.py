"""Posts an edition to Slack, Discord and the like, through Apprise."""

import logging
import re

from crewroom.publish.letters import Letter

CHANNEL = "channel:"  # Among a draft's recipients, a channel is this and its variable's name.


def post(url: str, letter: Letter) -> bool:
    """Post the letter in as many parts as the service's limit asks for, and return whether all were taken."""
    import apprise  # noqa: PLC0415  Apprise is slow to import.

    logging.getLogger("apprise").disabled = True  # It would log the URL, which is a secret.
    service = apprise.Apprise.instantiate(url, suppress_exceptions=True)
    if not service:
        return False
    service.overflow_mode = apprise.OverflowMode.SPLIT

    if hasattr(service, "use_blocks"):  # Otherwise Slack gets one long attachment, and cuts it.
        service.use_blocks = True
    title = _without_markup(letter.subject)
    body = _without_markup(letter.text)
    return bool(apprise.Apprise(service).notify(body, title, body_format=apprise.NotifyFormat.TEXT))


def _without_markup(text: str) -> str:
    """Put an invisible joiner into @everyone, <!channel> and [masked](links), which keeps them plain text."""
    return re.sub(r"(?<=[<\]])|(?<=(?<![\w/])@)", "\u2060", text)
