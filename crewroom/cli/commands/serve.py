"""`crewroom serve`."""

from typing import Annotated

import typer

from crewroom.ui import server

app = typer.Typer()


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="Default: the first free one from 8501.")] = None,
    no_worker: Annotated[bool, typer.Option("--no-worker", help="Leave the runs to `crewroom worker`.")] = False,
) -> None:
    """Start the chat, the API and a worker."""
    server.serve(host, port, with_worker=not no_worker)
