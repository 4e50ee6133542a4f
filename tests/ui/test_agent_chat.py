"""A thread in Chromium and through the API, on one real server."""

import json
import threading

import pytest
from browser import choose, expect, send, turn
from drills import Api
from fakes import Reply, ferry_page
from processes import until
from scripted import ToolUse, refusal

pytestmark = pytest.mark.browser


def test_a_streamed_reply_uses_two_tools_and_the_thread_outlives_the_server(chromium, processes, model, web, cli):
    page, release = web.serve("/a", ferry_page(0)), threading.Event()

    def trickle():
        for text in ("The ferry ", "is new."):
            chunk = {"id": "1", "created": 0, "model": "m", "choices": [{"index": 0, "delta": {"content": text}}]}
            yield f"data: {json.dumps(chunk)}\n\n"
            release.wait(80)

    uses = ToolUse("read_page", {"url": page}), ToolUse("search_wikipedia", {"query": "ferry"})
    model.says(uses, Reply(trickle(), kind="text/event-stream"), {"facts": ["The user lives in Ashby."]})
    server, tab = processes.serve(), chromium.new_page()
    tab.goto(server.url)
    choose(tab, "Crew or agent", "assistant")
    expect(tab.get_by_role("heading", name="Research Assistant")).to_be_visible()
    tab.get_by_text("Documents").click()
    files = {"times.txt": b"The last sailing is at 21:15. " * 9000, "empty.md": b" "}
    tab.locator("input[type=file]").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": content} for name, content in files.items()]
    )
    expect(tab.get_by_role("alert")).to_have_text("empty.md cannot be used: it has no text.")
    send(tab, "I live in Ashby. What is new?")

    reply = turn(tab, "Research Assistant")
    expect(reply).to_contain_text("The ferry")
    assert all(part in reply.inner_text() for part in ("Used read_page", "search_wikipedia failed"))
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

    api, tokens = Api(server), {}
    for name in ("ann", "bob"):
        cli("users", "add", name, stdin="a long password\n")
        tokens[name] = {"Authorization": f"Bearer {cli('users', 'token', name).out.strip()}"}
    api.http.headers.update(tokens["bob"])
    assert api.http.get("/threads").json() == []
    assert api.http.post("/threads", json={"agent": "keeper", "model": "embedded/any/model"}).status_code == 422
    api.http.put("/agents/assistant/uploads/b.md", content=b"The gate code is 4711.").raise_for_status()
    path = f"/threads/{api.http.post('/threads', json={'agent': 'assistant', 'tools': []}).json()['id']}"
    model.says("It is 4711 [1].", {"facts": ["The user forgot the gate code."]})
    run = api.wait(
        api.http.post(f"{path}/messages", json={"text": "I forgot the gate code for the sailing."}).json()["id"]
    )
    assert run["result"].endswith("[1] b.md") and "21:15" not in model.requests[-2].prompt
    assert api.http.patch(path, json={"title": "Gate"}).json()["title"] == "Gate"
    assert api.http.get(path).json()["turns"][0]["run"] == run and len(api.http.get("/memories").json()) == 1
    assert api.http.get(path, headers=tokens["ann"]).status_code == 404
    assert api.http.get("/memories", headers=tokens["ann"]).json() == []
    assert api.http.delete(path).status_code == 204 and api.http.get(f"/runs/{run['id']}").status_code == 404
