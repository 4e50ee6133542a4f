"""Posts to Slack, Discord and the like, through Apprise."""

import logging
import re


def post(url: str, title: str, text: str) -> bool:
    """Post the text in as many parts as the service's limit asks for, and return whether all were taken."""
    import apprise  # noqa: PLC0415  Apprise is slow to import.

    logging.getLogger("apprise").disabled = True  # It would log the URL, which is a secret.
    service = apprise.Apprise.instantiate(url, suppress_exceptions=True)
    if not service:
        return False
    service.overflow_mode = apprise.OverflowMode.SPLIT

    if hasattr(service, "use_blocks"):  # Otherwise Slack gets one long attachment, and cuts it.
        service.use_blocks = True
    title = without_markup(title)
    body = without_markup(text)
    return bool(apprise.Apprise(service).notify(body, title, body_format=apprise.NotifyFormat.TEXT))


def without_markup(text: str) -> str:
    """Put an invisible joiner into @everyone, <!channel> and [masked](links), which keeps them plain text."""
    return re.sub(r"(?<=[<\]])|(?<=(?<![\w/])@)", "\u2060", text)
