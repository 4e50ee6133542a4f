"""The checker: what it is shown, and what its verdicts do to an edition."""

import re

import pytest
from fakes import TOWNS, page, story
from scripted import faithful, newsroom, paraphrasing, refusal, verdicts_on

import crewroom.news

WHY = "The timetable will be reviewed."


def with_why(request):
    return faithful(request) | {"why_it_matters": f"{WHY} [4]"}


def run(**inputs):
    return crewroom.run("newsletter", **{"topic": "ferries", "stories": 1, **inputs})


def verdicts(edition):
    return [sentence["verdict"] for one in edition["stories"] for sentence in one["sentences"]]


def test_every_sentence_headline_title_and_intro_is_checked_in_one_call(model, ferries):
    model.script = newsroom(write=with_why)
    edition = run().result
    [prompt] = model.asked_to("verify")

    assert re.findall(r"(?m)^Sentence \d+: (.*)", prompt) == [
        "New ferry for Ashby",
        "The harbour of Ashby opened a new ferry route on Monday.",
        "The crossing takes 21 minutes.",
        WHY,
        "Along the coast",
        "The harbour has a new ferry.",
    ]
    assert f"[4] {story(0)[3]}" in prompt and f"{WHY}\nCites 4." in prompt
    assert edition["stories"][0]["why_it_matters"]["verdict"] == "supported"
    assert (edition["doubtful_opening"], edition["stories"][0]["note"]) == ([], "")


def test_what_the_checker_refuses_is_marked_and_the_chat_says_why(model, ferries):
    def verify(request):
        answer = verdicts_on(request, lambda text: "opened" in text or "coast" in text)
        return {"verdicts": [verdict | {"problem": "It is not there."} for verdict in answer["verdicts"]]}

    model.script = newsroom(write=with_why, verify=verify)
    record = run()
    [told] = record.result["stories"]

    assert verdicts(record.result) == ["supported", "doubtful"]
    assert (told["why_it_matters"], told["note"]) == (None, "The articles may not support the headline.")
    assert (record.result["doubtful_opening"], record.result["note"]) == (
        ["intro"],
        "The articles may not support the intro.",
    )
    assert "“The crossing takes 21 minutes.” It is not there." in record.messages[-1].text


@pytest.mark.parametrize(
    "given",
    [[(2, True)], [(2, True), (3, False), (3, True)], [(2, True), (0, True), (-1, True), (99, True)]],
    ids=["missing", "both ways", "unknown"],
)
def test_no_clear_verdict_means_doubtful(model, ferries, given):
    answer = {"verdicts": [{"sentence": number, "supported": supported} for number, supported in given]}
    model.script = newsroom(verify=answer)
    edition = run().result
    assert (verdicts(edition), edition["doubtful_opening"]) == (["supported", "doubtful"], ["title", "intro"])


@pytest.mark.parametrize("answer", [refusal(400), pytest.param(refusal(500), marks=pytest.mark.slow), "No JSON.", ""])
def test_if_the_checker_fails_the_edition_stays_and_is_doubtful(model, ferries, answer):
    model.script = newsroom(write=with_why, verify=answer)
    record = run()

    assert (record.status, verdicts(record.result)) == ("done", ["doubtful"] * 2)
    assert record.result["stories"][0]["why_it_matters"]["verdict"] == "doubtful"
    assert record.result["failed_steps"] == ["checker"]
    assert "The checker failed" in record.messages[-1].text


def test_a_model_with_a_small_window_checks_in_several_calls(model, found):
    filler = [f"The timetable for week {week} has sailings in the morning and the evening." for week in range(90)]
    found(*(page(TOWNS[number], story(number) + filler) for number in range(4)))
    model.script = newsroom(verify=lambda request: verdicts_on(request, lambda text: "24 minutes" not in text))
    edition = run(stories=4, model="ollama/small").result

    assert verdicts(edition) == ["supported"] * 7 + ["doubtful"]
    assert len(model.asked_to("verify")) > 1 and max(len(request.prompt) for request in model.requests) / 4 < 2500


def test_a_hosted_run_loads_no_entailment_model(model, ferries, monkeypatch):
    fetched = []
    monkeypatch.setattr("crewroom.models.local.entailment.fetch_files", lambda name, *_: fetched.append(name))
    model.script = paraphrasing()

    assert (run().status, fetched) == ("done", [])
    crewroom.news.check_claim("Ashby opened a route.", story(0)[0])
    assert fetched


@pytest.mark.parametrize("role", ["choose", "verify"])
@pytest.mark.parametrize("answer", [refusal(400), "No JSON."], ids=["error", "prose"])
def test_an_edition_whose_editor_or_checker_failed_is_never_sent_automatically(
    publication, cli, model, mail, role, answer
):
    publication("approval: automatic\nmin_stories: 1\n")
    model.script = newsroom(**{role: answer})
    outcome = cli("draft", "ferry")

    assert "It was not sent automatically" in outcome.err
    assert "ann" not in mail.readers
