"""Stopping, capping, resuming and approving runs."""

import os
import pty
import signal
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from drills import REVIEWED, TAGGED_CREW, asked_for
from processes import until
from scripted import ToolUse, refusal

import crewroom


@pytest.fixture(autouse=True)
def crews(write):
    write("crews/tagged.yaml", TAGGED_CREW)
    write("crews/reviewed.yaml", REVIEWED)


def latest(cli):
    runs = cli("runs", "--json").json
    return runs and cli("show", runs[0]["id"], "--json").json


def texts(record):
    return sorted(message["text"] for message in record["messages"])


def held_at(model, part):
    """Has the model answer all but one part, until the returned event is set."""
    release = threading.Event()
    model.script = lambda request: (asked_for(request) == part and release.wait(100), asked_for(request))[1]
    return release


def test_cancel_keeps_what_is_done_and_resume_pays_only_for_the_rest(cli, model, write, each_database):
    release = held_at(model, "x b")
    with ThreadPoolExecutor() as pool:
        running = pool.submit(crewroom.run, "tagged", tag="x")
        record = until(lambda: (record := latest(cli)) and len(record["messages"]) == 2 and record)
        assert cli("cancel", record["id"]).status == 0
        assert running.result().status == "cancelled"
    release.set()
    assert (texts(latest(cli)), len(model.requests)) == (["x a", "x c"], 3)
    write("crews/tagged.yaml", "The run has its own copy.")

    resumed = cli("resume", record["id"], "--json")

    assert (resumed.status, resumed.json["result"]) == (0, "x last")
    assert texts(resumed.json) == ["x a", "x b", "x c", "x last"]
    assert [asked_for(request) for request in model.requests[3:]] == ["x b", "x last"]
    assert cli("resume", record["id"], "--json").json == resumed.json


def test_resume_takes_a_live_run_over_and_the_old_attempt_writes_nothing(cli, model, each_database):
    release = threading.Event()
    model.script = lambda request: release.wait(100) and "stale"
    with ThreadPoolExecutor() as pool:
        first = pool.submit(crewroom.run, "tagged", tag="x", parts=["a"])
        until(lambda: model.requests)
        model.script = lambda request: release.set() or asked_for(request)
        cli("resume", latest(cli)["id"])
        first.result()

    assert texts(latest(cli)) == ["x a", "x last"]


def test_ctrl_c_cancels_the_run(cli, model, processes):
    held_at(model, "x b")
    command = processes.start("run", "tagged", "x", stderr=subprocess.PIPE)
    until(lambda: (record := latest(cli)) and len(record["messages"]) == 2)

    command.send_signal(signal.SIGINT)

    assert "Traceback" not in command.communicate(timeout=60)[1]
    assert (command.returncode, latest(cli)["status"], len(model.requests)) == (1, "cancelled", 3)


def test_after_an_empty_account_a_retry_repeats_no_paid_call_or_tool(cli, model, write, tmp_path):
    write("tools/note.py", 'import crewroom\n@crewroom.tool\ndef note():\n    return open("notes", "a").write("x")')
    write(
        "crews/noting.yaml",
        REVIEWED.replace("You write.", "You write., tools: [note]").replace(", human_input: true", ""),
    )
    model.says(ToolUse("note", {}), refusal(429, code="insufficient_quota"), "Drafted", "Polished")
    failed = crewroom.run("noting", topic="owls")
    assert "no credit" in failed.error

    record = cli("resume", failed.id, "--json").json

    assert (record["result"], record["error"], record["usage"]["calls"]) == ("Polished", None, 3)
    assert model.requests[2].json["messages"] == model.requests[1].json["messages"]
    assert (tmp_path / "notes").read_text() == "x"


def test_a_retry_asks_anew_where_the_answers_were_refused(cli, model, write):
    write("crews/typed.yaml", REVIEWED.replace("human_input: true", "output: {line: string}"))
    model.says("no JSON", "none again", {"line": "Good"}, "Polished")

    assert cli("resume", crewroom.run("typed", topic="owls").id, "--json").json["result"] == "Polished"


def test_a_step_that_starts_again_does_not_repeat_its_messages(cli, write, tmp_path):
    tool = """
        import os, crewroom
        @crewroom.tool
        def flaky(ctx: crewroom.Context):
            ctx.say("Knock")
            ctx.say("Knock")
            os.stat("mended")
            ctx.say("Come in")
    """
    write("tools/flaky.py", tool)
    write("crews/flaky.yaml", "agents: {a: {role: r, goal: g, backstory: b}}\ntasks: {t: {agent: a, run: flaky}}")
    failed = crewroom.run("flaky")
    (tmp_path / "mended").touch()

    assert texts(cli("resume", failed.id, "--json").json) == ["Come in", "Knock", "Knock"]


@pytest.mark.parametrize(("cap", "value"), [("CREWROOM_MAX_TOKENS", "2500"), ("CREWROOM_MAX_COST", "0.0004")])
def test_a_cap_stops_the_run_and_raising_it_goes_on(cli, model, monkeypatch, cap, value):
    monkeypatch.setenv("CREWROOM_MODEL", "openai/gpt-4o-mini")
    monkeypatch.setenv(cap, value)
    model.script, model.prompt_tokens = asked_for, lambda _: 1000

    stopped = cli("run", "tagged", "x", "--json")

    assert (stopped.status, stopped.json["status"], texts(stopped.json)) == (1, "cancelled", ["x a", "x b", "x c"])
    assert cap in stopped.err
    assert cli("resume", stopped.json["id"]).status == 1 and len(model.requests) == 3
    monkeypatch.delenv(cap)
    assert cli("resume", stopped.json["id"]).out == "x last\n"


def test_calls_side_by_side_do_not_all_slip_under_the_cap(model, monkeypatch):
    monkeypatch.setenv("CREWROOM_MAX_TOKENS", "2500")
    model.script = asked_for

    run = crewroom.run("tagged", tag="x" * 4000)

    assert (run.status, len(model.requests), len(run.messages)) == ("cancelled", 2, 2)


def test_a_cost_cap_on_a_model_with_no_price_is_refused(cli, model, monkeypatch):
    monkeypatch.setenv("CREWROOM_MAX_COST", "1")

    assert "is unknown. Use CREWROOM_MAX_TOKENS" in cli("run", "tagged", "x").err


def test_a_run_waits_for_a_change_and_then_for_approval(cli, model, each_database):
    model.says("First draft", "Second draft", "Polished")
    waiting = cli("run", "reviewed", "owls", "--json")
    run_id = waiting.json["id"]
    assert waiting.json["status"] == "waiting" and f"crewroom answer {run_id}" in waiting.err
    assert cli("resume", run_id, "--json").json == waiting.json

    assert cli("answer", run_id, "Use {braces}", "--json").json["status"] == "waiting"
    done = cli("answer", run_id, "--json").json

    _, change, polish = (request.prompt for request in model.requests)
    assert all(part in change for part in ("Write on owls.", "First draft", "Use {braces}"))
    assert "Second draft" in polish and "First draft" not in polish
    assert (done["result"], texts(done)) == ("Polished", ["First draft", "Polished", "Second draft"])
    assert "not waiting" in cli("answer", run_id).err


def test_a_waiting_run_that_was_stopped_waits_again_without_a_call(cli, model):
    run = crewroom.run("reviewed", topic="owls")
    cli("cancel", run.id)

    assert (cli("resume", run.id, "--json").json["status"], len(model.requests)) == ("waiting", 1)
    assert cli("answer", run.id).status == 0


def test_a_terminal_asks_on_the_spot(model, processes):
    model.says("First draft", "Second draft", "Polished")
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"Shorter\n\n")

    command = processes.start("run", "reviewed", "owls", stdin=terminal, stdout=subprocess.PIPE)

    assert command.communicate(timeout=120)[0] == "Polished\n"
    assert "Shorter" in model.requests[1].prompt
