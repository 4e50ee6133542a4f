"""Polls a run's log, and draws what the agents post, with a renderer for each kind of message."""

import sys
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
from crewroom.text import counted, name_in_words
from crewroom.ui import markup
from crewroom.ui.chat.controls import offer_api_key
from crewroom.ui.chat.edition import offer_downloads, show_preview
from crewroom.ui.chat.progress import show_progress
from crewroom.ui.chat.turns import Turn, group_into_turns, last_task_to_speak
from crewroom.ui.edition.sheet import show_plain_edition
from crewroom.ui.visit import current_visit, server_database

_POLL_SECONDS = 0.4
_ITEMS_IN_VIEW = 10
_NOTICES_IN_VIEW = 3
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

        # It keeps what follows in its place as turns are added, so that typing is not interrupted.
        with st.container(key=f"live-messages-{run.id}"):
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
    last_task = last_task_to_speak(run.events)
    for index, turn in enumerate(turns):
        if isinstance(turn, Answered):
            with st.chat_message("user"):
                if turn.by:
                    markup.show("name", turn.by)
                markup.text(turn.in_words)
            continue
        with st.chat_message("assistant", avatar=_avatar(turn.avatar)):
            _show_turn(run, turn, f"{run.id}-{index}", last_task)
            if show_ending and turn is turns[-1]:
                show_ending()

    ends_with_an_agent = turns and isinstance(turns[-1], Turn)
    if show_ending and not ends_with_an_agent:
        show_ending()


def _show_turn(run: StoredRun, turn: Turn, key: str, last_task: str | None) -> None:
    markup.show("name", turn.agent)
    with st.container(gap="xsmall"):
        for in_view, group in groupby(enumerate(turn.events), lambda pair: _most_in_view(pair[1])):
            row = [(event, f"{key}-{index}") for index, event in group]
            if len(row) <= in_view + 1:  # One too many takes less room than the fold would.
                _show_events(run, row, last_task)
                continue
            _show_events(run, row[:in_view], last_task)
            _, first_key = row[0]
            with st.expander(f"{len(row) - in_view} more", key=f"{first_key}-more", type="compact"):
                _show_events(run, row[in_view:], last_task)

        was_cut_short = run.status in ("failed", "cancelled")
        if run.is_active or was_cut_short:
            for text in turn.unfinished_text.values():
                markup.show("markdown", text.rstrip("- "))  # A list's next dash would make a heading of the line above.
        if was_cut_short and turn.unfinished_text:
            markup.note("This was not finished.")

    if turn.skipped_pages:
        label = f"Skipped {counted(len(turn.skipped_pages), 'page')}"
        with st.expander(label, key=f"{key}-skipped", type="compact"):
            markup.show("skipped_pages", turn.skipped_pages)


def _most_in_view(event: Event) -> int:
    """How many events like this one are shown in a row, before the rest are folded."""
    if event.item is not None:
        return _ITEMS_IN_VIEW
    is_notice = isinstance(event, Message) and event.kind == "notice"
    return _NOTICES_IN_VIEW if is_notice else sys.maxsize


def _show_events(run: StoredRun, keyed_events: list[tuple[Event, str]], last_task: str | None) -> None:
    for event, key in keyed_events:
        match event:
            case Message(kind="file"):
                _offer_file(run, event.data["name"], key)
            case Message(kind="chart") if rows := _chart_rows(event.data):
                markup.show("message", event, event.task != last_task)
                st.vega_lite_chart(rows, _LINE_CHART, key=key)
            case Message(kind="edition") if edition := as_edition(event.data):
                _show_posted_edition(run, edition, event.note, key)
            case Message(kind="cited"):
                markup.show("message", event, event.task != last_task)
                markup.show("evidence", event.data["sentences"])
            case Message():
                is_one_of_many_to_come = run.is_active and event.item is not None
                _show_message(event, is_folded=event.task != last_task or is_one_of_many_to_come)
            case ToolCalled():
                _show_tool_call(event)
            case PromptSent():
                with st.expander("Prompt", type="compact"):
                    markup.note(event.text)


def _show_message(message: Message, is_folded: bool) -> None:
    markup.show("message", message, is_folded)
    if message.data is not None:
        st.json(message.data, expanded=0 if is_folded else 1)


def _show_tool_call(call: ToolCalled) -> None:
    action = name_in_words(call.tool)
    label = markup.label(f"{action}: failed" if call.failed else action)
    with st.expander(label, icon=":material/error:" if call.failed else ":material/build:", type="compact"):
        markup.note(f"{call.tool} {call.arguments}")
        markup.text(call.result)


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


def _uses_the_slow_model(run: StoredRun) -> bool:
    return run.model.startswith("embedded") and any(isinstance(event, ModelProgress) for event in run.events)
