"""Searching with no key: who is waited for, GDELT's rules, and the advice on keys."""

import asyncio
import re
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
from fakes import Reply, closed_port_url, ferry_page

import crewroom
from crewroom.errors import RunError
from crewroom.news.sources import gdelt, searching
from crewroom.settings import load_settings

GDELT = "/api/v2/doc/doc"
HACKER_NEWS = "/api/v1/search"
ADVICE = "on the Settings page, or as TAVILY_API_KEY in the workspace's .env"


def rows(site, count):
    return [{"title": "Ferry", "url": f"https://{site}.example/{number}"} for number in range(count)]


def strict_gdelt(request):
    """Refuses what GDELT is reported to refuse, and as it does: in plain words, with status 200."""
    query = request.query["query"].removesuffix(" sourcelang:english")
    unquoted = re.sub(r'"[^"]{4,}"', "phrase", query)
    plain = re.sub(r"\(\w+( OR \w+)+\)", "group", unquoted)
    if re.search(r"[^\w ]", plain):
        return "One or more of your keywords contained an illegal character."
    if any(len(word.encode()) < 3 for word in plain.split()):
        return "Your search contained a keyword that was too short."
    return {"articles": rows("paper", 1)}


def search(text="ferry", sources=("gdelt",)):
    hits, _ = asyncio.run(searching.search(text, 20, None, list(sources), load_settings()))
    return hits


@pytest.fixture(autouse=True)
def services(web, monkeypatch):
    for name in ("TAVILY", "GDELT", "HACKERNEWS"):
        monkeypatch.setenv(f"CREWROOM_{name}_URL", web.url)


@pytest.mark.parametrize(("path", "key"), [(GDELT, "articles"), ("/search", "results")], ids=["gdelt", "tavily"])
def test_a_forums_hits_do_not_end_the_wait_for_general_news(web, monkeypatch, path, key):
    def slowly(_request):
        time.sleep(0.5)
        return {key: rows("paper", 20)}

    monkeypatch.setattr(searching, "_GRACE_SECONDS", 0.01)
    web.serve(HACKER_NEWS, {"hits": rows("forum", 20)})
    web.serve(path, slowly)

    assert sum("paper" in hit.url for hit in search(sources=[])) == 10


def test_gdelt_has_twice_the_usual_time_and_then_the_forum_will_do(web, monkeypatch):
    monkeypatch.setenv("CREWROOM_WEB_TIMEOUT", "0.6")
    web.serve(HACKER_NEWS, {"hits": rows("forum", 20)})
    web.serve(GDELT, web.stall)

    hits, results = asyncio.run(searching.search("ferry", 20, None, [], load_settings()))

    assert len(hits) == 20
    assert results[1].failure == "timed out after 1.2 s"


@pytest.mark.parametrize(
    ("topic", "query"),
    [
        ("fusion energy", "fusion energy"),
        ("AI", '"artificial intelligence"'),
        ("What is new in U.S. ai chips?", '"United States" "artificial intelligence" chips'),
        ("COVID-19 vaccines, S&P 500", '"COVID-19" vaccines "S&P 500"'),
        ("Verizon 5G", '"Verizon 5G"'),
        ("WHO in New York", "WHO New York"),
        ("5G networks (Europe)", '"5G networks" Europe'),
        ("Apple's iPhone 17", 'Apple "iPhone 17"'),
        ('"war of words" tariffs', '"war of words" tariffs'),
        ('OR ferry OR boat OR "cable car" fares OR', '(ferry OR boat OR "cable car") fares'),
        ('tour de France: "stage', "tour France stage"),
    ],
)
def test_gdelt_gets_a_query_that_it_accepts(web, topic, query):
    web.serve(GDELT, strict_gdelt)

    assert len(search(topic)) == 1
    assert web.requests[0].query["query"] == f"{query} sourcelang:english"


@pytest.mark.parametrize(("topic", "query"), [("电池，汽车", "电池 汽车"), ("भारत समाचार", "भारत समाचार")])
def test_other_scripts_stay_whole_and_are_not_held_to_english_sources(topic, query):
    assert gdelt.gdelt_query(topic) == query


@pytest.mark.parametrize("topic", ["C++", "the", "?!"])
def test_gdelt_is_not_sent_what_it_would_refuse(web, topic):
    with pytest.raises(RunError, match="that short or that common"):
        search(topic)
    assert web.requests == []


@pytest.mark.parametrize("kind", ["text/html; charset=utf-8", "application/json"])
def test_gdelts_error_with_status_200_is_a_failure_in_its_own_words(web, kind):
    web.serve(GDELT, Reply("The specified phrase is too short.\n", kind=kind))

    with pytest.raises(RunError, match=r"GDELT.* failed: .*The specified phrase is too short"):
        search()


def test_gdelts_broken_escapes_cost_no_hit(web):
    titles = [r"Ashby\'s ferry", r"50\% \"off\" \u00e9 a\\b", r"cut \u12", "half \\ud83d", "tab\there"]
    articles = [f'{{"url": "https:\\/\\/paper.example/{n}", "title": "{title}"}}' for n, title in enumerate(titles)]
    web.serve(GDELT, Reply(f'{{"articles": [{", ".join(articles)}]}}', kind="application/json"))

    assert [hit.title for hit in search()] == ["Ashby's ferry", '50% "off" é a\\b', "cut u12", "half", "tab here"]


def test_gdelts_pause_is_kept_between_searches_one_after_another_or_side_by_side(web, monkeypatch):
    monkeypatch.setattr(gdelt, "PAUSE_SECONDS", 0.4)
    web.serve(GDELT, strict_gdelt)

    search()
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(search, ["ferry", "boat"]))

    gaps = [later.time - earlier.time for earlier, later in pairwise(web.requests)]
    assert len(gaps) == 2 and min(gaps) >= 0.39


def test_a_request_that_never_reached_gdelt_starts_no_pause(web, monkeypatch):
    monkeypatch.setattr(gdelt, "_MAX_WAIT_SECONDS", 0)
    monkeypatch.setenv("CREWROOM_GDELT_URL", closed_port_url())
    with pytest.raises(RunError, match="cannot be reached"):
        search()

    monkeypatch.setenv("CREWROOM_GDELT_URL", web.url)
    web.serve(GDELT, strict_gdelt)
    assert len(search()) == 1
    with pytest.raises(RunError, match="one search every 5 s"):
        search()


@pytest.mark.parametrize(
    ("count", "key", "is_advised"), [(1, "", True), (6, "", False), (1, "key-0123456789", False)], ids=str
)
def test_the_chat_names_a_free_key_when_there_is_none_and_little_was_found(web, monkeypatch, count, key, is_advised):
    monkeypatch.setenv("TAVILY_API_KEY", key)
    web.serve("/search", {"results": [{"url": web.serve(f"/{n}", ferry_page(n))} for n in range(count)]})

    run = crewroom.run("newsletter", topic="ferry", stories=1)

    assert (ADVICE in run.messages[0].text) == is_advised


@pytest.mark.parametrize("reply", [{"results": []}, Reply({"error": {"code": "keyless_cap"}}, 429)])
def test_so_does_the_error_when_nothing_was_found(web, reply):
    web.serve("/search", reply)

    assert ADVICE in crewroom.run("newsletter", topic="ferry").error
