"""The command that opens the chat."""

from typing import Annotated

import typer


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="Default: the first free one from 8501.")] = None,
) -> None:
    """Open the chat."""
    from crewroom.ui.server import serve

    serve(host, port)
