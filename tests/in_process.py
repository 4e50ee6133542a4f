"""The server's routes and pages in the test's own process, with no worker and no browser."""

from contextlib import contextmanager

import streamlit as st
from starlette.applications import Starlette
from starlette.responses import PlainTextResponse
from starlette.routing import Route
from starlette.testclient import TestClient

from crewroom.ui.server import MIDDLEWARE, ROUTES
from crewroom.ui.visit import server_database

URL = "http://127.0.0.1:8501"


@contextmanager
def as_a_server():
    """Set what a server sets once for its process, and leave none of it to the next test."""
    address = st.get_option("server.address")
    st.config.set_option("server.address", "127.0.0.1")
    server_database.cache_clear()
    try:
        yield
    finally:
        server_database.cache_clear()
        st.config.set_option("server.address", address)


def client(path="", **headers):
    """An HTTP client for the routes behind the gate. A plain page stands in for the chat."""
    chat = Route("/", lambda _: PlainTextResponse("The chat"))
    app = Starlette(routes=[*ROUTES, chat], middleware=MIDDLEWARE)
    return TestClient(app, URL + path, headers=headers, follow_redirects=False)
