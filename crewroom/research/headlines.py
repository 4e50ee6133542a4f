"""Recent headlines on a subject."""

from dataclasses import dataclass
from datetime import datetime

from crewroom.news.model import Candidate
from crewroom.news.sources.searching import ask_sources
from crewroom.settings import Settings
from crewroom.text import counted

_MAX_HEADLINES = 8
_MAX_SNIPPET_LENGTH = 160


@dataclass(frozen=True)
class Headlines:
    """What a search found. `summary` says what each service gave."""

    hits: list[Candidate]
    summary: str

    @property
    def texts(self) -> list[str]:
        return [f"{hit.title}. {hit.snippet[:_MAX_SNIPPET_LENGTH]}".strip() for hit in self.hits]

    @property
    def facts(self) -> str:
        return f"Found {counted(len(self.hits), 'headline')}." if self.hits else self.summary


async def recent_headlines(subject: str, since: datetime | None, settings: Settings) -> Headlines:
    """Search the news. Finding none is no error, because a report can go on without them."""
    hits, results = await ask_sources(subject, _MAX_HEADLINES, since, [], settings)
    if not hits:
        reasons = " ".join(f"{result}." for result in results)
        return Headlines([], f"News is missing. {reasons}")
    return Headlines(hits, "\n".join(map(str, results)))
