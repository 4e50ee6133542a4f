"""With too few stories the newsletter searches once more. If that fails, it goes on with what it has."""

import pytest
from conftest import ROOT
from fakes import Reply, ferry_page
from scripted import faithful, refusal

import crewroom
from crewroom.news.read import pages

RELEASED = ROOT / "tests/releases/9079f65/workspace/crews/my_newsletter.yaml"
each_crew = pytest.mark.parametrize("crew", ["newsletter", "my_newsletter"])


@pytest.fixture
def second(found, web, model, write):
    """The first search finds one page. The test can change the second query, and what the service answers to it."""
    write("crews/my_newsletter.yaml", RELEASED.read_text(encoding="utf-8"))
    first = {"results": [{"url": web.serve("/first", ferry_page(0))}]}
    second = {"query": {"query": "boats"}, "results": {"results": [{"url": web.serve("/second", ferry_page(1))}]}}
    web.serve("/search", lambda request: first if request.json["query"] == "ferry" else second["results"])
    model.script = lambda request: second["query"] if "found too little" in request.prompt else faithful(request)
    return second


def run_to_the_end(crew):
    """The headlines, and all that the chat said."""
    run = crewroom.run(crew, topic="ferry", stories=2)
    assert run.status == "done", run.error
    return sorted(story["headline"] for story in run.result["stories"]), "\n".join(m.text for m in run.messages)


@each_crew
def test_a_second_search_adds_its_stories(crew, second):
    headlines, chat = run_to_the_end(crew)

    assert headlines == ["New ferry for Ashby", "New ferry for Brill"]
    assert "Skipped" not in chat


@pytest.mark.parametrize("answer", ["", "No JSON here.", refusal(400)], ids=["empty", "prose", "error"])
def test_the_model_may_fail_to_write_the_query(second, web, answer):
    second["query"] = answer

    headlines, chat = run_to_the_end("newsletter")

    assert headlines == ["New ferry for Ashby"]
    assert "Skipped a second search" in chat and len(web.asked("/search")) == 1


@each_crew
@pytest.mark.parametrize("results", [Reply("", 500), "<html>", {"results": []}], ids=["error", "page", "empty"])
def test_the_search_may_fail(crew, second, results):
    second["results"] = results

    headlines, chat = run_to_the_end(crew)

    assert headlines == ["New ferry for Ashby"]
    assert "Skipped the search for “boats”" in chat


@each_crew
def test_its_pages_may_be_gone(crew, second, web):
    web.serve("/second", Reply("", 410))

    headlines, chat = run_to_the_end(crew)

    assert headlines == ["New ferry for Ashby"]
    assert "/second: HTTP 410" in chat


@each_crew
def test_reading_its_pages_may_crash(crew, second, monkeypatch):
    extract = pages.article_in

    def crash_on_the_second(text, url):
        if url.endswith("/second"):
            raise RecursionError("too deep")
        return extract(text, url)

    monkeypatch.setattr(pages, "article_in", crash_on_the_second)

    headlines, chat = run_to_the_end(crew)

    assert headlines == ["New ferry for Ashby"]
    assert "Skipped the pages of the second search: RecursionError" in chat
