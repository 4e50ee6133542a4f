"""Review loops, branches, and what a person can decide about a draft."""

import re

import pytest
from conftest import ROOT
from scripted import refusal

import crewroom

AGENTS = """
agents:
  writer: {role: Writer, goal: Write., backstory: Brief.}
  critic: {role: Critic, goal: Judge., backstory: Strict.}
tasks:
"""
NO_OWLS = """
import crewroom
@crewroom.tool
def no_owls(text: str) -> list[str]:
    return ["No owls."] if "owl" in text else []
"""
CHECK = 'check: {run: no_owls, with: {text: "{answer}"}}'
OK = {"ok": True, "objections": []}
COLD = {"ok": False, "objections": ["It is cold."]}


@pytest.fixture
def crew(write):
    write("tools/no_owls.py", NO_OWLS)

    def with_keys(keys, more=""):
        task = f"  reply: {{agent: writer, description: Reply., expected_output: A line., {keys}}}\n"
        return write("crews/desk.yaml", AGENTS + task + more)

    return with_keys


def test_the_writer_gets_its_draft_and_the_objections_and_both_post(crew, model):
    model.says("No.", COLD, "An owl.", "Dear Ann, no.", OK)

    run = crewroom.run(crew(f"review: {{agent: critic}}, {CHECK}"))

    assert (run.status, run.result) == ("done", "Dear Ann, no.")
    assert [(one.agent, one.text) for one in run.messages] == [
        ("Writer", "No."),
        ("Critic", "- It is cold."),
        ("Writer", "Dear Ann, no."),
        ("Critic", "No objections."),
    ]
    assert "Strict." in model.requests[1].prompt and "<draft>\nNo.\n" in model.requests[1].prompt
    assert all(part in model.requests[3].prompt for part in ("draft was:\nNo.", "It is cold.", "No owls."))


def test_when_the_rounds_run_out_a_person_decides(crew, model, cli):
    model.says("One.", COLD, "Two.", COLD, "Three.")

    run = crewroom.run(crew("review: {agent: critic, rounds: 2}"))

    assert (run.status, run.pending.draft, len(model.requests)) == ("waiting", "Two.", 4)
    assert "After 2 drafts, a person has to decide." in run.messages[-1].text
    changed = cli("answer", run.id, "Warmer", "--json").json
    assert (changed["status"], changed["pending"]["draft"], len(model.requests)) == ("waiting", "Three.", 5)
    assert cli("answer", run.id, "--json").json["result"] == "Three."


def test_one_refused_item_makes_a_loop_wait(write, model):
    task = "  reply: {agent: writer, for_each: names, description: 'To {item}', expected_output: e,"
    task += " review: {agent: critic, rounds: 1}}"
    model.script = lambda asked: "Hi." if "<draft>" not in asked.prompt else [OK, COLD]["To Bo" in asked.prompt]
    path = write("crews/desk.yaml", "inputs: {names: {type: list}}" + AGENTS + task)

    assert crewroom.run(path, names=["Al"]).status == "done"
    assert crewroom.run(path, names=["Al", "Bo"]).status == "waiting"


@pytest.mark.parametrize(
    ("limit", "calls"), [("", 2), (", guardrail_max_retries: 4", 5), (", guardrail_max_retries: 0", 1)]
)
def test_a_check_gives_one_more_try_unless_a_limit_is_written(crew, model, limit, calls):
    model.says("An owl.")

    assert crewroom.run(crew(CHECK + limit)).status == "failed"
    assert len(model.requests) == calls


def test_a_refused_change_leaves_the_last_good_draft_waiting(crew, model, cli):
    model.says("A lark.", "An owl.", "An owl.", "A wren.")
    run = crewroom.run(crew(f"human_input: true, {CHECK}"))

    record = cli("answer", run.id, "Add a night bird", "--json").json

    assert (record["status"], record["pending"]["draft"]) == ("waiting", "A lark.")
    assert "The change was not made" in record["messages"][-2]["text"]
    assert cli("answer", run.id, "Smaller", "--json").json["pending"]["draft"] == "A wren."
    assert "A lark." in model.requests[-1].prompt and "night bird" not in model.requests[-1].prompt


@pytest.mark.parametrize(
    ("output", "answer", "text", "result"),
    [
        ("", "Theirs.", "Mine.", "Mine."),
        (", output: {line: string}", {"line": "Theirs."}, "Mine.", {"line": "Mine."}),
        (", output: {line: string, n: integer}", {"line": "a", "n": 1}, '{"line": "b", "n": 2}', {"line": "b", "n": 2}),
    ],
)
def test_a_persons_text_takes_the_drafts_place(crew, model, cli, output, answer, text, result):
    model.says(answer)
    run = crewroom.run(crew(f"human_input: true{output}"))

    record = cli("answer", run.id, "--text", text, "--json").json

    assert (record["status"], record["result"], record["pending"]) == ("done", result, None)
    assert record["decisions"] == [{"task": "reply", "decision": "replaced", "by": None, "text": text}]


@pytest.mark.parametrize("flags", [["--text", "Plain words"], ["--text", " "], ["Shorter", "--text", "{}"]])
def test_a_text_that_does_not_fit_is_refused_and_the_run_waits_on(crew, model, cli, flags):
    model.says({"line": "a", "n": 1})
    run = crewroom.run(crew("human_input: true, output: {line: string, n: integer}"))

    assert cli("answer", run.id, *flags).status == 2
    assert cli("show", run.id, "--json").json["status"] == "waiting"


def test_a_rejected_run_is_cancelled_and_a_resume_does_not_approve_it(crew, model, cli):
    run = crewroom.run(crew("human_input: true"))

    outcome = cli("answer", run.id, "Rude", "--reject", "--json")

    assert (outcome.status, outcome.json["status"], outcome.json["decisions"][0]["text"]) == (0, "cancelled", "Rude")
    assert cli("resume", run.id, "--json").json["status"] == "waiting"


def test_a_channel_hears_of_a_draft_but_not_what_it_says(crew, model, web, monkeypatch):
    path = crew("human_input: {approvers: [dana], notify: TEAM}")
    model.says("Private words.")
    assert "because TEAM is not set" in crewroom.run(path).messages[-1].text
    monkeypatch.setenv("TEAM", web.serve("/team", "ok").replace("http", "json"))

    run = crewroom.run(path)

    [told] = web.asked("/team")
    assert told.json["message"].endswith(f"/?run={run.id}") and "Private" not in str(told.json)
    assert run.messages[-1].text == "dana cannot decide, as there is no such account."


def test_a_call_beside_a_failed_task_is_counted(crew, model):
    beside = "  beside: {agent: critic, description: Muse., expected_output: e, async_execution: true}\n"
    last = "  last: {agent: writer, run: nothing}\n"

    def script(request):
        if "Reply." in request.prompt:
            return refusal(400)
        model.server.closing.wait(0.7)
        return "Mused."

    model.script = script
    run = crewroom.run(crew("async_execution: true", beside + last))

    assert (run.status, run.usage.calls) == ("failed", 1)


@pytest.mark.parametrize(
    ("task", "problem"),
    [
        (
            'when: "{reply.kind} == biling"',
            "line 6: tasks.next.when: {reply.kind}: unknown choice 'biling'. Did you mean 'billing'?",
        ),
        ('when: "{reply} and {reply.kind} not in [bug, spam]"', "unknown choice 'spam'"),
        ('when: "{reply.kind == bug}"', 'write it as "{name}"'),
        ('when: "{reply} == bug"', "{reply} has fields. Compare one of them: kind."),
        ("review: critic", "write {agent: NAME}"),
        ("review: {agent: critik}", "Did you mean 'critic'?"),
        ("review: {agent: critic, round: 2}", "Did you mean 'rounds'?"),
        ("human_input: {notify: 'slack://a/b'}", "with the channel's URL in .env"),
        ('check: {run: "crew:judge"}', "line 6: tasks.next.check.run: crew:judge gives an object."),
        ('title: "{reply or repli}"', "Did you mean 'reply'?"),
    ],
)
def test_check_names_the_fault(crew, write, cli, task, problem):
    write(
        "crews/judge.yaml", AGENTS + "  it: {agent: critic, description: d, expected_output: e, output: {ok: boolean}}"
    )
    crew("output: {kind: [bug, billing]}", f"  next: {{agent: writer, description: d, expected_output: e, {task}}}")

    outcome = cli("check", "desk")

    assert outcome.status == 2 and problem in outcome.err


@pytest.mark.parametrize("name", ["newsletter", "biography", "summarizer", "crypto"])
def test_every_misspelt_field_of_a_tools_result_in_a_bundled_crew_is_caught_with_its_line(name):
    from crewroom.crewfile.loading import parse_crew

    text = (ROOT / f"crews/{name}.yaml").read_text()
    fields = {match[0]: match for match in re.finditer(r"\{\w+(\.\w+)+(?=\})", text)}

    for match in fields.values():
        line = text.count("\n", 0, match.start()) + 1
        with pytest.raises(crewroom.InputError, match=r"line \d+: .*(unknown|has no) field") as raised:
            parse_crew(f"{text[: match.end()]}x{text[match.end() :]}", name, name)
        assert line - 20 < int(re.search(r"line (\d+)", str(raised.value))[1]) <= line
    assert fields


def test_a_lost_quote_or_colon_is_reported_on_its_own_line():
    from crewroom.crewfile.yamlfile import YamlFile

    text = (ROOT / "crewroom/crewfile/new_crew.yaml").read_text()
    lines = []
    for match in re.finditer(r'"|(?<=\w):', text):
        try:
            YamlFile(text[: match.start()] + text[match.end() :], "file")
        except crewroom.InputError as error:
            lines.append((int(re.search(r"line (\d+)", str(error))[1]), text.count("\n", 0, match.start()) + 1))

    assert len(lines) > 20 and [pair for pair in lines if pair[0] != pair[1]] == []
