"""The Tools page: each tool's schema, and a form to try it."""

import re

import streamlit as st

from crewroom.engine.try_tool import try_tool
from crewroom.errors import CrewroomError
from crewroom.settings import load_settings
from crewroom.toolkit.results import as_text
from crewroom.toolkit.toolbox import scan_tools
from crewroom.ui import markup

_SHOWN_CHARACTERS = 20_000


def show_tools() -> None:
    settings, toolbox = load_settings(), scan_tools()
    st.header("Tools", anchor=False)
    for reason in toolbox.broken:
        markup.problem(settings.redact(f"Not loaded: {reason}"))
    hint = "You can also type a class of crewai-tools, or mcp:SERVER/TOOL."
    names = sorted(toolbox.listed, key=lambda name: name != "search_news")
    name = st.selectbox("Tool", names, accept_new_options=True, help=hint)
    try:
        with try_tool(name or "", settings) as tester:
            tool = tester.tool
            markup.show("text", re.sub("`([^`]+)`", r"“\1”", tool.description))
            with st.expander("Schema"):
                st.json(tool.parameters)
            with st.form(f"try-{name}"):
                typed: dict[str, str | list[str]] = {}
                for argument, schema in tool.parameters.get("properties", {}).items():
                    kind, default = tester.kind_of(argument), as_text(schema.get("default"))
                    label = markup.label(argument + " (required)" * tool.is_required[argument])
                    about = schema.get("description") and markup.label(schema["description"])
                    if kind == "array":
                        typed[argument] = st.text_area(label, help=about, placeholder="One on each line").splitlines()
                    elif kind == "boolean":
                        typed[argument] = str(st.checkbox(label, bool(schema.get("default")), help=about)).lower()
                    else:
                        choices = " or ".join(map(str, schema.get("enum", [])))
                        typed[argument] = st.text_input(label, help=about, placeholder=choices or default or kind)
                if not st.form_submit_button("Try it", type="primary"):
                    return
            with st.spinner("Running"):
                result = tester.call({argument: value for argument, value in typed.items() if value})
    except CrewroomError as error:
        markup.problem(settings.redact(str(error)))
        return
    for message in tester.messages:
        markup.show("message", message)
    if isinstance(result, dict | list):
        st.json(result, expanded=2)
    else:
        markup.show("text", as_text(result)[:_SHOWN_CHARACTERS])
