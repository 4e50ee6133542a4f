"""The Streamlit pages. server.py serves navigation.py, which draws one of them."""
