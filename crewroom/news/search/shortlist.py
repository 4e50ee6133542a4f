"""Which entries of a feed or a folder are worth reading for a topic."""

from datetime import UTC, datetime

from crewroom.news.articles import Candidate
from crewroom.text import is_about

_OLDEST = datetime.min.replace(tzinfo=UTC)


def shortlist(topic: str, entries: list[Candidate]) -> list[Candidate]:
    """The entries that may be on the topic, best first. With no topic, all of them, newest first."""
    newest_first = sorted(entries, key=lambda entry: entry.published or _OLDEST, reverse=True)
    if not topic:
        return newest_first
    sure = []
    unsure = []
    for entry in newest_first:
        text = entry.article.text if entry.article else entry.snippet
        if is_about(topic, f"{entry.title} {text}"):
            sure.append(entry)
        elif not text:
            unsure.append(entry.model_copy(update={"required_topic": topic}))
    return sure + unsure
