"""The crews as MCP tools, over stdio. Their runs are executed in this process."""

import io
import os
import sys
import time
from typing import Any

import anyio
from mcp import types
from mcp.server import Server
from mcp.server.stdio import stdio_server
from pydantic_core import to_jsonable_python

from crewroom.accounts import User
from crewroom.crewfile.inputs import input_schema
from crewroom.crewfile.loading import load_listed_crew, sound_crews
from crewroom.engine.events import TaskStarted, with_missing
from crewroom.errors import CrewroomError
from crewroom.news.edition.model import as_edition
from crewroom.publish.exports import as_document
from crewroom.runs.control import create_run
from crewroom.runs.execution import see_through
from crewroom.runs.record import StoredRun
from crewroom.runs.store import RunStore
from crewroom.settings import Settings, load_settings
from crewroom.store.database import open_database
from crewroom.toolkit.results import as_markdown

_PATIENCE_SECONDS = 45  # Clients give up after a minute.
_CLIENT = User(None, "MCP", is_admin=False)  # It is a model, and so may name no file on this machine.
_GET_RUN = types.Tool(
    name="get_run",
    description="Fetch the result of a run that was still at work, or waited for a person, when its crew answered.",
    inputSchema={"type": "object", "properties": {"id": {"type": "string"}}, "required": ["id"]},
)

server: Server[Any] = Server("Crewroom")


@server.list_tools()  # type: ignore[no-untyped-call, untyped-decorator]
async def list_tools() -> list[types.Tool]:
    crews = await anyio.to_thread.run_sync(sound_crews)
    tools = [
        types.Tool(
            name=crew.name, title=crew.title, description=crew.description, inputSchema=input_schema(crew.spec.inputs)
        )
        for crew in crews
    ]
    return [*tools, _GET_RUN]


@server.call_tool(validate_input=False)  # type: ignore[untyped-decorator]
async def call_tool(name: str, arguments: dict[str, Any]) -> types.CallToolResult:
    try:
        return await anyio.to_thread.run_sync(_call, name, arguments, abandon_on_cancel=True)
    except CrewroomError as error:
        return types.CallToolResult(content=[types.TextContent(type="text", text=str(error))], isError=True)


def _call(name: str, arguments: dict[str, Any]) -> types.CallToolResult:
    settings = load_settings()
    database = open_database(settings)
    store = RunStore(database)
    if name == _GET_RUN.name:
        run_id = store.read(str(arguments.get("id")), _CLIENT).id
    else:
        run_id = create_run(settings, load_listed_crew(name), arguments, user=_CLIENT).run_id

    deadline = time.monotonic() + _PATIENCE_SECONDS
    started: list[TaskStarted] = []
    for latest in see_through(database, run_id):
        for event in latest.events:
            if isinstance(event, TaskStarted):
                started.append(event)
                _report_progress(len(started), f"{event.agent}: {event.title}")
        if time.monotonic() > deadline:
            break

    run = store.read(run_id)
    return types.CallToolResult(
        content=[types.TextContent(type="text", text=_in_words(settings, run))],
        structuredContent=to_jsonable_python(run.record(), exclude={"messages"}),
        isError=run.status in ("failed", "cancelled"),
    )


def _report_progress(step: int, text: str) -> None:
    request = server.request_context
    if request.meta and request.meta.progressToken is not None:
        anyio.from_thread.run(request.session.send_progress_notification, request.meta.progressToken, step, None, text)


def _in_words(settings: Settings, run: StoredRun) -> str:
    if run.status == "done" and as_edition(run.result):
        return as_document(settings, run, "md")
    if run.status == "done":
        text = with_missing(as_markdown(run.result), run.missing)
        return f"{text}\n\nIts files are at {settings.server_address}/?run={run.id}" if run.files else text
    later = f"Then call {_GET_RUN.name} with the id {run.id}."
    if run.status == "waiting":
        how = f"at {settings.server_address}/?run={run.id}, or with `crewroom answer {run.id}`"
        return f"{as_markdown(run.draft)}\n\nA person has to approve this draft: {how}. {later}"
    if run.is_active:
        return f"The crew is still at work. Wait a moment. {later}"
    return f"The run {run.id} has {run.status.replace('cancelled', 'been stopped')}. {run.error or ''}".strip()


async def serve() -> None:
    """Serve until the client closes stdin."""
    wire = io.TextIOWrapper(os.fdopen(os.dup(sys.stdout.fileno()), "wb"), encoding="utf-8")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # What a tool prints must not get into the protocol.
    async with stdio_server(stdout=anyio.wrap_file(wire)) as (reader, writer):
        await server.run(reader, writer, server.create_initialization_options())
