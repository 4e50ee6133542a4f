"""Where the steps of a newsletter tell the user what they do."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Protocol

from crewroom.errors import CrewroomError, RunError


class Chat(Protocol):
    """Anything that can post a message and report a skip. A tool passes its `ctx`, and a test a stand-in."""

    def say(self, text: str, *, heading: str = "", links: Iterable[tuple[str, str]] = (), note: str = "") -> None: ...

    def skip(self, what: str, reason: str) -> None: ...


@contextmanager
def optional(chat: Chat, what: str) -> Iterator[None]:
    """Work that an edition can do without. Its failure is posted as a skip, and the run goes on."""
    try:
        yield
    except RunError as error:
        chat.skip(what, str(error).partition("\n")[0])
    except CrewroomError:
        raise  # A stop, a cap or a lost database ends the whole run.
    except Exception as error:
        chat.skip(what, f"{type(error).__name__}: {error}")
