"""`crewroom mcp`, through the MCP package's own client."""

import asyncio
import os
import sys

import pytest
from mcp import ClientSession, StdioServerParameters, stdio_client

POEM = """
inputs: {topic: {}}
agents: {poet: {role: Poet, goal: g, backstory: b}}
tasks:
  noise: {agent: poet, run: noise}
  write: {agent: poet, description: "Write on {topic}.", expected_output: e, human_input: true}
"""


@pytest.mark.process
def test_a_client_lists_the_crews_gets_a_newsletter_and_fetches_a_run_that_waited(write, model, ferries, cli):
    write("crews/poem.yaml", POEM)
    write("tools/noise.py", "import crewroom\n@crewroom.tool\ndef noise(): print('{', end='', flush=True)")
    server = StdioServerParameters(command=sys.executable, args=["-m", "crewroom", "mcp"], env=dict(os.environ))
    progress = []

    async def note(_step, _total, message):
        progress.append(message)

    async def use():
        async with stdio_client(server, sys.__stderr__) as streams, ClientSession(*streams) as session:
            await session.initialize()
            tools = {tool.name: tool for tool in (await session.list_tools()).tools}
            assert tools.keys() == {"newsletter", "biography", "summarizer", "crypto", "poem", "get_run"}
            assert "source for every sentence" in tools["newsletter"].description
            assert tools["poem"].inputSchema["required"] == ["topic"]

            edition = await session.call_tool("newsletter", {"topic": "ferries", "stories": 2}, progress_callback=note)
            assert ferries[1] in edition.content[0].text and len(edition.structuredContent["result"]["stories"]) == 2
            assert progress[0] == "Search Agent: Searching for articles"

            waiting = await session.call_tool("poem", {"topic": "owls"})
            run_id = waiting.structuredContent["id"]
            assert f"get_run with the id {run_id}" in waiting.content[0].text
            await asyncio.to_thread(cli, "answer", run_id, "--text", "Hoot.")
            assert (await session.call_tool("get_run", {"id": run_id})).content[0].text.strip() == "Hoot."

            for name, inputs in (("poem", {}), ("newsletter", {"source": [__file__]}), ("get_run", {"id": "x"})):
                assert (await session.call_tool(name, inputs)).isError

    asyncio.run(use())
