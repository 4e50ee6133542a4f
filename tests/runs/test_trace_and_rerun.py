"""`trace` and `rerun`."""

import pytest
from drills import asked_for
from scripted import ToolUse, refusal

CREW = """
inputs: {parts: {type: list, default: [a, b, c]}}
agents: {writer: {role: Writer, goal: Write, backstory: You write.}}
tasks:
  alone: {agent: writer, description: "Repeat <alone>", expected_output: It., output_file: alone.txt}
  each: {agent: writer, for_each: parts, context: [], description: "Repeat <{item}>", expected_output: It.}
  more: {agent: writer, for_each: each, context: [], description: "Repeat <{item.item}2>", expected_output: It.}
  last: {agent: writer, context: [more], description: "Repeat <last>", expected_output: It.}
"""


@pytest.fixture
def crew(write, model):
    model.script = asked_for
    return write("crews/parts.yaml", CREW)


def asked_since(model, count):
    return sorted(map(asked_for, model.requests[count:]))


def test_the_trace_has_each_exact_prompt_answer_tool_call_and_retry(write, model, cli, monkeypatch):
    monkeypatch.setenv("OTHER_API_KEY", "sk-abc123def456ghi")
    write("tools/shout.py", "import crewroom\n@crewroom.tool\ndef shout(text: str):\n    return text.upper()\n")
    text = """
        agents: {writer: {role: Writer, goal: Write, backstory: You write., tools: [shout]}}
        tasks:
          first: {agent: writer, run: shout, with: {text: one}}
          never: {agent: writer, run: shout, with: {text: two}, when: false}
          second: {agent: writer, description: "Go on from {first}", expected_output: It.}
    """
    model.says(refusal(503), ToolUse("shout", {"text": "three"}), "Done, sk-abc123def456ghi.")
    record = cli("run", write("crew.yaml", text), "--json").json

    trace = cli("trace", record["id"], "--json").json
    printed = cli("trace", record["id"], "--task", "second").out

    first, never, second = trace["tasks"]
    assert [(call["name"], call["prompt"], call["answer"]) for call in first["calls"]] == [
        ("shout", '{"text": "one"}', "ONE")
    ]
    assert never["status"] == "skipped"
    assert [call["kind"] for call in second["calls"]] == ["model", "tool", "model"]
    asking, _, answering = second["calls"]
    assert all(message["content"] in asking["prompt"] for message in model.requests[1].json["messages"])
    assert len(asking["failed_tries"]) == 1 and asking["seconds"] > 0
    assert "THREE" in answering["prompt"] and answering["answer"] == "Done, [secret]."
    assert second["usage"] == record["usage"]
    assert "1 failed try" in printed and "Go on from ONE" in printed and "first ·" not in printed


def test_a_call_that_failed_is_in_the_trace(crew, model, cli):
    model.says(refusal(401))
    record = cli("run", "parts", "--json").json

    [task] = cli("trace", record["id"], "--json").json["tasks"]

    assert task["status"] == "unfinished" and task["calls"][0]["error"] and "<alone>" in task["calls"][0]["prompt"]


@pytest.mark.parametrize("by_path", [False, True])
def test_a_changed_last_prompt_is_all_that_is_paid_for(each_database, crew, model, cli, tmp_path, by_path):
    if by_path:
        crew = crew.rename(tmp_path / "elsewhere.yaml")
    first = cli("run", crew if by_path else "parts", "--json").json
    crew.write_text(CREW.replace("<last>", "<better>"))

    second = cli("rerun", first["id"], "--from", "last", "--json").json

    assert asked_since(model, 8) == ["better"] and "c2" in model.requests[-1].prompt
    assert (second["result"], second["usage"]["calls"], second["files"]) == ("better", 1, ["alone.txt"])
    assert second["messages"][1:-1] == first["messages"][:-1]
    assert cli("show", first["id"], "--json").json == first
    assert [task["status"] for task in cli("trace", second["id"], "--json").json["tasks"]] == ["reused"] * 3 + ["done"]
    assert cli("show", second["id"], "--files", "out").status == 0


def test_only_failed_items_and_what_uses_them_are_done_again(crew, model, cli):
    model.script = lambda request: refusal(400) if asked_for(request) == "b" else asked_for(request)
    first = cli("run", "parts", "--json")
    model.script = asked_for
    count = len(model.requests)

    second = cli("rerun", first.json["id"], "--failed", "--json").json

    assert "--failed" in first.err
    assert asked_since(model, count) == ["b", "b2", "last"]
    assert second["failed_items"] == [] and not any("Skipped" in message["text"] for message in second["messages"])
    assert "Nothing failed" in cli("rerun", second["id"], "--failed").err


def test_a_failed_run_is_rerun_from_where_it_failed(crew, model, cli):
    model.script = lambda request: refusal(401) if asked_for(request) == "last" else asked_for(request)
    first = cli("run", "parts", "--json").json
    model.script = asked_for

    assert cli("rerun", first["id"], "--failed", "--json").json["usage"]["calls"] == 1


def test_a_new_task_before_the_named_one_is_done_and_with_no_flag_all_are(crew, model, cli):
    first = cli("run", "parts", "--json").json
    added = '  new: {agent: writer, description: "Repeat <new>", expected_output: It.}\n  last:'
    crew.write_text(CREW.replace("  last:", added))

    cli("rerun", first["id"], "--from", "last")

    assert asked_since(model, 8) == ["last", "new"]
    assert cli("rerun", first["id"], "--json").json["usage"]["calls"] == 9
    assert "Did you mean 'last'?" in cli("rerun", first["id"], "--from", "lats").err


def test_an_edition_is_written_again_without_searching_and_can_be_edited(ferries, web, model, cli):
    first = cli("run", "newsletter", "ferries", "--stories", "2", "--json").json
    requests = len(web.requests)

    second = cli("rerun", first["id"], "--from", "write", "--json").json

    assert second["result"]["stories"] == first["result"]["stories"] and len(web.requests) == requests
    assert cli("revise", second["id"], "drop 2").status == 0
