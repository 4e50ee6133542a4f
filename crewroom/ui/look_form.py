"""The fields for an edition's look, on the Settings page and in a publication's form."""

from typing import Any

import streamlit as st
from pydantic import ValidationError

from crewroom.errors import InputError
from crewroom.look import Look
from crewroom.publish.publications import Publication
from crewroom.settings import Settings, load_settings, save_variables
from crewroom.ui import markup

_LABELS = {
    "masthead": "Masthead",
    "logo": "Logo",
    "accent": "Accent colour",
    "opening_note": "Opening note",
    "sponsor": "Sponsor's message",
    "sponsor_link": "Sponsor's link",
    "footer": "Footer",
    "pictures": "Show the articles' pictures",
}


def ask_for_workspace_look(settings: Settings) -> None:
    st.subheader("An edition's look", anchor=False)
    with st.form("look"):
        typed = _show_fields(settings.look, "look")
        if not st.form_submit_button("Save the look"):
            return

        try:
            changes = _differences(_validated(typed), settings.look)
            save_variables({f"CREWROOM_{name.upper()}": str(value) for name, value in changes.items()})
        except InputError as error:
            markup.problem(str(error))
            return

        saved = load_settings().look
        if unchanged := [_LABELS[name] for name, value in changes.items() if getattr(saved, name) != value]:
            markup.warning(f"Still set by the environment or config/crewroom.toml: {', '.join(unchanged)}.")
        else:
            markup.note("Saved.")


def ask_for_publication_look(publication: Publication) -> dict[str, Any]:
    """Draw the look as it applies. Return what the file has to say: the values that differ from the workspace's."""
    with st.expander("Look"):
        markup.note("What you leave as it is follows the Settings page.")
        typed = _show_fields(publication.look(), f"look-{publication.name}")

    inherited = publication.inherited_look()
    own = {name: value for name, value in typed.items() if value != getattr(inherited, name)}
    if "sponsor" in own and typed["sponsor_link"]:  # A publication's own sponsor inherits no link.
        own["sponsor_link"] = typed["sponsor_link"]
    return own


def _show_fields(look: Look, form: str) -> dict[str, Any]:
    def field(widget: Any, name: str, **options: Any) -> None:
        # The key changes with the value, so that a field never holds on to one that it no longer inherits.
        value = getattr(look, name)
        typed[name] = widget(_LABELS[name], value, key=f"{form}-{name}-{hash(value)}", **options)

    typed: dict[str, Any] = {}
    left, right = st.columns([3, 1])
    field(left.text_input, "masthead", placeholder="Orbit Weekly")
    field(right.color_picker, "accent", help="As text, it is made darker or lighter until it can be read.")
    field(st.text_input, "logo", placeholder="https://example.org/logo.png", help="The link of a PNG, JPEG or GIF.")
    field(st.text_area, "opening_note", help="It stands under the intro of every edition.")
    field(st.text_area, "sponsor", help="It follows the first story, and is labelled as a sponsor's.")
    field(st.text_input, "sponsor_link", placeholder="https://")
    field(st.text_area, "footer")
    field(st.checkbox, "pictures")
    return typed


def _validated(typed: dict[str, Any]) -> Look:
    try:
        return Look.model_validate(typed)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{_LABELS[str(first['loc'][0])]}: {first['msg'].removeprefix('Value error, ')}.") from None


def _differences(look: Look, before: Look) -> dict[str, Any]:
    return {name: value for name, value in look if value != getattr(before, name)}
