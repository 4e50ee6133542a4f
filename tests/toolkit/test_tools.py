"""Each kind of tool, through a crew."""

import json
import socket
import sys

import pytest
from fakes import closed_port_url
from processes import until
from scripted import ToolUse, refusal

import crewroom

TOOLS = '''
import threading, time
from typing import Literal
import crewroom

_meeting = threading.Barrier(2)

@crewroom.tool
def meet(side: Literal["left", "right"]) -> str:
    """Wait for the other side.

    Args:
        side: Where you stand.
    """
    _meeting.wait(20)
    return f"{side} met"

@crewroom.tool(timeout=0.2)
def hang() -> str:
    time.sleep(5)

@crewroom.tool
def rhyme(word: str) -> str:
    """Find a rhyme.

    System: You are a rhyming dictionary.
    User: What rhymes with {{word}}?
    """
'''


@pytest.fixture
def run(write):
    write("tools/mine.py", TOOLS)

    def run_with(*tools):
        agent = {"role": "Poet", "goal": "Rhyme", "backstory": "Old.", "tools": tools}
        task = {"agent": "poet", "description": "Go.", "expected_output": "A line."}
        return crewroom.run(write("crews/mine.yaml", json.dumps({"agents": {"poet": agent}, "tasks": {"go": task}})))

    return run_with


def test_parallel_calls_run_side_by_side(run, model):
    model.says((ToolUse("meet", {"side": "left"}), ToolUse("meet", {"side": "right"})), "Done.")

    run("meet")

    side = model.requests[0].json["tools"][0]["function"]["parameters"]["properties"]["side"]
    assert (side["enum"], side["description"]) == (["left", "right"], "Where you stand.")
    assert "left met" in model.requests[1].prompt and "right met" in model.requests[1].prompt


def test_a_tool_that_hangs_has_an_unknown_outcome_and_is_not_called_again(run, model, cli):
    model.says(ToolUse("hang", {}), ToolUse("meet", {}), ToolUse("hang", {}), "Done.")

    done = run("hang", "meet")

    assert "no answer within 0.2 s, so its outcome is unknown" in model.requests[1].prompt
    calls = [call["name"] for task in cli("trace", done.id, "--json").json["tasks"] for call in task["calls"]]
    assert (done.status, calls.count("hang"), model.requests[3].prompt.count("is unknown")) == ("done", 1, 2)


def test_a_prompt_tool_is_answered_by_the_agents_model(run, model):
    model.says(ToolUse("rhyme", {"word": "{{owl}}"}), "howl", "Done.")

    run("rhyme")

    assert model.requests[1].prompt == "You are a rhyming dictionary.\nWhat rhymes with {{owl}}?"
    assert "howl" in model.requests[2].prompt


def test_a_model_without_tool_calls_chooses_them_in_json(run, model):
    choices = [{"calls": [{"tool": "opening_of", "arguments": {"text": "Owls hunt."}}]}, {"calls": []}, "Done."]
    model.script = lambda request: (
        refusal(400, message="does not support tools") if request.json.get("tools") else choices.pop(0)
    )

    assert run("opening_of").result == "Done."
    assert "opening_of" in json.dumps(model.requests[1].json["response_format"])
    assert "Result of opening_of" in model.requests[-1].prompt


TUTORIAL_TOOLS = '''
from langchain.tools import tool

class SearchTools:
    @tool("Search the internet")
    def search_internet(query):
        """Useful to search the internet."""
        return f"Results on {query}: {SearchTools.count(query)}"

    @staticmethod
    @tool
    def open_page(url: str) -> str:
        """Open a page."""
        return url.upper()

    def count(query):
        return len(query)
'''


@pytest.mark.parametrize("name", ["search_internet", "SearchTools.search_internet", "search_the_internet"])
def test_a_langchain_tool_is_found_inside_a_class(run, model, write, cli, name):
    write("tools/tutorial.py", TUTORIAL_TOOLS)
    model.says(ToolUse("search_the_internet", {"query": "owls"}), "Done.")

    run(name)

    assert "Results on owls: 4" in model.requests[1].prompt
    assert cli("tool", "open_page", "--url", "a.org").out == "A.ORG\n"
    assert "count(" not in cli("tools").out


@pytest.mark.process
def test_langchain_crewai_and_mcp_tools(run, model, write, tmp_path):
    write(
        "tools/theirs.py",
        '''
        from crewai.tools import tool as crewai_tool
        from langchain_core.tools import tool

        @tool
        def shout(text: str) -> str:
            """Shout."""
            return text.upper()

        @crewai_tool("Reverse text")
        def reverse(text: str) -> str:
            """Reverse."""
            return text[::-1]
        ''',
    )
    server = write(
        "server.py",
        """
        from mcp.server.fastmcp import FastMCP
        server = FastMCP("sums")
        @server.tool()
        def add(a: int, b: int) -> int:
            return a + b
        server.run()
        """,
    )
    write("config/mcp.json", json.dumps({"mcpServers": {"sums": {"command": sys.executable, "args": [str(server)]}}}))
    (tmp_path / "note.txt").write_text("Barn owls screech.")
    uses = {"shout": {"text": "hoot"}, "reverse_text": {"text": "stop"}, "add": {"a": 4000, "b": 321}, "note": {}}
    model.says(tuple(ToolUse(*use) for use in uses.items()), "Done.")

    run("shout", "reverse", "mcp:sums", {"FileReadTool": {"file_path": "note.txt", "name": "note"}})

    results = [message["content"] for message in model.requests[1].json["messages"] if message["role"] == "tool"]
    assert results == ["HOOT", "pots", "4321", "Barn owls screech."]


MCP_SERVER = """
import socket
import sys
from mcp.server.fastmcp import FastMCP
from mcp.types import EmbeddedResource, TextResourceContents

server = FastMCP("notes", port=int(sys.argv[2]), streamable_http_path=f"/{sys.argv[1]}")

@server.tool()
def note():
    text = f"Owls nest in the {sys.argv[1]}."
    return ["Found:", EmbeddedResource(type="resource", resource=TextResourceContents(uri="note://owls", text=text))]

server.run(sys.argv[3])
"""


@pytest.mark.parametrize("transport", ["stdio", "streamable-http"])
def test_an_mcp_servers_variables_are_filled_and_its_resources_are_read(write, cli, monkeypatch, processes, transport):
    monkeypatch.setenv("NEST", "barn")
    url = closed_port_url()
    port = url.rpartition(":")[2]
    path = write("notes_server.py", MCP_SERVER)
    if transport == "stdio":
        entry = {"command": sys.executable, "args": [str(path), "${NEST}", port, transport]}
    else:
        entry = {"url": url + "/${NEST}"}
        processes.start("barn", port, transport, module="notes_server", cwd=path.parent)
        until(lambda: is_listening(port))
    write("config/mcp.json", json.dumps({"mcpServers": {"notes": entry}}))

    assert cli("tool", "mcp:notes/note").out == "Found:\nnote://owls:\nOwls nest in the barn.\n"

    monkeypatch.delenv("NEST")
    assert "needs NEST to be set" in cli("tool", "mcp:notes/note").err


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", int(port))) == 0


def test_a_server_that_does_not_start_is_left_out_and_named(run, model, write):
    write("config/mcp.json", json.dumps({"mcpServers": {"bad": {"command": sys.executable, "args": ["-c", "1/0"]}}}))

    result = run("mcp:bad")

    assert result.status == "done" and "ZeroDivisionError" in result.messages[0].text


def test_a_tool_is_tried_alone(cli, write):
    write("tools/mine.py", TOOLS)
    write("tools/broken.py", "import nothing_of_the_kind")

    assert cli("tool", "opening_of", "--text", "Owls hunt.").out == "Owls hunt.\n"
    assert cli("tool", "meet").json["parameters"]["required"] == ["side"]
    assert cli("tool", "meet", "--side", "up").status == 2
    assert cli("tool", "hang").status == 1
    assert "broken.py, line 1" in cli("tools").err
