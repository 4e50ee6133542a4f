"""Finding news."""

from typing import Annotated

from pydantic import Field

import crewroom
from crewroom.news.dates import Since
from crewroom.news.model import Candidate, Count
from crewroom.news.sections.model import Sections
from crewroom.news.sections.searching import SectionSearcher
from crewroom.news.sources.reading import Message, read_message
from crewroom.news.sources.searcher import Searcher, SearchResult
from crewroom.news.sources.sources import PastedLink, SourceName
from crewroom.news.sources.uploaded import SourceOrUpload, open_uploads


@crewroom.tool(timeout=900)
async def search_news(
    ctx: crewroom.Context,
    query: Annotated[str, Field(min_length=1, max_length=400)],
    limit: Count = 5,
    since: Since = "7d",
    sources: list[SourceName] | None = None,
    spares: bool = False,
) -> list[Candidate]:
    """Find news articles. `since` is an age such as 7d, a date, or all; `spares` adds hits to choose from."""
    return await Searcher(ctx, limit, since, sources or []).search(query, spares)


@crewroom.tool(timeout=7200, hidden=True)  # Its model call may first have to fetch the embedded model.
async def search_topic(
    ctx: crewroom.Context,
    topic: Message,
    limit: Count = 5,
    since: Since = "7d",
    sources: list[SourceOrUpload] | None = None,
    block: list[str] | None = None,
    allow: list[str] | None = None,
    sections: Sections | None = None,
) -> SearchResult:
    """Find `hits` for a newsletter, or for each of its `sections`. A topic may hold links, or say what to leave out."""
    request = await read_message(topic, block or [], allow or [], sources or [], ctx.ask)
    if sections:
        return await SectionSearcher(ctx, request, limit, since, sources or [], ctx.ask, ctx.read_upload).search(
            sections
        )

    all_sources = [*map(PastedLink, request.links), *open_uploads(sources or [], ctx.read_upload)]
    return await Searcher(ctx, limit, since, all_sources).search_request(request)
