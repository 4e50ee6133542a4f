"""An edition as HTML for our own pages. The templates escape what they are given."""

from functools import cache
from typing import Any

import streamlit as st
from jinja2 import Environment, PackageLoader, StrictUndefined

from crewroom.api.pictures import picture_path
from crewroom.news.edition.languages import labels
from crewroom.news.edition.model import Edition
from crewroom.news.edition.render import FILTERS, as_shown
from crewroom.text import highlighted


def show_plain_edition(edition: Edition) -> None:
    """Draw an edition that cannot be edited, such as that of a run which is still at work."""
    show("edition", edition)


def show(macro: str, *arguments: Any) -> None:
    st.html(str(getattr(_macros(), macro)(*arguments)))


@cache
def _macros() -> Any:
    templates = Environment(
        loader=PackageLoader("crewroom.ui.edition", "."), autoescape=True, undefined=StrictUndefined
    )
    templates.filters |= FILTERS | {"picture_path": picture_path}
    templates.globals |= {"labels": labels, "highlighted": highlighted, "as_shown": as_shown}
    return templates.get_template("edition.html").module
