"""Polls a run's log, and draws what the agents post, with a renderer for each kind of message."""

from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import Any

import streamlit as st
from streamlit.string_util import is_emoji

from crewroom.crewfile.profiles import avatar_image
from crewroom.engine.events import Answered, Event, Message, ModelProgress, PromptSent, ToolCalled
from crewroom.errors import InputError, StoreError
from crewroom.news.edition.model import Edition, as_edition
from crewroom.runs.record import StoredRun
from crewroom.runs.store import RunStore
from crewroom.ui import markup
from crewroom.ui.chat.controls import offer_api_key
from crewroom.ui.chat.edition import offer_downloads, show_preview
from crewroom.ui.chat.progress import show_progress
from crewroom.ui.chat.turns import Turn, group_into_turns
from crewroom.ui.edition.sheet import show_plain_edition
from crewroom.ui.visit import current_visit, server_database

_POLL_SECONDS = 0.4
_LINKS_IN_VIEW = 5  # As many as the macro `message` draws.
_NOTICES_IN_VIEW = 5
_LINE_CHART = {
    "mark": {"type": "line", "tooltip": True, "strokeWidth": 1.5},
    "encoding": {
        "x": {"field": "date", "type": "temporal", "title": None, "scale": {"type": "utc"}},
        "y": {"field": "value", "type": "quantitative", "title": None, "scale": {"zero": False}},
        "color": {"field": "line", "sort": None, "title": None, "legend": {"orient": "bottom", "columns": 3}},
    },
}


@st.fragment(run_every=_POLL_SECONDS)
def follow_run(run_id: str) -> None:
    """Read an active run's log and draw it, again and again. When the run is over, draw the whole page anew."""
    try:
        visit = current_visit()
        run = visit.read_run(run_id)
        if not run.is_active:
            st.rerun()

        with st.container():  # Keeps what follows in its place as turns are added, so that typing is not interrupted.
            show_messages(run)
        show_progress(visit, run)
        if _uses_the_slow_model(run):
            if visit.user.is_admin:
                offer_api_key(visit, run)
            show_preview(run)
    except (InputError, StoreError) as error:
        markup.problem(str(error))


def show_messages(run: StoredRun, show_ending: Callable[[], None] | None = None) -> None:
    """Draw a chat bubble for each turn. `show_ending` draws something more in the last one."""
    turns = group_into_turns(run.events)
    for index, turn in enumerate(turns):
        if isinstance(turn, Answered):
            with st.chat_message("user"):
                markup.text(turn.change or "Approved.")
            continue
        with st.chat_message("assistant", avatar=_avatar(turn.avatar)):
            _show_turn(run, turn, f"{run.id}-{index}")
            if show_ending and turn is turns[-1]:
                show_ending()

    ends_with_an_agent = turns and isinstance(turns[-1], Turn)
    if show_ending and not ends_with_an_agent:
        show_ending()


def _show_turn(run: StoredRun, turn: Turn, key: str) -> None:
    markup.show("name", turn.agent)
    for are_notices, group in groupby(enumerate(turn.events), lambda pair: _is_notice(pair[1])):
        row = list(group)
        # One notice too many takes less room than the fold would.
        in_view = _NOTICES_IN_VIEW if are_notices and len(row) > _NOTICES_IN_VIEW + 1 else len(row)
        for index, event in row[:in_view]:
            _show_event(run, event, f"{key}-{index}")
        if folded := [event.text for _, event in row[in_view:] if isinstance(event, Message)]:
            first_index, _ = row[in_view]
            with st.expander(f"{len(folded)} more", key=f"{key}-{first_index}-more"):
                markup.note("\n".join(folded))

    if run.is_active:
        for text in turn.unfinished_text.values():
            markup.text(text)


def _show_event(run: StoredRun, event: Event, key: str) -> None:
    match event:
        case Message(kind="file"):
            _offer_file(run, event.data["name"], key)
        case Message(kind="chart") if rows := _chart_rows(event.data):
            markup.show("message", event)
            st.vega_lite_chart(rows, _LINE_CHART, key=key)
        case Message(kind="edition") if edition := as_edition(event.data):
            _show_posted_edition(run, edition, event.note, key)
        case Message():
            _show_message(event)
        case ToolCalled():
            with st.expander(markup.label(f"{event.tool} failed" if event.failed else f"Used {event.tool}")):
                markup.note(event.arguments)
                markup.text(event.result)
        case PromptSent():
            with st.expander("Prompt"):
                markup.note(event.text)


def _show_message(message: Message) -> None:
    markup.show("message", message)
    if more := message.links[_LINKS_IN_VIEW:]:
        with st.expander(f"{len(more)} more"):
            markup.show("links", more)
    if message.data is not None:
        st.json(message.data, expanded=1)


def _show_posted_edition(run: StoredRun, edition: Edition, note: str, key: str) -> None:
    if not as_edition(run.result):  # A result is shown at the end instead, as it stands after any edits.
        with st.container(border=True):
            show_plain_edition(edition)
        if not run.is_active:
            offer_downloads(edition, key)
    if note:
        markup.note(note)


def _offer_file(run: StoredRun, name: str, key: str) -> None:
    read_on_click = partial(RunStore(server_database()).download, run, name)
    st.download_button(markup.label(name), read_on_click, name, key=key, icon=":material/download:", on_click="ignore")


def _chart_rows(chart: dict[str, Any]) -> list[dict[str, Any]]:
    """A row for each point of each line. A malformed chart has none, and is shown as plain data."""
    try:
        return [
            {"date": str(date), "line": name, "value": float(value)}
            for name, values in chart["lines"].items()
            for date, value in zip(chart["dates"], values, strict=True)
            if value is not None
        ]
    except (KeyError, TypeError, ValueError, AttributeError):
        return []


def _avatar(avatar: str) -> Any:
    """An image or an emoji. Streamlit would take any other text for a file to read or an address to fetch."""
    if image := avatar_image(avatar):
        return image
    return avatar if is_emoji(avatar) else "🤖"


def _is_notice(event: Event) -> bool:
    return isinstance(event, Message) and event.kind == "notice"


def _uses_the_slow_model(run: StoredRun) -> bool:
    return run.model.startswith("embedded") and any(isinstance(event, ModelProgress) for event in run.events)
