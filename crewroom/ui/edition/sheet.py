"""An edition as HTML for our own pages. The templates escape what they are given."""

from dataclasses import dataclass
from functools import cache

import streamlit as st
from jinja2 import Environment, PackageLoader, StrictUndefined

from crewroom.api.pictures import picture_path
from crewroom.desk.versions import Version
from crewroom.look import Look
from crewroom.news.edition.languages import labels
from crewroom.news.edition.model import Edition
from crewroom.news.edition.render import FILTERS, as_shown
from crewroom.text import counted, highlighted
from crewroom.ui.edition.marks import marked_paragraphs, marks_of, what_needs_a_look


@dataclass(frozen=True)
class Desk:
    """What the desk shows round an edition."""

    version: Version
    history: list[str]  # The label of each version, from version 1 on.
    is_frozen: bool = False
    can_be_sent: bool = False  # The page has the controls for that, further down.
    at_work_on: str = ""  # The message of a follow-up that has not ended.
    failed_at: str = ""  # That of one which failed. In the chat, its error may be far out of view.
    missing: str = ""  # What a partial run lacks.
    mail: str = ""  # The HTML to preview in the edition's place.


def show_plain_edition(edition: Edition) -> None:
    """Draw an edition that cannot be edited, such as that of a run which is still at work."""
    st.html(_render("edition.html", edition, None, None))


def desk_html(desk: Desk, look: Look) -> str:
    """The edition with its marks and controls, which desk.js brings to life."""
    return _render("desk.html", desk.version.edition, look, desk)


def _render(template: str, edition: Edition, look: Look | None, desk: Desk | None) -> str:
    edition, look = as_shown(edition, look)
    values = {"edition": edition, "look": look, "desk": desk, "words": labels(edition.language)}
    return _templates().get_template(template).render(values, can_edit=desk and not desk.is_frozen)


@cache
def _templates() -> Environment:
    templates = Environment(loader=PackageLoader("crewroom.ui.edition"), autoescape=True, undefined=StrictUndefined)
    templates.filters |= FILTERS | {
        "picture_path": picture_path,
        "marks": marks_of,
        "marked_paragraphs": marked_paragraphs,
        "what_needs_a_look": what_needs_a_look,
    }
    templates.globals |= {"highlighted": highlighted, "counted": counted}
    return templates
