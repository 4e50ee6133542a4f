"""With too few stories the newsletter searches once more. If that fails, it goes on with what it has."""

import pytest
from fakes import Reply, ferry_page
from scripted import newsroom, refusal

import crewroom
from crewroom.news.read import pages


@pytest.fixture
def second(found, web, model):
    """The first search finds one page. The test can change the second query, and what the service answers to it."""
    first = {"results": [{"url": web.serve("/first", ferry_page(0))}]}
    second = {
        "query": {"topic": "ferry", "leave_out": [], "queries": ["Ferry", "boats"]},
        "results": {"results": [{"url": web.serve("/second", ferry_page(1))}]},
    }
    web.serve("/search", lambda request: first if request.json["query"] == "ferry" else second["results"])
    model.script = newsroom(plan=lambda _request: second["query"])
    return second


def run_to_the_end():
    """The headlines, and all that the chat said."""
    run = crewroom.run("newsletter", topic="ferry", stories=2)
    assert run.status == "done", run.error
    return sorted(story["headline"] for story in run.result["stories"]), "\n".join(m.text for m in run.messages)


def test_a_second_search_adds_its_stories(second):
    headlines, chat = run_to_the_end()

    assert headlines == ["New ferry for Ashby", "New ferry for Brill"]
    assert "Skipped" not in chat


@pytest.mark.parametrize("answer", ["", "No JSON here.", refusal(400)], ids=["empty", "prose", "error"])
def test_the_model_may_fail_to_write_the_query(second, web, answer):
    second["query"] = answer

    headlines, chat = run_to_the_end()

    assert headlines == ["New ferry for Ashby"]
    assert "Skipped a second search" in chat and len(web.asked("/search")) == 1


@pytest.mark.parametrize("results", [Reply("", 500), "<html>", {"results": []}], ids=["error", "page", "empty"])
def test_the_search_may_fail(second, results):
    second["results"] = results

    run = crewroom.run("newsletter", topic="ferry", stories=2)

    assert [story["headline"] for story in run.result["stories"]] == ["New ferry for Ashby"]
    assert any("Skipped a second search" in message.text for message in run.messages)
    assert run.partial == (results != {"results": []})


def test_its_pages_may_be_gone(second, web):
    web.serve("/second", Reply("", 410))

    headlines, chat = run_to_the_end()

    assert headlines == ["New ferry for Ashby"]
    assert "/second: HTTP 410" in chat


def test_reading_its_pages_may_crash(second, monkeypatch):
    extract = pages.article_in

    def crash_on_the_second(text, url):
        if url.endswith("/second"):
            raise RecursionError("too deep")
        return extract(text, url)

    monkeypatch.setattr(pages, "article_in", crash_on_the_second)

    headlines, chat = run_to_the_end()

    assert headlines == ["New ferry for Ashby"]
    assert "Skipped the pages of the second search: RecursionError" in chat
