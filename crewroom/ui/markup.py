"""Text from users, pages and models, shown as text. Streamlit reads most strings as Markdown."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
from jinja2 import Environment, PackageLoader, StrictUndefined

from crewroom.news.edition.languages import labels
from crewroom.news.edition.render import byline
from crewroom.news.links import clean_link
from crewroom.text import highlighted


def add_styles() -> None:
    st.html(Path(__file__).with_name("styles.css"))


def show(macro: str, *arguments: Any) -> None:
    """One of the macros in templates/parts.html."""
    st.html(str(getattr(_parts(), macro)(*arguments)))


def problem(text: str) -> None:
    show("problem", text)


def label(text: str, width: int = 200) -> str:
    """For a widget's label, which can only be Markdown. The joiner stops links, emoji codes and arrows forming."""
    line = " ".join(text.split())
    line = line if len(line) <= width else f"{line[: width - 1]}…"
    escaped = re.sub(r"[\\`*_\[\]<>#~|$&]|^[+=-]|(?<=\d)[.)](?= |$)", r"\\\g<0>", line)
    return re.sub(r"(?i)(?<=[:@])(?=\S)|(?<=www)(?=\.)|(?<=[<>-])(?=[<>=-])", "\u2060", escaped)


@cache
def _parts() -> Any:
    templates = Environment(loader=PackageLoader("crewroom.ui"), autoescape=True, undefined=StrictUndefined)
    templates.filters |= {"link": clean_link, "byline": byline}
    templates.globals |= {"labels": labels, "highlighted": highlighted}
    return templates.get_template("parts.html").module
