"""A talk with one agent: its turns, and in the sidebar its choices and uploads."""

from typing import Any

import streamlit as st

from crewroom.crewfile.profiles import Profile, load_profile, profile_files
from crewroom.engine.conversation import system_prompt
from crewroom.errors import InputError
from crewroom.knowledge.store import KnowledgeStore
from crewroom.models.choice import model_choices
from crewroom.runs.threads import Thread, Threads, tool_choices
from crewroom.settings import load_settings
from crewroom.toolkit.toolbox import split_entry
from crewroom.ui import markup
from crewroom.ui.run_view import show_exchange
from crewroom.ui.visit import Visit

_TURNS_IN_VIEW = 30


def show_thread(visit: Visit, agent: str, thread_id: str | None, sidebar: Any) -> None:
    """Without an id, the first message starts a thread with `agent`."""
    threads = Threads(load_settings(), visit.user)
    thread = threads.read(thread_id) if thread_id else None
    if thread:
        _show_turns(visit, threads, thread)
    agent = thread.agent if thread else agent
    with sidebar:
        options = st.expander("Options")
        if thread:
            _offer_other_profile(threads, thread, options)
    profile = load_profile(agent)
    if not thread:
        st.header(markup.label(profile.title), anchor=False)
        tools = ", ".join(split_entry(tool)[0] for tool in profile.spec.tools) or "none"
        markup.show("text", f"Tools: {tools}.{' It remembers what you tell it about yourself.' * profile.spec.memory}")
        with st.expander("What it is told"):
            markup.show("note", system_prompt(profile.spec))
        for warning in profile.warnings:
            markup.show("note", warning)
    with options:
        choices = _ask_for_choices(visit, profile, thread)
    if thread and choices != {"model": thread.model, "tools": thread.tools}:
        thread = threads.change(thread, **choices)
    with sidebar, st.expander("Documents"):
        _offer_uploads(KnowledgeStore(load_settings(), visit.user.id), agent)
    if (text := st.chat_input(f"Message {profile.title}")) is not None:
        thread = thread or threads.start(agent, **choices)
        st.query_params.from_dict({"thread": thread.id})
        visit.go(threads.say(thread, text), is_new=False)


def _show_turns(visit: Visit, threads: Threads, thread: Thread) -> None:
    turns = threads.turns(thread)
    is_whole = len(turns) <= _TURNS_IN_VIEW or st.toggle(f"Show all {len(turns)} turns")
    for run in turns if is_whole else turns[-_TURNS_IN_VIEW:]:
        show_exchange(visit, run, is_latest=run is turns[-1])
    if turns and turns[-1].is_active:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        markup.show("note", f"{turns[-1].usage} · {turns[-1].model}" if turns else "")
        with st.popover("Rename", type="tertiary"), st.form(f"rename-{thread.id}", border=False):
            title = st.text_input("Title", thread.title)
            if st.form_submit_button("Save the title"):
                threads.change(thread, title=title)
                st.rerun()
        name = f"thread-{thread.id}.md"
        st.download_button("Export", lambda: threads.export(thread), name, type="tertiary", on_click="ignore")
        with st.popover("Delete", type="tertiary", key=f"delete-{thread.id}"):
            if st.button("Delete this thread for good"):
                threads.delete(thread)
                st.query_params.clear()
                st.rerun()


def _offer_other_profile(threads: Threads, thread: Thread, place: Any) -> None:
    names = list(dict.fromkeys([thread.agent, *profile_files()]))
    if (agent := place.selectbox("Profile", names, key=f"profile-{thread.id}-{thread.agent}")) != thread.agent:
        threads.change(thread, agent=agent, tools=None)
        st.rerun()


def _ask_for_choices(visit: Visit, profile: Profile, thread: Thread | None) -> dict[str, Any]:
    key, model = f"{thread and thread.id}-{profile.name}", thread and thread.model
    own = [tool for tool in profile.spec.tools if isinstance(tool, str)]
    chosen = own if not thread or thread.tools is None else thread.tools
    models = list(dict.fromkeys(filter(None, [model, *model_choices(load_settings())])))
    picked = st.selectbox(
        "Model",
        models,
        0 if model else None,
        placeholder=profile.spec.model or "The usual one",
        accept_new_options=visit.user.is_admin,
        key=f"model-{key}",
    )
    tools = st.multiselect("Tools", dict.fromkeys([*tool_choices(profile.name), *chosen]), chosen, key=f"tools-{key}")
    return {"model": picked, "tools": None if tools == own else tools}


def _offer_uploads(shelf: KnowledgeStore, agent: str) -> None:
    batch = st.session_state.setdefault("upload-batch", 0)  # A new key empties the field.
    files = st.file_uploader("Text, Markdown, HTML or PDF", accept_multiple_files=True, key=f"upload-{batch}")
    refusals = st.session_state.pop("upload-refusals", [])
    for file in files:
        try:
            shelf.upload(agent, file.name, file.getvalue())
        except InputError as error:
            refusals.append(str(error))
    if files:
        st.session_state.update({"upload-batch": batch + 1, "upload-refusals": refusals})
        st.rerun()
    for refusal in refusals:
        markup.problem(refusal)
    for name in shelf.uploads(agent):
        with st.container(horizontal=True, vertical_alignment="center"):
            markup.show("note", name)
            st.button("Remove", key=f"remove-{name}", type="tertiary", on_click=shelf.remove_upload, args=(agent, name))
