"""The agents' turns in the chat, with a renderer for each kind of message."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from typing import Any

import streamlit as st
from streamlit.string_util import is_emoji

from crewroom.crewfile.profiles import avatar_image
from crewroom.engine.events import Answered, Event, Message, PromptSent, TaskStarted, TextStreamed, ToolCalled
from crewroom.news.edition.model import Edition, as_edition
from crewroom.news.edition.render import Format, render
from crewroom.runs.record import StoredRun
from crewroom.runs.store import RunStore
from crewroom.ui import markup
from crewroom.ui.visit import server_database

_IN_VIEW = 5  # Of a message's links, and of a row of notices.
_SHOWN = (TextStreamed, ToolCalled, PromptSent)
_LINE_CHART = {
    "mark": {"type": "line", "tooltip": True, "strokeWidth": 1.5},
    "encoding": {
        "x": {"field": "date", "type": "temporal", "title": None, "scale": {"type": "utc"}},
        "y": {"field": "value", "type": "quantitative", "title": None, "scale": {"zero": False}},
        "color": {"field": "line", "sort": None, "title": None, "legend": {"orient": "bottom", "columns": 3}},
    },
}
_DOWNLOADS: list[tuple[str, Format, str]] = [
    ("Markdown", "md", "text/markdown"),
    ("HTML", "html", "text/html"),
    ("Text", "txt", "text/plain"),
]


@dataclass
class _Turn:
    """All that one agent does before another starts."""

    start: TaskStarted | Message | Answered
    events: list[Event] = field(default_factory=list)
    unfinished_text: dict[int | None, str] = field(default_factory=dict)


def show_turns(run: StoredRun, ending: Callable[[], None] | None = None) -> None:
    """`ending` draws something more in the last agent's turn."""
    turns = _turns(run)
    for number, turn in enumerate(turns):
        if isinstance(turn.start, Answered):
            with st.chat_message("user"):
                markup.show("text", turn.start.change or "Approved.")
            continue
        with st.chat_message("assistant", avatar=_avatar(turn.start.avatar)):
            markup.show("name", turn.start.agent)
            _show_events(run, turn.events, f"{run.id}-{number}")
            for text in turn.unfinished_text.values() if run.is_active else []:
                markup.show("text", text)
            if ending and turn is turns[-1]:
                ending()
    if ending and (not turns or isinstance(turns[-1].start, Answered)):
        ending()


def _avatar(avatar: str) -> Any:
    """Streamlit would take anything but an emoji for a file to read or an address to fetch."""
    return avatar_image(avatar) or (avatar if is_emoji(avatar) else "🤖")


def _turns(run: StoredRun) -> list[_Turn]:
    """A turn opens with the first thing to show: tasks may run side by side, and a coworker may speak in one."""
    turns: list[_Turn] = []
    tasks: dict[str, TaskStarted] = {}
    for event in run.events:
        speaker = event if isinstance(event, Message) else tasks.get(event.task) if isinstance(event, _SHOWN) else None
        if speaker and (not turns or getattr(turns[-1].start, "agent", None) != speaker.agent):
            turns.append(_Turn(speaker))
        match event:
            case TaskStarted():
                tasks[event.task] = event
                for turn in turns[-1:]:
                    turn.unfinished_text.clear()  # Left by an attempt that was cut short.
            case Answered():
                turns.append(_Turn(event))
            case TextStreamed():
                texts = turns[-1].unfinished_text
                texts[event.item] = texts.get(event.item, "") + event.text
            case Message() | ToolCalled() | PromptSent():
                turns[-1].unfinished_text.pop(event.item, None)
                turns[-1].events.append(event)
    return turns


def _show_events(run: StoredRun, events: list[Event], key: str) -> None:
    """A long row of notices is folded."""
    for is_notice, group in groupby(enumerate(events), lambda pair: getattr(pair[1], "kind", "") == "notice"):
        row = list(group)
        folded = row[_IN_VIEW:] if is_notice and len(row) > _IN_VIEW + 1 else []
        for place, event in row[: len(row) - len(folded)]:
            _show_event(run, event, f"{key}-{place}")
        if folded:
            with st.expander(f"{len(folded)} more", key=f"{key}-{folded[0][0]}-more"):
                markup.show("note", "\n".join(event.text for _, event in folded if isinstance(event, Message)))


def _show_event(run: StoredRun, event: Event, key: str) -> None:
    match event:
        case PromptSent():
            with st.expander("Prompt"):
                markup.show("note", event.text)
        case Message(kind="file"):
            name = event.data["name"]
            content = partial(RunStore(server_database()).download, run, name)  # Read only on a click.
            st.download_button(
                markup.label(name), content, name, key=key, icon=":material/download:", on_click="ignore"
            )
        case Message(kind="chart") if rows := _chart_rows(event.data):
            markup.show("message", event)
            st.vega_lite_chart(rows, _LINE_CHART, key=key)
        case ToolCalled():
            with st.expander(markup.label(f"{event.tool} failed" if event.failed else f"Used {event.tool}")):
                markup.show("note", event.arguments)
                markup.show("text", event.result)
        case Message(kind="edition") if edition := as_edition(event.data):
            if not as_edition(run.result):  # Otherwise it is shown as it stands after any edits.
                with st.container(border=True):
                    markup.show("edition", edition)
                if not run.is_active:
                    offer_downloads(edition, key)
            if event.note:
                markup.show("note", event.note)
        case Message():
            markup.show("message", event)
            if more := event.links[_IN_VIEW:]:
                with st.expander(f"{len(more)} more"):
                    markup.show("links", more)
            if event.data is not None:
                st.json(event.data, expanded=1)


def _chart_rows(chart: dict[str, Any]) -> list[dict[str, Any]]:
    try:
        return [
            {"date": str(date), "line": name, "value": float(value)}
            for name, values in chart["lines"].items()
            for date, value in zip(chart["dates"], values, strict=True)
            if value is not None
        ]
    except (KeyError, TypeError, ValueError, AttributeError):
        return []  # It is shown as plain data.


def show_edition(edition: Edition, key: str) -> None:
    with st.container(border=True):
        markup.show("edition", edition)
    if edition.note:
        markup.show("note", edition.note)
    doubtful = sum(sentence.verdict == "doubtful" for story in edition.stories for sentence in story.sentences)
    with st.expander("Evidence for each sentence" + f" ({doubtful} doubtful)" * bool(doubtful)):
        markup.show("evidence", edition)
    offer_downloads(edition, key)


def offer_downloads(edition: Edition, key: str) -> None:
    name = "-".join(re.findall(r"\w+", edition.title.lower()))[:60] or "newsletter"
    with st.container(horizontal=True):
        for label, suffix, media_type in _DOWNLOADS:
            st.download_button(
                label,
                render(edition, suffix),
                f"{name}.{suffix}",
                media_type,
                key=f"{key}-{suffix}",
                icon=":material/download:",
                on_click="ignore",
            )
