"""Looking things and people up."""

from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

import crewroom
from crewroom.errors import FetchError
from crewroom.news.model import Article, PlainLine
from crewroom.research import biography, people, wikipedia
from crewroom.text import counted


class Entry(TypedDict):
    """The opening of an article in Wikipedia."""

    title: str
    url: str
    text: str


class Person(TypedDict):
    """The articles on someone, and their passages on that person."""

    articles: list[Article]
    notes: str


@crewroom.tool
async def search_wikipedia(
    ctx: crewroom.Context, query: Annotated[str, Field(min_length=1, max_length=300)]
) -> list[Entry]:
    """Look something up in Wikipedia. Gives the opening of the three best articles."""
    try:
        found = [entry.article for entry in await wikipedia.search(query, 3, ctx.settings)]
    except FetchError as error:
        raise crewroom.RunError(f"Wikipedia failed: {error}") from None
    return [{"title": article.title, "url": article.url, "text": article.text[:1200]} for article in found]


@crewroom.tool(timeout=120)
async def find_person(ctx: crewroom.Context, name: str) -> Person:
    """Read about a person. Returns the `articles`, and their passages on the person as `notes`."""
    articles = await people.sources_on(name, ctx.settings, lambda page: ctx.skip(page.url, page.reason))
    ctx.say(f"Read {counted(len(articles), 'source')}.", links=[(article.title, article.url) for article in articles])
    notes = people.notes_on(name, articles, tokens=500 if ctx.model_is_local else 2400)
    return {"articles": articles, "notes": notes}


@crewroom.tool(hidden=True)
def choose_highlights(
    ctx: crewroom.Context, name: str, articles: list[Article], drafts: dict[str, PlainLine] | None
) -> str:
    """List three highlights under the name. A draft that no source supports gives way to an excerpt."""
    chosen = biography.choose(name, list((drafts or {}).values()), articles, ctx.model_can_judge)
    text = "\n".join([name, "", *(f"- {highlight}" for highlight in chosen)])
    notes = [f"Excerpts may stand in, because {ctx.fallback_reason}."] if ctx.fallback_reason else []
    if len(chosen) < biography.HIGHLIGHTS:
        notes.append(f"The sources gave only {len(chosen)} of {biography.HIGHLIGHTS} highlights.")
    ctx.say(text, note=" ".join(notes), markdown=True)
    return text
