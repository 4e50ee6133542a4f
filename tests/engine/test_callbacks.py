"""How an agent's output reaches the chat, and the keys `callback`, `quiet`, `llm` and `process`."""

from pathlib import Path

import crewroom.crewai_patches

import crewai
import pytest
from scripted import refusal

import crewroom

HEAD = """\
process: sequential
inputs: {birds: {type: list, default: [owl, wren]}}
agents:
  poet: {role: Poet, goal: Rhyme, backstory: You rhyme., llm: openai/own}
tasks:
"""
TOOLS = """
from pathlib import Path
from pydantic import BaseModel
import crewroom

@crewroom.tool
def file_away(output: str, ctx: crewroom.Context) -> str:
    if Path("cabinet is locked").exists():
        raise crewroom.RunError("The cabinet is locked.")
    with open("cabinet.txt", "a") as cabinet:
        print(output, file=cabinet)
    ctx.say("Filed.")
    return "This is not the result."

@crewroom.tool
def shout(text: str, ctx: crewroom.Context) -> str:
    ctx.say(f"{text.upper()}!", heading="Loud")
    ctx.skip("the whisper", "nobody would hear it")
    return text.upper()

class Count(BaseModel):
    legs: int

@crewroom.tool
def legs(ctx: crewroom.Context) -> list:
    answers = [ctx.ask("Name a bird."), ctx.ask("How many legs?", Count).legs]
    if Path("cabinet is locked").exists():
        raise crewroom.RunError("The cabinet is locked.")
    return answers
"""
ONE = "  one: {agent: poet, description: Write., expected_output: A line."
EACH = '  each: {agent: poet, for_each: birds, description: "On {item}", expected_output: A line.'
FINISH = ', finish: {run: shout, with: {text: "{answer}"}}'


@pytest.fixture
def run(write, model):
    write("tools/mine.py", TOOLS)
    model.script = lambda request: "Chirp" if "wren" in request.prompt else "Hoot"

    def run_tasks(*tasks):
        write("crews/mine.yaml", HEAD + "".join(f"{task}}}\n" for task in tasks))
        return crewroom.run("mine")

    return run_tasks


def texts(run):
    return [message.text for message in run.messages]


@pytest.mark.parametrize(
    ("task", "posted"), [(ONE, ["Hoot"]), (EACH, ["Chirp", "Hoot"]), (ONE + FINISH, ["Loud\nHOOT!"])]
)
def test_an_output_is_posted_only_by_crewais_task_callback(run, monkeypatch, task, posted):
    def outputs():
        return sorted(text for text in texts(run(task)) if not text.startswith("Skipped"))

    assert outputs() == posted

    monkeypatch.setattr(crewai.Task, "callback", property(lambda _: None), raising=False)
    assert outputs() == []


def test_an_agents_llm_is_its_model(run, model):
    run(ONE)

    assert model.requests[0].json["model"] == "own"


@pytest.mark.parametrize(
    ("task", "filed"),
    [
        (ONE, "Hoot\n"),
        (EACH, "- Hoot\n- Chirp\n"),
        (ONE + FINISH, "HOOT\n"),
        ("  step: {agent: poet, run: shout, with: {text: caw}", "CAW\n"),
    ],
)
def test_a_callback_gets_the_tasks_answer_once_as_text(run, task, filed):
    with_callback = run(task + ", callback: file_away")

    assert Path("cabinet.txt").read_text() == filed
    assert with_callback.result == run(task).result
    assert texts(with_callback)[-1] == "Filed."


def test_a_callback_is_not_called_for_a_skipped_task(run):
    assert run(ONE + ", when: false, callback: file_away").status == "done"
    assert not Path("cabinet.txt").exists()


def test_a_callback_waits_for_approval_and_is_not_repeated_by_a_resume(run, model, cli):
    waiting = run(ONE + ", human_input: true, callback: file_away", EACH)
    assert not Path("cabinet.txt").exists()

    model.says(refusal(401))
    assert cli("answer", waiting.id).status == 1
    model.says("Tweet")
    assert cli("resume", waiting.id).status == 0

    assert Path("cabinet.txt").read_text() == "Hoot\n"


def test_a_callback_that_fails_is_tried_again_without_paying_or_posting_twice(run, model, cli):
    Path("cabinet is locked").touch()
    failed = run(ONE + ", callback: file_away")
    assert (failed.status, failed.error) == ("failed", "The cabinet is locked.")

    Path("cabinet is locked").unlink()
    record = cli("resume", failed.id, "--json").json

    assert [message["text"] for message in record["messages"]] == ["Hoot", "Filed."]
    assert len(model.requests) == 1


@pytest.mark.parametrize("task", [ONE, EACH])
def test_a_quiet_task_posts_and_streams_nothing_but_has_its_result(write, model, task):
    write("crews/mine.yaml", HEAD + task + ", quiet: true}")

    *events, last = crewroom.stream("mine")

    assert "An answer." in str(last["run"].result)
    assert not {"message", "text_streamed"} & {event["type"] for event in events}


@pytest.mark.parametrize("task", [ONE + FINISH, "  step: {agent: poet, run: shout, with: {text: caw}"])
def test_a_quiet_task_silences_its_tools_but_not_what_was_left_out(run, task):
    assert texts(run(task + ", quiet: true")) == ["Skipped the whisper: nobody would hear it"]


def test_a_tool_can_ask_its_agents_model_and_the_answers_are_replayed(run, model, cli):
    Path("cabinet is locked").touch()
    model.says("Owl", {"legs": 2})
    failed = run("  step: {agent: poet, run: legs")
    Path("cabinet is locked").unlink()

    assert cli("resume", failed.id, "--json").json["result"] == ["Owl", 2]
    assert [request.prompt for request in model.requests] == ["Name a bird.", "How many legs?"]
