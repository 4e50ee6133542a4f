"""The page of calls, tokens and cost."""

from collections import defaultdict
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Any

import streamlit as st

from crewroom.accounts import LOCAL_USER
from crewroom.runs.record import Call
from crewroom.runs.store import RunStore
from crewroom.ui import markup
from crewroom.ui.visit import current_visit

_PERIODS = {"7 days": 7, "30 days": 30, "A year": 365}
_GROUPS: dict[str, Callable[[Call], str]] = {
    "Day": lambda call: f"{call.time.astimezone():%Y-%m-%d}",
    "Crew": lambda call: call.crew,
    "Model": lambda call: call.model,
}


def show_usage() -> None:
    visit = current_visit()
    st.header("Usage", anchor=False)
    with st.container(horizontal=True, vertical_alignment="center"):
        period = st.segmented_control("Period", list(_PERIODS), default="30 days", label_visibility="collapsed")
        of_everyone = visit.user.is_admin and visit.user != LOCAL_USER and st.toggle("The whole team")
    since = datetime.now(UTC) - timedelta(days=_PERIODS[period or "30 days"])
    calls = RunStore(visit.database).list_calls(LOCAL_USER if of_everyone else visit.user, since)
    if not calls:
        markup.show("note", "No model calls in this period.")
        return
    for column, (name, value) in zip(st.columns(4), _totals(calls).items(), strict=True):
        column.metric(name, markup.label(value))
    for heading, group_of in _GROUPS.items():
        groups = defaultdict(list)
        for call in calls:
            groups[group_of(call)].append(call)
        rows = [[name, *_totals(groups[name]).values()] for name in sorted(groups, reverse=heading == "Day")]
        markup.show("table", [heading, *_totals(calls[:1])], rows)
    markup.show(
        "note", "Cost is at list prices. A + means that it is unknown for some calls. Deleted runs do not count."
    )


def _totals(calls: list[Call]) -> dict[str, str]:
    def total(field: str, form: str) -> str:
        known: list[Any] = [value for call in calls if (value := getattr(call.usage, field)) is not None]
        return form.format(sum(known)) + "+" * (len(known) < len(calls)) if known else "unknown"

    return {
        "Calls": total("calls", "{:,}"),
        "Tokens in": total("prompt_tokens", "{:,}"),
        "Tokens out": total("completion_tokens", "{:,}"),
        "Cost": total("cost", "${:,.4f}"),
    }
