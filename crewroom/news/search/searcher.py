"""The Search Agent's work: from a request to hits, with each search posted in the chat."""

from dataclasses import dataclass

from pydantic import BaseModel

from crewroom.news.articles import Candidate
from crewroom.news.chat import Chat, optional
from crewroom.news.dates import parse_since
from crewroom.news.links import outlet_of
from crewroom.news.search.queries import AskModel, rephrase, write_queries
from crewroom.news.search.request import Request
from crewroom.news.search.searching import interleave, key_advice, search
from crewroom.settings import load_settings
from crewroom.text import counted, one_line

_MAX_QUERIES = 3
_MAX_QUERY_CHARACTERS = 200
_SPARE_HITS = 10


class SearchResult(BaseModel):
    """What was asked for, and what was found."""

    request: Request
    hits: list[Candidate]


@dataclass
class Searcher:
    """Searches `sources`, or else the default services, for an edition of `limit` stories."""

    chat: Chat
    limit: int
    since: str
    sources: list[str]
    has_advised: bool = False  # Advice on keys is given once, however many queries there are.

    async def search_request(self, request: Request, ask: AskModel) -> SearchResult:
        """Search for the topic itself or, if it is long, for the model's queries on it."""
        announce(request, self.chat)
        queries = await write_queries(request.topic, ask) if request.needs_queries else []
        hits = await self.search_each(queries, last_resort=request.topic)
        return SearchResult(request=request, hits=hits)

    async def search_in_other_words(self, request: Request, ask: AskModel) -> list[Candidate]:
        """The hits of one more query, which the model writes. Whatever fails, there are just none."""
        with optional(self.chat, "a second search"):
            return await self.search_each(await rephrase(request.topic, ask))
        return []

    async def search_each(self, queries: list[str], last_resort: str = "") -> list[Candidate]:
        """The hits of up to three queries, in turn. Only the `last_resort` fails the run by finding nothing."""
        found = []
        for query in _usable(queries):
            with optional(self.chat, f"the search for “{query}”"):
                found.append(await self.search(query))

        if last_resort and not found:
            return await self.search(last_resort)
        return interleave(found)[: 3 * self.limit + _SPARE_HITS]

    async def search(self, query: str, spares: bool = True) -> list[Candidate]:
        """The hits of one query. `spares` adds more to choose from. Finding none is a RunError."""
        count = 2 * self.limit + _SPARE_HITS if spares else self.limit
        settings = load_settings()
        hits, results = await search(query, count, parse_since(self.since), self.sources, settings)

        lines = [str(result) for result in results]
        advice = key_advice(results, count, settings)
        if advice and not self.has_advised:
            lines.append(advice)
            self.has_advised = True
        self.chat.say(
            "\n".join(lines),
            heading=f"Found {counted(len(hits), 'article')} on “{query}”",
            links=[(hit.title or outlet_of(hit.url), hit.url) for hit in hits],
        )
        return hits


def announce(request: Request, chat: Chat) -> None:
    """Say how the request was understood, if it is more than a topic."""
    lists = {"Leaving out": request.block, "Allowing only": request.allow}
    lines = [f"{label}: {', '.join(entries)}" for label, entries in lists.items() if entries]
    if lines:
        chat.say("\n".join([f"Looking for: {request.topic}", *lines]))


def _usable(queries: list[str]) -> list[str]:
    """The first few of a model's queries, each cleaned and given once."""
    cleaned = [one_line(query)[:_MAX_QUERY_CHARACTERS] for query in queries]
    distinct = dict.fromkeys(query for query in cleaned if query)
    return list(distinct)[:_MAX_QUERIES]
