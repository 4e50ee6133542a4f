"""Checking a model's drafts, and making an edition of them."""

from datetime import datetime
from typing import Any

import crewroom
from crewroom.news.chat import optional
from crewroom.news.edition import opening as openings
from crewroom.news.edition import writing
from crewroom.news.edition.evidence import mark_edition, start_marking
from crewroom.news.edition.model import Edition, Story
from crewroom.news.edition.render import byline, render
from crewroom.news.edition.second_opinion import SecondOpinion
from crewroom.news.edition.writing import Draft
from crewroom.news.model import Report


@crewroom.tool(hidden=True)
def check_draft(draft: Draft, articles: list[Report], topic: str | None = None) -> list[str]:
    """Object to each fact in a draft that its articles lack. With a `topic`, the draft is a title and an intro."""
    if topic is None and len(articles) == 1:
        return writing.objections(draft, articles[0])
    return openings.opening_objections(draft, articles, topic or "")


@crewroom.tool(hidden=True)
def write_story(ctx: crewroom.Context, article: Report, draft: Draft | None = None) -> Story:
    """Make a story of a draft, with evidence for each sentence. Without a usable draft it is an excerpt."""
    story = writing.write_story(article, draft, ctx.fallback_reason)
    if not ctx.model_is_local:  # A local model needs every core.
        start_marking(story, article)
    links = [(byline(source), source.url) for source in story.credited]
    ctx.say(story.summary, heading=story.headline, links=links, note=story.note)
    return story


@crewroom.tool(hidden=True)
def write_opening(
    ctx: crewroom.Context, topic: str, chosen: dict[str, Any], draft: Draft | None = None
) -> dict[str, str]:
    """Keep what the articles support of a title and an intro, or give plain ones. `chosen` is from download_stories."""
    reports = [Report(**report) for report in chosen["reports"]]
    title, intro = openings.write_opening(topic, reports, draft, chosen["code"])
    note = f"The title and intro are plain or shortened, because {ctx.fallback_reason}." if ctx.fallback_reason else ""
    ctx.say("")  # They are posted with the edition.
    return {"title": title, "intro": intro, "note": note}


@crewroom.tool(hidden=True)
def write_edition(
    ctx: crewroom.Context, opening: dict[str, str], stories: list[Story | None], chosen: dict[str, Any]
) -> Edition:
    """Put the stories under an `opening` from write_opening."""
    edition = Edition(
        title=opening["title"],
        intro=opening["intro"],
        stories=[story for story in stories if story],
        language=chosen["code"],
        date=datetime.now().astimezone().date(),
        skipped=chosen["skipped"],
        runners_up=chosen["runners_up"],
        note=chosen["note"],
    )
    ctx.say(render(edition, "txt"), note=opening.get("note", ""), data=edition)
    return edition


@crewroom.tool(timeout=1800, hidden=True)  # The first use fetches the entailment model.
def mark_evidence(ctx: crewroom.Context, edition: Edition, articles: list[Report], topic: str | None = None) -> Edition:
    """Mark what the articles may not support, after a hosted model's second opinion. This is slow, so it comes last."""
    review = SecondOpinion(mark_edition(edition, articles, topic, ctx), articles, topic or "")
    if not ctx.model_is_local:
        with optional(ctx, "a second opinion on the doubtful sentences"):
            review.ask(ctx.ask)
    ctx.say(review.summary())
    return review.edition
