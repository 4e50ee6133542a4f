"""A talk with one agent: its turns, and in the sidebar its model, tools and documents."""

from contextlib import suppress
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.uploaded_file_manager import UploadedFile

from crewroom.crewfile.profiles import Profile, load_profile, profile_files
from crewroom.engine.conversation import system_prompt
from crewroom.errors import InputError, NotFound
from crewroom.knowledge.store import KnowledgeStore
from crewroom.models.choice import model_choices
from crewroom.runs.options import SavedOptions
from crewroom.runs.threads import Thread, Threads, tool_choices
from crewroom.toolkit.toolbox import split_entry
from crewroom.ui import markup
from crewroom.ui.chat.run_actions import offer_renaming
from crewroom.ui.chat.run_view import show_exchange
from crewroom.ui.visit import Visit

_TURNS_IN_VIEW = 30
_BOX = "thread-message"


def show_thread(visit: Visit, agent: str, thread_id: str | None, sidebar: DeltaGenerator) -> None:
    """Draw a thread. Without an id, the first message starts one with `agent`."""
    threads = visit.threads
    thread = threads.read(thread_id) if thread_id else None
    options = sidebar.expander("Options")
    if thread:
        agent = thread.agent
        _show_turns(visit, thread)
        with options:  # Before the profile is loaded, so that a thread can get away from a broken one.
            _offer_other_profile(threads, thread)
    profile = load_profile(agent)
    if not thread:
        _welcome(profile)

    with options:
        choices = _ask_for_choices(visit, profile, thread)
    if thread and choices != {"model": thread.model, "tools": thread.tools}:
        thread = threads.change(thread, **choices)
    knowledge = KnowledgeStore(visit.settings, visit.user.id)
    with sidebar.expander("Documents"):
        _show_uploads(knowledge, agent)
    if names := knowledge.uploads(agent):
        markup.note(f"It reads your documents: {', '.join(names)}")

    _ask_for_message(visit, profile, thread, choices)


def _ask_for_message(visit: Visit, profile: Profile, thread: Thread | None, choices: dict[str, Any]) -> None:
    """Draw the chat box. A message that is refused comes back into it."""
    if refused := st.session_state.pop("thread-refused", None):
        st.session_state[_BOX], problem = refused
        markup.problem(problem)
    message = st.chat_input(f"Message {profile.title}", key=_BOX, accept_file="multiple")
    if message is None:
        return

    try:
        knowledge = KnowledgeStore(visit.settings, visit.user.id)
        attached, refusals = _upload(knowledge, profile.name, message.files)
        if refusals:
            raise InputError("\n".join([*refusals, "Your message was not sent."]))
        if message.text.strip():
            thread = thread or _start_thread(visit, profile, choices)
            visit.submit(visit.threads.say(thread, message.text, attached))
    except InputError as error:
        st.session_state["thread-refused"] = (message.text, str(error))
    st.rerun()


def _start_thread(visit: Visit, profile: Profile, choices: dict[str, Any]) -> Thread:
    thread = visit.threads.start(profile.name, **choices)
    _choices_for_a_new_thread(visit, profile).save(dict.fromkeys(choices))
    st.query_params.from_dict({"thread": thread.id})
    return thread


def _welcome(profile: Profile) -> None:
    st.header(markup.label(profile.title), anchor=False)
    tools = ", ".join(split_entry(tool)[0] for tool in profile.spec.tools)
    description = f"Tools: {tools or 'none'}."
    if profile.spec.memory:
        description += " It remembers what you tell it about yourself."
    markup.text(description)
    with st.expander("What it is told"):
        markup.note(system_prompt(profile.spec))
    for warning in profile.warnings:
        markup.note(warning)


def _show_turns(visit: Visit, thread: Thread) -> None:
    threads = visit.threads
    turns = threads.turns(thread)
    if len(turns) > _TURNS_IN_VIEW and not st.toggle(f"Show all {len(turns)} turns"):
        turns = turns[-_TURNS_IN_VIEW:]
    active = [run for run in turns if run.is_active]
    for run in turns:
        if run in active[1:]:
            with st.chat_message("user"):
                markup.text(run.title)
                markup.note("This will be answered next.")
        else:
            show_exchange(visit, run, is_latest=run is turns[-1])
    if active:
        return

    with st.container(horizontal=True, vertical_alignment="center"):
        markup.note(f"{turns[-1].usage} · {turns[-1].model}" if turns else "")
        _offer_actions(threads, thread)


def _offer_actions(threads: Threads, thread: Thread) -> None:
    offer_renaming(thread.id, thread.title, lambda title: threads.change(thread, title=title))

    file_name = f"thread-{thread.id}.md"
    st.download_button("Export", lambda: threads.export(thread), file_name, type="tertiary", on_click="ignore")

    with st.popover("Delete", type="tertiary", key=f"delete-{thread.id}"):
        markup.note("What it taught the agent goes with it. What it cost stays in Usage.")
        if st.button("Delete this thread for good", key=f"remove-thread-{thread.id}"):
            threads.delete(thread)
            st.query_params.clear()
            st.rerun()


def _offer_other_profile(threads: Threads, thread: Thread) -> None:
    names = list(dict.fromkeys([thread.agent, *profile_files()]))
    agent = st.selectbox("Profile", names, key=f"profile-{thread.id}-{thread.agent}")
    if agent != thread.agent:
        threads.change(thread, agent=agent, tools=None)
        st.rerun()


def _ask_for_choices(visit: Visit, profile: Profile, thread: Thread | None) -> dict[str, Any]:
    """Ask for the thread's model and tools. None stands for the profile's."""
    key = f"{thread.id if thread else 'new'}-{profile.name}"
    saved = _choices_for_a_new_thread(visit, profile)
    current: dict[str, Any] = {"model": thread.model, "tools": thread.tools} if thread else saved.read()
    current_model = current.get("model")
    models = list(dict.fromkeys(filter(None, [current_model, *model_choices(visit.settings)])))
    st.session_state.setdefault(f"model-{key}", current_model)  # Given as the index, it could not be cleared.
    model = st.selectbox(
        "Model",
        models,
        index=None,
        placeholder=profile.spec.model or "The usual one",
        accept_new_options=visit.user.is_admin,
        key=f"model-{key}",
    )

    own_tools = [tool for tool in profile.spec.tools if isinstance(tool, str)]
    current_tools = own_tools if current.get("tools") is None else current["tools"]
    offered = list(dict.fromkeys([*tool_choices(profile.name), *current_tools]))
    tools = st.multiselect("Tools", offered, current_tools, key=f"tools-{key}")
    choices = {"model": model, "tools": None if tools == own_tools else tools}
    if not thread and any(current.get(name) != value for name, value in choices.items()):
        saved.save(choices)
    return choices


def _choices_for_a_new_thread(visit: Visit, profile: Profile) -> SavedOptions:
    """Where the model and tools are stored until there is a thread to hold them."""
    return SavedOptions(visit.settings, visit.user, f"agents/{profile.name}")


def _show_uploads(knowledge: KnowledgeStore, agent: str) -> None:
    batch = st.session_state.setdefault("upload-batch", 0)
    files = st.file_uploader("Text, Markdown, HTML or PDF", accept_multiple_files=True, key=f"upload-{batch}")
    refusals = st.session_state.pop("upload-refusals", [])
    if files:
        _names, st.session_state["upload-refusals"] = _upload(knowledge, agent, files)
        st.session_state["upload-batch"] = batch + 1  # A new key empties the field.
        st.rerun()

    def remove(name: str) -> None:
        with suppress(NotFound):  # It went by an earlier click, or in another tab.
            knowledge.remove_upload(agent, name)

    for refusal in refusals:
        markup.problem(refusal)
    for name in knowledge.uploads(agent):
        with st.container(horizontal=True, vertical_alignment="center"):
            markup.note(name)
            st.button("Remove", key=f"remove-{agent}-{name}", type="tertiary", on_click=remove, args=(name,))


def _upload(knowledge: KnowledgeStore, agent: str, files: list[UploadedFile]) -> tuple[list[str], list[str]]:
    """Store the files that can be read. Return their names, and why each other one cannot."""
    names = []
    refusals = []
    for file in files:
        try:
            names.append(knowledge.upload(agent, file.name, file.getvalue()))
        except InputError as error:
            refusals.append(str(error))
    return names, refusals
