"""The Usage page: model calls, tokens and cost."""

from datetime import UTC, datetime, timedelta

import streamlit as st

from crewroom.accounts import LOCAL_USER
from crewroom.runs.usage import Grouping, grouped, totals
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
    groupings: list[Grouping] = ["day", "crew", "model"]
    if user != visit.user:
        groupings.append("user")
    for by in groupings:
        rows = [[name, *totals(group).values()] for name, group in grouped(visit.database, calls, by).items()]
        markup.show("table", [by.capitalize(), *totals([])], rows)
    markup.note("Cost is at list prices. A + means that it is unknown for some calls. Deleted runs still count.")
