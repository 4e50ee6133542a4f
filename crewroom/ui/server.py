"""The server: the pages, the API, the login and the readers' pages on one port, with a worker."""

import asyncio
import os
import socket
import sys
import tomllib
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.middleware import Middleware
from starlette.routing import Mount

import crewroom.web  # noqa: F401  Now, or a first visit and the worker's CrewAI would both be importing httpx.
from crewroom.accounts import Accounts
from crewroom.api.gate import NEEDS_AN_ACCOUNT, Gate, is_loopback
from crewroom.api.hooks import HOOK_ROUTES
from crewroom.api.login import LOGIN_ROUTES
from crewroom.api.readers import READER_ROUTES
from crewroom.api.routes import api
from crewroom.errors import CrewroomError, InputError
from crewroom.publish.notices import note_server_address
from crewroom.publish.worker import working_and_publishing
from crewroom.settings import load_settings
from crewroom.ui.visit import is_exposed, server_address, server_database
from crewroom.workspace import BUNDLED

PAGE = Path(__file__).with_name("navigation.py")
ROUTES = [Mount("/api", api), *LOGIN_ROUTES, *READER_ROUTES, *HOOK_ROUTES]
MIDDLEWARE = [Middleware(Gate, database=server_database, is_exposed=is_exposed)]
_USUAL_PORTS = range(8501, 8551)


@asynccontextmanager
async def lifespan(_app: st.App) -> AsyncIterator[None]:
    """Run a worker for as long as the server runs. Streamlit runs no other code of ours until someone visits."""
    with ExitStack() as running:
        try:
            _note_address(server_address(), st.get_option("server.port"))
            # On a thread, because DBOS would otherwise share the server's event loop.
            await asyncio.to_thread(lambda: running.enter_context(working_and_publishing(load_settings())))
        except CrewroomError as error:
            print(error, file=sys.stderr)
            os._exit(2)  # Any exception would be printed with its traceback.
        yield
        await asyncio.to_thread(running.close)


def serve(host: str, port: int | None, with_worker: bool) -> None:
    """Serve until stopped. Without a port, take the first free one of the usual."""
    if not Accounts(server_database()).exist() and not is_loopback(host):
        raise InputError(f"To listen on {host}, Crewroom needs a login. Add an account first: crewroom users add NAME")

    if not Accounts(server_database()).exist() and load_settings().public_url:
        print(f"Only the readers' pages are served. {NEEDS_AN_ACCOUNT}", file=sys.stderr)

    config_file = BUNDLED / ".streamlit" / "config.toml"
    config = dict(_dotted_keys(tomllib.loads(config_file.read_text(encoding="utf-8"))))
    config["server.address"] = host
    config["server.port"] = _first_free_port(host, [port] if port else _USUAL_PORTS)
    if not sys.stdout.isatty():
        config["server.headless"] = True  # Nobody is there to look at a browser.

    _note_address(host, config["server.port"])
    app = st.App(PAGE, lifespan=lifespan if with_worker else None, routes=ROUTES, middleware=MIDDLEWARE)
    app.run(config=config)


def _note_address(host: str | None, port: int) -> None:
    if host in (None, "", "0.0.0.0", "::"):
        host = socket.gethostname()
    server_database()  # Makes the data folder.
    note_server_address(load_settings(), f"http://[{host}]:{port}" if ":" in str(host) else f"http://{host}:{port}")


def _first_free_port(host: str, ports: Iterable[int]) -> int:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        try:
            socket.create_server((host, port), family=family).close()
        except OSError as error:
            reason = str(error.strerror).partition(" (")[0]
        else:
            return port
    raise InputError(f"Cannot listen on {host}, port {port}: {reason}. Choose another with --host or --port.")


def _dotted_keys(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Flatten nested tables into pairs such as ("server.port", 8501)."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _dotted_keys(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
