"""The steps of a chat message about an edition, in crewroom/desk/follow_up.yaml. They work in no other run."""

from typing import Any

import crewroom
from crewroom.desk.intents import Intent
from crewroom.desk.questions import checked_answer
from crewroom.desk.revision import Revision
from crewroom.news.edition.model import Edition, Story
from crewroom.news.model import Article, PlainLine
from crewroom.news.write import Assignment


@crewroom.tool(timeout=3600, hidden=True)  # The embedded model may have to be downloaded first.
async def desk_read(
    ctx: crewroom.Context, message: str, version: int, in_chat: bool = False, accepted: str = ""
) -> dict[str, Any]:
    """For the desk: read a message and do what it asks, or give the `assignments` or `passages` for a writer."""
    intent = Intent.model_validate_json(accepted) if accepted else None
    plan = await Revision(ctx, version).plan(message, in_chat, intent)
    ctx.say(plan.remark)
    return plan.for_tasks()


@crewroom.tool(hidden=True)
def desk_outcome(outcome: str) -> str:
    """For the desk: make what was done without a model the run's result."""
    return outcome


@crewroom.tool(timeout=1800, hidden=True)
def desk_save(
    ctx: crewroom.Context,
    stories: list[Story | None],
    assignments: list[Assignment],
    version: int,
    edited: Edition | None = None,
    labels: list[str] | None = None,
) -> str:
    """For the desk: put newly written stories into the edition. An excerpt replaces no summary."""
    return Revision(ctx, version).save([story for story in stories if story], assignments, edited, labels or [])


@crewroom.tool(timeout=900, hidden=True)
def desk_reply(ctx: crewroom.Context, text: PlainLine | None, question: str, passages: list[Article]) -> str:
    """For the desk: an answer less what the passages lack, with links. Without one, the best passage."""
    answer = checked_answer(ctx, text or "", question, passages)
    ctx.say(answer.text, links=answer.links, note=answer.note)
    return answer.text
