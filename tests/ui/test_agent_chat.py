"""A thread in Chromium, on a real server."""

import json
import threading

import pytest
from browser import choose, expect, send, turn
from fakes import Reply, ferry_page
from processes import until
from scripted import ToolUse, refusal
from wire import openai_chunk

pytestmark = pytest.mark.browser


def test_a_streamed_reply_uses_two_tools_and_the_thread_outlives_the_server(chromium, processes, model, web):
    page, release = web.serve("/a", ferry_page(0)), threading.Event()

    def trickle():
        for text, finish_reason in (("The ferry ", None), ("is new.", "stop")):
            yield f"data: {json.dumps(openai_chunk({'content': text}, finish_reason))}\n\n"
            release.wait(80)

    uses = ToolUse("read_page", {"url": page}), ToolUse("search_wikipedia", {"query": "ferry"})
    model.says(uses, Reply(trickle(), kind="text/event-stream"), {"facts": ["The user lives in Ashby."]})
    server, tab = processes.serve(), chromium.new_page()
    tab.goto(server.url)
    choose(tab, "Crew or agent", "assistant")
    expect(tab.get_by_role("heading", name="Research Assistant")).to_be_visible()
    tab.get_by_text("Documents").click()
    files = {"times.txt": b"The last sailing is at 21:15. " * 9000, "empty.md": b" "}
    tab.get_by_test_id("stSidebar").locator("input[type=file]").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": content} for name, content in files.items()]
    )
    expect(tab.get_by_role("alert")).to_have_text("empty.md cannot be used: it has no text.")
    send(tab, "I live in Ashby. What is new?")

    reply = turn(tab, "Research Assistant")
    expect(reply).to_contain_text("The ferry")
    assert all(part in reply.inner_text() for part in ("Read page", "Search wikipedia: failed"))
    assert "is new" not in reply.inner_text() and "The crossing" not in reply.inner_text()
    release.set()
    expect(reply).to_contain_text("Remembered")
    expect(tab.get_by_role("button", name="Export")).to_be_visible()
    server.kill()
    server = processes.serve()
    tab.goto(f"{server.url}/?{tab.url.partition('?')[2]}")
    model.says(refusal(400), "At 21:15 [1].", {"facts": []})
    send(tab, "And the last sailing?")
    tab.get_by_role("button", name="Retry").click()
    expect(reply.last).to_contain_text("At 21:15 [1].\n\n[1] times.txt")
    until(lambda: len(model.requests) == 6)
    assert "The ferry is new." in model.requests[4].prompt
    tab.get_by_role("link", name="Memory").click()
    tab.get_by_role("button", name="Forget").click()
    expect(tab.get_by_text("Nothing is remembered.")).to_be_visible()
    tab.close()
