"""Checking a model's drafts, and making an edition of them."""

import crewroom
from crewroom.news import edition
from crewroom.news.articles import Article, Skip
from crewroom.news.edition import Draft, Edition, Story
from crewroom.news.render import byline, render


@crewroom.tool
def check_draft(draft: Draft, articles: list[Article], topic: str = "") -> list[str]:
    """Object to each number, name, quotation or link in a draft that its articles lack."""
    return edition.objections(draft, articles, topic)


@crewroom.tool
def write_story(ctx: crewroom.Context, article: Article, draft: Draft | None = None) -> Story:
    """Make a story of a draft, with evidence for each sentence. Without a usable draft it is an excerpt."""
    story = edition.write_story(article, draft, ctx.fallback_reason)
    links = [(byline(source), source.url) for source in story.sources]
    ctx.say(story.summary, heading=story.headline, links=links, note=story.note)
    return story


@crewroom.tool
def write_edition(
    ctx: crewroom.Context,
    topic: str,
    stories: list[Story | None],
    articles: list[Article],
    skipped: list[Skip],
    draft: Draft | None = None,
) -> Edition:
    """Put the stories under a title and an intro. Without a usable draft those are plain ones."""
    finished = edition.write_edition(topic, list(filter(None, stories)), articles, skipped, draft)
    note = ctx.fallback_reason and f"The title and intro are plain or shortened, because {ctx.fallback_reason}."
    ctx.say(render(finished, "txt"), note=note, data=finished)
    return finished
