"""Choosing a model, and what happens when its calls go wrong."""

import asyncio
import json

import pytest
from fakes import Reply, closed_port_url
from scripted import BrokenOff, CutOff, in_markdown, refusal, silent

import crewroom

CREW = """
agents:
  writer: {role: Writer, goal: Write, backstory: You write.}
tasks:
  write: {agent: writer, description: "DESCRIPTION", expected_output: A line.MORE}
"""
TYPED = ", output: {s: string}"
KEY = "sk-test-0123456789abcdef"


@pytest.fixture
def ask(write):
    def run(more="", description="Write."):
        return crewroom.run(write("one.yaml", CREW.replace("MORE", more).replace("DESCRIPTION", description)))

    return run


@pytest.mark.parametrize(
    ("reply", "more", "result"),
    [
        ('<think>hm {"s": "no"}</think>{"s":"x"}', TYPED, {"s": "x"}),
        ('Sure!\n```json\n{"s": "Final Answer: x"}\n```', TYPED, {"s": "Final Answer: x"}),
        ("hm</think>Done", "", "Done"),
    ],
)
def test_reasoning_and_wrapping_are_removed(ask, model, reply, more, result):
    model.says(reply)

    assert ask(more).result == result


@pytest.mark.parametrize(("reply", "cause"), [("<think>hm", "empty"), ("", "empty"), (CutOff("Half a"), "cut off")])
def test_an_unfinished_reply_is_a_failure(ask, model, reply, cause):
    model.says(reply)

    assert cause in ask().error


def test_a_typed_answer_is_found_in_markdown(ask, model):
    model.script = in_markdown(lambda _: {"s": "Done"})

    assert ask(TYPED).result == {"s": "Done"}


def test_a_typed_answer_that_breaks_off_is_asked_for_again(ask, model):
    model.says(BrokenOff('{"s": "Half a'), {"s": "Whole"})

    assert ask(TYPED).result == {"s": "Whole"}


def test_a_model_that_says_nothing_fails_the_run(ask, model):
    model.script = silent

    assert "answer was empty" in ask(TYPED).error


def test_a_model_that_stalls_is_given_up_at_the_deadline(ask, model, monkeypatch):
    monkeypatch.setenv("CREWROOM_MODEL_TIMEOUT", "0.3")
    model.script = model.server.stall

    assert "no answer within 0.3 s" in ask(TYPED).error


def test_calls_and_agents_start_no_event_loop(ask, model, monkeypatch):
    model.says({"s": "x"})
    ask(TYPED)
    made = []
    monkeypatch.setattr(asyncio.get_event_loop_policy(), "new_event_loop", lambda: made.append("a loop"))

    assert (ask(TYPED).result, made) == ({"s": "x"}, [])


@pytest.mark.slow
def test_a_rate_limit_is_waited_out(ask, model):
    model.says(refusal(429, {"Retry-After": "2"}, code="rate_limit_exceeded"), "Done")

    assert ask().result == "Done"
    first, second = model.requests
    assert second.time - first.time >= 2


@pytest.mark.parametrize(
    ("reply", "requests", "cause"),
    [
        (refusal(429, code="insufficient_quota"), 1, "no credit left. Check its billing"),
        (refusal(401), 1, "refused the key (HTTP 401). Check OPENAI_API_KEY"),
        (refusal(404), 1, "was not found"),
        (refusal(429, {"retry-after-ms": "1"}, message="Rate limit reached"), 3, "rate limit"),
        (refusal(429, {"Retry-After": "3600"}), 1, "rate limit"),
        (refusal(503, {"Retry-After": "0"}), 3, "HTTP 503"),
        (refusal(400, message="maximum context length exceeded"), 1, "context length"),
    ],
)
def test_there_is_one_layer_of_retries_and_the_cause_is_named(ask, model, reply, requests, cause):
    model.says(reply)

    assert cause in ask(", fallback: {run: nothing}").error
    assert len(model.requests) == requests


def test_a_trickling_model_is_given_up_at_the_deadline(ask, model, monkeypatch):
    def trickle():
        while not model.server.closing.wait(0.1):
            yield ": still here\n\n"

    monkeypatch.setenv("CREWROOM_MODEL_TIMEOUT", "1")
    model.says(Reply(trickle(), kind="text/event-stream"))

    assert "no answer within 1 s" in ask().error


@pytest.mark.slow
def test_a_server_that_is_down_is_named(ask, model, monkeypatch):
    monkeypatch.setenv("CREWROOM_MODEL_URL", url := closed_port_url())

    assert f"{url} cannot be reached" in ask().error


def test_rejected_parameters_are_dropped_and_remembered(ask, model, monkeypatch):
    def script(request):
        sent = next((name for name in ("stop", "temperature", "response_format") if name in request.json), None)
        return refusal(400, param=sent, code="unsupported_parameter") if sent else {"s": "x"}

    monkeypatch.setenv("CREWROOM_MODEL", "ollama/picky")
    model.script = script

    assert [ask(TYPED).result, ask(TYPED).result] == [{"s": "x"}] * 2
    assert len(model.requests) == 4


def test_a_server_that_cannot_stream_is_asked_plainly(ask, model):
    model.says(Reply({"choices": [{"index": 0, "message": {"role": "assistant", "content": "Done"}}]}))

    assert ask().result == "Done"


def test_a_prompt_that_the_server_cut_fails_its_call(ask, model):
    model.prompt_tokens = lambda _: 2050

    assert "read only 2,050 tokens" in ask(description="word " * 9000).error
    assert ask(description="word " * 1500).status == "done"


def test_cost_is_given_where_known_and_missing_usage_is_not_zero(ask, model, monkeypatch):
    monkeypatch.setenv("CREWROOM_MODEL", "openai/gpt-4o-mini")
    model.prompt_tokens = lambda _: 1_000_000
    assert ask().usage.cost == pytest.approx(0.15, rel=0.01)

    model.prompt_tokens = lambda _: None
    assert dict(ask().usage) == {"calls": 1, "prompt_tokens": None, "completion_tokens": None, "cost": None}


def test_a_key_that_a_server_echoes_is_never_stored_or_shown(ask, model, write, tmp_path, capfd, caplog):
    write(".env", f"OPENAI_API_KEY={KEY}")
    model.says(refusal(400, message=f"What is {KEY}?"))

    run = ask()

    assert model.requests[0].headers["Authorization"] == f"Bearer {KEY}"
    assert "What is [secret]?" in run.error
    assert KEY not in str(capfd.readouterr()) + caplog.text
    assert not any(KEY.encode() in path.read_bytes() for path in (tmp_path / "home").glob("*.db*"))


@pytest.mark.slow
def test_anthropic_is_used_when_its_key_is_the_one_set(ask, web, monkeypatch):
    monkeypatch.delenv("CREWROOM_MODEL")
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    monkeypatch.setenv("ANTHROPIC_BASE_URL", web.url)
    message = {"id": "1", "type": "message", "role": "assistant", "model": "m", "stop_reason": "end_turn"}
    usage = {"input_tokens": 30, "output_tokens": 5}
    web.serve("/v1/messages", message | {"content": [{"type": "text", "text": '{"s": "x"}'}], "usage": usage})

    run = ask(TYPED)

    assert (run.result, run.usage.prompt_tokens) == ({"s": "x"}, 30)
    assert run.usage.cost > 0
    assert web.requests[0].headers["x-api-key"] == KEY

    web.serve("/v1/messages", refusal(400, message="Your credit balance is too low"))
    assert "no credit" in ask(TYPED).error


@pytest.mark.slow
def test_gemini_is_used_when_its_key_is_the_one_set(ask, web, monkeypatch):
    monkeypatch.delenv("CREWROOM_MODEL")
    monkeypatch.setenv("GEMINI_API_KEY", KEY)
    monkeypatch.setenv("GOOGLE_GEMINI_BASE_URL", web.url)
    path = "/v1beta/models/gemini-3.5-flash-lite:generateContent"
    answer = {"content": {"role": "model", "parts": [{"text": json.dumps({"s": "x"})}]}, "finishReason": "STOP"}
    usage = {"promptTokenCount": 30, "candidatesTokenCount": 5, "totalTokenCount": 35}
    web.serve(path, {"candidates": [answer], "usageMetadata": usage})

    run = ask(TYPED)

    assert (run.result, run.usage.prompt_tokens) == ({"s": "x"}, 30)
    assert web.requests[0].headers["x-goog-api-key"] == KEY

    web.serve(path, refusal(400, code=400, message="API key not valid."))
    assert "Check GEMINI_API_KEY" in ask(TYPED).error


def test_a_file_that_is_no_model_fails_the_run(ask, write, monkeypatch):
    monkeypatch.setenv("CREWROOM_MODEL", f"embedded/{write('junk.gguf', 'junk')}")

    assert "junk.gguf cannot be loaded" in ask().error
