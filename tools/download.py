"""Reading articles, and choosing stories from them."""

from typing import Any

import crewroom
from crewroom.desk.material import keep_material, told_in
from crewroom.news.collector import Collector, Lineup
from crewroom.news.dates import Since
from crewroom.news.edition.languages import Language
from crewroom.news.edition.voice import Length, Voice
from crewroom.news.model import Article, Candidate, Count, Downloads
from crewroom.news.sections.collecting import SectionCollector
from crewroom.news.sections.model import EditionSearch
from crewroom.news.sources.request import Request
from crewroom.news.sources.searcher import Searcher
from crewroom.news.sources.uploaded import SourceOrUpload, open_uploads


@crewroom.tool(timeout=900)
async def download_articles(
    ctx: crewroom.Context,
    hits: list[Candidate],
    limit: Count = 5,
    since: Since = "all",
    request: dict[str, Any] | None = None,
    series: str = "",
    before: Downloads | None = None,
) -> Downloads:
    """Read the hits' `articles`, adding to those read `before`. `is_thin` says that more searching could help."""
    asked = Request.model_validate(request or {"topic": ""})
    collector = Collector(ctx, asked, limit, told_in(series, ctx.owner), is_series=bool(series))
    return await collector.download(hits, since, before)


@crewroom.tool(timeout=7200, hidden=True)  # Its model call may first have to fetch the embedded model.
async def download_stories(
    ctx: crewroom.Context,
    search: EditionSearch,
    limit: Count = 5,
    since: Since = "7d",
    sources: list[SourceOrUpload] | None = None,
    series: str = "",
    language: Language = "",
    tone: str = "",
    audience: str = "",
    length: Length = "medium",
    why_it_matters: bool = False,
) -> dict[str, Any]:
    """Read what search_topic found, and give the best `reports`: one for each event, with a `brief` for prompts."""
    voice = Voice(language=language, tone=tone, audience=audience, length=length, why_it_matters=why_it_matters)
    told = told_in(series, ctx.owner)
    if search.sections:
        sections = SectionCollector(ctx, search, told, is_series=bool(series))
        await sections.download(since, ctx.ask)
        return _kept(ctx, sections.choose(voice, ctx.model_is_local), sections.articles)

    collector = Collector(ctx, search.request, limit, told, is_series=bool(series))
    downloads = await collector.download(search.hits, since)
    if downloads.is_thin:
        searcher = Searcher(ctx, limit, since, open_uploads(sources or [], ctx.read_upload), has_advised=True)
        if more_hits := await searcher.search_in_other_words(search.request, ctx.ask):
            downloads = await collector.download(more_hits, since, before=downloads)
    return _kept(ctx, collector.choose(downloads, voice, ctx.model_is_local), downloads.articles)


def _kept(ctx: crewroom.Context, lineup: Lineup, articles: list[Article]) -> dict[str, Any]:
    """Store the articles for the desk, show a preview, and give the task's result."""
    keep_material(ctx, lineup.voice, lineup.reports + lineup.runners_up, articles)
    ctx.preview(lineup.preview())
    return lineup.as_result()
