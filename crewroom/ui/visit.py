"""Who is looking at the page."""

from dataclasses import dataclass
from functools import cache

import streamlit as st

from crewroom.accounts import LOCAL_USER, Accounts, User
from crewroom.api.gate import COOKIE, needs_login
from crewroom.runs.queue import enqueue
from crewroom.runs.record import Ticket
from crewroom.settings import load_settings
from crewroom.store.database import Database, open_database
from crewroom.ui import markup


@cache
def server_database() -> Database:
    """Opened once, so that a settings file which breaks while the server runs does not lock everyone out."""
    return open_database(load_settings())


def server_address() -> str | None:
    address: str | None = st.get_option("server.address")
    return address


@dataclass(frozen=True)
class Visit:
    database: Database
    user: User

    def go(self, ticket: Ticket, is_new: bool = True) -> None:
        """A new run's id goes into the address, so that a reload finds the run and does not start another."""
        enqueue(self.database, ticket)
        if is_new:
            st.query_params["run"] = ticket.run_id
        st.rerun()


def current_visit() -> Visit:
    """The gate let the tab in, but the login may have ended since, so this is asked on every click and poll."""
    database = server_database()
    if not needs_login(database, server_address()):
        return Visit(database, LOCAL_USER)
    user = Accounts(database).holder_of(st.context.cookies.get(COOKIE, ""), "cookie")
    if user is None:
        markup.show("logged_out")
        st.stop()
    return Visit(database, user)
