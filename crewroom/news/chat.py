"""Where the steps of a newsletter tell the user what they do."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Protocol

from crewroom.errors import CrewroomError, RunError
from crewroom.news.model import NoArticles


class Chat(Protocol):
    """Anything that can post a message and report a skip. A tool passes its `ctx`, and a test a stand-in."""

    def say(self, text: str, *, heading: str = "", links: Iterable[tuple[str, str]] = (), note: str = "") -> None: ...

    def skip(self, what: str, reason: str, *, is_needed: bool = False) -> None: ...


@contextmanager
def optional(chat: Chat, what: str, is_needed: bool = False) -> Iterator[None]:
    """Work whose failure is posted as a skip, while the run goes on. That there is no news is no failure."""
    try:
        yield
    except RunError as error:
        chat.skip(what, str(error).partition("\n")[0], is_needed=is_needed and not isinstance(error, NoArticles))
    except CrewroomError:
        raise  # A stop, a cap or a lost database ends the whole run.
    except Exception as error:
        chat.skip(what, f"{type(error).__name__}: {error}", is_needed=is_needed)
