"""Crew files of a user's own."""

import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT
from scripted import ToolUse, refusal

import crewroom
from crewroom.runs.store import RunStore
from crewroom.settings import load_settings
from crewroom.store.database import open_database

HEAD = """\
inputs:
  topic: {prompt: "Which topic?"}
  count: {type: integer, default: 3}
agents:
  scout: {name: Sam, role: Scout, goal: "Find {topic}", backstory: You read everything., avatar: 🔎}
  poet: {role: Poet, goal: Say it briefly, backstory: You love short lines., tools: [double]}
tasks:
"""
TOOLS = """
import crewroom

@crewroom.tool
def listing(word: str, count: int) -> list[dict]:
    "Numbered things."
    return [{"title": f"{word} {number}", "secret": "long text"} for number in range(count)]

@crewroom.tool
def double(number: int, ctx: crewroom.Context) -> int:
    "Twice a number."
    if number == 13:
        raise ValueError("unlucky")
    return number * 2

@crewroom.tool
def echo(json=None):
    return json

@crewroom.tool
def no_shouting(text: str) -> list[str]:
    return ["Do not shout."] if text.isupper() else []
"""
FIND = '  find: {agent: scout, run: listing, with: {word: "{topic}", count: "{count}"}}\n'
LINES = """\
  lines:
    agent: poet
    for_each: find
    description: "Write about: {item.title}"
    expected_output: One line.
    output: {line: string}
"""
ASK = "  ask: {agent: poet, description: Write., expected_output: A line."


@pytest.fixture
def run(write):
    write("tools/mine.py", TOOLS)

    def run_tasks(tasks, topic="owls", **inputs):
        write("crews/mine.yaml", HEAD + tasks)
        return crewroom.run("mine", topic=topic, **inputs)

    return run_tasks


def events(run):
    return RunStore(open_database(load_settings())).read(run.id).events


def test_for_each_gives_typed_rows_in_order_and_survives_one_failure(run, model):
    model.script = lambda request: (
        refusal(400) if "owls 1" in request.prompt else {"line": request.prompt.split("about: ")[1][:6]}
    )

    rows = run(FIND + LINES).result

    assert [row["item"]["title"] for row in rows] == ["owls 0", "owls 1", "owls 2"]
    assert [row["output"] for row in rows] == [{"line": "owls 0"}, None, {"line": "owls 2"}]
    assert [bool(row["error"]) for row in rows] == [False, True, False]


CLASSES_CHANGED_BY_A_RUN = """
import crewroom, crewroom.engine.crew, pydantic

def family(kind):
    return {kind}.union(*map(family, type.__subclasses__(kind)))

# OpenAI's client builds its own on the one event loop, and so one at a time.
before = {kind: dict(vars(kind)) for kind in family(pydantic.BaseModel) if not kind.__module__.startswith("openai")}
print([bool(row["error"]) for row in crewroom.run("mine", topic="owls").result])
print([kind for kind, was in before.items() if any(now is not was.get(name) for name, now in vars(kind).items())])
"""


@pytest.mark.process
def test_the_first_agents_of_a_process_find_no_class_left_to_build(write, model):
    """They run side by side, and a class that two threads build at once fails a run now and then."""
    write("tools/mine.py", TOOLS)
    write("crews/mine.yaml", HEAD + FIND + LINES)
    model.script = lambda request: (
        refusal(400)
        if "owls 1" in request.prompt
        else {"line": "Hoot."}
        if request.json["messages"][-1]["role"] == "tool"
        else ToolUse("double", {"number": 2})
    )

    done = subprocess.run([sys.executable, "-c", CLASSES_CHANGED_BY_A_RUN], capture_output=True, text=True, timeout=200)

    assert done.stdout.splitlines() == ["[False, True, False]", "[]"], done.stderr


def test_a_result_is_written_as_rendered_html_and_as_safe_markdown(cli, write, model, tmp_path):
    write("tools/mine.py", TOOLS)
    write("crews/mine.yaml", HEAD + "  say: {agent: scout, description: Say, expected_output: It.}")
    model.says("# Owls\n\n<script>x</script>")

    run_id = cli("run", "mine", "owls", "--json", "-o", "out.html").json["id"]
    cli("show", run_id, "-o", "out.md")

    assert "<h1>Owls</h1>\n<p>&lt;script&gt;" in (tmp_path / "out.html").read_text()
    assert (tmp_path / "out.md").read_text() == "# Owls\n\n&lt;script&gt;x&lt;/script&gt;"


def test_for_each_fails_when_every_item_does(run, model):
    model.says("not JSON")

    result = run(FIND + LINES, count=2)

    assert "Every item failed. The first: " in result.error
    assert len(model.requests) == 8  # Two items and two tries, each with the tools and then with the schema.


def test_only_named_results_and_earlier_answers_reach_a_prompt(run, model):
    model.says({"line": "Hoot"}, "First answer", "Second answer", "Third answer")
    tasks = """\
  first: {agent: poet, context: [lines], description: Choose., expected_output: The line.}
  second: {agent: scout, description: Go on., expected_output: More.}
  third: {agent: scout, context: [], description: "Start afresh on {find.title}", expected_output: More.}
"""
    result = run(FIND + LINES + tasks, count=1)

    _, first, second, third = (request.prompt for request in model.requests)
    assert "Hoot" in first and "long text" not in first
    assert "First answer" in second and "Hoot" not in second
    assert "- owls 0" in third and "First answer" not in third
    assert result.result == "Third answer"
    assert [message.agent for message in result.messages] == ["Sam", "Poet", "Poet", "Sam", "Sam"]


def test_goal_and_backstory_come_from_the_crew_file(write, model, ferries):
    bundled = (ROOT / "crews/newsletter.yaml").read_text(encoding="utf-8")
    crewroom.run("newsletter", topic="ferries", stories=1)
    write("crews/newsletter.yaml", bundled.replace("Tell busy", "On {topic}, amuse").replace("a news agency", "sea"))
    crewroom.run("newsletter", topic="ferries", stories=1)

    before, after = model.asked_to("write")
    assert "Tell busy readers" in before and "You learnt at a news agency" in before
    assert "On ferries, amuse readers" in after and "You learnt at sea" in after


def test_a_placeholder_alone_keeps_its_type_and_substitution_is_one_pass(run):
    tasks = '  out: {agent: scout, run: echo, with: {json: ["{count}", "n={count}", "{topic}", "{{topic}}", "{a b}"]}}'

    assert run(tasks, topic="{count}", count="7").result == [7, "n=7", "{count}", "{topic}", "{a b}"]


@pytest.mark.parametrize("value", ["0", "[]", '""', "null", "false"])
def test_an_empty_result_is_still_the_result(run, value):
    result = run(f"  out: {{agent: scout, run: echo, with: {{json: {value}}}}}")

    assert result.status == "done" and not result.result


def test_a_result_is_validated_against_the_receiving_tool(run):
    result = run(FIND + '  out: {agent: scout, run: double, with: {number: "{find}"}}')

    assert "Sam could not finish: bad 'number'" in result.error


def test_a_missing_field_is_named(run):
    assert "no field 'titel'" in run(FIND + '  out: {agent: scout, run: echo, with: {json: "{find.titel}"}}').error


def test_a_tool_that_raises_fails_the_run_with_the_cause(run, tmp_path):
    cause, pointer = run("  out: {agent: scout, run: double, with: {number: 13}}").error.splitlines()

    assert cause == "Sam could not finish: ValueError: unlucky (mine.py, line 12)"
    assert pointer == f"The traceback is in {tmp_path / 'home/errors.log'}."
    assert 'raise ValueError("unlucky")' in (tmp_path / "home/errors.log").read_text()


def test_an_unexpected_error_leaves_its_traceback_without_secrets_in_the_file_that_it_names(run, monkeypatch):
    key = "sk-test-0123456789abcdef"
    monkeypatch.setenv("OPENAI_API_KEY", key)

    def broken_fill(*_):
        raise KeyError(key)

    monkeypatch.setattr("crewroom.engine.task.fill", broken_fill)

    cause, _, path = run(FIND).error.partition(" The traceback is in ")

    log = Path(path.removesuffix(".")).read_text()
    assert cause == "Unexpected KeyError: '[secret]'."
    assert "in broken_fill" in log and key not in log


def test_an_error_that_crewroom_explains_is_not_logged(run, tmp_path):
    assert run(ASK + "}").status == "failed"
    assert not (tmp_path / "home/errors.log").exists()


def test_for_each_over_an_empty_list_gives_an_empty_list(run, model):
    result = run(FIND + LINES, count=0)

    assert (result.status, result.result, model.requests) == ("done", [], [])


@pytest.mark.parametrize("source", ["a tool", "a typed answer", "a streamed answer"])
def test_a_lone_surrogate_is_replaced(run, model, write, source):
    write("tools/half.py", "import crewroom\n@crewroom.tool\ndef half() -> dict: return {'line': 'owl \\ud83e'}")
    tasks = {
        "a tool": "  out: {agent: scout, run: half}",
        "a typed answer": ASK + ", output: {line: string}}",
        "a streamed answer": ASK + "}",
    }
    model.says({"line": "owl \ud83e"} if source == "a typed answer" else "owl \ud83e")

    result = run(tasks[source])

    assert result.result in ("owl \ufffd", {"line": "owl \ufffd"})
    assert result.messages[-1].text.endswith("owl \ufffd")


def test_a_check_gives_one_more_try_that_keeps_the_context(run, model):
    model.says("LOUD", "soft")

    result = run(FIND + ASK + ', context: [find], check: {run: no_shouting, with: {text: "{answer}"}}}')

    assert result.result == "soft"
    assert "owls 2" in model.requests[1].prompt and "Do not shout." in model.requests[1].prompt
    assert "LOUD" not in str(events(result))


def test_the_fallback_answers_after_two_failed_checks_and_the_event_says_why(run, model):
    model.says("LOUD")
    check = ', check: {run: no_shouting, with: {text: "{answer}"}}'

    assert "Do not shout." in run(ASK + check + "}").error
    result = run(ASK + check + ", fallback: {run: echo, with: {json: quiet}}}")

    assert (result.result, len(model.requests)) == ("quiet", 4)
    assert events(result)[-1].fallback == "the model's answer failed the check twice"


def test_without_a_model_or_a_fallback_the_run_says_what_it_needs(run):
    assert "needs an answer from a model, but the model is set to none" in run(ASK + "}").error


def test_an_agent_uses_a_tool_and_each_stage_is_an_event(run, model):
    model.says(ToolUse("double", {"number": 21}), "It is 42.")

    result = run(ASK + "}")

    assert (result.result, result.usage.calls) == ("It is 42.", 2)
    assert list(model.requests[0].json["tools"][0]["function"]["parameters"]["properties"]) == ["number"]
    assert [message["content"] for message in model.requests[1].json["messages"] if message["role"] == "tool"] == ["42"]
    assert sorted({event.type for event in events(result)}) == [
        "message",
        "model_used",
        "task_finished",
        "task_started",
        "text_streamed",
        "tool_called",
    ]


def test_an_edited_tool_is_loaded_again_and_a_broken_file_disables_only_itself(run, write, cli):
    write("tools/broken.py", "import crewroom\nimport nothing_like_this\n")
    tasks = "  out: {agent: scout, run: double, with: {number: 2}}"
    assert run(tasks).result == 4

    write("tools/mine.py", TOOLS.replace("number * 2", "number * 3"))

    assert run(tasks).result == 6
    assert "broken.py, line 2: ModuleNotFoundError" in cli("tools").err


@pytest.mark.parametrize(
    ("tasks", "line", "expected"),
    [
        ("  a:\n    agent: poet\n    descripton: x\n", 10, "Did you mean 'description'?"),
        ("  a: {agent: poett, run: echo}", 8, "Did you mean 'poet'?"),
        ("  a: {agent: poet, run: ecko}", 8, "Did you mean 'echo'?"),
        ("  a: {agent: poet, run: double}", 8, "double needs 'number'"),
        ("  a: {agent: poet, run: echo, with: {jsn: 1}}", 8, "Did you mean 'json'?"),
        ('  a: {agent: poet, run: echo, with: {json: "{topc}"}}', 8, "Did you mean 'topic'?"),
        ('  a: {agent: poet, run: echo, with: {json: "{item}"}}', 8, "unknown placeholder 'item'"),
        ("  a: {agent: poet, run: echo, with: {json: {topic}}}", 8, "in quotes"),
        ("  a:\n    agent: poet\n    description: {topic}\n", 10, "in quotes"),
        (ASK + ", context: [find]}\n" + FIND, 8, "'find' has not run by then"),
        (ASK + ", check: {runn: echo}}", 8, "Did you mean 'run'?"),
        ("  a: {agent: poet}", 8, "give it 'description'"),
        ("  a: {agent: poet, run: echo, output: {x: string}}", 8, "remove 'output'"),
        ("  topic: {agent: poet, run: echo}", 8, "Choose another"),
        (FIND + FIND, 9, "'find' is there twice"),
        ("  a:\n\tagent: poet\n", 9, "Indent with spaces"),
        ('  a:\n    agent: "poet\n    run: echo\n', 9, "in quotes"),
        ("  a: !!python/object/apply:os.getcwd []", 8, "python/object"),
    ],
)
def test_a_fault_in_a_crew_file_is_named_with_its_line(run, tasks, line, expected):
    with pytest.raises(crewroom.InputError) as error:
        run(tasks)

    assert f"mine.yaml, line {line}: " in str(error.value)
    assert expected in str(error.value)


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}, *a{n - 1}]\n" for n in range(1, 25))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "needs 'agents:'"),
        (BOMB, "over the limit"),
        ("[" * 5000, "nested"),
        ("#" * 300_000, "over the limit of 200 kB"),
    ],
    ids=["empty", "aliases", "nesting", "size"],
)
def test_a_file_past_the_limits_is_refused(cli, write, text, expected):
    outcome = cli("run", write("odd.yaml", text))

    assert outcome.status == 2 and expected in outcome.err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_crew_file_reads_the_same_however_it_was_saved(run, workspace, encoding):
    text = HEAD.replace(", avatar: 🔎", "") + "\n\n  out: {agent: scout, run: echo, with: {json: café}}\n"
    path = workspace / "Saved.YML"
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))

    assert crewroom.run(path, topic="x").result == "café"
