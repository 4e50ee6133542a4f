"""CrewAI's keys in a crew file, `when`, and the commands that check and start a workspace."""

import json
import re
import threading
import time

import pytest
from conftest import ROOT
from PIL import Image
from scripted import ToolUse

import crewroom
from crewroom.crewfile.editing import EditableYaml


@pytest.fixture
def run(write):
    def run_crew(tasks, agent="", **inputs):
        write(
            "crews/mine.yaml",
            "inputs: {topic: {default: owls}, count: {type: integer, default: 3}}\n"
            f"agents:\n  poet: {{role: Poet, goal: Rhyme, backstory: You rhyme., {agent}}}\n"
            "  critic: {role: Critic, goal: Judge, backstory: You frown.}\n"
            "tasks:\n"
            + "".join(
                f"  t{n}: {{agent: poet, description: Task {n}., expected_output: A line., {keys}}}\n"
                for n, keys in enumerate(tasks)
            ),
        )
        return crewroom.run("mine", **inputs)

    return run_crew


def test_an_agent_has_its_own_model_and_temperature(run, model):
    run([""], "model: openai/other, temperature: 1.5")

    assert (model.requests[0].json["model"], model.requests[0].json["temperature"]) == ("other", 1.5)


def test_async_tasks_run_side_by_side_and_the_next_gets_them_all(run, model):
    both_asked = threading.Barrier(2, timeout=30)

    def script(request):
        if (number := int(re.search(r"Task (\d)", request.prompt)[1])) < 2:
            both_asked.wait()
            time.sleep(0.3 * (1 - number))  # The first ends last.
        return f"Line {number}."

    model.script = script

    assert run(["async_execution: true"] * 2 + [""]).result == "Line 2."
    assert "Line 0." in model.requests[2].prompt and "Line 1." in model.requests[2].prompt


@pytest.mark.parametrize("use", ["context: [t0]", "when: t0", "guardrail: 'Unlike {t0}'"])
def test_an_async_task_waits_for_a_result_that_it_uses(run, model, use):
    model.says("First.", "Second.", {"feedback": "", "valid": True})

    assert run(["async_execution: true", f"async_execution: true, {use}", "when: false"]).result == "Second."


def test_a_crew_may_end_with_async_tasks(run, model):
    model.says("First.", "Second.")

    assert run(["async_execution: true"] * 2).result == "Second."


def test_reasoning_plans_first(run, model):
    model.says("Find a rhyme for owl.", "Howl.")

    assert run([""], "reasoning: true").result == "Howl."
    assert "Find a rhyme for owl." in model.requests[1].prompt


def test_a_guardrails_retry_keeps_the_context(run, model):
    model.says("Owls hunt.", "Long.", {"feedback": "Too long.", "valid": False}, "Ok.", {"feedback": "", "valid": True})

    assert run(["", "guardrail: It is short."]).result == "Ok."
    assert all(part in model.requests[3].prompt for part in ("Owls hunt.", "Too long."))


def test_a_guardrail_that_is_never_met_fails_the_run(run, model):
    model.script = lambda request: {"feedback": "Dull.", "valid": False} if "<answer>" in request.prompt else "A line."

    assert "Dull." in run(["guardrail: It sings., guardrail_max_retries: 1"]).error
    assert len(model.requests) == 4


def test_delegation_posts_the_coworkers_answer(run, model):
    model.says(ToolUse("ask_question_to_coworker", {"coworker": "critic", "question": "Good?"}), "Poor.", "Better.")

    result = run([""], "allow_delegation: true")

    assert [(message.agent, message.text) for message in result.messages] == [("Critic", "Poor."), ("Poet", "Better.")]
    assert "You frown." in model.requests[1].prompt


def test_max_iter_ends_the_tool_calls_and_a_task_has_its_own_tools(run, model):
    model.script = lambda request: (
        ToolUse("opening_of", {"text": f"Call {len(model.requests)}."}) if request.json.get("tools") else "Enough."
    )

    assert run(["tools: [opening_of]"], "max_iter: 2, tools: [read_page]").result == "Enough."
    assert [tool["function"]["name"] for tool in model.requests[0].json["tools"]] == ["opening_of"]
    assert len(model.requests) == 3


def test_an_output_file_stays_with_the_run(run, model, cli, tmp_path):
    result = run(['output_file: "../{topic}.md"'])
    cli("show", result.id, "--files", "saved")

    assert (tmp_path / "saved/owls.md").read_text() == "An answer."


def test_verbose_shows_the_prompt(run, model, cli):
    run([""], "verbose: true")

    assert "> user:" in cli("run", "mine").err


@pytest.mark.parametrize(
    ("condition", "topic", "calls"),
    [
        ("{count} > 2", "x", 1),
        ("{count} >= 10", "x", 0),
        ("{topic} == 'barn owls'", "Barn owls.", 1),
        ("not {topic}", "no", 1),
        ("{topic} contains owl", "cats", 0),
        ("{topic} == a", "a == a", 0),
    ],
)
def test_when(run, model, condition, topic, calls):
    assert run([f'when: "{condition}"'], topic=topic).status == "done"
    assert len(model.requests) == calls


def test_check_reports_every_fault_at_once(write, cli):
    write(
        "crews/bad.yaml",
        """
        inputs: {topic: {}}
        agents:
          poet: {role: Poet, goal: Rhyme, backstory: Old., temprature: 1, tools: [read_pag]}
        tasks:
          one: {agent: poett, description: "On {topik}", expected_output: It., context: [two]}
          two: {agent: poet, description: Go., expected_output: It.}
        """,
    )

    outcome = cli("check")

    assert outcome.status == 2
    for line, advice in [(3, "'temperature'?"), (3, "'read_page'?"), (5, "'poet'?"), (5, "'topic'?"), (5, "not run")]:
        assert any(f"bad.yaml, line {line}" in fault and advice in fault for fault in outcome.err.splitlines()), advice


def test_a_new_workspace_and_crew_run_as_they_are(cli, model, monkeypatch, tmp_path):
    monkeypatch.delenv("CREWROOM_WORKSPACE")
    cli("init")
    cli("new", "explain")

    assert cli("run", "explain", "tides").out == "An answer.\n"
    assert "already" in cli("new", "explain").err
    assert (tmp_path / "config/crew.schema.json").read_text() == (ROOT / "config/crew.schema.json").read_text()
    assert "guardrail" in json.loads(cli("schema").out)["$defs"]["TaskSpec"]["properties"]


def test_doctor_tests_the_model_and_the_search(cli, model, ferries, web):
    assert cli("doctor").status == 0
    del web.routes["/search"]

    outcome = cli("doctor")

    assert outcome.status == 1 and "FAILED Search: Tavily" in outcome.out and "ok     Model" in outcome.out


@pytest.mark.parametrize(
    ("name", "text"),
    [("config/crewroom.toml", 'modle = "none"'), ("config/mcp.json", "{,}"), ("templates/edition.md", "{% if %}")],
)
def test_check_reads_settings_servers_and_templates_too(cli, write, workspace, name, text):
    (workspace / "templates").mkdir()
    write(name, text)

    outcome = cli("check")

    assert outcome.status == 2 and f"{name}, line 1" in outcome.err


def test_a_missing_or_damaged_avatar_is_named(cli, write):
    write("config/agents/owl.yaml", "{name: Owl, persona: You hoot., avatar: owl.png}")
    assert "no readable image owl.png" in cli("check").out

    picture = write("config/agents/owl.png", "Not a picture.")
    assert "no readable image owl.png" in cli("check").out

    Image.new("RGB", (200, 200)).save(picture)
    assert "owl.png" not in cli("check").out


def test_a_comment_stays_above_its_key_when_an_entry_is_added_before_it():
    file = EditableYaml("agents:\n  one:\n    role: A\n\n# In this order.\ntasks:\n  out: {agent: one}\n")

    file.set(("agents", "two"), {"role": "B"})

    assert "role: B\n# In this order.\ntasks:" in file.text
