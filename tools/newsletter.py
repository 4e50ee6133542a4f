"""Writing a newsletter's stories, putting the edition together, and marking it."""

from datetime import datetime

from pydantic import BaseModel

import crewroom
from crewroom.news import verify, write
from crewroom.news.edition.model import Edition, Story
from crewroom.news.edition.render import byline, render
from crewroom.news.lineup import Lineup
from crewroom.news.verify import Batch, Findings, Verdicts
from crewroom.news.write import Assignment, Draft, Opening, with_opening


class Unchecked(BaseModel):
    """An edition, and all that a model wrote of it, for the checker."""

    edition: Edition
    batches: list[Batch]


@crewroom.tool
def write_story(ctx: crewroom.Context, assignment: Assignment, draft: Draft | None = None) -> Story:
    """Make a story of a draft, with evidence for each sentence. Without a usable draft it is an excerpt."""
    return _posted(ctx, write.write_story(assignment, draft, ctx.fallback_reason))


@crewroom.tool(timeout=7200)  # The first use fetches the embedded model.
def restate_story(ctx: crewroom.Context, assignment: Assignment) -> Story:
    """Have a small model shorten an article's first sentences. One that strays gives way to the article's own."""
    from crewroom.news.keyless import restating  # noqa: PLC0415  numpy is slow to import.

    return _posted(ctx, restating.restate_story(assignment, ctx.ask))


@crewroom.tool
def nothing() -> None:
    """Give null, as the `fallback` of a task that the crew can do without."""


@crewroom.tool
def make_edition(
    ctx: crewroom.Context, lineup: Lineup, stories: list[Story | None], opening: Opening | None = None
) -> Unchecked:
    """Put the stories under their title and intro, and post the edition. With no `opening`, headlines stand in."""
    written = [(story, assignment) for story, assignment in zip(stories, lineup.stories, strict=True) if story]
    today = datetime.now().astimezone().date()
    edition = lineup.edition.model_copy(update={"stories": [story for story, _ in written], "date": today})
    edition = with_opening(edition, opening, lineup.topic, f"{write.without_numbers(lineup.listing)}\n{lineup.topic}")

    is_plain = ctx.model_can_judge and len(edition.doubtful_opening) < 2
    note = "The model gave no usable title or intro, so a plain one stands in." if is_plain else ""
    ctx.say(render(edition, "txt"), note=note, data=edition)

    proofs = [verify.proof_of_story(story, assignment.listing) for story, assignment in written]
    proofs.append(verify.proof_of_opening(edition, lineup.listing))
    return Unchecked(edition=edition, batches=verify.in_batches(proofs, ctx.model_is_local))


@crewroom.tool
def mark_edition(ctx: crewroom.Context, unchecked: Unchecked, answers: list[Verdicts | None]) -> Edition:
    """Clear what the checker found supported in each batch. All else that a model wrote stays doubtful."""
    findings = Findings(unchecked.batches, answers)
    edition = verify.marked_edition(unchecked.edition, findings)
    ctx.say(verify.report_on(edition, findings) if unchecked.batches else "")
    return edition


def _posted(ctx: crewroom.Context, story: Story) -> Story:
    links = [(byline(source), source.url) for source in story.credited]
    ctx.say(story.summary, heading=story.headline, links=links, note=story.note)
    return story
