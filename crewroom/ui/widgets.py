"""How the pages keep what was typed.

- Fields that are saved together stand in an `st.form`, and are read from what the widgets return. Outside a form, a
  click can arrive before the field that was just typed in.
- No callback copies a widget's state: when a page is left, Streamlit calls every `on_change`. Where there has to be
  one, it first looks whether anything has changed.
- A widget's key holds the value that it was drawn from, so that it never keeps a stale one.
- A list takes no typed entries, as those are lost without Enter.
"""

from collections.abc import Callable, Iterable
from typing import Any

import streamlit as st

from crewroom.environment import own_environment
from crewroom.ui import markup


def picker(label: str, choices: list[str], current: str, parameter: str, title_of: Callable[[str], str] = str) -> None:
    """Show which of several things is open. Picking another puts it into the address, and draws the page again."""
    index = choices.index(current) if current in choices else None
    picked = st.selectbox(label, choices, index, format_func=title_of, key=f"{parameter}-picker-{current}-{index}")
    if picked and picked != current:
        st.query_params.from_dict({parameter: picked})
        st.rerun()


def number_field(label: str, value: float | None, key: str, **options: Any) -> Any:
    """A number that can be emptied. Given its value in the usual way, the field would jump back to that."""
    st.session_state.setdefault(key, value)
    return st.number_input(label, value=None, key=key, **options)


def note_overrides(variables: Iterable[str]) -> None:
    if overridden := [name for name in variables if name in own_environment()]:
        markup.note(f"The environment sets {', '.join(overridden)}, which outranks what is saved here.")
