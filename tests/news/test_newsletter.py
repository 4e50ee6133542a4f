"""The bundled crew, from topic to edition."""

import asyncio
import json
import threading
from html import escape

import pytest
from fakes import TOWNS, Reply, ferry_page, page, story
from scripted import (
    breaking_off,
    faithful,
    in_markdown,
    is_writing_on,
    newsroom,
    paraphrasing,
    refusal,
    role_of,
    rounding,
    silent,
)

import crewroom

LIE = "Professor Zed Wintergreen put the cost at $7,654 million, see https://invented.example/a."


def verdicts(run):
    return [{sentence["verdict"] for sentence in story["sentences"]} for story in run.result["stories"]]


def test_five_stories_with_evidence_in_the_documented_record(cli, model, ferries):
    model.script = paraphrasing()

    outcome = cli("run", "newsletter", "ferries", "--json")

    record = outcome.json
    assert (outcome.status, record["status"], record["error"]) == (0, "done", None)
    assert list(record) == [
        "id",
        "crew",
        "status",
        "error",
        "messages",
        "usage",
        "result",
        "files",
        "failed_items",
        "partial",
        "missing",
        "pending",
        "decisions",
    ]
    agents = list(dict.fromkeys(message["agent"] for message in record["messages"]))
    assert agents == ["Search Agent", "Download Agent", "Newsletter Agent"]
    assert all(agent in outcome.err for agent in agents)
    edition = record["result"]
    assert (edition["title"], edition["intro"]) == ("Along the coast", "The harbour has a new ferry.")
    assert [story["sources"][0]["url"] for story in edition["stories"]] == ferries[:5]
    evidence = {"verdict": "supported", "evidence": story(1)[0], "url": ferries[1]}
    assert edition["stories"][1]["sentences"] == [
        {"text": "On Monday, Brill's harbour launched a new ferry service.", **evidence},
        {"text": "The trip lasts 22 minutes.", **evidence},
    ]
    tasks = list(dict.fromkeys(message["task"] for message in record["messages"]))
    assert tasks == ["search", "read", "assign", "write", "edition", "marks"]
    tokens = sum(len(request.prompt) // 4 for request in model.requests)
    assert record["usage"] == {"calls": 8, "prompt_tokens": tokens, "completion_tokens": 80, "cost": None}


def test_long_articles_are_summarised_side_by_side_within_the_token_budget(model, found):
    filler = [f"The timetable for week {week} has sailings in the morning and the evening." for week in range(700)]
    found(*(page(TOWNS[number], story(number) + filler) for number in range(5)))
    all_six_asked = threading.Barrier(6, timeout=30)

    def script(request):
        if role_of(request) in ("write", "open"):
            all_six_asked.wait()
        return faithful(request)

    model.script = script
    run = crewroom.run("newsletter", topic="ferries")

    assert verdicts(run) == [{"supported"}] * 5
    assert len(model.requests) == 8
    assert max(map(len, model.asked_to("write"))) / 4 < 1100
    assert run.usage.prompt_tokens < 14_000


def test_no_model_gives_labelled_excerpts(cli, ferries):
    outcome = cli("run", "newsletter", "ferries", "--stories", "2")

    assert outcome.out.count("Excerpt: The harbour of") == 2
    assert "An excerpt, because the model is set to none." in outcome.err
    assert "No model calls" in outcome.err


def lying(request):
    return {key: f"{text} {LIE}" for key, text in faithful(request).items()}


def test_inventions_go_back_once_with_the_article_and_never_reach_the_reader(model, ferries):
    model.script = newsroom(write=lying, open=lying)

    run = crewroom.run("newsletter", topic="ferries", stories=2)

    shown = json.dumps([run.result, [message.text for message in run.messages]])
    assert not any(invention in shown for invention in ("Wintergreen", "7,654", "invented.example"))
    assert verdicts(run) == [{"supported"}] * 2
    assert run.result["stories"][0]["headline"] == "New ferry for Ashby"
    assert (run.result["title"], run.result["intro"]) == (
        "In the news: ferries",
        "New ferry for Ashby. New ferry for Brill.",
    )
    first, second = (request.prompt for request in model.requests if is_writing_on(request, "Ashby"))
    assert story(0)[1] in second
    assert "the number 7,654 million" in second and "7,654" not in first


def test_a_mended_summary_is_used(model, ferries):
    mended = {"headline": "Ashby gets a ferry", "summary": "Ashby has opened a ferry route."}
    summaries = [mended | {"summary": "The crossing takes 45 minutes."}, mended]
    model.script = newsroom(write=lambda _request: summaries.pop(0))

    [result] = crewroom.run("newsletter", topic="ferries", stories=1).result["stories"]

    assert (result["headline"], result["summary"], result["note"]) == (*mended.values(), "")


def test_an_excerpt_stands_in_when_nothing_of_a_summary_is_supported(model, ferries):
    model.script = newsroom(write={"headline": LIE, "summary": LIE})

    run = crewroom.run("newsletter", topic="ferries", stories=1)

    assert verdicts(run) == [{"excerpt"}]
    assert "failed the check twice" in run.result["stories"][0]["note"]


def test_a_long_summary_is_held_to_150_words_in_whole_sentences(model, ferries):
    sentences = [f"The harbour opened a {'new ' * count}ferry route on Monday." for count in range(30)]
    model.script = lambda request: faithful(request) | {"summary": " ".join(sentences)}

    summary = crewroom.run("newsletter", topic="ferries", stories=1).result["stories"][0]["summary"]

    assert summary == " ".join(sentences[:11])
    assert len(summary.split()) <= 150 < len(" ".join(sentences[:12]).split())


def test_a_chinese_summary_is_held_to_250_characters(model, found):
    sentences = [f"第{number}号渡轮今天上午从港口出发，开往对岸的小岛，船上的乘客都很高兴。" for number in range(20)]
    found(page("新渡轮今天启航", sentences).encode("gb18030"))
    model.script = newsroom(write=dict.fromkeys(["headline", "summary"], "".join(sentences)))

    [result] = crewroom.run("newsletter", topic="渡轮", stories=1).result["stories"]

    assert result["summary"] == "".join(sentences[:7])
    assert result["headline"] == "新渡轮今天启航"
    assert all(" in Chinese" in prompt for prompt in model.asked_to("write") + model.asked_to("open"))


def test_one_failed_call_gives_an_excerpt_with_the_reason(model, ferries):
    model.script = lambda request: refusal(400) if is_writing_on(request, "Brill") else faithful(request)

    run = crewroom.run("newsletter", topic="ferries", stories=3)

    assert verdicts(run) == [{"supported"}, {"excerpt"}, {"supported"}]
    assert any("An excerpt, because the model call failed (No)" in message.text for message in run.messages)


def test_markdown_from_the_model_does_not_reach_the_reader(cli, model, ferries):
    model.script = in_markdown()

    text = cli("run", "newsletter", "ferries", "--stories=1").out

    assert "The crossing takes 21 minutes." in text and "Excerpt" not in text
    assert len(model.requests) == 4


def test_a_wrongly_rounded_number_does_not_reach_the_reader_and_the_note_says_so(model, ferries):
    model.script = rounding()

    [result] = crewroom.run("newsletter", topic="ferries", stories=1).result["stories"]

    assert result["summary"] == "The harbour of Ashby opened a new ferry route on Monday."
    assert result["note"] == "Left out 1 sentence that the article does not support."


@pytest.mark.parametrize(
    ("habit", "reason"),
    [
        ("silent", "the model's answer was empty"),
        pytest.param("breaking off", "the connection to the model's server broke off", marks=pytest.mark.slow),
        pytest.param("stalling", "the model gave no answer within 2 s", marks=pytest.mark.slow),
    ],
)
def test_an_answer_that_never_comes_costs_one_story_its_summary(model, ferries, monkeypatch, habit, reason):
    failing = {"silent": silent, "breaking off": breaking_off(), "stalling": model.server.stall}[habit]
    model.script = lambda request: failing(request) if is_writing_on(request, "Brill") else faithful(request)
    if habit == "stalling":
        monkeypatch.setenv("CREWROOM_MODEL_TIMEOUT", "2")

    run = crewroom.run("newsletter", topic="ferries", stories=2)

    assert verdicts(run) == [{"supported"}, {"excerpt"}]
    assert run.result["stories"][1]["summary"] == " ".join(story(1)[:2])
    assert run.result["stories"][1]["note"].startswith(f"An excerpt, because {reason}")


def test_the_run_fails_when_every_call_does(cli, model, ferries):
    model.says(refusal(400, message="The moon is in the wrong phase"))

    outcome = cli("run", "newsletter", "ferries", "--json")

    assert (outcome.status, outcome.json["status"], outcome.json["result"]) == (1, "failed", None)
    assert "wrong phase" in outcome.json["error"]


def test_no_results_means_no_model_call(model, found):
    found()

    run = crewroom.run("newsletter", topic="tidal kites")

    assert run.status == "failed"
    assert run.error.startswith("No articles found") and "Tavily: no results" in run.error
    assert model.requests == []


def test_no_readable_page_means_no_model_call(model, found):
    [link] = found(Reply("No", 403))

    run = crewroom.run("newsletter", topic="ferries")

    assert run.error.startswith("No articles") and f"{link}: HTTP 403" in run.error
    assert model.requests == []


@pytest.mark.slow
def test_broken_pages_are_named_and_replaced(web, found):
    def endless(_request):
        while not web.closing.wait(0.2):
            yield b"<p>more</p>" * 90

    broken = {
        "HTTP 404": Reply("Gone", 404),
        "too slow": web.stall,
        "another page took its place": lambda request: Reply(endless(request)),
        "audio/mpeg": lambda request: Reply(endless(request), kind="audio/mpeg"),
        "too short": '<title>Portal</title><div id="app"></div>',
        "too many redirects": lambda request: Reply(status=302, headers={"Location": request.path}),
        "before the period": ferry_page(9, published="2019-03-04T10:00:00Z"),
        "unresolved": "https://news.google.com/rss/articles/CBMiXYZ",
    }
    links = found(*broken.values(), *map(ferry_page, range(5)))

    run = crewroom.run("newsletter", topic="ferries")

    assert [story["sources"][0]["url"] for story in run.result["stories"]] == links[-5:]
    reasons = {skip["url"]: skip["reason"] for skip in run.result["skipped"]}
    for link, expected in zip(links, broken, strict=False):
        assert expected in reasons[link]
        assert any(message.agent == "Download Agent" and link in message.text for message in run.messages)


def test_pages_that_are_all_too_old_are_counted_and_a_longer_period_advised(found):
    found(*(ferry_page(number, published="2019-03-04") for number in range(2)))

    assert crewroom.run("newsletter", topic="ferries").error.splitlines() == [
        "No articles: none of the pages found could be used.",
        "2 pages are from before the period asked for. Try a longer period (since: 30d, or all).",
    ]


def test_the_same_text_under_two_links_is_one_story_and_the_shortfall_is_said(found):
    found(ferry_page(0), ferry_page(0))

    run = crewroom.run("newsletter", topic="ferries")

    assert len(run.result["stories"]) == 1
    assert "the same article as" in run.result["skipped"][0]["reason"]
    assert any("of the 5 asked for" in message.text for message in run.messages)


def test_braces_in_topic_and_article_reach_the_model_unchanged(model, found):
    text = 'Staff set {region} in {"a": 1} and {tools}, {input}, {role}, {topic} and {{item}} before the first sailing.'
    found(page("Ferry software", [escape(text), *story(0)]))

    run = crewroom.run("newsletter", topic="{tools} {backstory} {stories}")

    assert run.status == "done"
    assert text in model.asked_to("write")[0]
    assert "Request: {tools} {backstory} {stories}\n" in model.asked_to("choose")[0]


def test_offline_the_run_fails_and_offers_the_samples_without_using_them(cli):
    outcome = cli("run", "newsletter", "space")

    assert (outcome.status, outcome.out) == (1, "")
    assert "cannot be reached" in outcome.err and "--source sample" in outcome.err


@pytest.mark.parametrize("topic", ["space", "Energy", "AI"])
def test_the_samples_make_an_edition_marked_as_fiction(topic, cli):
    outcome = cli("run", "newsletter", topic, "--source", "sample", "--since", "1d")

    assert "are fiction" in outcome.out
    assert outcome.out.count("(fiction), undated") >= 5


def test_a_topic_that_the_samples_lack_lists_those_they_have():
    assert "space, energy, technology" in crewroom.run("newsletter", topic="opera", source="sample").error


def test_runs_at_once_keep_their_events_apart(model):
    async def both():
        return await asyncio.gather(
            *(crewroom.arun("newsletter", topic=t, source="sample") for t in ("space", "energy"))
        )

    space, energy = asyncio.run(both())

    assert "Skerrow" not in str(space.messages) and "Skerrow" in str(energy.messages)
    assert "Kestrel" in str(space.messages) and "Kestrel" not in str(energy.messages)
    assert space.usage.calls + energy.usage.calls == len(model.requests)
