"""The Search Agent's work: from a request to hits, with each search posted in the chat."""

from collections.abc import Sequence
from dataclasses import dataclass

from crewroom.news.chat import Chat, optional
from crewroom.news.dates import parse_since
from crewroom.news.links import outlet_of
from crewroom.news.model import Candidate
from crewroom.news.sources.domains import is_only_a_site, may_be_a_site
from crewroom.news.sources.request import Request
from crewroom.news.sources.searching import key_advice, merged, search
from crewroom.news.sources.sources import Source
from crewroom.settings import load_settings
from crewroom.text import counted, one_line
from crewroom.web import Web

_MAX_QUERIES = 3
MAX_QUERY_CHARACTERS = 200
_SPARE_HITS = 10
_ENTRIES_READ = 60  # Of feeds, mails and folders.


@dataclass
class Searcher:
    """Searches `sources`, or else the default services, for an edition of `limit` stories."""

    chat: Chat
    limit: int
    since: str
    sources: Sequence[Source]
    has_advised: bool = False  # Advice on keys is given once, however many queries there are.
    web: Web | None = None  # A client to share with other searches.

    @property
    def with_spares(self) -> int:
        return 2 * self.limit + _SPARE_HITS

    async def search_request(self, request: Request) -> list[Candidate]:
        """Search for the model's queries, or else for the topic itself."""
        return await self.search_each(request.queries) or await self.search(request.topic)

    async def search_each(self, queries: list[str]) -> list[Candidate]:
        """The hits of up to three queries, in turn. One that fails is skipped."""
        found = []
        for query in _usable(queries):
            with optional(self.chat, f"the search for “{query}”"):
                found.append(await self.search(query))

        hits = merged(found)
        from_services = [hit for hit in hits if not (hit.is_pick or hit.is_entry)]
        return [hit for hit in hits if hit not in from_services[3 * self.limit + _SPARE_HITS :]]

    async def search(self, query: str, count: int | None = None) -> list[Candidate]:
        """The hits of one query: `count` on the topic, or else enough for an editor. Finding none is a RunError."""
        room = None if count else max(_ENTRIES_READ, self.with_spares)
        count = count or self.with_spares
        settings = load_settings()
        hits, results = await search(query, count, parse_since(self.since), self.sources, settings, self.web, room)

        lines = [str(result) for result in results]
        advice = key_advice(results, count, settings)
        if advice and not self.has_advised:
            lines.append(advice)
            self.has_advised = True
        on_query = f" on “{query}”" if query else ""
        self.chat.say(
            "\n".join(lines),
            heading=f"Found {counted(len(hits), 'article')}{on_query}",
            links=[(hit.title or outlet_of(hit.url), hit.url) for hit in hits],
        )
        return hits


def announce(request: Request, chat: Chat) -> None:
    """Say how the request was read, if it is more than a topic."""
    lines = []
    if request.links:
        lines.append(f"Reading the {counted(len(request.links), 'link')} in your message.")
    if request.block:
        lines.append(f"Leaving out: {', '.join(map(_described, request.block))}")
    elif request.was_unclear:
        lines.append('Nothing is left out. To leave something out, add -word or -"some words".')
    if request.block and request.was_unclear:
        lines.append("If that is part of the topic, put it in quotes together with the word before it.")
    if request.allow:
        lines.append(f"Allowing only: {', '.join(map(_described, request.allow))}")
    if lines:
        chat.say("\n".join([f"Looking for: {request.topic or 'any topic'}", *lines]))


def _described(entry: str) -> str:
    is_both = may_be_a_site(entry) and not is_only_a_site(entry)
    return f"{entry} (as a site and as a word)" if is_both else entry


def _usable(queries: list[str]) -> list[str]:
    """The first few of a model's queries, each cleaned and given once."""
    cleaned = [one_line(query)[:MAX_QUERY_CHARACTERS] for query in queries]
    distinct = dict.fromkeys(query for query in cleaned if query)
    return list(distinct)[:_MAX_QUERIES]
