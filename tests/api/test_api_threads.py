"""The API's threads, uploads and memories."""

import pytest
from in_process import as_a_server, client


@pytest.fixture(autouse=True)
def server():
    with as_a_server():
        yield


def test_a_thread_draws_on_its_owners_upload_and_nobody_else_sees_it(cli, model):
    for name in ("ann", "bob"):
        cli("users", "add", name, stdin="a long password\n")
    ann, bob = (
        client("/api", Authorization=f"Bearer {cli('users', 'token', name).out.strip()}") for name in ("ann", "bob")
    )
    ann.put("/agents/assistant/uploads/a.md", content=b"The last sailing is at 21:15.").raise_for_status()
    bob.put("/agents/assistant/uploads/b.md", content=b"The gate code is 4711.").raise_for_status()
    assert bob.post("/threads", json={"agent": "keeper", "model": "embedded/any/model"}).status_code == 422
    thread = bob.post("/threads", json={"agent": "assistant", "tools": []}).json()
    path = f"/threads/{thread['id']}"
    model.says("It is 4711 [1].", {"facts": ["The user forgot the gate code."]})

    queued = bob.post(f"{path}/messages", json={"text": "I forgot the gate code for the sailing."}).json()
    run = cli("resume", queued["id"], "--json").json  # In a worker's place.

    assert run["result"].endswith("[1] b.md") and "21:15" not in model.requests[0].prompt
    assert bob.patch(path, json={"title": "Gate"}).json()["title"] == "Gate"
    assert bob.get(path).json()["turns"][0]["run"] == run
    assert len(bob.get("/memories").json()) == 1
    assert (ann.get("/threads").json(), ann.get("/memories").json(), ann.get(path).status_code) == ([], [], 404)
    assert bob.delete(path).status_code == 204
    assert bob.get(f"/runs/{run['id']}").status_code == 404
