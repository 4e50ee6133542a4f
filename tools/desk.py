"""Asking a series' archive, and the steps of a message about an edition, in crewroom/desk/follow_up.yaml."""

from typing import Annotated, Any

from pydantic import Field

import crewroom
from crewroom.desk.intents import Intent, Rule
from crewroom.desk.questions import answer_from_archive
from crewroom.desk.revision import Revision
from crewroom.desk.series import Series
from crewroom.news.edition.model import Edition, Story
from crewroom.news.write import Assignment
from crewroom.store.database import open_database


@crewroom.tool(timeout=900)
def ask_series(ctx: crewroom.Context, series: str, question: Annotated[str, Field(min_length=1)]) -> str:
    """Answer a question from what a series' editions have told, with their dates and links."""
    answer = answer_from_archive(ctx, question, Series(open_database(ctx.settings), series, ctx.owner))
    links = [f"{title}: {url}" for title, url in answer.links]
    return "\n".join(filter(None, [answer.text, *links, answer.note]))


@crewroom.tool(timeout=3600, hidden=True)  # The embedded model may have to be downloaded first.
async def desk_read(
    ctx: crewroom.Context, message: str, version: int, in_chat: bool = False, accepted: str = ""
) -> dict[str, Any]:
    """For the desk: read a message and do what it asks, or give the `assignments` for a writer."""
    intent = Intent.model_validate_json(accepted) if accepted else None
    plan = await Revision(ctx, version).plan(message, in_chat, intent)
    ctx.say(plan.remark, links=plan.links, note=plan.note)
    return plan.for_tasks()


@crewroom.tool(hidden=True)
def desk_outcome(outcome: str) -> str:
    """For the desk: make what was done without a writer the run's result."""
    return outcome


@crewroom.tool(timeout=1800, hidden=True)
def desk_save(
    ctx: crewroom.Context,
    stories: list[Story | None],
    assignments: list[Assignment],
    version: int,
    edited: Edition | None = None,
    labels: list[str] | None = None,
    rules: list[Rule] | None = None,
) -> str:
    """For the desk: put newly written stories into the edition. An excerpt replaces no summary."""
    revision = Revision(ctx, version)
    said = revision.save([story for story in stories if story], assignments, edited, labels or [])
    return " ".join([said, *revision.change_rules(rules or [])])
