"""Checking a model's drafts, and making an edition of them."""

from typing import Any

import crewroom
from crewroom.news import edition
from crewroom.news.articles import Report
from crewroom.news.edition import Draft, Edition, Story
from crewroom.news.render import byline, render


@crewroom.tool
def check_draft(draft: Draft, articles: list[Report], topic: str = "") -> list[str]:
    """Object to each number, name, quotation, link or negation in a draft that its articles lack."""
    return edition.objections(draft, articles, topic)


@crewroom.tool(timeout=900)  # The first use fetches the entailment model.
def write_story(ctx: crewroom.Context, article: Report, draft: Draft | None = None) -> Story:
    """Make a story of a draft, with evidence for each sentence. Without a usable draft it is an excerpt."""
    story = edition.write_story(article, draft, ctx.fallback_reason)
    links = [(byline(source), source.url) for source in story.sources]
    ctx.say(story.summary, heading=story.headline, links=links, note=story.note)
    return story


@crewroom.tool
def write_edition(
    ctx: crewroom.Context, topic: str, stories: list[Story | None], chosen: dict[str, Any], draft: Draft | None = None
) -> Edition:
    """Put the stories under a title and an intro, or plain ones. `chosen` is the result of choose_stories."""
    written, reports = list(filter(None, stories)), [Report(**report) for report in chosen["reports"]]
    title, intro = edition.write_opening(topic, len(written), reports, draft, chosen["code"])
    rest = {key: chosen[key] for key in ("skipped", "runners_up", "note")}
    finished = Edition(title=title, intro=intro, stories=written, language=chosen["code"], **rest)
    note = ctx.fallback_reason and f"The title and intro are plain or shortened, because {ctx.fallback_reason}."
    ctx.say(render(finished, "txt"), note=note, data=finished)
    return finished
