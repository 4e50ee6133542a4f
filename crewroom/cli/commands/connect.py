"""The commands that bring the crews to other programs: `mcp` and `bot`."""

import asyncio
import importlib
from contextlib import suppress
from typing import Annotated, Literal

import typer

from crewroom.cli.terminal import tell
from crewroom.errors import InputError
from crewroom.settings import load_settings

app = typer.Typer()


@app.command()
def mcp() -> None:
    """Serve each crew as an MCP tool, over stdio."""
    from crewroom.mcp_server import serve  # noqa: PLC0415  The MCP library is slow to import.

    asyncio.run(serve())


@app.command()
def bot(service: Annotated[Literal["discord", "slack"], typer.Argument()]) -> None:
    """Run crews, and talk to agents, for those who mention the bot. It needs no public address."""
    try:
        adapter = importlib.import_module(f"crewroom.bots.{service}")
    except ModuleNotFoundError:
        raise InputError(f'This needs an extra. In a clone of Crewroom: pip install ".[{service}]"') from None
    tell(f"Connecting to {service.capitalize()}. Ctrl-C stops the bot.")
    with suppress(KeyboardInterrupt):
        adapter.serve(load_settings())
