"""The one HTTP client. It keeps downloads off private networks, and bounds their time and size."""

from crewroom.web.client import Objection, Web
from crewroom.web.connection import MAX_BYTES, MAX_FILE_BYTES, Reply, Unreachable, is_pdf, ssl_context, too_large

__all__ = [
    "MAX_BYTES",
    "MAX_FILE_BYTES",
    "Objection",
    "Reply",
    "Unreachable",
    "Web",
    "is_pdf",
    "ssl_context",
    "too_large",
]
