"""The Memory page: what agents remember for this person."""

from contextlib import suppress

import streamlit as st

from crewroom.errors import NotFound
from crewroom.knowledge.store import KnowledgeStore
from crewroom.settings import load_settings
from crewroom.ui import markup
from crewroom.ui.visit import current_visit


def show_memory() -> None:
    knowledge = KnowledgeStore(load_settings(), current_visit().user.id)
    memories = knowledge.memories()
    st.header("Memory", anchor=False)
    markup.note("Agents that have memory keep facts here, and use them in your threads and runs only.")
    if not memories:
        markup.text("Nothing is remembered.")
    for memory in reversed(memories):
        with st.container(horizontal=True, vertical_alignment="center", border=True):
            markup.show("memory", memory)
            st.button("Forget", key=f"remove-{memory.id}", on_click=_forget, args=(knowledge, memory.id))


def _forget(knowledge: KnowledgeStore, memory_id: str) -> None:
    with suppress(NotFound):  # It went by an earlier click, or in another tab.
        knowledge.forget(memory_id)
