"""The server around the pages."""

import importlib
import socket
import sys
import threading
import tomllib
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import streamlit as st

from crewroom.errors import InputError
from crewroom.settings import load_settings
from crewroom.store.database import open_database
from crewroom.workspace import BUNDLED

PAGE = Path(__file__).with_name("page.py")
_FIRST_PORT = 8501


@asynccontextmanager
async def lifespan(_app: st.App) -> AsyncIterator[None]:
    # CrewAI takes seconds to import, which can pass while the user types.
    threading.Thread(target=importlib.import_module, args=["crewroom.engine.kickoff"], daemon=True).start()
    yield


def serve(host: str, port: int | None) -> None:
    open_database(load_settings())  # So that bad settings are reported in the terminal.
    config = dict(_flattened(tomllib.loads((BUNDLED / ".streamlit" / "config.toml").read_text(encoding="utf-8"))))
    config |= {"server.address": host, "server.port": _free_port(host, port)}
    if not sys.stdout.isatty():
        config["server.headless"] = True  # Nobody is there to look at a browser.
    st.App(PAGE, lifespan=lifespan).run(config=config)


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
