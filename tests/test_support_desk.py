"""The support desk of docs/automation.md, with a real server and workers."""

import re

import httpx
from conftest import ROOT
from processes import until

CREW = re.search(r"(?s)```yaml\n(.*?)```", (ROOT / "docs/automation.md").read_text(encoding="utf-8"))[1]
TICKING = """
agents: {a: {role: r, goal: g, backstory: b}}
tasks: {tick: {agent: a, run: nothing}}
triggers: {schedule: {cron: "0 7 1 1 *"}}
"""


def test_a_ticket_is_answered_once_though_workers_are_killed(write, model, web, cli, processes, monkeypatch):
    write("crews/support.yaml", CREW)
    write("crews/tick.yaml", TICKING)
    write(".env", f"HOOK_SECRET=hook-1234\nHELPDESK_URL={web.url}\nHELPDESK_TOKEN=desk-5678")
    monkeypatch.setenv("TEAM_CHANNEL", web.serve("/team", "ok").replace("http", "json"))
    web.serve("/tickets/7/replies", {"id": 1})
    for name in ("ann", "dana"):
        cli("users", "add", name, stdin=f"password of {name}\n")
    owe_a_scheduled_run()
    server = processes.serve("--no-worker")
    token = cli("users", "token", "dana").out.strip()
    dana = httpx.Client(base_url=f"{server.url}/api", headers={"Authorization": f"Bearer {token}"})
    worker = processes.start("worker")

    def script(request):
        if "<draft>" in request.prompt:
            return {"ok": "Sorry" in request.prompt, "objections": ["Apologise."]}
        if "Apologise." in request.prompt and worker.poll() is None:
            worker.kill()
            worker.wait()
            processes.start("worker")
        if "Sort this" in request.prompt:
            return {"kind": "billing"}
        return "Sorry, we will look." if "Apologise." in request.prompt else "We will look."

    model.script = script
    ticket = {"json": {"id": 7, "text": "I was charged twice."}, "headers": {"Authorization": "Bearer hook-1234"}}
    [run_id] = {httpx.post(f"{server.url}/hooks/support", **ticket).json()["id"] for _ in range(2)}

    [told] = until(lambda: web.asked("/team"))
    assert told.json["message"] == f"{server.url}/?run={run_id}"
    assert dana.get("/health").json() == {"status": "ok", "database": True, "worker": True}
    assert dana.post(f"/runs/{run_id}/answer", json={}).status_code == 202
    until(lambda: dana.get(f"/runs/{run_id}").json()["status"] == "done")

    [reply] = web.asked("/tickets/7/replies")
    assert (reply.json, reply.headers["Authorization"]) == ({"text": "Sorry, we will look."}, "Bearer desk-5678")
    assert worker.returncode == -9 and len(model.asked("Sort this")) == 1 and len(CREW.splitlines()) <= 40
    assert sorted(run["crew"] for run in cli("runs", "--json").json) == ["support", "tick"]


def test_a_post_in_flight_at_a_kill_is_not_repeated(write, web, cli, processes):
    task = f"tick: {{agent: a, run: http, with: {{url: '{web.serve('/in', web.stall)}', json: [1]}}}}"
    write("crews/tick.yaml", TICKING.replace("tick: {agent: a, run: nothing}", task))
    process = processes.start("run", "tick")
    until(lambda: web.requests)
    process.kill()

    outcome = cli("resume", cli("runs", "--json").json[0]["id"])

    assert outcome.status == 1 and "outcome is unknown" in outcome.err and len(web.requests) == 1


def owe_a_scheduled_run():
    from datetime import UTC, datetime

    from crewroom.crewfile.loading import load_crew
    from crewroom.publish.scheduling import run_if_due
    from crewroom.settings import load_settings

    run_if_due(load_settings(), load_crew("tick"), datetime(2020, 6, 1, tzinfo=UTC))
