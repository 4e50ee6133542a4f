"""The bundled tool `http`, and secrets in a crew file."""

import pytest
from fakes import Reply, closed_port_url

import crewroom

TOKEN = "plain words as a token"
CREW = """
inputs: {note: {}, PRICE: {default: "5"}}
agents: {a: {role: Clerk, goal: g, backstory: b}}
tasks:
  post:
    agent: a
    run: http
    with:
      url: "${DESK}/notes"
      headers: {Authorization: "Bearer ${DOOR}"}
      json: {note: "{note}", price: "${PRICE}"}
"""


@pytest.fixture(autouse=True)
def crew(write, web, monkeypatch):
    monkeypatch.setenv("DESK", web.url)
    monkeypatch.setenv("DOOR", TOKEN)
    write("crews/post.yaml", CREW)


def answering(web, *replies):
    left = list(replies)
    web.serve("/notes", lambda _: left.pop(0) if len(left) > 1 else left[0])


def test_a_secret_is_sent_but_never_stored_and_never_expanded_in_an_input(web, cli, tmp_path):
    web.serve("/notes", lambda request: Reply({"echo": request.headers["Authorization"]}, 201))

    run = crewroom.run("post", note="${DOOR} {note}")

    [sent] = web.asked("/notes")
    assert (sent.method, sent.headers["Authorization"]) == ("POST", f"Bearer {TOKEN}")
    assert sent.json == {"note": "${DOOR} {note}", "price": "$5"}
    assert run.result == {"status": 201, "body": {"echo": "Bearer [secret]"}}
    assert "Bearer [secret]" in cli("trace", run.id).out
    assert not any(TOKEN.encode() in path.read_bytes() for path in (tmp_path / "home").glob("*.db*"))


def test_a_missing_secret_is_named_and_nothing_is_sent(web, cli, monkeypatch):
    monkeypatch.delenv("DOOR")

    assert "post needs DOOR, which is not set." in cli("check", "post").out
    assert "needs DOOR" in crewroom.run("post", note="n").error and not web.requests


@pytest.mark.parametrize("status", [429, 503])
def test_a_busy_server_is_asked_again(web, status):
    answering(web, Reply("Busy", status, headers={"Retry-After": "0"}), Reply("", 204))

    assert crewroom.run("post", note="n").result == {"status": 204, "body": ""}
    assert len(web.requests) == 2


@pytest.mark.parametrize("refusal", [Reply("No such note", 404), Reply("", 301, headers={"Location": "/new"})], ids=str)
def test_a_refused_post_fails_and_a_resume_sends_it(web, cli, refusal):
    answering(web, refusal, "Taken")

    run = crewroom.run("post", note="n")

    assert run.status == "failed" and str(refusal.status) in run.error and "unknown" not in run.error
    assert cli("resume", run.id, "--json").json["result"]["body"] == "Taken"


@pytest.mark.parametrize("is_silent", [False, True])
def test_a_post_with_an_unknown_outcome_says_so_and_only_a_rerun_repeats_it(web, cli, monkeypatch, is_silent):
    monkeypatch.setenv("CREWROOM_WEB_TIMEOUT", "1")
    web.serve("/notes", web.stall if is_silent else Reply("Oops", 500))

    run = crewroom.run("post", note="n")
    answering(web, "Taken")

    assert "outcome is unknown" in run.error and "outcome is unknown" in cli("resume", run.id).err
    assert len(web.requests) == 1
    assert cli("rerun", run.id, "--failed").status == 0


def test_a_task_that_fails_after_its_post_does_not_post_again(web, write, cli):
    answering(web, "Taken")
    write("tools/after.py", "import crewroom\n@crewroom.tool\ndef after(output: str): raise ValueError")
    write("crews/post.yaml", CREW + "    callback: after")
    run = crewroom.run("post", note="n")
    write("tools/after.py", "import crewroom\n@crewroom.tool\ndef after(output: str): pass")

    assert (run.status, cli("resume", run.id).status, len(web.requests)) == ("failed", 0, 1)


def test_a_private_address_is_refused_and_a_closed_one_is_no_unknown_outcome(web, monkeypatch):
    monkeypatch.setenv("DESK", closed_port_url())
    assert crewroom.run("post", note="n").error.endswith("127.0.0.1 cannot be reached.")

    monkeypatch.setenv("DESK", web.url)
    monkeypatch.delenv("CREWROOM_ALLOW_HOSTS")
    assert "CREWROOM_ALLOW_HOSTS" in crewroom.run("post", note="n").error and not web.requests


def test_without_a_body_it_is_a_get_that_follows_redirects(web, cli):
    web.serve("/new", {"n": 1})
    link = web.serve("/old", Reply("", 301, headers={"Location": "/new"}))

    assert cli("tool", "http", "--url", link, "--json").json == {"status": 200, "body": {"n": 1}}
