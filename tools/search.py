"""Finding news."""

from typing import Annotated

from pydantic import Field

import crewroom
from crewroom.news.articles import Candidate
from crewroom.news.dates import Since, parse_since
from crewroom.news.links import outlet_of
from crewroom.news.search import search
from crewroom.news.sources import SourceName
from crewroom.news.text import counted
from crewroom.settings import load_settings


@crewroom.tool(timeout=900)
async def search_news(
    ctx: crewroom.Context,
    query: Annotated[str, Field(min_length=1, max_length=400)],
    limit: Annotated[int, Field(ge=1, le=50)] = 5,
    since: Since = "7d",
    sources: list[SourceName] | None = None,
    spares: bool = False,
) -> list[Candidate]:
    """Find news articles. `since` is an age such as 7d, a date, or all; `spares` adds hits to replace dead pages."""
    count = 2 * limit + 10 if spares else limit
    hits, reports = await search(query, count, parse_since(since), sources or [], load_settings())
    ctx.say(
        "\n".join(map(str, reports)),
        heading=f"Found {counted(len(hits), 'article')} on “{query}”",
        links=[(hit.title or outlet_of(hit.url), hit.url) for hit in hits],
    )
    return hits
