"""Many calls against a provider that limits, fails and stalls."""

import random
import re
import threading
import time
from collections import Counter
from types import SimpleNamespace

import pytest
from scripted import BrokenOff, refusal

import crewroom
from crewroom import background
from crewroom.models import retries
from crewroom.models.choice import Model

CREW = """
inputs: {numbers: {type: list, max: 1000}}
agents:
  clerk: {role: Clerk, goal: Count, backstory: You count.}
tasks:
  each: {agent: clerk, for_each: numbers, description: "Number {item}.", expected_output: A line.}
"""


@pytest.fixture
def count_to(write):
    return lambda count: crewroom.run(write("count.yaml", CREW), numbers=[str(number) for number in range(count)])


def number_in(request):
    return int(re.search(r"Number (\d+)", request.prompt)[1])


def outputs(result):
    return [row["output"] for row in result]


def right(count):
    return [f"It is {number}, whole." for number in range(count)]


def answer(request):
    return f"It is {number_in(request)}, whole."


@pytest.mark.slow
def test_200_items_with_a_fifth_of_all_calls_refused_cut_or_stalled(count_to, model, monkeypatch):
    monkeypatch.setenv("CREWROOM_MODEL_TIMEOUT", "5")
    tries = Counter()
    finished = Counter()

    def unreliable(request):
        number = number_in(request)
        tries[number] += 1
        dice = random.Random(f"{number} {tries[number]}")  # By item, so that the order of requests does not matter.
        if dice.random() >= 0.2:
            finished[number] += 1
            return answer(request)
        return dice.choice(
            [lambda: refusal(429), lambda: refusal(503), lambda: BrokenOff("It is"), model.server.stall]
        )()

    model.script = unreliable

    run = count_to(200)

    assert (run.status, run.failed_items, outputs(run.result)) == ("done", [], right(200))
    assert set(finished.values()) == {1}
    assert tries.total() > 230


@pytest.mark.slow
@pytest.mark.parametrize("headers", [{}, {"Retry-After": "1"}], ids=["no advice", "Retry-After"])
def test_a_run_slows_to_the_providers_pace_and_leaves_no_holes(count_to, model, headers):
    accepted = Counter()
    counting = threading.Lock()

    def ten_a_second(request):
        with counting:
            second = int(request.time)
            accepted[second] += 1
            return answer(request) if accepted[second] <= 10 else refusal(429, headers, code="rate_limit_exceeded")

    model.script = ten_a_second

    run = count_to(50)

    assert outputs(run.result) == right(50)
    assert len(model.requests) < 85


@pytest.mark.slow
def test_at_a_daily_limit_the_run_stops_and_is_resumed_without_paying_twice(count_to, model, cli):
    model.script = lambda request: answer(request) if number_in(request) < 12 else refusal(429, {"Retry-After": "7200"})
    stopped = count_to(40)
    assert stopped.status == "failed"
    assert "rate limit" in stopped.error and "120 minutes" in stopped.error

    model.script = answer
    record = cli("resume", stopped.id, "--json").json

    assert (outputs(record["result"]), record["usage"]["calls"]) == (right(40), 40)


@pytest.mark.slow
def test_a_provider_that_goes_down_fails_the_run_instead_of_every_item_that_is_left(count_to, model, monkeypatch):
    monkeypatch.setattr("crewroom.models.retries._LONG.outage_seconds", 0)
    monkeypatch.setattr("crewroom.models.retries._LONG.failures", 2)
    model.script = lambda request: answer(request) if number_in(request) < 1 else refusal(503, {"Retry-After": "0"})

    run = count_to(40)

    assert run.status == "failed"
    assert "has stopped answering" in run.error and "HTTP 503" in run.error


@pytest.mark.slow
@pytest.mark.parametrize(("first_item", "status", "seconds"), [(0, 503, 2), (0, 429, 4), (12, 503, 12)])
def test_a_passing_outage_leaves_no_holes(count_to, model, first_item, status, seconds):
    began = []

    def away_for_a_while(request):
        if number_in(request) >= first_item and not began:
            began.append(request.time)
        is_away = began and request.time < began[0] + seconds
        return refusal(status) if is_away else answer(request)

    model.script = away_for_a_while

    run = count_to(16)

    assert outputs(run.result) == right(len(run.result))
    assert run.usage.calls == len(run.result)


@pytest.mark.slow
def test_a_limit_on_calls_at_once_is_waited_out_also_with_a_fallback(write, model):
    seats = threading.Semaphore(2)

    def two_at_once(request):
        if not seats.acquire(blocking=False):
            return refusal(429)
        time.sleep(7 if number_in(request) < 2 else 0.2)
        seats.release()
        return answer(request)

    model.script = two_at_once
    crew = write("count.yaml", CREW.replace("A line.}", "A line., fallback: {run: nothing}}"))

    assert outputs(crewroom.run(crew, numbers=list("0123")).result) == right(4)


def test_a_request_that_is_too_large_for_the_rate_limit_fails_only_its_item(count_to, model):
    too_large = refusal(429, message="Request too large for m on tokens per min (TPM): Limit 30000, Requested 45000.")
    model.script = lambda request: too_large if number_in(request) == 1 else answer(request)

    run = count_to(3)

    [failed] = run.failed_items
    assert (run.status, len(model.requests)) == ("done", 3)
    assert "Requested 45000" in failed.error


def test_a_parameter_that_was_given_up_gets_another_try_after_ten_minutes(clock):
    model = Model("openai", "forgetful")
    for _ in range(3):
        retries.note_success(model, set(), {"stream": False})
    given_up = retries.unsupported_parameters(model)

    clock.sleep(601)

    assert (given_up, retries.unsupported_parameters(model)) == ({"stream"}, set())


def test_items_that_fail_for_good_are_counted_in_the_chat_the_terminal_and_the_record(write, model, cli):
    replies = {1: refusal(400, message="Too long"), 3: refusal(400, message="Too long"), 4: ""}
    model.script = lambda request: replies.get(number_in(request), "Fine.")

    outcome = cli("run", write("count.yaml", CREW), *(f"--numbers={number}" for number in range(6)), "--json")

    count, too_long, empty = outcome.json["messages"][-1]["text"].splitlines()
    assert count == "3 of 6 items failed." and count in outcome.err
    assert too_long.startswith("Items 2, 4: ") and "Too long" in too_long
    assert empty.startswith("Item 5: ") and "empty" in empty
    assert [(item["task"], item["item"]) for item in outcome.json["failed_items"]] == [
        ("each", 1),
        ("each", 3),
        ("each", 4),
    ]


@pytest.fixture
def clock(monkeypatch):
    """Time that passes only by sleeping."""
    clock = SimpleNamespace(now=100.0)
    clock.monotonic = lambda: clock.now
    clock.sleep = lambda seconds: setattr(clock, "now", clock.now + max(seconds, 1e-9))
    monkeypatch.setattr(retries, "time", clock)
    monkeypatch.setattr(background, "time", clock)
    return clock


def test_the_limiter_pauses_spaces_requests_out_and_recovers(clock):
    pace = retries.RateLimiter()

    def turn():
        with pace.turn(lambda: None) as sent:
            return round(sent, 3)

    together = [turn(), turn()]
    clock.sleep(1)
    for sent in together:
        pace.back_off(sent, pause=5)
    slowed = [turn(), turn(), turn()]
    for _ in range(50):
        pace.recover()

    assert together == [100, 100]
    assert slowed == [106, 106.05, 106.1]
    assert [turn(), turn()] == [106.15, 106.15]


def test_time_in_which_the_process_was_frozen_does_not_count_towards_a_deadline(clock):
    deadline = background.Deadline(1)
    passed = []
    for seconds in (0.5, 3600, 0.25, 0.25):
        clock.sleep(seconds)
        passed.append(deadline.has_passed())

    assert passed == [False, False, False, True]
