"""Shows text from users, pages and models as text. Streamlit would read most strings as Markdown."""

import math
import re
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
from jinja2 import Environment, PackageLoader, StrictUndefined

from crewroom.api.pictures import picture_path
from crewroom.markdown import to_html
from crewroom.news.edition.languages import labels
from crewroom.news.edition.render import FILTERS, as_shown
from crewroom.text import highlighted

# What Markdown reads as a sign: anywhere, at the start of a line, and after a list item's number.
_MARKDOWN_SIGN = re.compile(r"[\\`*_\[\]<>#~|$&]|^[+=-]|(?<=\d)[.)](?= |$)")
# The places inside what Streamlit would turn into a link, an emoji or an arrow.
_INSIDE_A_SHORTCUT = re.compile(r"(?i)(?<=[:@])(?=\S)|(?<=www)(?=\.)|(?<=[<>-])(?=[<>=-])")
_CHARACTERS_A_ROW = 90
_MOST_ROWS = 6


def add_styles() -> None:
    st.html(Path(__file__).with_name("styles.css"))
    st.html(Path(__file__).parent / "edition" / "edition.css")
    st.html(Path(__file__).parent / "chat" / "messages.css")


def show(macro: str, *arguments: Any) -> None:
    """Draw one of the macros in templates/parts.html, which escape what they are given."""
    render = getattr(_macros(), macro)
    st.html(str(render(*arguments)))


def text(body: str) -> None:
    show("text", body)


def note(body: str) -> None:
    show("note", body)


def warning(body: str) -> None:
    show("warning", body)


def problem(body: str) -> None:
    show("problem", body)


def label(body: str, width: int = 200) -> str:
    """Shorten and escape a text for a widget's label, which can only be Markdown."""
    line = " ".join(body.split())
    if len(line) > width:
        line = f"{line[: width - 1]}…"
    escaped = _MARKDOWN_SIGN.sub(r"\\\g<0>", line)
    return _INSIDE_A_SHORTCUT.sub("\N{WORD JOINER}", escaped)


def _is_long(body: str) -> bool:
    """Whether a text takes so many lines that folding it is worth a click."""
    rows = sum(math.ceil(len(line) / _CHARACTERS_A_ROW) for line in body.splitlines())
    return rows > _MOST_ROWS


@cache
def _macros() -> Any:
    templates = Environment(loader=PackageLoader("crewroom.ui"), autoescape=True, undefined=StrictUndefined)
    templates.filters |= FILTERS | {"picture_path": picture_path, "markdown": to_html, "is_long": _is_long}
    templates.globals |= {"labels": labels, "highlighted": highlighted, "as_shown": as_shown}
    return templates.get_template("parts.html").module
