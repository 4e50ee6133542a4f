"""Reading and summarising one page."""

from typing import Annotated, Any

from pydantic import AfterValidator

import crewroom
from crewroom.news.articles import Article
from crewroom.news.download.downloader import read_whole_page
from crewroom.news.edition.languages import language_of
from crewroom.news.links import require_link
from crewroom.news.passages import excerpt
from crewroom.research import summaries
from crewroom.settings import load_settings
from crewroom.text import join_sentences

Link = Annotated[str, AfterValidator(require_link)]


@crewroom.tool
async def read_page(url: Link) -> str:
    """Read the title and main text of a web page."""
    article = await read_whole_page(url, load_settings())
    return f"{article.title}\n{article.url}\n\n{article.text}"


@crewroom.tool(hidden=True)
async def split_page(ctx: crewroom.Context, url: Link) -> dict[str, Any]:
    """Read a page. Returns the `article`, its `language`, and its text: `whole` if it is short, or else in `parts`."""
    article = await read_whole_page(url, load_settings())
    parts = summaries.split(article.text, 1500 if ctx.model_is_local else 4000)
    is_long = len(parts) > 1
    ctx.say(f"Read the page, in {len(parts)} parts." if is_long else "Read the page.", links=[(article.title, url)])
    text = {"whole": "" if is_long else article.text, "parts": parts if is_long else []}
    return {"article": article, "language": language_of(article.text), **text}


@crewroom.tool(hidden=True)
def write_summary(
    ctx: crewroom.Context, article: Article, summary: str | None = None, topics: list[str] | None = None
) -> dict[str, Any]:
    """Keep what the page supports of a summary, with three to five topics. Without one it gives an excerpt."""
    text, main_topics = summaries.supported(summary or "", article), summaries.topics(topics or [], article)
    note = ctx.fallback_reason and f"This is shortened or an excerpt, because {ctx.fallback_reason}."
    ctx.say(f"{text}\n\nMain topics: {', '.join(main_topics)}", heading=article.title, note=note)
    return {"summary": text, "main_topics": main_topics}


@crewroom.tool
def opening_of(text: str) -> str:
    """The first sentences of a text."""
    return join_sentences(excerpt(Article(title="", text=text, url="")))
