"""The HTTP API and logins, on a real server."""

import json
import threading

import httpx
import pytest
from drills import REVIEWED, TAGGED_CREW, Api, asked_for
from fakes import ferry_page


def events(text):
    blocks = [dict(line.split(": ", 1) for line in block.splitlines()) for block in text.strip().split("\n\n")]
    return [(block.get("id"), block["event"], json.loads(block["data"])) for block in blocks if "event" in block]


def test_runs_are_started_followed_answered_cancelled_and_deleted(processes, model, write, cli, monkeypatch):
    monkeypatch.setenv("CREWROOM_RUNS_AT_ONCE", "1")
    write("crews/tagged.yaml", TAGGED_CREW)
    write("crews/reviewed.yaml", REVIEWED)
    api = Api(processes.serve())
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
    assert [
        api.http.post(f"/runs/{run_id}/{verb}", json={}).status_code for verb in ("cancel", "resume", "answer")
    ] == [409] * 3

    model.says("Second draft", "Polished")
    api.http.post(f"/runs/{waiting}/answer", json={"change": "Shorter"}).raise_for_status()
    assert api.wait(waiting)["messages"][-1]["text"] == "Second draft"
    api.http.post(f"/runs/{waiting}/answer", json={}).raise_for_status()
    assert api.wait(waiting)["result"] == "Polished"
    assert api.http.delete(f"/runs/{run_id}").status_code == 204
    assert [run["id"] for run in api.http.get("/runs").json()] == [waiting]


def test_bad_requests_get_their_cause(processes, write):
    path = write("elsewhere.yaml", TAGGED_CREW)
    http = Api(processes.serve("--no-worker")).http
    as_json = {"Content-Type": "application/json"}

    def new(crew="newsletter", **inputs):
        return http.post("/runs", content=json.dumps({"crew": crew, "inputs": inputs}), headers=as_json)

    for reply, status, cause in [
        (http.post("/runs", content="{", headers=as_json), 422, "JSON"),
        (http.post("/runs", content=b"\xff\xfe\x00", headers=as_json), 400, "parsing the body"),
        (http.post("/runs", json={"inputs": {}}), 422, "crew: Field required"),
        (http.post("/runs", json={"crew": "newsletter", "input": {}}), 422, "input: Extra"),
        (http.post("/runs", content="x" * 200_000), 413, "100 kB"),
        (http.post("/runs", content=iter([b"x" * 60_000] * 2)), 413, "100 kB"),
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


def test_without_accounts_other_sites_are_refused_and_the_docs_are_local(processes):
    url = processes.serve("--no-worker").url
    port = url.rpartition(":")[2]
    socket = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "a" * 22 + "==",
    }

    for foreign in [
        {"Host": f"other.example:{port}"},
        {"Origin": "https://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
    ]:
        assert (
            httpx.post(
                f"{url}/api/runs", json={"crew": "newsletter", "inputs": {"topic": "x"}}, headers=foreign
            ).status_code
            == 403
        )
        assert httpx.get(url, headers=foreign).status_code == 403
        assert httpx.get(f"{url}/_stcore/stream", headers=foreign | socket).status_code == 403
    assert (
        httpx.get(f"{url}/api/runs", headers={"Host": f"localhost:{port}", "Origin": f"http://localhost:{port}"}).json()
        == []
    )
    assert "/runs/{run_id}/events" in httpx.get(f"{url}/api/openapi.json").json()["paths"]
    assert "://" not in httpx.get(f"{url}/api/docs").text


def test_another_address_needs_an_account_first(cli):
    outcome = cli("serve", "--host", "0.0.0.0")

    assert outcome.status == 2 and "crewroom users add" in outcome.err


@pytest.fixture
def team(cli, processes, each_database):
    for name in ("ann", "bob", "cy"):
        assert cli("users", "add", name, stdin=f"password of {name}\n").status == 0
    server = processes.serve("--no-worker")
    clients = {name: Api(server) for name in ("ann", "bob", "cy", "nobody")}
    for name in ("ann", "bob", "cy"):
        clients[name].http.headers["Authorization"] = f"Bearer {cli('users', 'token', name).out.strip()}"
    return server.url, *clients.values()


def test_people_see_only_their_own_runs_and_only_admins_name_files(team, cli, tmp_path):
    _, ann, bob, cy, nobody = team
    (tmp_path / "page.html").write_text(ferry_page(0))
    from_terminal = cli("run", "newsletter", "space", "--source", "sample", "--json").json["id"]
    run_id = bob.start("newsletter", topic="private")

    for other, status in [(ann, 404), (cy, 404), (nobody, 401)]:
        replies = [
            other.http.get(f"/runs/{run_id}"),
            other.http.get(f"/runs/{run_id}/events"),
            other.http.delete(f"/runs/{run_id}"),
        ]
        replies += [other.http.post(f"/runs/{run_id}/{verb}", json={}) for verb in ("cancel", "resume", "answer")]
        assert {reply.status_code for reply in replies} == {status}
    assert [[run["id"] for run in one.http.get("/runs").json()] for one in (ann, bob, cy)] == [
        [from_terminal],
        [run_id],
        [],
    ]
    assert bob.read(run_id)["status"] == "queued"

    assert ann.start("newsletter", topic="ferry", source=str(tmp_path))
    for path in (tmp_path, tmp_path / "missing"):
        refused = bob.http.post("/runs", json={"crew": "newsletter", "inputs": {"topic": "x", "source": [str(path)]}})
        assert refused.status_code == 422 and "only an admin" in refused.text

    assert "only admin" in cli("users", "remove", "ann").err
    cli("users", "token", "cy", "--revoke")
    cli("users", "remove", "bob")
    assert [one.http.get("/runs").status_code for one in (bob, cy)] == [401, 401]
    cli("users", "add", "bob", stdin="another bob's password")
    bob.http.headers["Authorization"] = f"Bearer {cli('users', 'token', 'bob').out.strip()}"
    assert bob.http.get("/runs").json() == []


def test_logins_are_remembered_slowed_and_ended_by_a_new_password(team, cli):
    url, _, bob, *_ = team
    browser = httpx.Client(base_url=url)

    def log_in(name, password, path="/login"):
        return browser.post(path, data={"name": name, "password": password})

    assert browser.get("/?run=abc").headers["Location"] == "/login?run=abc"
    assert log_in("eve", "password of eve", "/register").status_code == 403
    accepted = log_in(" Bob", "password of bob", "/login?run=abc")
    assert accepted.headers["Location"] == "/?run=abc"
    assert all(part in accepted.headers["Set-Cookie"] for part in ("HttpOnly", "Max-Age=2592000", "SameSite=lax"))
    assert [browser.get(path).status_code for path in ("/", "/api/runs")] == [200, 401]
    assert browser.post("/logout", headers={"Origin": "https://other.example"}).status_code == 403

    for name in ("bob", '<b>"\x00'):
        assert [log_in(name, "a guess").status_code for _ in range(6)] == [401] * 5 + [429]
    assert "<b>" not in log_in('<b>"', "").text
    assert log_in("bob", "password of bob").status_code == 429
    cli("users", "passwd", "bob", stdin="a new password\n")

    assert (browser.get("/").status_code, bob.http.get("/runs").status_code) == (303, 401)
    assert log_in("bob", "a new password").status_code == 303


@pytest.mark.parametrize(
    ("name", "password", "cause"),
    [("ANN", "long enough", "is taken"), ("a b", "long enough", "A name is"), ("bob", "short", "8 to 200")],
)
def test_a_bad_account_is_refused(cli, name, password, cause):
    cli("users", "add", "ann", stdin="long enough")

    outcome = cli("users", "add", name, stdin=password)

    assert outcome.status == 2 and cause in outcome.err
    assert cli("users", "list").out == "ann (admin)\n"
