"""The script that Streamlit runs for each visit and each click."""

import streamlit as st

from crewroom.accounts import LOCAL_USER
from crewroom.errors import CrewroomError
from crewroom.ui import markup
from crewroom.ui.chat import show_chat
from crewroom.ui.editor import show_editor
from crewroom.ui.memory_page import show_memory
from crewroom.ui.publications_page import show_publications
from crewroom.ui.settings_page import show_settings
from crewroom.ui.sidebar import show_account
from crewroom.ui.tools_page import show_tools
from crewroom.ui.usage_page import show_usage
from crewroom.ui.visit import current_visit

st.set_page_config(page_title="Crewroom", page_icon="📰", layout="centered")
markup.add_styles()
pages = [
    st.Page(show_chat, title="Chat", icon=":material/forum:", default=True),
    st.Page(show_memory, title="Memory", icon=":material/psychology:", url_path="memory"),
    st.Page(show_usage, title="Usage", icon=":material/monitoring:", url_path="usage"),
]
admin_pages = [
    st.Page(show_publications, title="Publications", icon=":material/outgoing_mail:", url_path="publications"),
    st.Page(show_editor, title="Crews", icon=":material/groups:", url_path="crews"),
    st.Page(show_tools, title="Tools", icon=":material/build:", url_path="tools"),
    st.Page(show_settings, title="Settings", icon=":material/settings:", url_path="settings"),
]
try:
    visit = current_visit()
    page = st.navigation(pages + (admin_pages if visit.user.is_admin else []), position="top")
    if st.session_state.pop("to-publications", False):
        st.switch_page(admin_pages[0])
    if address := st.session_state.pop("to-chat", None):
        st.switch_page(pages[0], query_params=address)
    if page.title in ("Chat", "Crews") or visit.user != LOCAL_USER:  # On the others it would be empty.
        st.sidebar.title("Crewroom")
        with st.sidebar:
            show_account(visit)
    page.run()
except CrewroomError as error:
    markup.problem(str(error))
