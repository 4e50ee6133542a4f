"""`streamlit run app.py` is the whole server."""

import streamlit as st

from crewroom.ui.server import PAGE, lifespan

# Streamlit looks for this very line: an app made by a function would lose its lifespan.
app = st.App(PAGE, lifespan=lifespan)
