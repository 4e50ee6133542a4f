"""Reading and summarising one page."""

from typing import Annotated

from pydantic import AfterValidator
from typing_extensions import TypedDict

import crewroom
from crewroom.news.edition.languages import name_of_language_in
from crewroom.news.links import require_link
from crewroom.news.model import Article, PlainLine
from crewroom.news.read.downloader import read_whole_page
from crewroom.news.sources.link_lists import links_in
from crewroom.research import summaries


class Page(TypedDict):
    """A page's text is `whole` if it is short, and else in `parts`."""

    article: Article
    language: str
    whole: str
    parts: list[str]


class Summary(TypedDict):
    """The summarizer's result."""

    summary: str
    main_topics: list[str]


def _the_link_in(text: str) -> str:
    links = links_in(text) if " " in text else []
    return require_link(links[0] if len(links) == 1 else text)


Link = Annotated[str, AfterValidator(_the_link_in)]


@crewroom.tool
async def read_page(ctx: crewroom.Context, url: Link) -> str:
    """Read the title and main text of a web page."""
    article = await read_whole_page(url, ctx.settings)
    return f"{article.title}\n{article.url}\n\n{article.text}"


@crewroom.tool(hidden=True)
async def split_page(ctx: crewroom.Context, url: Link) -> Page:
    """Read a page, and split it if it is long."""
    article = await read_whole_page(url, ctx.settings)
    parts = summaries.split(article.text, tokens=1500 if ctx.model_is_local else 4000)
    language = name_of_language_in(article.text)
    links = [(article.title, url)]

    if len(parts) > 1:
        ctx.say(f"Read the page, in {len(parts)} parts.", links=links)
        return Page(article=article, language=language, whole="", parts=parts)
    ctx.say("Read the page.", links=links)
    return Page(article=article, language=language, whole=article.text, parts=[])


@crewroom.tool(hidden=True)
def write_summary(
    ctx: crewroom.Context, article: Article, summary: PlainLine | None = None, topics: list[PlainLine] | None = None
) -> Summary:
    """Keep what the page supports of a summary, with three to five topics. Without one it gives an excerpt."""
    text = summaries.supported(summary or "", article)
    main_topics = summaries.topics(topics or [], article)
    note = f"This is shortened or an excerpt, because {ctx.fallback_reason}." if ctx.fallback_reason else ""
    ctx.say(f"{text}\n\nMain topics: {', '.join(main_topics)}", heading=article.title, note=note)
    return {"summary": text, "main_topics": main_topics}


@crewroom.tool
def opening_of(text: str) -> str:
    """The first sentences of a text."""
    return summaries.opening(Article(title="", text=text, url=""))
