"""The script that Streamlit runs for each visit and each click."""

import streamlit as st

from crewroom.errors import CrewroomError
from crewroom.settings import load_settings
from crewroom.ui import markup
from crewroom.ui.chat import show_chat

st.set_page_config(page_title="Crewroom", page_icon="📰")
markup.add_styles()
try:
    show_chat(load_settings())
except CrewroomError as error:
    markup.problem(str(error))
