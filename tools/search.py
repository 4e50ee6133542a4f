"""Finding news."""

from typing import Annotated, Any

from pydantic import Field

import crewroom
from crewroom.news.articles import Candidate
from crewroom.news.dates import Since, parse_since
from crewroom.news.links import outlet_of
from crewroom.news.search import request
from crewroom.news.search.searching import search
from crewroom.news.search.services import SERVICES
from crewroom.news.search.sources import SourceName
from crewroom.settings import load_settings
from crewroom.text import counted, one_line

_MOST_QUERIES = 3


@crewroom.tool(timeout=900)
async def search_news(
    ctx: crewroom.Context,
    query: Annotated[str, Field(min_length=1, max_length=400)],
    limit: Annotated[int, Field(ge=1, le=50)] = 5,
    since: Since = "7d",
    sources: list[SourceName] | None = None,
    spares: bool = False,
) -> list[Candidate]:
    """Find news articles. `since` is an age such as 7d, a date, or all; `spares` adds hits to choose from."""
    count = 2 * limit + 10 if spares else limit
    hits, hauls = await search(query, count, parse_since(since), sources or [], load_settings())
    ctx.say(
        "\n".join(map(str, hauls)),
        heading=f"Found {counted(len(hits), 'article')} on “{query}”",
        links=[(hit.title or outlet_of(hit.url), hit.url) for hit in hits],
    )
    return hits


@crewroom.tool(timeout=900, hidden=True)
async def search_each(
    ctx: crewroom.Context,
    queries: list[str] | None,
    otherwise: str = "",
    limit: Annotated[int, Field(ge=1, le=50)] = 5,
    since: Since = "7d",
    sources: list[SourceName] | None = None,
) -> list[Candidate]:
    """Search for up to three queries. With `otherwise`, that is the last resort, and finding nothing is a failure."""
    found: list[list[Candidate]] = []
    for query in [*dict.fromkeys(filter(None, (one_line(text)[:200] for text in queries or [])))][:_MOST_QUERIES]:
        try:
            found.append(await search_news(ctx, query, limit, since, sources, spares=True))
        except crewroom.RunError as error:
            ctx.skip(f"the search for “{query}”", str(error).partition("\n")[0])
    if otherwise and not found:
        return await search_news(ctx, otherwise, limit, since, sources, spares=True)
    ctx.say("")
    return [hit for rank in range(2 * limit + 10) for hits in found for hit in hits[rank : rank + 1]][: 3 * limit + 10]


@crewroom.tool(hidden=True)
def read_request(
    ctx: crewroom.Context, text: str, block: list[str], allow: list[str], sources: list[SourceName]
) -> dict[str, Any]:
    """Split a request into its `topic` and what to `block`. `needs_queries` says that it is too long to search for."""
    asked = request.read_request(text, block, allow)
    lists = {"Leaving out": asked.block, "Allowing only": asked.allow}
    lines = [f"{label}: {', '.join(entries)}" for label, entries in lists.items() if entries]
    ctx.say("\n".join([f"Looking for: {asked.topic}", *lines]) if lines else "")
    takes_queries = not sources or any(source in SERVICES for source in sources)
    return dict(asked) | {"needs_queries": takes_queries and not asked.is_plain, "takes_queries": takes_queries}


@crewroom.tool(hidden=True)
def quietly(ctx: crewroom.Context, value: Any = None) -> Any:
    """Pass a value on without posting it."""
    ctx.say("")
    return value
