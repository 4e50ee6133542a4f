"""Each provider's habits, against a server that speaks its wire format."""

import json
import subprocess
import sys
import threading
import time
import uuid

import pytest
from fakes import Reply
from pydantic import BaseModel
from scripted import refusal
from wire import (
    anthropic_error,
    anthropic_stream,
    gemini_error,
    gemini_reply,
    gemini_stream,
    in_turn,
    openai_chunk,
    openai_message,
    openrouter_error,
    stream,
)

import crewroom
from crewroom.models.choice import DEFAULT_MODELS, PROVIDERS, Model, base_url
from crewroom.models.usage import usage_of_call

CREW = """
inputs: {birds: {type: list, default: [owl, wren, jay]}}
agents:
  writer: {role: Writer, goal: Write, backstory: You write.}
tasks:
  write: {agent: writer, description: Write., expected_output: A line.MORE}
"""
TOOLS = '''
import crewroom

@crewroom.tool
def double(number: int) -> int:
    """Twice a number."""
    return number * 2
'''
TYPED = ", output: {s: string}"
WITH_A_TOOL = ", tools: [double]"
DOUBLE = {"id": "c1", "type": "function", "function": {"name": "double", "arguments": '{"number": 2}'}}
DONE = stream(openai_chunk({"content": "Done."}, "stop"), "[DONE]")
ANTHROPIC = pytest.param("anthropic", marks=pytest.mark.slow)
GEMINI = pytest.param("gemini", marks=pytest.mark.slow)


@pytest.fixture
def crew(write):
    write("tools/mine.py", TOOLS)
    return lambda more="": write("one.yaml", CREW.replace("MORE", more))


@pytest.fixture
def provider(web, monkeypatch):
    """Makes `web` the provider's server, with these replies in turn. Returns a function that lists the calls to it."""

    def set_up(name, *replies):
        model = f"model-{uuid.uuid4().hex[:6]}"
        monkeypatch.setenv("CREWROOM_MODEL", f"{name}/{model}")
        monkeypatch.setenv(PROVIDERS[name].key_names[0], "sk-test-0123456789abcdef")
        monkeypatch.setenv(PROVIDERS[name].url_variable, web.url)
        route = in_turn(*replies)
        for path in ("/chat/completions", "/v1/messages"):
            web.serve(path, route)
        for method in ("generateContent", "streamGenerateContent"):
            web.serve(f"/v1beta/models/{model}:{method}", route)
        return lambda: [request for request in web.requests if request.method == "POST"]

    return set_up


def streamed_text(events):
    """As the chat shows it."""
    text = ""
    for event in events:
        if event["type"] == "text_streamed":
            text = event["text"] if event["starts_over"] else text + event["text"]
    return text


@pytest.mark.parametrize(
    ("name", "broken", "whole"),
    [
        ("openai", stream(openai_chunk({"content": "Half a "})), DONE),
        ("openai", stream(openai_chunk({"content": "Half a "}), {"error": {"message": "The server broke."}}), DONE),
        ("openrouter", stream(openai_chunk({"content": "Half a "}), openai_chunk({}, "error"), "[DONE]"), DONE),
        pytest.param("anthropic", anthropic_stream("Half a ", None), anthropic_stream("Done."), marks=ANTHROPIC.marks),
        pytest.param(
            "anthropic",
            anthropic_stream("Half a ", "overloaded_error"),
            anthropic_stream("Done."),
            marks=ANTHROPIC.marks,
        ),
        pytest.param(
            "gemini",
            gemini_stream({"text": "Half a "}, finish_reason=None),
            gemini_stream({"text": "Done."}),
            marks=GEMINI.marks,
        ),
    ],
)
def test_a_stream_that_breaks_off_is_retried_and_its_text_is_shown_once(provider, crew, name, broken, whole):
    calls = provider(name, broken, whole)

    *events, last = crewroom.stream(crew())

    assert (last["run"].result, len(calls())) == ("Done.", 2)
    assert "Half a " in str(events)
    assert streamed_text(events) == "Done."


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "more", "empty", "whole"),
    [
        ("anthropic", "", stream(), anthropic_stream("Done.")),
        ("gemini", TYPED, Reply("", kind="application/json"), gemini_reply({"text": '{"s": "Done."}'})),
    ],
    ids=["anthropic", "gemini"],
)
def test_a_reply_that_ends_before_it_begins_is_retried(provider, crew, name, more, empty, whole):
    provider(name, empty, whole)

    assert crewroom.run(crew(more)).result in ("Done.", {"s": "Done."})


@pytest.mark.slow
def test_a_server_that_never_ends_its_streams_is_asked_without_one(provider, crew):
    endless = stream(openai_chunk({"content": "Done."}), "[DONE]")
    calls = provider("openai", endless, endless, openai_message(content="Done."))

    assert crewroom.run(crew()).result == "Done."
    assert [call.json.get("stream") for call in calls()] == [True, True, None]


def test_a_last_chunk_with_usage_keeps_its_text_and_its_finish_reason(provider, crew):
    usage = {"prompt_tokens": 30, "completion_tokens": 5, "total_tokens": 35}
    calls = provider(
        "deepseek", stream(openai_chunk({"content": "Do"}), openai_chunk({"content": "ne."}, "stop", usage=usage))
    )

    run = crewroom.run(crew())

    assert (run.result, run.usage.prompt_tokens, len(calls())) == ("Done.", 30, 1)


def test_an_answer_that_a_filter_cut_is_no_answer(provider, crew):
    provider("openai", stream(openai_chunk({"content": "Half a"}, "content_filter"), "[DONE]"))

    assert "withheld the model's answer (content_filter)" in crewroom.run(crew()).error


def test_stopping_a_run_closes_its_stream(provider, crew):
    is_closed = threading.Event()

    def endless():
        try:
            while True:
                yield f"data: {json.dumps(openai_chunk({'content': 'and on '}))}\n\n"
                time.sleep(0.02)
        finally:
            is_closed.set()

    provider("openai", Reply(ClosingBody(endless()), kind="text/event-stream"))
    events = crewroom.stream(crew())
    next(event for event in events if event["type"] == "text_streamed")

    events.close()

    assert is_closed.wait(30)


class ClosingBody:
    """Hands its generator over, so that it is closed when the server's handler lets go of it."""

    def __init__(self, chunks):
        self._chunks = [chunks]

    def __iter__(self):
        return self._chunks.pop()


def test_a_stream_with_nothing_in_it_costs_only_that_call_its_stream(provider, crew):
    calls = provider("openai", stream(), openai_message(content="Done."), DONE)

    assert [crewroom.run(crew()).result for _ in range(2)] == ["Done."] * 2
    assert [request.json.get("stream") for request in calls()] == [True, None, True]


def test_a_schema_is_given_up_only_after_three_rejections_in_a_row(crew, model):
    invalid = refusal(400, message="Invalid schema for response_format 'Answer'.", param="response_format")
    verdicts = [invalid, {"s": "x"}, invalid, invalid, invalid]
    model.script = lambda request: verdicts.pop(0) if "response_format" in request.json else {"s": "x"}

    assert [crewroom.run(crew(TYPED)).result for _ in range(6)] == [{"s": "x"}] * 6
    with_a_schema = ["response_format" in request.json for request in model.requests]
    assert with_a_schema == [True, False, True, True, False, True, False, True, False, False]


@pytest.mark.parametrize("is_streamed", [True, False])
def test_deepseeks_reasoning_goes_back_with_the_tools_result(provider, crew, is_streamed):
    if is_streamed:
        pieces = [{"reasoning_content": "I need "}, {"reasoning_content": "a tool."}]
        last = openai_chunk({"tool_calls": [DOUBLE | {"index": 0}]}, "tool_calls")
        replies = [stream(*map(openai_chunk, pieces), last, "[DONE]"), DONE]
    else:
        call = openai_message("tool_calls", reasoning_content="I need a tool.", tool_calls=[DOUBLE])
        replies = [call, openai_message(content="Done.")]
    calls = provider("deepseek", *replies)

    assert crewroom.run(crew(WITH_A_TOOL + ("" if is_streamed else ", quiet: true"))).result == "Done."

    said = calls()[1].json["messages"][2]
    assert (said["reasoning_content"], said["tool_calls"]) == ("I need a tool.", [DOUBLE])


@pytest.mark.slow
def test_geminis_thought_signature_goes_back_also_after_a_resume(provider, crew, cli):
    call = {"functionCall": {"name": "double", "args": {"number": 2}}, "thoughtSignature": "c2lnbmVk"}
    no_key = gemini_error(400, "INVALID_ARGUMENT", "API key not valid.")
    calls = provider("gemini", gemini_stream(call), no_key, gemini_stream({"text": "Done."}))

    failed = crewroom.run(crew(WITH_A_TOOL))

    assert cli("resume", failed.id).out == "Done.\n"
    assert [request.json["contents"][1]["parts"] for request in calls()[1:]] == [[call]] * 2


def test_a_signature_in_openais_format_goes_back_but_not_to_another_model(provider, crew, cli):
    signed = DOUBLE | {"extra_content": {"google": {"thought_signature": "c2lnbmVk"}}}
    first = stream(openai_chunk({"tool_calls": [signed | {"index": 0}]}, "tool_calls"), "[DONE]")
    calls = provider("openai", first, refusal(401), DONE)

    cli("resume", crewroom.run(crew(WITH_A_TOOL)).id, "--model", "openai/other")

    assert [request.json["messages"][2]["tool_calls"] for request in calls()[1:]] == [[signed], [DOUBLE]]


@pytest.mark.slow
def test_geminis_wait_is_read_from_the_body(provider, crew):
    wait = {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "1.5s"}
    limited = gemini_error(429, "RESOURCE_EXHAUSTED", "You exceeded your current quota, check your billing.", wait)
    calls = provider("gemini", limited, gemini_stream({"text": "Done."}))

    assert crewroom.run(crew()).result == "Done."
    assert calls()[1].time - calls()[0].time >= 1.5


@pytest.mark.parametrize("name", ["openai", ANTHROPIC, GEMINI])
def test_a_call_from_outside_an_agent_has_one_layer_of_retries_too(provider, cli, name):
    wait = {"retryDelay": "0s"}
    limited = Reply({"error": {"code": 429, "message": "Rate limit", "details": [wait]}}, 429)
    calls = provider(name, limited)

    assert "rate limit" in cli("doctor").out
    assert len(calls()) == 3


def test_openrouter_is_asked_for_no_more_tokens_than_the_credit_covers(provider, crew):
    message = "Add credits, or ask for fewer max_tokens. You requested up to 65536 tokens, but can only afford 4000."
    calls = provider("openrouter", openrouter_error(402, message), DONE)

    assert crewroom.run(crew()).result == "Done."
    assert [call.json.get("max_tokens") for call in calls()] == [None, 2000]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (openrouter_error(402, "Insufficient credits."), "no credit left"),
        (openrouter_error(402, "You requested up to 65536 tokens, but can only afford 12."), "no credit left"),
        (openrouter_error(403, "Key limit exceeded."), "refused the key (HTTP 403: Key limit exceeded)"),
        (openrouter_error(404, "No endpoints found matching your data policy."), "this account's settings"),
    ],
)
def test_openrouters_refusals_are_named(provider, crew, reply, cause):
    provider("openrouter", reply)

    assert cause in crewroom.run(crew()).error


def test_an_input_that_openrouter_moderates_fails_only_its_item(provider, crew):
    flagged = openrouter_error(403, 'The model requires moderation. Your input was flagged for "x".', reasons=["x"])
    provider("openrouter", flagged, DONE)

    run = crewroom.run(crew(", for_each: birds"))

    [failed] = run.failed_items
    assert run.status == "done"
    assert "moderation refused the prompt" in failed.error


def test_without_an_endpoint_for_tools_openrouter_chooses_them_in_json(provider, crew):
    none = openrouter_error(404, "No endpoints found that support tool use.")
    calls = provider("openrouter", none, openai_message(content='{"calls": []}'), DONE)

    assert crewroom.run(crew(WITH_A_TOOL)).result == "Done."
    assert ["tools" in call.json for call in calls()] == [True, False, False]


def test_without_an_endpoint_for_a_schema_openrouter_is_asked_in_words(provider, crew):
    none = openrouter_error(404, "No endpoints found that can handle the requested parameters.")
    calls = provider("openrouter", none, openai_message(content='{"s": "x"}'))

    assert crewroom.run(crew(TYPED)).result == {"s": "x"}
    assert ["response_format" in call.json for call in calls()] == [True, False]


@pytest.mark.parametrize(
    ("name", "reply"),
    [
        ("openai", refusal(404, message="The model does not exist.", code="model_not_found")),
        ("deepseek", refusal(400, message="Model Not Exist")),
        ("openrouter", openrouter_error(400, "model-x is not a valid model ID")),
        pytest.param("anthropic", anthropic_error(404, "not_found_error", "model: x"), marks=ANTHROPIC.marks),
        pytest.param("gemini", gemini_error(404, "NOT_FOUND", "models/x is not found."), marks=GEMINI.marks),
    ],
)
def test_for_an_unknown_model_the_provider_lists_its_own(provider, crew, web, name, reply):
    provider(name, reply)
    if name == "gemini":
        web.serve("/v1beta/models", {"models": [{"name": "models/big"}, {"name": "models/model-small"}]})
    else:
        web.serve("/v1/models" if name == "anthropic" else "/models", {"data": [{"id": "big"}, {"id": "model-small"}]})

    error = crewroom.run(crew()).error

    assert "was not found" in error
    assert error.endswith("It offers model-small, big.")


@pytest.mark.parametrize("provider_name", DEFAULT_MODELS)
def test_each_default_model_has_a_list_price(provider_name):
    assert usage_of_call(Model(provider_name, DEFAULT_MODELS[provider_name]), 1000, 1000).cost > 0


def test_a_key_is_not_split_over_streamed_events(provider, crew):
    def slowly():
        for text in ("It’s sk-test-0123", "456789abcdef, sadly."):
            yield f"data: {json.dumps(openai_chunk({'content': text}))}\n\n"
            time.sleep(0.3)
        yield f"data: {json.dumps(openai_chunk({}, 'stop'))}\n\n"

    provider("openai", Reply(slowly(), kind="text/event-stream"))

    assert streamed_text(crewroom.stream(crew())) == "It’s [secret], sadly."


def anthropic_message(text, stop_reason="end_turn"):
    usage = {"input_tokens": 30, "output_tokens": 5}
    content = [{"type": "text", "text": text}] if text else []
    return {
        "id": "1",
        "type": "message",
        "role": "assistant",
        "content": content,
        "stop_reason": stop_reason,
        "usage": usage,
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "more", "reply", "cause", "count"),
    [
        ("anthropic", TYPED, anthropic_message("I cannot.", "refusal"), "(refusal)", 1),
        ("anthropic", TYPED, anthropic_message('{"s": "Hal', "max_tokens"), "(max_tokens)", 1),
        ("anthropic", TYPED, anthropic_message(""), "empty (end_turn)", 1),
        ("anthropic", TYPED, anthropic_message('{"t": 1}'), "s: Field required", 2),
        ("gemini", TYPED, gemini_reply(finish_reason="SAFETY"), "(safety)", 1),
        ("gemini", TYPED, gemini_reply({"text": '{"s": "Hal'}, finish_reason="MAX_TOKENS"), "(max_tokens)", 1),
        ("gemini", "", gemini_stream(finish_reason="OTHER"), "empty (other)", 1),
    ],
)
def test_a_useless_answer_is_named_counted_and_not_asked_for_in_vain(provider, crew, name, more, reply, cause, count):
    calls = provider(name, reply)

    run = crewroom.run(crew(more))

    assert cause in run.error + str(calls()[-1].json) and "ValidationError" not in run.error
    assert (len(calls()), run.usage.prompt_tokens) == (count, 30 * count)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "reply"),
    [("anthropic", anthropic_message('{"s": "owl"}')), ("gemini", gemini_reply({"text": '{"s": "owl"}'}))],
)
def test_choices_are_sent_as_choices(provider, crew, name, reply):
    calls = provider(name, reply)

    assert crewroom.run(crew(", output: {s: [owl]}")).result == {"s": "owl"}

    sent = calls()[0].json
    schema = (
        sent["output_config"]["format"]["schema"]
        if name == "anthropic"
        else sent["generationConfig"]["responseJsonSchema"]
    )
    assert schema["properties"]["s"]["enum"] == ["owl"] and "output_format" not in sent


def test_optional_and_open_fields_keep_their_meaning(provider, crew, write):
    class Order(BaseModel):
        counts: dict[str, int]
        boxes: int = 1

    calls = provider("openai", DONE, openai_message(content='{"counts": {"owl": 2}}'))
    file = crew(WITH_A_TOOL)
    write("tools/mine.py", TOOLS.replace("number: int", "number: int, labels: dict[str, str] | None = None"))

    crewroom.run(file)
    action = crewroom.Action(name="order", prompt="Order owls.", inputs=Order, outputs=Order)
    order = crewroom.Agent(name="Pia", role="a buyer", goal="Buy", backstory="You buy.", actions=[action])(
        "order", counts={}
    )

    function = calls()[0].json["tools"][0]["function"]
    assert function["parameters"]["required"] == ["number"] and not function.get("strict")
    assert '"additionalProperties": {"type": "string"}' in json.dumps(function)
    sent = calls()[1].json["response_format"]["json_schema"]
    assert (sent["strict"], sent["schema"]["required"], order) == (False, ["counts"], Order(counts={"owl": 2}))


@pytest.mark.parametrize(("takes_none", "refusals"), [(True, 1), (False, 2)])
def test_tools_work_with_a_model_that_reasons_and_what_was_learnt_is_kept(provider, crew, web, takes_none, refusals):
    refused = []

    def answer(request):
        effort = request.json.get("reasoning_effort")
        if "tools" in request.json and not (takes_none and effort == "none"):
            refused.append(effort)
            message = (
                "Unsupported value: 'none'." if effort else "Function tools with reasoning_effort are not supported."
            )
            return refusal(400, message=message, param="reasoning_effort")
        return DONE if request.json.get("stream") else openai_message(content='{"calls": []}')

    provider("openai")
    web.serve("/chat/completions", answer)

    assert [crewroom.run(crew(WITH_A_TOOL)).result for _ in range(2)] == ["Done."] * 2
    assert len(refused) == refusals


@pytest.mark.slow
@pytest.mark.parametrize(
    ("message", "quota", "cause"),
    [
        ("Your prepayment credits are depleted.", "", "no credit left"),
        ("You exceeded your current quota.", "GenerateRequestsPerDayPerProjectPerModel-FreeTier", "daily quota"),
    ],
)
def test_geminis_429_stops_the_run_if_no_pause_would_help(provider, crew, message, quota, cause):
    calls = provider("gemini", gemini_error(429, "RESOURCE_EXHAUSTED", message, {"violations": [{"quotaId": quota}]}))

    assert cause in crewroom.run(crew()).error and len(calls()) == 1


@pytest.mark.parametrize(
    ("host", "url"),
    [
        ("127.0.0.1:11434", "http://127.0.0.1:11434/v1"),
        ("0.0.0.0", "http://127.0.0.1:11434/v1"),
        (":8000", "http://127.0.0.1:8000/v1"),
        ("https://box.example/", "https://box.example/v1"),
    ],
)
def test_ollamas_host_needs_no_scheme(monkeypatch, host, url):
    monkeypatch.setenv("OLLAMA_HOST", host)

    assert base_url(Model("ollama", "llama")) == url


@pytest.mark.slow
def test_the_doctor_shows_no_key(provider):
    provider("openai", refusal(401, message="Incorrect API key provided: sk-test-0123456789abcdef"))

    done = subprocess.run([sys.executable, "-m", "crewroom", "doctor"], capture_output=True, text=True, check=False)

    assert "refused the key" in done.stdout and "0123456789" not in done.stdout + done.stderr
