"""The server around the pages."""

import asyncio
import os
import socket
import sys
import tomllib
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.middleware import Middleware
from starlette.routing import Mount

import crewroom.web  # noqa: F401  Now, or a first visit and the worker's CrewAI would both be importing httpx.
from crewroom.accounts import Accounts
from crewroom.api.gate import Gate, is_loopback
from crewroom.api.login import LOGIN_ROUTES
from crewroom.api.readers import READER_ROUTES
from crewroom.api.routes import api
from crewroom.errors import CrewroomError, InputError
from crewroom.publish.clock import working_and_publishing
from crewroom.settings import load_settings
from crewroom.ui.visit import server_address, server_database
from crewroom.workspace import BUNDLED

PAGE = Path(__file__).with_name("page.py")
ROUTES = [Mount("/api", api), *LOGIN_ROUTES, *READER_ROUTES]
MIDDLEWARE = [Middleware(Gate, database=server_database, address=server_address)]
_FIRST_PORT = 8501


@asynccontextmanager
async def lifespan(_app: st.App) -> AsyncIterator[None]:
    """Streamlit runs no code of ours until someone visits, so the worker starts here."""
    with ExitStack() as running:
        try:
            # On a thread, because DBOS would otherwise share the server's event loop.
            await asyncio.to_thread(lambda: running.enter_context(working_and_publishing(load_settings())))
        except CrewroomError as error:
            print(error, file=sys.stderr)
            os._exit(2)  # Any exception would be printed with its traceback.
        yield
        await asyncio.to_thread(running.close)


def serve(host: str, port: int | None, with_worker: bool) -> None:
    if not Accounts(server_database()).exist() and not is_loopback(host):
        raise InputError(f"To listen on {host}, Crewroom needs a login. Add an account first: crewroom users add NAME")
    config = dict(_flattened(tomllib.loads((BUNDLED / ".streamlit" / "config.toml").read_text(encoding="utf-8"))))
    config |= {"server.address": host, "server.port": _free_port(host, port)}
    if not sys.stdout.isatty():
        config["server.headless"] = True  # Nobody is there to look at a browser.
    st.App(PAGE, lifespan=lifespan if with_worker else None, routes=ROUTES, middleware=MIDDLEWARE).run(config=config)


def _free_port(host: str, wanted: int | None) -> int:
    for port in [wanted] if wanted else range(_FIRST_PORT, _FIRST_PORT + 50):
        try:
            socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
        except OSError as error:
            reason = str(error.strerror).partition(" (")[0]
        else:
            return port
    raise InputError(f"Cannot listen on {host}, port {port}: {reason}. Choose another with --host or --port.")


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        yield from _flattened(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]
