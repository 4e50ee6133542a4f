"""Checking a model's drafts, and making an edition of them."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import crewroom
from crewroom.news.articles import Report
from crewroom.news.edition import writing as editions
from crewroom.news.edition.model import Edition, Story
from crewroom.news.edition.render import byline, render
from crewroom.news.edition.writing import Draft
from crewroom.text import counted


@crewroom.tool(hidden=True)
def check_draft(draft: Draft, articles: list[Report], topic: str = "") -> list[str]:
    """Object to each number, name, quotation, link or negation in a draft that its articles lack."""
    return editions.objections(draft, articles, topic)


@crewroom.tool(hidden=True)
def write_story(ctx: crewroom.Context, article: Report, draft: Draft | None = None) -> Story:
    """Make a story of a draft, with evidence for each sentence. Without a usable draft it is an excerpt."""
    story = editions.write_story(article, draft, ctx.fallback_reason)
    links = [(byline(source), source.url) for source in story.sources]
    ctx.say(story.summary, heading=story.headline, links=links, note=story.note)
    return story


@crewroom.tool(hidden=True)
def write_opening(
    ctx: crewroom.Context, topic: str, chosen: dict[str, Any], draft: Draft | None = None
) -> dict[str, str]:
    """Keep what the articles support of a title and an intro, or give plain ones. `chosen` is from choose_stories."""
    reports = [Report(**report) for report in chosen["reports"]]
    title, intro = editions.write_opening(topic, reports, draft, chosen["code"])
    ctx.say("")
    note = ctx.fallback_reason and f"The title and intro are plain or shortened, because {ctx.fallback_reason}."
    return {"title": title, "intro": intro, "note": note}


@crewroom.tool(hidden=True)
def write_edition(
    ctx: crewroom.Context, opening: dict[str, str], stories: list[Story | None], chosen: dict[str, Any]
) -> Edition:
    """Put the stories under an `opening` from write_opening."""
    finished = Edition(
        title=opening["title"],
        intro=opening["intro"],
        stories=list(filter(None, stories)),
        language=chosen["code"],
        **{key: chosen[key] for key in ("skipped", "runners_up", "note")},
    )
    ctx.say(render(finished, "txt"), note=opening.get("note", ""), data=finished)
    return finished


@crewroom.tool(timeout=1800, hidden=True)  # The first use fetches the entailment model.
def mark_evidence(ctx: crewroom.Context, edition: Edition, articles: list[Report]) -> Edition:
    """Mark the sentences that their articles may not support. This is slow, so it follows the edition."""
    from crewroom.models.local.entailment import is_fetched  # With numpy, slow to import.

    by_link = {article.url: article for article in articles}
    is_reworded = any(part.text != part.evidence for story in edition.stories for part in story.sentences)
    is_needed = is_reworded and edition.language == "en"
    if is_needed and not is_fetched():
        ctx.say("Fetching the model that checks each sentence (370 MB, once).")
    with ThreadPoolExecutor(4) as pool:
        stories = list(pool.map(lambda story: editions.marked(story, by_link[story.sources[0].url]), edition.stories))
    if is_needed and not is_fetched():
        ctx.skip("the check by meaning", "its model could not be fetched, so shared words decided the marks")
    doubtful = sum(sentence.verdict == "doubtful" for story in stories for sentence in story.sentences)
    ctx.say(f"Marked {counted(doubtful, 'sentence')} as doubtful. Read the evidence for those." if doubtful else "")
    return edition.model_copy(update={"stories": stories})
