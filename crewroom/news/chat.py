"""Where the steps of a newsletter tell the user what they do."""

from collections.abc import Iterable
from typing import Protocol


class Chat(Protocol):
    """Anything that can post a message and report a skip. A tool passes its `ctx`, and a test a stand-in."""

    def say(self, text: str, *, heading: str = "", links: Iterable[tuple[str, str]] = (), note: str = "") -> None: ...

    def skip(self, what: str, reason: str) -> None: ...
