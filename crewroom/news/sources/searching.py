"""Asks the sources side by side, and merges what they find."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import zip_longest

from crewroom.errors import FetchError, Offer, RunError
from crewroom.news import sample
from crewroom.news.dates import ANY_DATE, LOOK_FURTHER_BACK, TOO_OLD, is_too_old
from crewroom.news.links import link_key
from crewroom.news.model import Candidate, NoArticles
from crewroom.news.sources.services import FORUMS, SERVICES, Query, default_services
from crewroom.news.sources.sources import NEEDS_TOPIC, Source, label_of, read_source
from crewroom.settings import Settings
from crewroom.text import counted, one_line
from crewroom.web import Web

_GRACE_SECONDS = 1.5  # How long slower services may still take once there are enough hits.
_KEY_ADVICE = (
    "A free Tavily key (1,000 searches a month, from tavily.com) would find more: "
    "save it on the Settings page, or as TAVILY_API_KEY in the workspace's .env."
)

MAX_JUDGED = 400  # Each takes about 25 ms.
_SNIPPET_CHARACTERS = 400
_OLDEST = datetime.min.replace(tzinfo=UTC)


@dataclass
class SourceResult:
    """What one source gave. As text it is that source's lines in the chat."""

    source: Source
    candidates: list[Candidate] = field(default_factory=list)
    too_old: int = 0
    failure: str = ""
    problems: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        label = label_of(self.source)
        if self.failure:
            return f"{label} failed: {self.failure}"

        found = counted(len(self.candidates), "result") if self.candidates else "no results"
        if self.too_old:
            found += f" ({self.too_old} more from {TOO_OLD})"
        skipped = [f"Skipped {problem}" for problem in self.problems]
        return "\n".join([f"{label}: {found}", *skipped])


async def search(
    topic: str,
    count: int,
    since: datetime | None,
    sources: Sequence[Source],
    settings: Settings,
    web: Web | None = None,
    room: int | None = None,
) -> tuple[list[Candidate], list[SourceResult]]:
    """As `ask_sources`, but finding nothing is a RunError that says what to try."""
    if not topic and all(source in SERVICES for source in sources):
        raise RunError(f"There is no topic, and {NEEDS_TOPIC}. Give one, or a source such as a feed.")
    candidates, results = await ask_sources(topic, count, since, sources, settings, web, room)
    if candidates:
        return candidates, results

    advice = key_advice(results, count, settings)
    if all(result.failure for result in results):
        if not any(result.source in SERVICES for result in results):
            raise RunError("\n".join(["The search failed: no source could be used.", *map(str, results)]))
        raise _search_failed(topic, results, advice)
    raise _nothing_found(topic, results, since, advice)


async def ask_sources(
    topic: str,
    count: int,
    since: datetime | None,
    sources: Sequence[Source],
    settings: Settings,
    web: Web | None = None,
    room: int | None = None,
) -> tuple[list[Candidate], list[SourceResult]]:
    """Every pick and up to `count` other candidates, taken from each source in turn, and what each source gave.

    With `room`, so many entries of feeds come besides, for an editor to judge. Otherwise only those on the topic count.
    """
    query = Query(topic, count, since, web or Web(settings), settings)
    groups: Sequence[Sequence[Source]] = [sources] if sources else default_services(settings)

    results: list[SourceResult] = []
    for group in groups:
        results += await _ask_all(group, query)
        found = merged([result.candidates for result in results])
        picks = [hit for hit in found if hit.is_pick]
        hits = [hit for hit in found if not (hit.is_pick or hit.is_entry)][:count]
        entries = await asyncio.to_thread(shortlist, topic, [hit for hit in found if hit.is_entry], room)
        others = hits + entries if room else merged([hits, entries])[:count]
        if picks or others:
            return picks + others, results
    return [], results


def key_advice(results: list[SourceResult], count: int, settings: Settings) -> str:
    """Which key would help and where to put it, if a search without that key gave little."""
    was_keyless = any(result.source == "tavily" for result in results) and not settings.variable("TAVILY_API_KEY")
    return _KEY_ADVICE if was_keyless and not _is_enough(results, count) else ""


def merged(lists: list[list[Candidate]]) -> list[Candidate]:
    """Each link once. Picks come first, list by list, and then the first of each list, the second, and so on."""
    picks = [candidate for candidates in lists for candidate in candidates if candidate.is_pick]
    in_turn = [candidate for rank in zip_longest(*lists) for candidate in rank if candidate]
    by_link: dict[str, Candidate] = {}
    for candidate in picks + in_turn:
        by_link.setdefault(link_key(candidate.url), candidate)
    return list(by_link.values())


async def _ask_all(sources: Sequence[Source], query: Query) -> list[SourceResult]:
    """Ask the sources side by side, and give up on slow services soon after there are enough hits."""
    tasks = {source: asyncio.create_task(_ask(source, query)) for source in dict.fromkeys(sources)}
    pending = set(tasks.values())
    while pending and not _has_enough(tasks, query.count):
        _, pending = await asyncio.wait(pending, return_when=asyncio.FIRST_COMPLETED)
    if pending:
        await asyncio.wait(pending, timeout=_GRACE_SECONDS)

    results = []
    for source, task in tasks.items():
        if task.done():
            results.append(task.result())
        else:
            task.cancel()
            results.append(SourceResult(source, failure="it had not answered when the others had found enough"))
    return results


def _has_enough(tasks: dict[Source, asyncio.Task[SourceResult]], count: int) -> bool:
    """Whether enough hits are in, and so is every feed, page and folder that the person named."""
    if any(source not in SERVICES and not task.done() for source, task in tasks.items()):
        return False
    return _is_enough([task.result() for task in tasks.values() if task.done()], count)


def _is_enough(results: list[SourceResult], count: int) -> bool:
    """Whether there are half of the hits wanted. A forum's do not count, so general news always gets its chance."""
    general = [result for result in results if result.source not in FORUMS]
    return len(merged([result.candidates for result in general])) >= count / 2


async def _ask(source: Source, query: Query) -> SourceResult:
    try:
        found, problems = await read_source(source, query)
    except FetchError as error:
        return SourceResult(source, failure=str(error))
    fresh = [hit for hit in found if source == "sample" or hit.is_pick or not is_too_old(hit.published, query.since)]
    return SourceResult(source, fresh, too_old=len(found) - len(fresh), problems=problems)


def _search_failed(topic: str, results: list[SourceResult], advice: str) -> RunError:
    details = "\n".join(map(str, results))
    topics = ", ".join(sample.topics())
    sample_topic = topic if sample.about(topic) else sample.topics()[0]
    offline = f"To try Crewroom offline, use the fictional sample articles on: {topics}."
    what_to_do = one_line(f"Check the network and the search settings. {advice} {offline}")
    return RunError(
        f"The search failed: no source answered.\n{details}\n{what_to_do}",
        Offer(f"Use the sample articles on {sample_topic}", {"topic": sample_topic, "source": ["sample"]}),
    )


def _nothing_found(topic: str, results: list[SourceResult], since: datetime | None, advice: str) -> NoArticles:
    details = "\n".join(map(str, results))
    problem = f" found on “{topic}”.\n{details}" if topic else f" found.\n{details}"
    if any(result.source == "sample" for result in results):
        return NoArticles(f"{problem}\nThe samples cover: {', '.join(sample.topics())}.")
    if since:
        return NoArticles(f"{problem}\n{LOOK_FURTHER_BACK} {advice}".rstrip(), ANY_DATE)
    return NoArticles(f"{problem}\nTry other words. {advice}".rstrip() if topic else problem)


def shortlist(topic: str, entries: list[Candidate], room: int | None = None) -> list[Candidate]:
    """As many as there is `room` for, or else those on the topic. The nearest come first, or the newest."""
    entries = sorted(entries, key=lambda entry: entry.published or _OLDEST, reverse=True)
    if not topic or len(entries) <= (room or 0):
        return entries[:room]

    from crewroom.news.relevance import Fit, has_words_of, relevance  # noqa: PLC0415  numpy is slow to import.

    if len(entries) > MAX_JUDGED:
        entries = sorted(entries, key=lambda entry: not has_words_of(topic, _text_of(entry)))[:MAX_JUDGED]
    judgements = relevance(topic, [_text_of(entry) for entry in entries])
    ranked = sorted(zip(entries, judgements, strict=True), key=lambda pair: pair[1], reverse=True)
    return [entry for entry, judgement in ranked if room or judgement.fit == Fit.CLEAR][:room]


def _text_of(entry: Candidate) -> str:
    if entry.article:
        return entry.article.with_title
    return f"{entry.title}\n{entry.snippet[:_SNIPPET_CHARACTERS]}"
