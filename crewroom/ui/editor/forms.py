"""A crew's inputs, agents and tasks as forms. A field changes one key of the draft, and leaves the rest as written."""

import json
import re
from typing import Any

import streamlit as st
from pydantic import BaseModel

from crewroom.crewfile.editing import EditableYaml
from crewroom.crewfile.spec import MODEL_KEYS, TOOL_CALL_KEYS, TYPES, AgentSpec, InputSpec, TaskSpec
from crewroom.crewfile.yamlfile import KeyPath, YamlFile, parsed
from crewroom.errors import InputError
from crewroom.toolkit.toolbox import scan_tools
from crewroom.ui import markup

_SECTIONS: dict[str, type[BaseModel]] = {"inputs": InputSpec, "agents": AgentSpec, "tasks": TaskSpec}

# The keys that have a field, row by row.
_INPUT_ROWS = [["prompt"], ["type", "default", "choices"]]
_AGENT_ROWS = [
    ["role", "name", "avatar"],
    ["goal"],
    ["backstory"],
    ["tools"],
    ["model", "temperature"],
    ["reasoning", "memory"],
    ["allow_delegation"],
]
_TASK_ROWS = [
    ["agent", "run"],
    ["title"],
    ["description"],
    ["expected_output"],
    ["context", "tools"],
    ["guardrail", "output"],
    ["review"],
    ["when", "for_each", "output_file"],
    ["cite"],
    ["human_input", "async_execution"],
]
_TOOL_STEP_ROWS = [["agent", "run"], ["title"], ["with"], ["when", "for_each", "output_file"]]

_LABELS = {"run": "Tool step", "with": "Arguments", "llm": "Model"}  # Any other is its key, in words.
_LONG_TEXTS = ("backstory", "description", "expected_output")
_LISTS = ("tools", "context")
_SWITCHES = ("reasoning", "allow_delegation", "memory", "human_input", "async_execution")


def show_forms(draft: EditableYaml, key: str) -> None:
    """Draw the forms. `key` starts the key of each widget."""
    try:
        data = YamlFile(draft.text, "The crew").data
    except InputError:
        data = None
    if _has_an_outline(data):
        _Forms(draft, data, key).show()
    else:
        markup.note("The forms need a file whose outline is sound. Mend it as YAML first.")


class _Forms:
    """One drawing of the forms. `data` is the draft as written, which need not be a valid crew."""

    def __init__(self, draft: EditableYaml, data: dict[str, Any], key: str) -> None:
        self._draft = draft
        self._data = data
        self._key = key
        self._tools = scan_tools().listed

    def show(self) -> None:
        for key in ("title", "description"):
            self._show_field((key,), self._data.get(key), None)
        for section in _SECTIONS:
            st.subheader(section.title(), anchor=False)
            for name, entry in self._entries(section).items():
                key = self._key_of((section, name))
                with st.expander(markup.label(str(name)), expanded=st.session_state.get("added") == key, key=key):
                    if isinstance(entry, str):
                        markup.note(f"This is the profile {entry}, from config/agents/.")
                    else:
                        self._show_entry(section, name, entry)
            self._offer_new_entry(section)

    def _show_entry(self, section: str, name: str, entry: dict[str, Any]) -> None:
        fields = _SECTIONS[section].model_fields
        hints = {field.alias or key: field.description for key, field in fields.items()}
        rows = _rows_for(section, entry)
        for row in rows:
            for column, key in zip(st.columns(len(row)), row, strict=True):
                with column:
                    self._show_field((section, name, key), entry.get(key), hints[key])
        if others := [str(key) for key in entry if not any(key in row for row in rows)]:
            markup.note(f"Only in the YAML: {', '.join(others)}.")

        with st.container(horizontal=True):
            key = self._key_of((section, name))
            is_first = name == next(iter(self._entries(section)))
            if section != "agents" and not is_first:
                st.button("Move up", key=f"{key}-up", on_click=self._draft.move_up, args=(section, name))
            st.button("Remove", key=f"{key}-remove", on_click=self._draft.set, args=((section, name), None))

    def _show_field(self, path: KeyPath, value: Any, hint: str | None) -> None:
        name = str(path[-1])
        label = _LABELS.get(name) or name.replace("_", " ").capitalize()
        options: dict[str, Any] = {
            "key": self._key_of(path),
            "help": markup.label(hint) if hint else None,
            "on_change": self._change,
            "args": (path,),
        }

        shown = _as_shown(name, value)
        if _is_yaml(name, value):
            st.text_input(label, shown, placeholder="[one, two]" if name == "choices" else "{name: value}", **options)
        elif name in _SWITCHES:
            st.checkbox(label, shown, **options)
        elif name in _LISTS:
            st.multiselect(label, self._choices(path, shown), shown, accept_new_options=name == "tools", **options)
        elif name in ("agent", "run", "type"):
            choices = self._choices(path, [shown])
            st.selectbox(label, choices, choices.index(shown), **options)
        else:
            widget = st.text_area if name in _LONG_TEXTS and len(path) > 1 else st.text_input
            widget(label, shown, **options)

    def _choices(self, path: KeyPath, chosen: list[str]) -> list[str]:
        """What a field offers. That includes what is written, also if it is wrong."""
        match path[-1]:
            case "tools":
                choices = list(self._tools)
            case "run":
                choices = ["", *self._tools]
            case "agent":
                choices = list(map(str, self._entries("agents")))
            case "context":
                tasks = list(map(str, self._entries("tasks")))
                choices = tasks[: tasks.index(str(path[1]))]
            case _:
                choices = [*TYPES, "file", "files"]
        return list(dict.fromkeys([*choices, *chosen]))

    def _change(self, path: KeyPath) -> None:
        """Write a field's new value into the draft. An empty one removes its key."""
        name = str(path[-1])
        value = st.session_state[self._key_of(path)]
        written = parsed(self._draft.text, "The crew").data
        for key in path:
            written = written.get(key) if isinstance(written, dict) else None
        if value == _as_shown(name, written):
            return  # When a page is left, Streamlit calls every field's callback.

        if isinstance(value, list):
            value = [_parse_yaml(text) if text.startswith("{") else text for text in value]
        elif _is_yaml(name, written) or name == "temperature":
            value = _parse_yaml(value)

        is_empty = value is False or value in ("", [])
        self._draft.set(path, None if is_empty else value)

    def _offer_new_entry(self, section: str) -> None:
        kind = section.removesuffix("s")
        key = self._key_of(("add", section))
        with st.form(f"{key}-form", clear_on_submit=True, border=False), st.container(horizontal=True):
            label = f"A new {kind}'s name"
            st.text_input(label, key=key, placeholder=label, label_visibility="collapsed")
            st.form_submit_button(f"Add {kind}", on_click=self._add_entry, args=(section, key))

    def _add_entry(self, section: str, key: str) -> None:
        name = re.sub(r"[^\w-]+", "_", st.session_state[key].strip())
        if not name or name in self._entries(section):
            return
        first_agent = next(iter(self._entries("agents")), "")
        starters = {"inputs": {"prompt": f"Which {name}?"}, "agents": {"role": name}, "tasks": {"agent": first_agent}}
        self._draft.set((section, name), starters[section])
        st.session_state["added"] = self._key_of((section, name))

    def _entries(self, section: str) -> dict[Any, Any]:
        return self._data.get(section) or {}

    def _key_of(self, path: KeyPath) -> str:
        return "-".join([self._key, *map(str, path)])


def _has_an_outline(data: Any) -> bool:
    """Whether each section is a mapping of entries, each of which is a mapping or a profile's name."""
    if not isinstance(data, dict):
        return False
    for section in _SECTIONS:
        entries = data.get(section) or {}
        if not isinstance(entries, dict) or not all(isinstance(entry, dict | str) for entry in entries.values()):
            return False
    return True


def _rows_for(section: str, entry: dict[str, Any]) -> list[list[str]]:
    if section == "inputs":
        return _INPUT_ROWS
    if section == "tasks":
        rows = _TOOL_STEP_ROWS if entry.get("run") else _TASK_ROWS
        # What is left from the task's other kind stays in view, for the person to remove.
        left_over = [key for key in (MODEL_KEYS if entry.get("run") else ["with"]) if key in entry]
        return rows + [[key] for key in left_over]
    if "llm" in entry and "model" not in entry:  # They mean the same, so the field edits the one that is written.
        return [["llm" if key == "model" else key for key in row] for row in _AGENT_ROWS]
    return _AGENT_ROWS


def _is_yaml(name: str, value: Any) -> bool:
    has_a_shape = isinstance(value, list | dict) and name in ("default", "guardrail", "human_input")
    return has_a_shape or name in ("with", "output", "choices", "review", *TOOL_CALL_KEYS)


def _as_shown(name: str, value: Any) -> Any:
    """What the field holds for this value in the file."""
    if _is_yaml(name, value):
        return json.dumps(value, ensure_ascii=False) if value else ""
    if name in _SWITCHES:
        return bool(value)
    if name in _LISTS:
        return _as_texts(value)
    if value is None:
        return "string" if name == "type" else ""
    return str(value)


def _as_texts(entries: Any) -> list[str]:
    """The entries of a list, for a multiselect. A tool with arguments becomes JSON."""
    if not isinstance(entries, list):
        return []
    return [entry if isinstance(entry, str) else json.dumps(entry) for entry in entries]


def _parse_yaml(text: str) -> Any:
    """Parse a field. What is not YAML stays text, for validation to object to."""
    try:
        return YamlFile(text, "The field").data
    except InputError:
        return text
