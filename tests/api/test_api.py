"""The API's crews and runs: with a real server and its worker, and in this process."""

import json
import threading

import httpx
import pytest
from drills import REVIEWED, TAGGED_CREW, Api, asked_for
from in_process import as_a_server, client


@pytest.fixture(autouse=True)
def server():
    with as_a_server():
        yield


def events(text):
    blocks = [dict(line.split(": ", 1) for line in block.splitlines()) for block in text.strip().split("\n\n")]
    return [(block.get("id"), block["event"], json.loads(block["data"])) for block in blocks if "event" in block]


def assert_the_gate_guards_streamlit_too(url):
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket"}
    upgrade |= {"Sec-WebSocket-Version": "13", "Sec-WebSocket-Key": "a" * 22 + "=="}
    for foreign in [{"Host": "other.example"}, {"Origin": "https://other.example"}]:
        assert httpx.get(url, headers=foreign).status_code == 403
        assert httpx.get(f"{url}/_stcore/stream", headers=foreign | upgrade).status_code == 403
    assert httpx.post(f"{url}/api/runs", content=iter([b"x" * 60_000] * 2)).status_code == 413


def test_runs_are_started_followed_answered_cancelled_and_deleted(processes, model, write, cli, monkeypatch):
    monkeypatch.setenv("CREWROOM_RUNS_AT_ONCE", "1")
    write("crews/tagged.yaml", TAGGED_CREW)
    write("crews/reviewed.yaml", REVIEWED)
    process = processes.serve()
    api = Api(process)
    assert_the_gate_guards_streamlit_too(process.url)
    crews = {crew["name"]: crew for crew in api.http.get("/crews").json()}
    assert crews["newsletter"]["inputs"]["topic"]["required"] and "tagged" in crews
    waiting = api.wait(api.start("reviewed", topic="owls"))["id"]

    release = threading.Event()
    model.script = lambda request: (asked_for(request) == "x a" or release.wait(100)) and asked_for(request)
    run_id = api.start("tagged", tag="x", parts=["a"])  # The waiting run does not hold the only worker.
    with api.http.stream("GET", f"/runs/{run_id}/events") as stream:
        seen = []
        for line in stream.iter_lines():
            seen.append(line)
            if '"message"' in line:
                break
    before = events("\n".join(seen))
    assert api.http.post(f"/runs/{run_id}/cancel").json()["status"] == "cancelled"
    release.set()
    assert api.http.post(f"/runs/{run_id}/resume").status_code == 202
    rest = events(api.http.get(f"/runs/{run_id}/events", headers={"Last-Event-ID": before[-1][0]}).text)

    assert before + rest == events(api.http.get(f"/runs/{run_id}/events").text)
    assert [data["body"] for _, kind, data in before + rest if kind == "message"] == ["x a", "x last"]
    assert rest[-1] == (None, "status", {"status": "done", "error": None})
    assert api.read(run_id) == cli("show", run_id, "--json").json
    for verb in ("cancel", "resume", "answer"):
        assert api.http.post(f"/runs/{run_id}/{verb}", json={}).status_code == 409

    model.says("Second draft", "Polished")
    api.http.post(f"/runs/{waiting}/answer", json={"change": "Shorter"}).raise_for_status()
    assert api.wait(waiting)["messages"][-1]["text"] == "Second draft"
    api.http.post(f"/runs/{waiting}/answer", json={}).raise_for_status()
    assert api.wait(waiting)["result"] == "Polished"
    assert api.http.delete(f"/runs/{run_id}").status_code == 204
    assert [run["id"] for run in api.http.get("/runs").json()] == [waiting]


def test_bad_requests_get_their_cause(write):
    path = write("elsewhere.yaml", TAGGED_CREW)
    http = client("/api")
    as_json = {"Content-Type": "application/json"}

    def new(crew="newsletter", **inputs):
        return http.post("/runs", content=json.dumps({"crew": crew, "inputs": inputs}), headers=as_json)

    for reply, status, cause in [
        (http.post("/runs", content="{", headers=as_json), 422, "JSON"),
        (http.post("/runs", content=b"\xff\xfe\x00", headers=as_json), 400, "parsing the body"),
        (http.post("/runs", json={"inputs": {}}), 422, "crew: Field required"),
        (http.post("/runs", json={"crew": "newsletter", "input": {}}), 422, "input: Extra"),
        (http.post("/runs", content="x" * 200_000), 413, "100 kB"),
        (new(), 422, "Bad topic: it is empty"),
        (new(topic={"a": 1}), 422, "is not text"),
        (new(topic="x", stories=99), 422, "limit of 50"),
        (new(topic="x", storys=1), 422, "Did you mean 'stories'?"),
        (new("\ud800"), 404, "Unknown crew"),
        (new("newsleter"), 404, "Did you mean 'newsletter'?"),
        (new(str(path), tag="x"), 404, "Unknown crew"),
        (http.get("/runs/nothing"), 404, "no run"),
        (http.get("/runs/no-thing/events"), 404, "no run"),
        (http.get("/runs", params={"limit": 0}), 422, "limit"),
    ]:
        assert (reply.status_code, cause in reply.json()["detail"]) == (status, True), reply.text
    assert http.get("/runs").json() == []


def test_the_stream_of_a_stopped_run_closes_with_its_status():
    http = client("/api")
    run = http.post("/runs", json={"crew": "newsletter", "inputs": {"topic": "owls"}}).json()
    assert run["status"] == "queued"

    assert http.post(f"/runs/{run['id']}/cancel").json()["status"] == "cancelled"

    stream = http.get(f"/runs/{run['id']}/events")
    assert stream.text == 'event: status\ndata: {"status": "cancelled", "error": null}\n\n'


def test_the_docs_are_local_and_describe_every_operation():
    http = client("/api")
    paths = http.get("/openapi.json").json()["paths"]
    operations = [operation for methods in paths.values() for operation in methods.values()]

    assert paths["/runs/{run_id}/events"]["get"]["operationId"] == "follow_run_runs__run_id__events_get"
    assert [operation["summary"] for operation in operations if "description" not in operation] == []
    assert "://" not in http.get("/docs").text
