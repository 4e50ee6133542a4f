"""Holding a model to its sources."""

from typing import Any

import crewroom
from crewroom.news.factcheck.claims import inventions, without_inventions
from crewroom.text import sentences


@crewroom.tool
def check_facts(text: Any, sources: Any) -> list[str]:
    """Object to each number, name, quotation or link in a text that its sources lack."""
    source = _lines(sources)
    lacking = dict.fromkeys(lack for part in sentences(_lines(text)) for lack in inventions(part, source))
    return [f"Leave out {lack}, which the sources do not contain." for lack in lacking]


@crewroom.tool
def keep_facts(ctx: crewroom.Context, text: str | None, sources: Any) -> str:
    """Drop each sentence of a text that has a number, name, quotation or link that its sources lack."""
    kept = without_inventions(text or "", _lines(sources))
    note = ctx.fallback_reason and f"This is shortened, because {ctx.fallback_reason}."
    ctx.say(
        kept or f"Nothing to add, because {ctx.fallback_reason or 'the sources do not support it'}.", note=kept and note
    )
    return kept


@crewroom.tool
def require_any(values: list[Any], problem: str) -> str:
    """Fail the run with `problem` if every value is empty, so that no model writes from nothing."""
    if not any(values):
        raise crewroom.RunError(problem)
    return "Going on with what there is."


def _lines(value: Any) -> str:
    if isinstance(value, dict | list):
        return "\n".join(map(_lines, value.values() if isinstance(value, dict) else value))
    return "" if value is None else str(value)
