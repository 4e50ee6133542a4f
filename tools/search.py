"""Finding news."""

from typing import Annotated

from pydantic import Field

import crewroom
from crewroom.news.dates import Since
from crewroom.news.model import Candidate, Count
from crewroom.news.sources.message import Message, Planner, read_message
from crewroom.news.sources.searcher import EditionSearcher, Searcher
from crewroom.news.sources.sections import EditionSearch, Sections
from crewroom.news.sources.sources import SourceName, Sources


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
    searcher = Searcher(ctx, limit, since, sources or [])
    return await searcher.search(query, searcher.with_spares if spares else limit)


@crewroom.tool(timeout=7200)  # Its model call may first have to fetch the embedded model.
async def find_articles(
    ctx: crewroom.Context,
    topic: Message,
    prompt: str,
    stories: Count = 5,
    since: Since = "7d",
    sources: Sources | None = None,
    sections: Sections | None = None,
) -> EditionSearch:
    """Find links for a newsletter. The `prompt` has a model read a topic that is more than a few plain words."""
    planner = Planner(prompt, ctx.ask, has_editor=ctx.model_can_judge)
    earlier = EditionSearch.model_validate(ctx.earlier_result) if ctx.earlier_result else None
    request = earlier.request if earlier else await read_message(topic, [], sources or [], planner)
    searcher = EditionSearcher(ctx, request, stories, since, sources or [], planner, ctx.read_upload, earlier)
    return await searcher.search(sections or [])
