"""The Usage page: model calls, tokens and cost."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta

import streamlit as st

from crewroom.accounts import LOCAL_USER
from crewroom.runs.record import Call
from crewroom.ui import markup
from crewroom.ui.visit import current_visit

_DAYS_IN = {"7 days": 7, "30 days": 30, "A year": 365}
_USUAL_PERIOD = "30 days"


def show_usage() -> None:
    visit = current_visit()
    user = visit.user
    st.header("Usage", anchor=False)
    with st.container(horizontal=True, vertical_alignment="center"):
        period = st.segmented_control("Period", list(_DAYS_IN), default=_USUAL_PERIOD, label_visibility="collapsed")
        if user.is_admin and user != LOCAL_USER and st.toggle("The whole team"):
            user = LOCAL_USER  # Who sees every run.

    since = datetime.now(UTC) - timedelta(days=_DAYS_IN[period or _USUAL_PERIOD])
    calls = visit.runs.list_calls(user, since)
    if not calls:
        markup.note("No model calls in this period.")
        return

    for column, (name, value) in zip(st.columns(4), totals(calls).items(), strict=True):
        column.metric(name, markup.label(value))
    _show_table("Day", calls, lambda call: f"{call.time.astimezone():%Y-%m-%d}", descending=True)
    _show_table("Crew", calls, lambda call: call.crew)
    _show_table("Model", calls, lambda call: call.model)
    markup.note("Cost is at list prices. A + means that it is unknown for some calls. Deleted runs still count.")


def _show_table(heading: str, calls: list[Call], group_of: Callable[[Call], str], descending: bool = False) -> None:
    groups = defaultdict(list)
    for call in calls:
        groups[group_of(call)].append(call)
    rows = [[name, *totals(groups[name]).values()] for name in sorted(groups, reverse=descending)]
    markup.show("table", [heading, *totals([])], rows)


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
