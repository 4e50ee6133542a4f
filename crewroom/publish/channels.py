"""Slack, Discord and the like, through Apprise."""

import logging
import re

from crewroom.publish.letters import Letter


def post(url: str, letter: Letter) -> bool:
    """In as many parts as the service's limit asks for."""
    import apprise  # Slow to import.

    logging.getLogger("apprise").disabled = True  # It would log the URL, which is a secret.
    service = apprise.Apprise.instantiate(url, suppress_exceptions=True)
    if not service:
        return False
    service.overflow_mode = apprise.OverflowMode.SPLIT
    # A joiner keeps @everyone, <!channel> and [masked](links) plain text.
    title, body = (re.sub(r"(?<=[<\]])|(?<=(?<![\w/])@)", "\u2060", text) for text in (letter.subject, letter.text))
    return bool(apprise.Apprise(service).notify(body, title, body_format=apprise.NotifyFormat.TEXT))
