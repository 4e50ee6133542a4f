"""The agents' turns in the chat, with a renderer for each kind of message."""

import re
from dataclasses import dataclass, field

import streamlit as st
from streamlit.string_util import is_emoji

from crewroom.engine.events import Answered, Event, Message, TaskStarted, TextStreamed, ToolCalled
from crewroom.news.edition import Edition, as_edition
from crewroom.news.render import Format, render
from crewroom.runs.record import StoredRun
from crewroom.ui import markup

_LINKS_IN_VIEW = 5
_DOWNLOADS: list[tuple[str, Format, str]] = [
    ("Markdown", "md", "text/markdown"),
    ("HTML", "html", "text/html"),
    ("Text", "txt", "text/plain"),
]


@dataclass
class _Turn:
    """All that one agent does before another starts."""

    start: TaskStarted | Answered
    events: list[Event] = field(default_factory=list)
    unfinished_text: dict[int | None, str] = field(default_factory=dict)


def show_turns(run: StoredRun) -> None:
    for number, turn in enumerate(_turns(run)):
        if isinstance(turn.start, Answered):
            with st.chat_message("user"):
                markup.show("text", turn.start.change or "Approved.")
            continue
        # Streamlit would take anything but an emoji for a file to read or an address to fetch.
        with st.chat_message("assistant", avatar=turn.start.avatar if is_emoji(turn.start.avatar) else "🤖"):
            markup.show("name", turn.start.agent)
            for place, event in enumerate(turn.events):
                _show_event(event, f"{run.id}-{number}-{place}")
            for text in turn.unfinished_text.values() if run.is_active else []:
                markup.show("text", text)


def _turns(run: StoredRun) -> list[_Turn]:
    turns: list[_Turn] = []
    for event in run.events:
        match event:
            case TaskStarted() if turns and getattr(turns[-1].start, "agent", None) == event.agent:
                turns[-1].unfinished_text.clear()  # Left by an attempt that was cut short.
            case TaskStarted() | Answered():
                turns.append(_Turn(event))
            case TextStreamed():
                texts = turns[-1].unfinished_text
                texts[event.item] = texts.get(event.item, "") + event.text
            case Message() | ToolCalled():
                turns[-1].unfinished_text.pop(event.item, None)
                turns[-1].events.append(event)
    return [turn for turn in turns if turn.events or turn is turns[-1] or isinstance(turn.start, Answered)]


def _show_event(event: Event, key: str) -> None:
    match event:
        case ToolCalled():
            with st.expander(markup.label(f"{event.tool} failed" if event.failed else f"Used {event.tool}")):
                markup.show("note", event.arguments)
                markup.show("text", event.result)
        case Message(kind="edition") if edition := as_edition(event.data):
            _show_edition(edition, event.note, key)
        case Message():
            markup.show("message", event)
            if more := event.links[_LINKS_IN_VIEW:]:
                with st.expander(f"{len(more)} more"):
                    markup.show("links", more)
            if event.data is not None:
                st.json(event.data, expanded=1)


def _show_edition(edition: Edition, note: str, key: str) -> None:
    with st.container(border=True):
        markup.show("edition", edition)
    if note:
        markup.show("note", note)
    with st.expander("Evidence for each sentence"):
        markup.show("evidence", edition)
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
