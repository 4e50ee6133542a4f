"""A widget for one of a crew's inputs."""

from typing import Any

import streamlit as st

from crewroom.crewfile.inputs import convert_input
from crewroom.crewfile.spec import InputSpec
from crewroom.ui import markup


def input_field(name: str, spec: InputSpec, key: str, persist: bool = False) -> Any:
    """Draw the widget and return its value. With `persist`, that outlasts a visit to another page."""
    label = markup.label(spec.prompt or name)
    default = None if spec.default in (None, "") else convert_input(spec, spec.default)
    options: dict[str, Any] = {"key": key, "persist_state": "session" if persist else None}
    match spec.type:
        case "boolean":
            return st.checkbox(label, bool(default), **options)
        case "list":
            return st.text_area(label, "\n".join(default or []), placeholder="One on each line", **options).splitlines()
        case "string":
            return st.text_input(label, default or "", **options)
        case _:
            return st.number_input(label, value=default, step=1 if spec.type == "integer" else 0.1, **options)
