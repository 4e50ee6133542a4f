"""The Tools page: each tool's schema, and a form to try it."""

import re
from typing import Any

import streamlit as st

from crewroom.engine.try_tool import ToolTester, try_tool
from crewroom.errors import CrewroomError
from crewroom.settings import load_settings
from crewroom.toolkit.results import as_text
from crewroom.toolkit.toolbox import scan_tools
from crewroom.ui import markup

_FIRST_TOOL = "search_news"
_SHOWN_CHARACTERS = 20_000


def show_tools() -> None:
    settings = load_settings()
    toolbox = scan_tools()
    st.header("Tools", anchor=False)
    for reason in toolbox.broken:
        markup.problem(settings.redact(f"Not loaded: {reason}"))

    names = sorted(toolbox.listed, key=lambda name: name != _FIRST_TOOL)
    hint = "You can also type a class of crewai-tools, or mcp:SERVER/TOOL."
    name = st.selectbox("Tool", names, accept_new_options=True, help=hint) or ""
    try:
        with try_tool(name, settings) as tester:
            _show_tool(name, tester)
    except CrewroomError as error:
        markup.problem(settings.redact(str(error)))


def _show_tool(name: str, tester: ToolTester) -> None:
    tool = tester.tool
    markup.text(re.sub("`([^`]+)`", r"“\1”", tool.description))
    with st.expander("Schema"):
        st.json(tool.parameters)

    with st.form(f"try-{name}"):
        schemas = tool.parameters.get("properties", {})
        typed = {argument: _argument_field(tester, argument, schema) for argument, schema in schemas.items()}
        if not st.form_submit_button("Try it", type="primary"):
            return
    with st.spinner("Running"):
        result = tester.call({argument: value for argument, value in typed.items() if value})

    for message in tester.messages:
        markup.show("message", message)
    if isinstance(result, dict | list):
        st.json(result, expanded=2)
    else:
        markup.text(as_text(result)[:_SHOWN_CHARACTERS])


def _argument_field(tester: ToolTester, name: str, schema: dict[str, Any]) -> str | list[str]:
    """Draw a widget for one argument, and return its value as it would be typed."""
    label = markup.label(f"{name} (required)" if tester.tool.is_required[name] else name)
    hint = markup.label(schema["description"]) if schema.get("description") else None
    kind = tester.kind_of(name)
    if kind == "array":
        return st.text_area(label, help=hint, placeholder="One on each line").splitlines()
    if kind == "boolean":
        is_checked = st.checkbox(label, bool(schema.get("default")), help=hint)
        return "true" if is_checked else "false"
    choices = " or ".join(map(str, schema.get("enum", [])))
    return st.text_input(label, help=hint, placeholder=choices or as_text(schema.get("default")) or kind)
