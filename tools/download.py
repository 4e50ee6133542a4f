"""Reading articles."""

from statistics import mode
from typing import Annotated, Any

from pydantic import Field

import crewroom
from crewroom.news import edition
from crewroom.news.articles import Candidate, Skip
from crewroom.news.dates import Since, parse_since
from crewroom.news.download import Downloader
from crewroom.news.passages import brief
from crewroom.news.text import counted, language_of
from crewroom.settings import load_settings
from crewroom.web import Web


@crewroom.tool(timeout=900)
async def download_articles(
    ctx: crewroom.Context, hits: list[Candidate], limit: Annotated[int, Field(ge=1, le=50)] = 5, since: Since = "all"
) -> dict[str, Any]:
    """Read up to `limit` hits. Returns `articles` (each with a `brief` for prompts), `language`, `skipped`."""
    skipped: list[Skip] = []

    def skip(page: Skip) -> None:
        skipped.append(page)
        ctx.skip(page.url, page.reason)

    articles = await Downloader(Web(load_settings()), parse_since(since), skip).read(hits, limit)
    if not articles:
        reasons = "".join(f"\n{page.url}: {page.reason}" for page in skipped)
        raise crewroom.RunError(f"No articles: none of the pages found could be used.{reasons}")
    shortfall = f" That is all there was of the {limit} asked for." if len(articles) < limit else ""
    ctx.say(f"Read {counted(len(articles), 'article')}.{shortfall}")
    ctx.preview(edition.of_excerpts(articles))
    # A small model is quicker, and also more exact, when it is given little.
    tokens = 250 if ctx.model_is_local else 800
    read = [dict(article, brief=brief(article, tokens), language=language_of(article.text)) for article in articles]
    return {"articles": read, "language": mode(article["language"] for article in read), "skipped": skipped}
