"""A crew's Options in the sidebar. Each change is stored, and a new visit starts from what is stored."""

import secrets
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from crewroom.crewfile.loading import Crew
from crewroom.crewfile.spec import CrewSpec
from crewroom.runs.options import SavedOptions, means_the_same
from crewroom.ui import markup
from crewroom.ui.inputs import input_field, upload_field
from crewroom.ui.visit import Visit


@dataclass
class _Fields:
    """The fields of one crew's Options, in one tab."""

    first_values: dict[str, Any]
    last_values: dict[str, Any] = field(default_factory=dict)
    key: str = field(default_factory=lambda: secrets.token_hex(4))  # New keys empty the widgets.


def text_input(spec: CrewSpec) -> str:
    """The input that takes the chat message: the first. If that is a file, the first text that has to be given."""
    first = next(iter(spec.inputs), "")
    if not first or not spec.inputs[first].takes_files:
        return first
    return next((name for name, one in spec.inputs.items() if one.type == "string" and one.is_required), "")


def upload_input(spec: CrewSpec) -> str:
    """The input that takes the files which are attached to the chat message."""
    return next((name for name, one in spec.inputs.items() if one.uploads or one.takes_files), "")


def ask_for_options(visit: Visit, crew: Crew) -> tuple[dict[str, Any], bool]:
    """Ask for the inputs that the chat box does not take. Also tell whether to start without the first."""
    rest = dict(crew.spec.inputs)
    rest.pop(text_input(crew.spec), None)
    attached = upload_input(crew.spec)
    if attached in rest and rest[attached].takes_files:
        del rest[attached]
    if not rest:
        return {}, False
    first_name, first = next(iter(crew.spec.inputs.items()))
    others = [(name, spec) for name, spec in rest.items() if not spec.takes_files]
    last_alternative = next((name for name, _ in reversed(others) if name in first.alternatives), None)

    saved = SavedOptions(visit.settings, visit.user, crew.name)
    state_key = f"options-{crew.name}"
    if state_key not in st.session_state:
        st.session_state[state_key] = _Fields(saved.read())
    fields: _Fields = st.session_state[state_key]

    options = {}
    wants_to_start = False
    with st.expander("Options", expanded=any(spec.is_required for spec in rest.values())):
        for name, spec in rest.items():
            if spec.takes_files:  # A file belongs to one run, so each run that opens gets an empty field.
                options[name] = upload_field(name, spec, f"file-{st.query_params.get('run')}-{name}")
                continue
            key = f"option-{fields.key}-{name}"
            options[name] = input_field(name, spec, key, in_form=False, typed=fields.first_values.get(name))
            if name == last_alternative:
                wants_to_start = st.button(markup.label(f"Start with no {first_name}"), key="start", width="stretch")

    # What is at its default is stored as None, so that it follows the crew file.
    values = {name: None if means_the_same(spec, options[name], None) else options[name] for name, spec in others}
    # Only what changed in this tab is stored, so that it does not undo what another tab has set.
    if changes := {name: value for name, value in values.items() if fields.last_values.get(name, value) != value}:
        saved.save(changes)
    fields.last_values = values

    def reset() -> None:
        saved.save(dict.fromkeys(saved.read()))
        st.session_state.pop(state_key, None)

    if own := [name for name, value in values.items() if value is not None]:
        with st.container(horizontal=True, vertical_alignment="center"):
            markup.note(f"Set: {in_words(own)}")
            st.button("Reset", type="tertiary", on_click=reset)
    return options, wants_to_start


def in_words(option_names: list[str]) -> str:
    return ", ".join(name.replace("_", " ") for name in option_names)
