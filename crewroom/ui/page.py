"""The script that Streamlit runs for each visit and each click."""

import streamlit as st

from crewroom.errors import CrewroomError
from crewroom.ui import markup
from crewroom.ui.chat import show_chat
from crewroom.ui.sidebar import show_account
from crewroom.ui.usage import show_usage
from crewroom.ui.visit import current_visit

st.set_page_config(page_title="Crewroom", page_icon="📰")
markup.add_styles()
pages = [
    st.Page(show_chat, title="Chat", icon=":material/forum:", default=True),
    st.Page(show_usage, title="Usage", icon=":material/monitoring:", url_path="usage"),
]
try:
    page = st.navigation(pages, position="top")
    visit = current_visit()
    st.sidebar.title("Crewroom")
    with st.sidebar:
        show_account(visit)
    page.run()
except CrewroomError as error:
    markup.problem(str(error))
