"""The script that Streamlit runs for each visit and each click. It draws the menu, and the page that is open."""

from pathlib import Path

import streamlit as st

from crewroom.accounts import LOCAL_USER
from crewroom.error_log import log_unexpected
from crewroom.errors import CrewroomError
from crewroom.ui import markup
from crewroom.ui.accounts_page import show_accounts
from crewroom.ui.chat.page import show_chat
from crewroom.ui.editor.buffer import keep_all_changes
from crewroom.ui.editor.page import show_editor
from crewroom.ui.memory_page import show_memory
from crewroom.ui.publications.page import show_publications
from crewroom.ui.series_page import show_series
from crewroom.ui.settings.page import show_settings
from crewroom.ui.tools_page import show_tools
from crewroom.ui.usage_page import show_usage
from crewroom.ui.visit import current_visit

st.set_page_config(page_title="Crewroom", page_icon="📰", layout="centered")
markup.add_styles()
script = Path(__file__).with_name("page.js").read_text(encoding="utf-8")
st.container(key="script").html(f"<script>{script}</script>", unsafe_allow_javascript=True)

chat = st.Page(show_chat, title="Chat", icon=":material/forum:", default=True)
memory = st.Page(show_memory, title="Memory", icon=":material/psychology:", url_path="memory")
series = st.Page(show_series, title="Series", icon=":material/rule:", url_path="series")
usage = st.Page(show_usage, title="Usage", icon=":material/monitoring:", url_path="usage")
publications = st.Page(
    show_publications, title="Publications", icon=":material/outgoing_mail:", url_path="publications"
)
editor = st.Page(show_editor, title="Crews", icon=":material/groups:", url_path="crews")
tools = st.Page(show_tools, title="Tools", icon=":material/build:", url_path="tools")
settings = st.Page(show_settings, title="Settings", icon=":material/settings:", url_path="settings")
accounts = st.Page(show_accounts, title="Accounts", icon=":material/person:", url_path="accounts")

try:
    user = current_visit().user
    keep_all_changes()
    pages = [chat, series, memory, usage]
    if user.is_admin:
        pages += [publications, editor, tools, settings]
    pages.append(accounts)
    page = st.navigation(pages, position="top")

    # Only this script has the pages, so one that wants to open another leaves word in the session.
    if st.session_state.pop("to-publications", False):
        st.switch_page(publications)
    if query := st.session_state.pop("to-chat", None):
        st.switch_page(chat, query_params=query)

    if query := st.session_state.pop("to-editor", None):
        st.switch_page(editor, query_params=query)

    # Streamlit's links have no query, so the chat would forget what was open.
    has_come_back = page.title == chat.title and st.session_state.get("last-page", chat.title) != chat.title
    st.session_state["last-page"] = page.title
    if has_come_back and not st.query_params:
        st.query_params.update(st.session_state.get("chat-query", {}))
    if page.title == chat.title:
        st.session_state["chat-query"] = st.query_params.to_dict()

    is_logged_in = user != LOCAL_USER
    if is_logged_in or page.title in (chat.title, editor.title):  # Otherwise the sidebar would be empty.
        st.sidebar.title("Crewroom")
    if is_logged_in:
        with st.sidebar:
            markup.show("account", user.name)
    page.run()
except CrewroomError as error:
    markup.problem(str(error))
except Exception as error:
    markup.problem(log_unexpected(error))
