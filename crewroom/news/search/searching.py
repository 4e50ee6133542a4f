"""Asks the sources side by side, and merges what they find."""

import asyncio
from dataclasses import dataclass, field
from datetime import datetime
from itertools import zip_longest

from crewroom.errors import FetchError, Offer, RunError
from crewroom.news import sample
from crewroom.news.articles import NO_ARTICLES, Candidate
from crewroom.news.dates import ANY_DATE, LOOK_FURTHER_BACK, TOO_OLD, is_too_old
from crewroom.news.links import link_key
from crewroom.news.search.services import SERVICES, Query, default_services
from crewroom.news.search.sources import label_of, read_source
from crewroom.settings import Settings
from crewroom.text import counted
from crewroom.web import Web

_GRACE_SECONDS = 1.5  # How long slower services may still take once there are enough hits.


@dataclass
class Haul:
    """What one source gave."""

    source: str
    candidates: list[Candidate] = field(default_factory=list)
    too_old: int = 0
    failure: str = ""
    problems: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        if self.failure:
            return f"{label_of(self.source)} failed: {self.failure}"
        found = counted(len(self.candidates), "result") if self.candidates else "no results"
        older = f" ({self.too_old} more from {TOO_OLD})" if self.too_old else ""
        return "\n".join([f"{label_of(self.source)}: {found}{older}", *(f"Skipped {line}" for line in self.problems)])


async def search(
    topic: str, count: int, since: datetime | None, sources: list[str], settings: Settings
) -> tuple[list[Candidate], list[Haul]]:
    """Up to `count` candidates, taken from each source in turn. Finding none is a RunError."""
    query = Query(topic, count, since, Web(settings), settings)
    hauls: list[Haul] = []
    for group in [sources] if sources else default_services(settings):
        hauls += await _ask_all(list(dict.fromkeys(group)), query)
        if candidates := _merge(hauls):
            return candidates[:count], hauls
    raise _nothing_found(topic, hauls, since)


async def _ask_all(sources: list[str], query: Query) -> list[Haul]:
    tasks = {source: asyncio.create_task(_ask(source, query)) for source in sources}
    pending = set(tasks.values())
    while pending:
        found = _merge([task.result() for task in tasks.values() if task.done()])
        enough = len(found) >= query.count / 2 and all(tasks[name].done() for name in sources if name not in SERVICES)
        if enough:
            await asyncio.wait(pending, timeout=_GRACE_SECONDS)
            break
        _, pending = await asyncio.wait(pending, return_when=asyncio.FIRST_COMPLETED)
    late = "it had not answered when the others had found enough"
    return [Haul(source, failure=late) if task.cancel() else task.result() for source, task in tasks.items()]


async def _ask(source: str, query: Query) -> Haul:
    try:
        found, problems = await read_source(source, query)
    except FetchError as error:
        return Haul(source, failure=str(error))
    fresh = [hit for hit in found if source == "sample" or not is_too_old(hit.published, query.since)]
    return Haul(source, fresh, too_old=len(found) - len(fresh), problems=problems)


def _merge(hauls: list[Haul]) -> list[Candidate]:
    merged: dict[str, Candidate] = {}
    for rank in zip_longest(*(haul.candidates for haul in hauls)):
        for candidate in filter(None, rank):
            merged.setdefault(link_key(candidate.url), candidate)
    return sorted(merged.values(), key=lambda candidate: candidate.required_topic is not None)


def _nothing_found(topic: str, hauls: list[Haul], since: datetime | None) -> RunError:
    details = "\n".join(map(str, hauls))
    topics = ", ".join(sample.topics())
    if all(haul.failure for haul in hauls):
        sample_topic = topic if sample.about(topic) else sample.topics()[0]
        return RunError(
            f"The search failed: no source answered.\n{details}\nCheck the network and the search settings. "
            f"To try Crewroom offline, use the fictional sample articles (--source sample) on: {topics}.",
            Offer(f"Use the sample articles on {sample_topic}", {"topic": sample_topic, "source": ["sample"]}),
        )
    advice, offer = "Try other words.", None
    if any(haul.source == "sample" for haul in hauls):
        advice = f"The samples cover: {topics}."
    elif since:
        advice, offer = LOOK_FURTHER_BACK, ANY_DATE
    return RunError(f"{NO_ARTICLES} found on “{topic}”.\n{details}\n{advice}", offer)
