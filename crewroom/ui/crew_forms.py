"""A crew's inputs, agents and tasks as forms. A field changes one key of the draft, and leaves the rest as written."""

import json
import re
from typing import Any

import streamlit as st
from pydantic import BaseModel

from crewroom.crewfile.editing import EditableYaml
from crewroom.crewfile.spec import MODEL_KEYS, TYPES, AgentSpec, InputSpec, TaskSpec
from crewroom.crewfile.yamlfile import Place, YamlFile
from crewroom.errors import InputError
from crewroom.toolkit.toolbox import scan_tools
from crewroom.ui import markup

_SHAPES: dict[str, type[BaseModel]] = {"inputs": InputSpec, "agents": AgentSpec, "tasks": TaskSpec}
_LONG_TEXTS = ("backstory", "description", "expected_output")
_SWITCHES = ("reasoning", "allow_delegation", "memory", "human_input", "async_execution")
_AS_YAML = ("with", "output")
_ROWS = {
    "inputs": [["prompt"], ["type", "default"]],
    "agents": [
        ["role", "name", "avatar"],
        ["goal"],
        ["backstory"],
        ["tools"],
        ["model", "temperature"],
        ["reasoning", "memory"],
        ["allow_delegation"],
    ],
    "tasks": [
        ["agent", "run"],
        ["description"],
        ["expected_output"],
        ["context", "tools"],
        ["guardrail", "output"],
        ["when", "for_each", "output_file"],
        ["human_input", "async_execution"],
    ],
    "tool steps": [["agent", "run"], ["with"], ["when", "for_each", "output_file"]],
}


def show_forms(draft: EditableYaml, key: str) -> None:
    try:
        data = YamlFile(draft.text, "The crew").data
    except InputError:
        data = None
    sections = [data.get(section) or {} for section in _SHAPES] if isinstance(data, dict) else [None]
    if not all(
        isinstance(part, dict) and all(isinstance(entry, dict | str) for entry in part.values()) for part in sections
    ):
        markup.show("note", "The forms need a file whose outline is sound. Mend it as YAML first.")
        return
    forms = _Forms(draft, data, key)
    forms.field(("title",), data.get("title"), None)
    for section in _SHAPES:
        st.subheader(section.title(), anchor=False)
        for name, entry in (data.get(section) or {}).items():
            is_new = st.session_state.get("added") == (key, section, name)
            with st.expander(markup.label(str(name)), expanded=is_new, key=f"{key}-{section}-{name}"):
                if isinstance(entry, str):
                    markup.show("note", f"This is the profile {entry}, from config/agents/.")
                else:
                    forms.entry(section, name, entry)
        forms.offer_new(section)


class _Forms:
    def __init__(self, draft: EditableYaml, data: dict[str, Any], key: str) -> None:
        self._draft, self._data, self._key = draft, data, key
        self._tools = scan_tools().listed

    def entry(self, section: str, name: str, entry: dict[str, Any]) -> None:
        fields = {field.alias or key: field for key, field in _SHAPES[section].model_fields.items()}
        rows = _ROWS["tool steps" if section == "tasks" and entry.get("run") else section]
        for row in rows:
            for column, key in zip(st.columns(len(row)), row, strict=True):
                with column:
                    self.field((section, name, key), entry.get(key), fields[key].description)
        if others := [str(key) for key in entry if not any(key in row for row in rows)]:
            markup.show("note", f"Only in the YAML: {', '.join(others)}.")
        with st.container(horizontal=True):
            key = f"{self._key}-{section}-{name}"
            if section != "agents" and name != next(iter(self._data[section])):
                st.button("Move up", key=f"{key}-up", on_click=self._draft.move_up, args=(section, name))
            st.button("Remove", key=f"{key}-remove", on_click=self._draft.set, args=((section, name), None))

    def field(self, place: Place, value: Any, explanation: str | None) -> None:
        name, key = str(place[-1]), f"{self._key}-{'-'.join(map(str, place))}"
        label = {"run": "Tool step", "with": "Arguments"}.get(name, name.replace("_", " ").capitalize())
        as_yaml = name in _AS_YAML or (name in ("default", "guardrail") and isinstance(value, list))
        common: dict[str, Any] = {"key": key, "help": explanation and markup.label(explanation)}
        common |= {"on_change": self._change, "args": (place, key, as_yaml)}
        if as_yaml:
            st.text_input(
                label, json.dumps(value, ensure_ascii=False) if value else "", placeholder="{name: value}", **common
            )
        elif name in _SWITCHES:
            st.checkbox(label, bool(value), **common)
        elif name in ("tools", "context"):
            chosen = (
                [entry if isinstance(entry, str) else json.dumps(entry) for entry in value]
                if isinstance(value, list)
                else []
            )
            tasks = [str(task) for task in self._data.get("tasks") or {}]
            choices = self._tools if name == "tools" else tasks[: tasks.index(str(place[1]))]
            st.multiselect(
                label, dict.fromkeys([*choices, *chosen]), chosen, accept_new_options=name == "tools", **common
            )
        elif name in ("agent", "run", "type"):
            choices = [*{"agent": self._data.get("agents") or {}, "run": ["", *self._tools], "type": TYPES}[name]]
            choices = [*dict.fromkeys(map(str, [*choices, value] if value else choices))]
            st.selectbox(label, choices, choices.index(str(value)) if value else 0, **common)
        else:
            (st.text_area if name in _LONG_TEXTS else st.text_input)(
                label, "" if value is None else str(value), **common
            )

    def offer_new(self, section: str) -> None:
        key = f"{self._key}-add-{section}"

        def add() -> None:
            name = re.sub(r"[^\w-]+", "_", st.session_state[key].strip())
            agent = next(iter(self._data.get("agents") or {}), "")
            fresh = {"inputs": {"prompt": f"Which {name}?"}, "agents": {"role": name}, "tasks": {"agent": agent}}
            if name and name not in (self._data.get(section) or {}):
                self._draft.set((section, name), fresh[section])
                st.session_state["added"] = (self._key, section, name)

        with st.form(f"{key}-form", clear_on_submit=True, border=False), st.container(horizontal=True):
            label = f"A new {section[:-1]}'s name"
            st.text_input(label, key=key, placeholder=label, label_visibility="collapsed")
            st.form_submit_button(f"Add {section[:-1]}", on_click=add)

    def _change(self, place: Place, key: str, as_yaml: bool) -> None:
        value = st.session_state[key]
        if isinstance(value, list):
            value = [_parsed(entry) if entry.startswith("{") else entry for entry in value]
        elif as_yaml or place[-1] == "temperature":
            value = _parsed(value)
        if place[-1] == "run" and value:  # A tool step calls no model.
            for unused in MODEL_KEYS:
                self._draft.set((*place[:-1], unused), None)
        elif place[-1] == "run":
            self._draft.set((*place[:-1], "with"), None)
        self._draft.set(place, None if value is False or value in ("", []) else value)


def _parsed(text: str) -> Any:
    """What is not YAML stays text, for the check to object to."""
    try:
        return YamlFile(text, "The field").data
    except InputError:
        return text
