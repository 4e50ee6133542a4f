"""Finds runs by the words in their titles and results."""

from itertools import islice
from typing import Any

from crewroom.accounts import User
from crewroom.news.edition.model import as_edition
from crewroom.runs.record import Listing
from crewroom.runs.store import RunStore
from crewroom.text import fold
from crewroom.toolkit.results import as_text


def find_runs(store: RunStore, user: User, words: str, limit: int) -> list[Listing]:
    """Newest first: all, or those whose title, crew, first message and result together hold each of the words."""
    wanted = fold(words).split()
    if not wanted:
        return store.list_runs(user, limit)
    messages = store.first_messages(user)

    def matches(run: Listing) -> bool:
        heading = fold(f"{run.title} {run.crew} {messages.get(run.id, '')}")
        missing = [word for word in wanted if word not in heading]
        result = fold(_readable(store.latest_result(run.id))) if missing else ""
        return all(word in result for word in missing)

    return list(islice(filter(matches, store.list_runs(user)), limit))


def _readable(result: Any) -> str:
    """The text of a result. Of an edition, that is what readers get, without its evidence and skipped pages."""
    if edition := as_edition(result):
        stories = [f"{story.headline} {story.summary}" for story in edition.stories]
        return " ".join([edition.title, edition.intro, *stories])
    return "" if result is None else as_text(result)
