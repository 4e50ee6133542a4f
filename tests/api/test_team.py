"""Webhooks, schedules, repeated requests, shared approval and monitoring."""

import base64
import hmac
from datetime import UTC, datetime, timedelta

import pytest
from in_process import as_a_server, client
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

import crewroom
from crewroom.crewfile.loading import load_crew
from crewroom.publish.scheduling import run_if_due
from crewroom.runs.store import RunStore
from crewroom.settings import load_settings
from crewroom.store.database import open_database

SECRET = "a-long-hook-secret"
BEARER = {"Authorization": f"Bearer {SECRET}"}
CREW = """
inputs: {ticket: {}, level: {type: integer, default: 1}}
agents: {a: {role: Clerk, goal: g, backstory: b}}
tasks:
  reply: {agent: a, description: "Answer {ticket}", expected_output: e, human_input: {approvers: [Bob]}}
  check: {agent: a, description: Again., expected_output: e, human_input: {approvers: [cy]}}
"""


@pytest.fixture(autouse=True)
def server(write, monkeypatch):
    monkeypatch.setenv("HOOK", SECRET)
    write("crews/desk.yaml", CREW + "triggers: {webhook: {secret: HOOK}}")
    with as_a_server():
        yield


def inputs_of_runs():
    store = RunStore(open_database(load_settings()))
    return [store.read(run.id).inputs for run in reversed(store.list_runs())]


def hook(**request):
    return client(Host="crews.example", **{"X-Forwarded-For": "203.0.113.9"}).post("/hooks/desk", **request)


BODY = b'{"ticket": "Help", "other": 1}'
DIGEST = hmac.digest(SECRET.encode(), BODY, "sha256")


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        (BEARER, 202),
        ({"X-Hub-Signature-256": f"sha256={DIGEST.hex()}"}, 202),
        ({"X-Shop-Hmac-Sha256": base64.b64encode(DIGEST).decode()}, 202),
        ({}, 401),
        ({"Authorization": "Bearer wrong"}, 401),
        ({"X-Signature": hmac.digest(SECRET.encode(), b"other", "sha256").hex()}, 401),
    ],
)
def test_a_webhook_needs_its_secret(headers, status):
    assert hook(content=BODY, headers=headers).status_code == status
    assert inputs_of_runs() == ([{"ticket": "Help", "level": 1}] if status == 202 else [])


def test_there_is_no_webhook_without_a_trigger_or_a_secret(monkeypatch):
    assert client().post("/hooks/newsletter", headers=BEARER).status_code == 404
    monkeypatch.delenv("HOOK")
    assert hook(content=BODY, headers={"Authorization": "Bearer "}).status_code == 503


def test_a_body_is_mapped_and_a_repeat_is_the_same_run(write, each_database):
    webhook = '{secret: HOOK, with: {ticket: "{body.a.text or body.text}", level: "{body.n}"}, once_per: "{body.id}"}'
    write("crews/desk.yaml", f"{CREW}triggers: {{webhook: {webhook}}}")

    first = hook(json={"id": 1, "a": {"text": "Help"}, "n": 3}, headers=BEARER)
    again = hook(json={"id": 1, "a": {"text": "Help"}, "try": 2}, headers=BEARER)
    hook(data={"id": "2", "text": "Süß & {level}"}, headers=BEARER)

    assert first.json() == again.json()
    assert inputs_of_runs() == [{"ticket": "Help", "level": 3}, {"ticket": "Süß & {level}", "level": 1}]
    assert "lacks {body.id}" in hook(json={"text": "x"}, headers=BEARER).json()["detail"]
    assert "Bad ticket: the body lacks" in hook(json={"id": 3}, headers=BEARER).json()["detail"]
    assert hook(content=b'{"id": ', headers=BEARER).status_code == 422


@pytest.mark.parametrize("mistake", ["once_per: body.id", "with: {ticket: body.text}"])
def test_a_field_of_the_body_needs_its_braces(write, cli, mistake):
    write("crews/desk.yaml", f"{CREW}triggers: {{webhook: {{secret: HOOK, {mistake}}}}}")

    assert "Put the field in braces" in cli("check", "desk").err


def test_without_once_per_a_delivery_is_known_by_its_id_or_its_body():
    keys = [{}, {}, {"Idempotency-Key": "a"}, {"Idempotency-Key": "a"}, {"X-GitHub-Delivery": "b"}]

    ids = [hook(content=BODY, headers=BEARER | key).json()["id"] for key in keys]

    assert [ids.index(one) for one in ids] == [0, 0, 2, 2, 4]


def test_a_body_cannot_name_a_file_on_the_server(write):
    write("crews/desk.yaml", CREW.replace("ticket: {}", "ticket: {type: file}") + "triggers: {webhook: {secret: HOOK}}")

    reply = hook(json={"ticket": str(write("private.txt", "Mine."))}, headers=BEARER)

    assert reply.status_code == 422 and not inputs_of_runs()


def test_a_schedule_starts_one_run_for_a_due_time(write, cli):
    write("crews/desk.yaml", CREW + 'triggers: {schedule: {cron: "0 7 * * *", with: {ticket: Daily}}}')
    start = datetime(2031, 5, 1, 6, tzinfo=UTC)

    for hours in (0, 0.5, 1, 1.1, 100):
        run_if_due(load_settings(), load_crew("desk"), start + timedelta(hours=hours))

    assert inputs_of_runs() == [{"ticket": "Daily", "level": 1}] * 2


@pytest.mark.parametrize(
    ("trigger", "problem"),
    [
        ('schedule: {cron: "0 7 * * *"}', "needs 'ticket'"),
        ('schedule: {cron: "0 7 * * *", with: {ticket: a, level: high}}', "is not a whole number"),
        ("schedule: {cron: daily, with: {ticket: a}}", "write a minute"),
        ('webhook: {secret: HOOK, with: {tiket: "{body}"}}', "Did you mean 'ticket'?"),
        ("webhook: {secret: hunter2}", "Put it in .env"),
        ("webhok: {secret: HOOK}", "Did you mean 'webhook'?"),
    ],
)
def test_check_names_a_bad_trigger(write, cli, trigger, problem):
    write("crews/desk.yaml", f"{CREW}triggers: {{{trigger}}}")

    assert problem in cli("check").err


def test_the_api_takes_json_for_a_crew_and_an_idempotency_key():
    api = client("/api", **{"Idempotency-Key": "k"})

    first = api.post("/crews/desk/runs", json={"ticket": "Help"})

    assert first.json()["id"] == api.post("/runs", json={"crew": "desk", "inputs": {"ticket": "Help"}}).json()["id"]
    assert api.post("/crews/desk/runs", json={"inputs": {"ticket": "Other"}}).status_code == 409
    assert api.post("/crews/desk/runs", json=["Help"]).status_code == 422
    assert len(inputs_of_runs()) == 1


def test_runs_are_filtered_and_no_parameter_is_ignored(model):
    waiting = crewroom.run("desk", ticket="Help")
    client("/api").post("/crews/desk/runs", json={"ticket": "Help"})

    assert [run["id"] for run in client("/api").get("/runs?status=waiting&crew=desk").json()] == [waiting.id]
    assert "Did you mean 'status'?" in client("/api").get("/runs?state=waiting").json()["detail"]
    for path in ("/runs?status=wating", "/crews?limit=1", f"/runs/{waiting.id}?full=1"):
        assert client("/api").get(path).status_code == 422


def test_approvers_the_owner_and_admins_see_a_run_and_nobody_else(cli, model, each_database):
    def account(name):
        cli("users", "add", name, stdin=f"password of {name}\n")
        return client("/api", Authorization=f"Bearer {cli('users', 'token', name).out.strip()}")

    admin, bob, cy, owner, other = map(account, ["ann", "bob", "cy", "dee", "eve"])
    run_id = owner.post("/crews/desk/runs", json={"ticket": "Help"}).json()["id"]
    path = f"/runs/{run_id}"
    cli("resume", run_id)

    assert [one.get(path).status_code for one in (admin, bob, cy, owner, other)] == [200, 200, 404, 200, 404]
    assert [len(one.get("/runs?status=waiting").json()) for one in (admin, bob, other)] == [1, 1, 0]
    assert bob.get(path).json()["pending"] == {
        "number": 1,
        "task": "reply",
        "draft": "An answer.",
        "approvers": ["Bob"],
    }
    assert [other.post(f"{path}/answer", json={}).status_code, bob.delete(path).status_code] == [404, 403]
    assert bob.post(f"{path}/answer", json={"text": "Mine.", "number": 1}).status_code == 202
    cli("resume", run_id)

    assert bob.post(f"{path}/answer", json={}).status_code == 403
    assert cy.post(f"{path}/answer", json={"number": 1}).status_code == 409
    record = cy.post(f"{path}/answer", json={"reject": True}).json()
    assert (record["status"], record["error"]) == ("cancelled", "The draft was rejected by cy.")
    assert [(one["by"], one["decision"]) for one in record["decisions"]] == [("bob", "replaced"), ("cy", "rejected")]
    assert [(row["user"], row["calls"]) for row in cli("usage", "--by", "user", "--json").json] == [("dee", 2)]
    assert cli("usage", "--by", "user").out.splitlines()[1].split()[:2] == ["dee", "2"]


def test_health_fails_without_a_worker_and_needs_no_token(cli):
    cli("users", "add", "ann", stdin="password of ann\n")

    reply = client().get("/api/health")

    assert (reply.status_code, reply.json()) == (503, {"status": "failing", "database": True, "worker": False})


def test_spans_go_to_a_collector_without_any_text_of_the_run(model, web, monkeypatch, cli):
    web.serve("/v1/traces", "")
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", web.url)

    cli("run", "desk", "Private words")

    [sent] = web.asked("/v1/traces")
    run, task, call = ExportTraceServiceRequest.FromString(sent.body).resource_spans[0].scope_spans[0].spans
    assert (run.name, task.name, call.name.split()[0]) == ("run desk", "task reply", "model")
    assert (task.parent_span_id, call.parent_span_id) == (run.span_id, task.span_id)
    assert b"gen_ai.usage.input_tokens" in sent.body and b"Private" not in sent.body
