"""The MCP servers in the workspace's config/mcp.json. They are not named in crew files, which must never run code."""

import json
import re
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, suppress
from datetime import timedelta
from typing import Any, TextIO

import anyio
from anyio.from_thread import start_blocking_portal
from pydantic import BaseModel, ValidationError

from crewroom.errors import InputError, RunError, ToolError, unknown
from crewroom.settings import Settings
from crewroom.toolkit.tool import Tool, plain_name
from crewroom.workspace import find_workspace, read_text

_VARIABLE = re.compile(r"\$\{(\w+)\}")


class Server(BaseModel):
    """An entry of mcp.json: a program to start, or an address."""

    command: str = ""
    args: list[str] = []
    env: dict[str, str] = {}
    url: str = ""
    headers: dict[str, str] = {}


def configured() -> dict[str, Server]:
    path = find_workspace() / "config" / "mcp.json"
    if not path.is_file():
        return {}
    form = '{"mcpServers": {"NAME": {"command": "…", "args": ["…"]}}}'
    misshapen = InputError(f"{path}: write it as {form}.")
    try:
        entries = json.loads(read_text(path))["mcpServers"]
        servers = {name: Server(**entry) for name, entry in entries.items()}
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: {error.msg}.") from None
    except (KeyError, TypeError, AttributeError, ValidationError, RecursionError):
        raise misshapen from None
    if not all(server.command or server.url for server in servers.values()):
        raise misshapen
    return servers


def connect(name: str, only: str, settings: Settings, connections: ExitStack) -> list[Tool]:
    """The server's tools, or the one named. The server runs until `connections` is closed."""
    server = configured()[name]
    for variable in _VARIABLE.findall(" ".join([server.url, *server.args, *server.headers.values()])):
        if not settings.variable(variable):
            raise RunError(f"The MCP server {name} needs {variable} to be set.")
    with ExitStack() as opened:
        log = opened.enter_context(tempfile.TemporaryFile("w+", errors="replace"))
        portal = opened.enter_context(start_blocking_portal())
        opened.callback(portal.call, portal.stop, True)  # Ends any call that still hangs.
        try:
            connection = portal.wrap_async_context_manager(_session(server, settings, log))
            session, listed = connection.__enter__()
        except Exception as error:
            log.seek(0)
            said = log.read().strip().splitlines()
            cause = said[-1] if said else _cause(error)
            problem = "did not start" if server.command else f"gave no answer at {server.url.partition('?')[0]}"
            raise RunError(f"The MCP server {name} {problem}: {settings.redact(cause)[:300]}") from None
        opened.callback(_close, connection)
        offered = {tool.name: _adapt(tool, session, portal) for tool in listed}
        if only and only not in offered:
            raise RunError(f"The MCP server {name} was asked for an {unknown('tool', only, offered)}")
        connections.push(opened.pop_all())
    return [offered[only]] if only else list(offered.values())


@asynccontextmanager
async def _session(server: Server, settings: Settings, log: TextIO) -> AsyncIterator[tuple[Any, list[Any]]]:
    """A session with the server, and the tools that it offers."""
    import httpx  # noqa: PLC0415  Like the MCP client, slow to import.
    from mcp import ClientSession, StdioServerParameters, stdio_client  # noqa: PLC0415  Slow to import.
    from mcp.client.streamable_http import streamable_http_client  # noqa: PLC0415  As above.

    from crewroom.web import ssl_context  # noqa: PLC0415  It brings httpx.

    def fill(text: str) -> str:
        return _VARIABLE.sub(lambda match: settings.variable(match[1]) or "", text)

    def filled(values: dict[str, str]) -> dict[str, str]:
        return {key: fill(value) for key, value in values.items()}

    async with AsyncExitStack() as stack:
        streams: Any
        if server.command:
            process = StdioServerParameters(
                command=server.command,
                args=[fill(argument) for argument in server.args],
                env=filled(server.env),
                cwd=find_workspace(),
            )
            streams = await stack.enter_async_context(stdio_client(process, log))
        else:
            client = httpx.AsyncClient(headers=filled(server.headers), timeout=None, verify=ssl_context())
            await stack.enter_async_context(client)
            streams = await stack.enter_async_context(streamable_http_client(fill(server.url), http_client=client))
        timeout = max(settings.tool_timeout, 60)  # A server may first have to install itself.
        session = await stack.enter_async_context(ClientSession(streams[0], streams[1], timedelta(seconds=timeout)))
        with anyio.fail_after(timeout):
            await session.initialize()
            pages = [await session.list_tools()]
            while pages[-1].nextCursor:
                pages.append(await session.list_tools(pages[-1].nextCursor))
        yield session, [tool for page in pages for tool in page.tools]


def _adapt(offered: Any, session: Any, portal: Any) -> Tool:
    def call(arguments: dict[str, Any], _ctx: object) -> str:
        result = portal.call(session.call_tool, offered.name, arguments)
        text = "\n".join(map(_text_of, result.content))
        if result.isError:
            raise ToolError(offered.name, text)
        return text

    return Tool(plain_name(offered.name), offered.description or offered.name, offered.inputSchema, call)


def _text_of(part: Any) -> str:
    """One part of a result. What has no text is named, so that the model knows that it is there."""
    if part.type == "text":
        return str(part.text)
    if part.type == "resource":
        resource = part.resource
        return f"{resource.uri}:\n{resource.text}" if hasattr(resource, "text") else f"[file {resource.uri}]"
    if part.type == "resource_link":
        return f"{part.name}: {part.uri}"
    return f"[{part.type}]"


def _close(connection: Any) -> None:
    with suppress(Exception):  # A server that dies on the way out must not fail a finished run.
        connection.__exit__(None, None, None)


def _cause(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return str(error) or type(error).__name__
