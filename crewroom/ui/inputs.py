"""A widget for one of a crew's inputs."""

import secrets
from functools import partial
from typing import Any

import streamlit as st

from crewroom.crewfile.inputs import MAX_LIST_LENGTH, default_of
from crewroom.crewfile.spec import TYPES, CrewSpec, InputSpec
from crewroom.errors import InputError
from crewroom.ui import markup
from crewroom.ui.widgets import number_field
from crewroom.uploads import File

Record = dict[str, Any]


def inputs_form(key: str, crew: CrewSpec) -> Any:
    """A form for a crew's inputs. Enter would press its first button, so it is off where that adds or removes a row."""
    return st.form(key, enter_to_submit=not any(spec.fields for spec in crew.inputs.values()))


def input_field(name: str, spec: InputSpec, key: str, in_form: bool = True, typed: Any = None) -> Any:
    """Draw the widget and return its value. Outside a form, that outlasts a visit to another page.

    It starts with `typed`, valid or not, if the widget can hold that, and otherwise with the input's default.
    For a file it takes a path, which can be used again and again.
    """
    label = markup.label(spec.prompt or name)
    try:
        default = default_of(spec) if spec.default != "" else None
    except ValueError as error:
        raise InputError(f"Bad {name} in the file: {str(error).rstrip('.')}.") from None
    if _can_hold(spec, typed):
        default = typed
    if spec.fields:
        st.caption(label)
        return _rows(spec, default or [], key, in_form)

    options: dict[str, Any] = {"key": key, "persist_state": None if in_form else "session"}
    if spec.choices:
        index = spec.choices.index(default) if default else None
        return st.selectbox(label, spec.choices, index, **options)
    match spec.type:
        case "boolean":
            return st.checkbox(label, bool(default), **options)
        case "list" | "files":
            text = "\n".join(default or [])
            return st.text_area(label, text, height="content", placeholder="One on each line", **options).splitlines()
        case "string" | "file":
            return st.text_input(label, default or "", **options)
        case _:
            return number_field(label, default, step=1 if spec.type == "integer" else 0.1, **options)


def upload_field(name: str, spec: InputSpec, key: str) -> list[File]:
    """Ask for the files of one run."""
    label = markup.label(spec.prompt or name)
    if spec.is_a_list:
        uploaded = st.file_uploader(label, accept_multiple_files=True, key=key)
    else:
        uploaded = list(filter(None, [st.file_uploader(label, key=key)]))
    return [File(file.name, file.getvalue()) for file in uploaded]


def _can_hold(spec: InputSpec, value: Any) -> bool:
    """Whether the value has the input's type, which the crew file may have changed since it was typed."""
    if spec.choices:
        return value in spec.choices
    if spec.is_a_list:
        entry_type = dict if spec.fields else str
        return isinstance(value, list) and all(isinstance(entry, entry_type) for entry in value)
    return type(value) is TYPES.get(spec.type, str)


def _rows(spec: InputSpec, saved: list[Record], key: str, in_form: bool) -> list[Record]:
    """Draw a box for each record, with buttons to add and remove one. Return those that are filled in."""
    if st.session_state.get(f"{key}-saved") != saved:
        st.session_state[f"{key}-saved"] = saved
        st.session_state[f"{key}-rows"] = {secrets.token_hex(4): record for record in saved}
    # By an id, so that a row keeps its widgets when an earlier one is removed.
    rows: dict[str, Record] = st.session_state[f"{key}-rows"]
    button = st.form_submit_button if in_form else st.button

    def add() -> None:
        rows[secrets.token_hex(4)] = {}

    def remove(row: str) -> None:
        rows.pop(row, None)

    records = []
    for row, record in rows.items():
        with st.container(border=True, gap="xsmall"):
            records.append(_record(spec.fields, record, f"{key}-{row}", in_form))
            on_click = partial(remove, row)
            button("Remove", key=f"{key}-remove-{row}", icon=":material/delete:", type="tertiary", on_click=on_click)

    is_full = len(rows) >= (spec.max or MAX_LIST_LENGTH)
    button("Add one", key=f"{key}-add", icon=":material/add:", disabled=is_full, on_click=add)
    return [record for record in records if record]


def _record(fields: dict[str, InputSpec], saved: Record, key: str, in_form: bool) -> Record:
    """Draw a record's fields, and return those that differ from their defaults."""
    record = {}
    for name, field in fields.items():
        value = input_field(name, field, f"{key}-{name}", in_form, saved.get(name))
        if value not in (field.default, None, "", []):
            record[name] = value
    return record
