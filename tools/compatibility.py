"""Tools that the bundled newsletter no longer uses. Stored runs and users' copies of it name them, so they stay."""

from typing import Any

import crewroom
from crewroom.desk.material import keep_material, told_in
from crewroom.news.collector import Collector
from crewroom.news.dates import Since
from crewroom.news.edition.languages import Language
from crewroom.news.edition.voice import Length, Voice
from crewroom.news.model import Candidate, Count, Downloads
from crewroom.news.sources.reading import parse_request
from crewroom.news.sources.request import Request
from crewroom.news.sources.searcher import Searcher, announce
from crewroom.news.sources.sources import SourceName


@crewroom.tool(hidden=True)
def quietly(ctx: crewroom.Context, value: Any = None) -> Any:
    """Pass a value on without posting it."""
    ctx.say("")
    return value


@crewroom.tool(hidden=True)
def read_request(
    ctx: crewroom.Context, text: str, block: list[str], allow: list[str], sources: list[SourceName]
) -> dict[str, Any]:
    """Split a request into its `topic` and what to `block`. `needs_queries` says that it is too long to search for."""
    request = parse_request(text, block, allow, sources)
    announce(request, ctx)
    ctx.say("")
    return request.model_dump() | {"needs_queries": request.needs_queries}


@crewroom.tool(timeout=900, hidden=True)
async def search_each(
    ctx: crewroom.Context,
    queries: list[str] | None,
    otherwise: str = "",
    limit: Count = 5,
    since: Since = "7d",
    sources: list[SourceName] | None = None,
) -> list[Candidate]:
    """Search for up to three queries. With `otherwise`, that is the last resort, and finding nothing is a failure."""
    ctx.say("")
    return await Searcher(ctx, limit, since, sources or []).search_each(queries or [], last_resort=otherwise)


@crewroom.tool(timeout=900, hidden=True)
def choose_stories(
    ctx: crewroom.Context,
    reads: list[Downloads | None],
    request: Request,
    limit: Count = 5,
    series: str = "",
    language: Language = "",
    tone: str = "",
    audience: str = "",
    length: Length = "medium",
) -> dict[str, Any]:
    """From the last of the `reads`, the best `reports`, one for each event and each with a `brief` for prompts."""
    downloads = [read for read in reads if read][-1]
    voice = Voice(language=language, tone=tone, audience=audience, length=length)
    lineup = Collector(ctx, request, limit, told_in(series, ctx.owner)).choose(downloads, voice, ctx.model_is_local)
    keep_material(ctx, lineup.voice, lineup.reports + lineup.runners_up, downloads.articles)
    ctx.preview(lineup.preview())
    return lineup.as_result()
