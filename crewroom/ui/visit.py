"""Who is looking at the page, and what is theirs."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import streamlit as st

from crewroom.accounts import LOCAL_USER, Accounts, User
from crewroom.api.gate import COOKIE, is_loopback
from crewroom.crewfile.loading import Crew
from crewroom.errors import InputError
from crewroom.runs.control import create_run
from crewroom.runs.queue import enqueue
from crewroom.runs.record import StoredRun, Ticket
from crewroom.runs.store import RunStore
from crewroom.runs.threads import Threads
from crewroom.settings import Settings, load_settings
from crewroom.store.database import Database, open_database
from crewroom.ui import markup
from crewroom.uploads import Uploads

_public_url: list[str] = []


@dataclass(frozen=True)
class Visit:
    """One person at one page, for one drawing of it."""

    database: Database
    user: User

    @cached_property
    def settings(self) -> Settings:
        return load_settings()

    @property
    def runs(self) -> RunStore:
        return RunStore(self.database)

    @property
    def threads(self) -> Threads:
        return Threads(self.settings, self.user)

    def read_run(self, run_id: str) -> StoredRun:
        """The run, if this person may see it."""
        return self.runs.read(run_id, self.user)

    def start_run(self, crew: Crew, inputs: Mapping[str, Any], uploads: Uploads | None = None) -> None:
        self.open_new_run(create_run(self.settings, crew, inputs, user=self.user, uploads=uploads))

    def open_new_run(self, ticket: Ticket) -> None:
        """Queue a new run and open it. Its id goes into the address, so that a reload does not start another."""
        enqueue(self.database, ticket)
        st.query_params["run"] = ticket.run_id
        st.rerun()

    def submit(self, ticket: Ticket) -> None:
        """Queue more work on what is open, and draw the page again."""
        enqueue(self.database, ticket)
        st.rerun()


def current_visit() -> Visit:
    """Find out who is there, or stop the script. Ask on every click and poll: a login can end while a tab is open."""
    database = server_database()
    if not Accounts(database).exist() and not is_exposed():
        return Visit(database, LOCAL_USER)
    user = Accounts(database).holder_of(st.context.cookies.get(COOKIE, ""), "cookie")
    if user is None:
        markup.show("logged_out")
        st.stop()
    return Visit(database, user)


@cache
def server_database() -> Database:
    """Open the database once, so that a settings file which breaks while the server runs locks nobody out."""
    return open_database(load_settings())


def is_exposed() -> bool:
    """Whether other machines may reach the server, directly or through a proxy that gives no sign of itself."""
    with suppress(InputError):  # While a settings file is broken, what it last said holds.
        _public_url[:] = filter(None, [load_settings().public_url])
    return bool(_public_url) or not is_loopback(server_address())


def server_address() -> str | None:
    address: str | None = st.get_option("server.address")
    return address
