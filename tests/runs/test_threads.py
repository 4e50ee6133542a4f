"""Talking to one agent in the terminal: profiles, threads, memory, knowledge and engines."""

import io
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from fakes import pdf
from PIL import Image
from scripted import BrokenOff, ToolUse, refusal

import crewroom
from crewroom.accounts import LOCAL_USER
from crewroom.runs.execution import execute, execute_in_background
from crewroom.runs.threads import Threads
from crewroom.settings import load_settings
from crewroom.store.database import open_database

NEXUS = """
agentProfile:
  name: Olly
  avatar: 🦉
  persona: You are an owl who loves {braces}.
  actions: [search_wikipedia, recommend]
  knowledge: null
  memory: null
  evaluators: null
  planners: null
  feedback: null
"""
CREW = (
    "agents: {bird: olly}\ntasks: {hoot: {agent: bird, description: When does the ferry leave?, expected_output: It.}}"
)


def only_thread(cli):
    [thread] = cli("threads", "--json").json
    return thread["id"]


def test_a_thread_goes_on_and_is_renamed_searched_exported_and_deleted(cli, model, each_database):
    model.says("Fog <b>soon</b>.", "Rain.", "Sun.")
    outcome = cli("chat", "keeper", stdin="Weather {today}?\n\nAnd 明天?\n")
    thread = only_thread(cli)
    cli("chat", "keeper", "Then?", "--thread", thread)
    cli("threads", "rename", thread, "Forecast")

    said = [message["content"] for message in model.requests[2].json["messages"]]
    assert outcome.out == "Fog <b>soon</b>.\nRain.\n"
    assert "lighthouse" in said[0] and said[1:] == [
        "Weather {today}?",
        "Fog <b>soon</b>.",
        "And 明天?",
        "Rain.",
        "Then?",
    ]
    assert "Forecast" in cli("threads", "--search", "明天 RAIN").out
    assert cli("threads", "--search", "snow", "--json").json == cli("runs", "--json").json == []
    assert "**The Lighthouse Keeper**\n\nFog &lt;b&gt;" in cli("threads", "export", thread).out
    cli("threads", "delete", thread)
    assert "There is no thread" in cli("threads", "export", thread).err


def test_an_export_keeps_code_blocks_whole_and_closes_an_open_one(cli, model):
    code = "```python\nif a < b:\n\n    print('*x*')\n```"
    model.says(f"## Try\n\n{code}\n\n![A map](https://example.org/x.png)", "```\nopen", "Bye.")
    cli("chat", "keeper", stdin="One\nTwo\nThree\n")

    exported = cli("threads", "export", only_thread(cli)).out

    assert f"## Try\n\n{code}\n\n[A map](https://example.org/x.png)" in exported
    assert "```\nopen\n```\n\n**You**\n\nThree" in exported


def test_a_failed_reply_keeps_the_message_for_a_retry(cli, model):
    model.says(refusal(400), "Here.")

    outcome = cli("chat", "keeper", stdin="Hello?\n/retry\n")

    assert "say /retry" in outcome.err and (outcome.status, outcome.out) == (0, "Here.\n")
    assert model.requests[1].json["messages"][1:] == [{"role": "user", "content": "Hello?"}]


def test_a_link_that_the_agent_was_never_given_is_marked(cli, model):
    model.says("See https://given.example/a, or (https://invented.example/b).")

    outcome = cli("chat", "keeper", "I read https://given.example/a today.")

    assert "made up these links: https://invented.example/b\n" in outcome.err


def test_a_long_thread_is_compacted_and_says_so(cli, model, monkeypatch):
    monkeypatch.setenv("CREWROOM_CONTEXT_TOKENS", "1000")
    model.script = lambda request: "They spoke of tides." if "Summarise this" in request.prompt else "Aye."

    outcome = cli("chat", "keeper", stdin="".join(f"Message {n} {'tide ' * 80}\n" for n in range(6)))

    last = model.requests[-1].prompt
    assert outcome.err.count("was summarised") == 1 and len(model.requests) == 7
    assert "They spoke of tides." in last and "Message 0" not in last and "Message 4" in last


def test_a_nexus_profile_serves_a_chat_and_a_crew_and_a_broken_one_only_fails_itself(cli, model, write):
    write("config/agents/olly.yaml", NEXUS)
    write("config/agents/broken.yaml", "name: B\npersona: B.\nmemry: true\n")

    outcome, listing = cli("chat", "olly", "Hi"), cli("agents")
    run = crewroom.run(write("crews/hoot.yaml", CREW))

    assert "line 5: agentProfile.actions: recommend is left out" in outcome.err
    assert all("loves {braces}" in request.prompt and len(request.json["tools"]) == 1 for request in model.requests)
    assert run.messages[0].agent == "Olly"
    assert "olly: Olly" in listing.out and "broken.yaml, line 3: memry: unknown key" in listing.err
    assert "Did you mean 'olly'?" in cli("check", write("crews/hoot.yaml", CREW.replace("olly", "oly"))).err


def test_a_fact_is_recalled_in_a_new_thread_but_not_one_that_was_made_up(cli, model):
    facts = {"facts": ["The user's boat is called Petrel.", "The user owns a castle."]}
    model.script = lambda request: facts if "<text>" in request.prompt else "Noted."

    first = cli("chat", "assistant", "My boat is called Petrel.")
    cli("chat", "assistant", "What do I sail?")
    cli("chat", "keeper", "What do I sail?")

    assert "Remembered: The user's boat is called Petrel.\n" in first.err
    assert "Petrel" in model.requests[2].prompt and "castle" not in model.requests[2].prompt
    assert "Petrel" not in model.requests[-1].prompt


def test_uploads_are_cited_and_bad_ones_refused_by_name(cli, model, tmp_path):
    Image.new("RGB", (9, 9)).save(scan := io.BytesIO(), "PDF")
    files = {
        "times.pdf": pdf("Tickets are sold on the quay.", "The ferry leaves at 07:40 from the north pier."),
        "scan.pdf": scan.getvalue(),
        "broken.pdf": b"%PDF",
        "big.txt": b"a" * 20_000_001,
        "sheet.xlsx": b"PK",
        "规则.md": "渡轮上禁止吸烟。行李限重二十公斤。".encode("gb18030"),
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    model.says("The ferry leaves at 07:40.", "二十公斤 [1]")

    first = cli("chat", "keeper", "When does the ferry leave?", *(f"--upload={name}" for name in files))
    second = cli("chat", "keeper", "行李限重多少？")

    assert first.out == "The ferry leaves at 07:40. [1]\n\n[1] times.pdf, page 2\n"
    assert [line.split()[0] for line in first.err.splitlines() if "cannot be used" in line] == list(files)[1:5]
    assert (first.status, second.status) == (2, 0)
    assert "needs OCR" in first.err and "[1] 规则.md" in second.out and "times.pdf" not in second.out


def test_a_crews_agent_has_knowledge_and_memory(model, write, workspace):
    (workspace / "notes").mkdir()
    write("notes/times.html", "<html><body><p>The ferry leaves at 07:40.</p><script>hidden</script></body></html>")
    write("config/agents/olly.yaml", "name: Olly\npersona: An owl.\nknowledge: notes\nmemory: true\n")
    model.script = lambda request: {"facts": ["It leaves at 07:40."]} if "<text>" in request.prompt else "At 07:40 [1]."

    runs = [crewroom.run(write("crews/hoot.yaml", CREW)) for _ in range(2)]

    assert runs[0].result == "At 07:40 [1].\n\n[1] times.html" and "hidden" not in model.requests[0].prompt
    assert "- It leaves at 07:40." in model.requests[2].prompt


def test_an_agent_runs_a_crew_as_a_tool_but_cannot_give_it_files(cli, model, write, tmp_path):
    write("config/agents/olly.yaml", NEXUS)
    write("crews/hoot.yaml", CREW)
    files = ToolUse("newsletter_crew", {"topic": "owls", "source": [str(tmp_path)]})
    model.says(ToolUse("hoot_crew", {}), "At dawn.", files, "It leaves at dawn.")

    outcome = cli("chat", "keeper", "Ask them.", "--tool", "crew:hoot", "--tool", "crew:newsletter")

    assert outcome.out == "It leaves at dawn.\n" and "Olly" in outcome.err
    assert "At dawn." in model.requests[3].prompt and "only an admin may name files" in model.requests[3].prompt


@pytest.mark.parametrize(("flag", "value"), [("--tool", "FileReadTool"), ("--model", "nonesuch/x"), ("--thread", "x")])
def test_bad_choices_start_no_thread(cli, flag, value):
    assert cli("chat", "keeper", "Hi", flag, value).status == 2
    assert cli("threads", "--json").json == []


def test_a_broken_engine_is_named_with_its_line(cli, write):
    write("engines/mine.py", "import os\nos.nothing\n")

    assert "mine.py, line 2: AttributeError" in cli("chat", "keeper", "Hi", "--model", "mine/big").err


def echo_all_said(request):
    time.sleep(0.1)  # Long enough for a later message to overtake, if it could.
    return "+".join(message["content"] for message in request.json["messages"] if message["role"] == "assistant") + "x"


def test_messages_that_reach_a_thread_at_once_are_answered_in_order(model, each_database):
    model.script = echo_all_said
    threads = Threads(load_settings(), LOCAL_USER)
    thread = threads.start("keeper")

    def send(text):
        execute(open_database(load_settings()), threads.say(thread, text))

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(send, "abc"))

    assert [turn.result for turn in threads.turns(thread)] == ["x", "xx", "x+xxx"]


def test_a_message_does_not_wait_for_a_worker_to_answer_the_one_before(model):
    model.script = echo_all_said
    threads = Threads(load_settings(), LOCAL_USER)
    thread = threads.start("keeper")
    threads.say(thread, "a")

    execute_in_background(open_database(load_settings()), threads.say(thread, "b")).result(60)

    assert [turn.result for turn in threads.turns(thread)] == ["x", "xx"]


@pytest.mark.parametrize(("is_a_terminal", "printed"), [(False, "Whole.\n"), (True, "Half a \r\x1b[JWhole.\n")])
def test_a_reply_that_broke_off_is_printed_once(cli, model, monkeypatch, is_a_terminal, printed):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: is_a_terminal)
    model.says(BrokenOff("Half a "), "Whole.")

    assert cli("chat", "keeper", "Hello?").out == printed
