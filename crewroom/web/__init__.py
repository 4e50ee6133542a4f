"""The one HTTP client. It keeps downloads off private networks, and bounds their time and size."""

from crewroom.web.client import Web
from crewroom.web.connection import Unreachable, ssl_context
from crewroom.web.replies import MAX_BYTES, TOO_LARGE, Reply

__all__ = ["MAX_BYTES", "TOO_LARGE", "Reply", "Unreachable", "Web", "ssl_context"]
