"""Model calls, added up."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from crewroom.accounts import Accounts
from crewroom.runs.record import Call
from crewroom.store.database import Database

Grouping = Literal["user", "crew", "model", "day"]


def grouped(database: Database, calls: list[Call], by: Grouping) -> dict[str, list[Call]]:
    """Days come newest first. Someone with no account, or none any more, goes by their id."""
    names = {user.id: user.name for user in Accounts(database).everyone()}
    groups = defaultdict(list)
    for call in calls:
        user = names.get(call.owner, call.owner or "(no account)")
        labels = {"user": user, "crew": call.crew, "model": call.model, "day": f"{call.time.astimezone():%Y-%m-%d}"}
        groups[labels[by]].append(call)
    return dict(sorted(groups.items(), reverse=by == "day"))


def totals(calls: list[Call]) -> dict[str, str]:
    """Each column's heading, with its sum over the calls."""
    return {
        "Calls": _total([call.usage.calls for call in calls], "{:,}"),
        "Tokens in": _total([call.usage.prompt_tokens for call in calls], "{:,}"),
        "Tokens out": _total([call.usage.completion_tokens for call in calls], "{:,}"),
        "Cost": _total([call.usage.cost for call in calls], "${:,.4f}"),
    }


def _total(values: Sequence[float | None], template: str) -> str:
    known = [value for value in values if value is not None]
    if not known:
        return "unknown"
    total = template.format(sum(known))
    return total if len(known) == len(values) else f"{total}+"
