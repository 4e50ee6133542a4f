"""Checking a model's drafts, and making an edition of them."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import crewroom
from crewroom.news import edition as editions
from crewroom.news.articles import Report
from crewroom.news.edition import Draft, Edition, Story
from crewroom.news.render import byline, render
from crewroom.news.text import counted


@crewroom.tool
def check_draft(draft: Draft, articles: list[Report], topic: str = "") -> list[str]:
    """Object to each number, name, quotation, link or negation in a draft that its articles lack."""
    return editions.objections(draft, articles, topic)


@crewroom.tool
def write_story(ctx: crewroom.Context, article: Report, draft: Draft | None = None) -> Story:
    """Make a story of a draft, with evidence for each sentence. Without a usable draft it is an excerpt."""
    story = editions.write_story(article, draft, ctx.fallback_reason)
    links = [(byline(source), source.url) for source in story.sources]
    ctx.say(story.summary, heading=story.headline, links=links, note=story.note)
    return story


@crewroom.tool
def write_edition(
    ctx: crewroom.Context, topic: str, stories: list[Story | None], chosen: dict[str, Any], draft: Draft | None = None
) -> Edition:
    """Put the stories under a title and an intro, or plain ones. `chosen` is the result of choose_stories."""
    written, reports = list(filter(None, stories)), [Report(**report) for report in chosen["reports"]]
    title, intro = editions.write_opening(topic, len(written), reports, draft, chosen["code"])
    rest = {key: chosen[key] for key in ("skipped", "runners_up", "note")}
    finished = Edition(title=title, intro=intro, stories=written, language=chosen["code"], **rest)
    note = ctx.fallback_reason and f"The title and intro are plain or shortened, because {ctx.fallback_reason}."
    ctx.say(render(finished, "txt"), note=note, data=finished)
    return finished


@crewroom.tool(timeout=1800)  # The first use fetches the entailment model.
def mark_evidence(ctx: crewroom.Context, edition: Edition, articles: list[Report]) -> Edition:
    """Mark the sentences that their articles may not support. This is slow, so it follows the edition."""
    from crewroom.models.entailment import is_fetched  # With numpy, slow to import.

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
