"""Where articles come from."""

import asyncio
from datetime import UTC, datetime, timedelta
from urllib.parse import quote

import pytest
from fakes import Reply, ferry_page, page, rss, story

import crewroom
from crewroom.errors import FetchError
from crewroom.news.sources import services
from crewroom.news.sources.services import endpoint
from crewroom.settings import load_settings
from crewroom.web import Web

YESTERDAY = datetime.now(UTC) - timedelta(days=1)
OLD = datetime(2020, 3, 4, tzinfo=UTC)
RFC = "%a, %d %b %Y %H:%M:%S GMT"
KEY = "key-0123456789"


def bing(link, date):
    wrapped = f"http://www.bing.com/news/apiclick.aspx?ref=FexRss&amp;url={quote(link, safe='')}&amp;c=1"
    return ("Ferry", wrapped, "", date.strftime(RFC))


# Each service's path, its reply for some (link, date) pairs, and a check of what it was sent.
SERVICES = {
    "serper": (
        "/news",
        lambda hits: {
            "news": [{"title": "F", "link": u, "date": f"{(datetime.now(UTC) - d).days} days ago"} for u, d in hits]
        },
        lambda sent: (sent.json["q"], sent.json["tbs"], sent.headers["X-API-KEY"]) == ("ferry", "qdr:w", KEY),
    ),
    "tavily": (
        "/search",
        lambda hits: {"results": [{"title": "F", "url": u, "published_date": d.strftime(RFC)} for u, d in hits]},
        lambda sent: (sent.json["time_range"], sent.headers["Authorization"]) == ("week", f"Bearer {KEY}"),
    ),
    "brave": (
        "/res/v1/news/search",
        lambda hits: {"results": [{"title": "F", "url": u, "page_age": d.isoformat()[:19]} for u, d in hits]},
        lambda sent: (sent.query["freshness"], sent.headers["X-Subscription-Token"]) == ("pw", KEY),
    ),
    "searxng": (
        "/search",
        lambda hits: {"results": [{"title": "F", "url": u, "publishedDate": d.isoformat()} for u, d in hits]},
        lambda sent: sent.query["format"] == "json" and "time_range" not in sent.query,
    ),
    "gdelt": (
        "/api/v2/doc/doc",
        lambda hits: {"articles": [{"title": "F", "url": u, "seendate": f"{d:%Y%m%dT%H%M%SZ}"} for u, d in hits]},
        lambda sent: (sent.query["mode"], sent.query["timespan"]) == ("artlist", "7d"),
    ),
    "hackernews": (
        "/api/v1/search",
        lambda hits: {
            "hits": [{"title": "Ask HN"}, *({"url": u, "created_at_i": int(d.timestamp())} for u, d in hits)]
        },
        lambda sent: sent.query["numericFilters"].startswith("created_at_i>"),
    ),
    "bing": (
        "/news/search",
        lambda hits: rss(*(bing(*hit) for hit in hits)),
        lambda sent: sent.query["format"] == "rss",
    ),
}


def links(run):
    assert run.status == "done", run.error
    return [story["sources"][0]["url"] for story in run.result["stories"]]


@pytest.fixture
def service(web, monkeypatch):
    def set_up(name, reply):
        monkeypatch.setenv(f"CREWROOM_{name.upper()}_URL", f"{web.url}/{name}")
        web.serve(f"/{name}{SERVICES[name][0]}", SERVICES[name][1](reply) if isinstance(reply, list) else reply)

    return set_up


@pytest.fixture
def fresh(web):
    return [(web.serve(f"/{number}", ferry_page(number)), YESTERDAY) for number in range(10)]


@pytest.mark.parametrize("name", SERVICES)
def test_each_service_is_asked_properly_and_old_hits_are_dropped(name, service, web, fresh, monkeypatch):
    monkeypatch.setenv(f"{name.upper()}_API_KEY", KEY)
    service(name, [(fresh[1][0], OLD), fresh[0]])

    run = crewroom.run("newsletter", topic="ferry", source=name)

    assert links(run) == [fresh[0][0]]
    assert run.result["stories"][0]["sources"][0]["published"].startswith(f"{YESTERDAY:%Y-%m-%d}")
    assert SERVICES[name][2](web.requests[0])


def test_the_settings_take_the_name_of_each_registered_service(monkeypatch):
    monkeypatch.setenv("CREWROOM_SEARCH", ",".join(services.SERVICES))

    assert set(load_settings().search) == set(SERVICES)


@pytest.mark.parametrize("base", ["https://hn.example", "https://hn.example/api", "https://hn.example/api/v1/search"])
def test_a_base_address_may_hold_the_start_of_the_path(base):
    assert endpoint(base, "/api/v1/search") == "https://hn.example/api/v1/search"


def test_serper_is_asked_page_by_page_and_a_failed_page_keeps_those_before(cli, service, web, monkeypatch):
    def reply(request):
        if request.json["page"] == 3:
            return Reply({"message": "Not enough credits"}, 400)
        return {"news": [{"link": f"{web.url}/{request.json['page']}/{number}"} for number in range(10)]}

    monkeypatch.setenv("SERPER_API_KEY", KEY)
    service("serper", reply)

    hits = cli("tool", "search_news", "--query", "ferry", "--limit", "30", "--json").json

    assert len(hits) == 20


def test_the_keyless_services_are_merged_and_tracking_parameters_ignored(service, web, fresh):
    service("tavily", [(f"{fresh[0][0]}?utm_source=a#top", YESTERDAY)])
    service("gdelt", [(f"{fresh[0][0]}?fbclid=b", YESTERDAY), fresh[1]])
    service("hackernews", [fresh[2]])

    assert links(crewroom.run("newsletter", topic="ferry")) == [fresh[0][0], fresh[2][0], fresh[1][0]]
    assert web.asked("/tavily/search")[0].headers["X-Tavily-Access-Mode"] == "keyless"
    assert len(web.asked("/0")) == 1


@pytest.mark.parametrize("status", [200, 429])
def test_two_refusals_are_shown_as_failures_and_the_third_service_is_enough(service, fresh, status):
    service("tavily", Reply({"error": {"code": "keyless_cap"}}, 429))
    service("gdelt", Reply("Please limit requests to one every 5 seconds", status, "text/plain"))
    service("hackernews", fresh[:5])

    run = crewroom.run("newsletter", topic="ferry")

    assert len(links(run)) == 5
    assert "Tavily failed: HTTP 429 Too Many Requests: keyless_cap" in run.messages[0].text
    assert "failed" in next(line for line in run.messages[0].text.splitlines() if "Please limit" in line)


@pytest.mark.slow
def test_a_slow_service_is_not_waited_for_once_there_is_enough(service, web, fresh):
    service("gdelt", web.stall)
    service("tavily", fresh)

    assert "had not answered when the others" in crewroom.run("newsletter", topic="ferry").messages[0].text


def test_a_refused_key_is_reported_not_retried_and_the_next_source_tried(service, web, fresh, monkeypatch):
    monkeypatch.setenv("SERPER_API_KEY", KEY)
    service("serper", Reply({"message": f"Unauthorized: {KEY}", "statusCode": 403}, 403))
    service("hackernews", fresh[:1])

    run = crewroom.run("newsletter", topic="ferry")

    assert links(run) == [fresh[0][0]]
    assert "Unauthorized: [secret]; check the key in SERPER_API_KEY" in run.messages[0].text
    assert len(web.asked("/serper/news")) == 1


def test_with_a_working_key_no_other_service_hears_the_topic(service, web, fresh, monkeypatch):
    monkeypatch.setenv("SERPER_API_KEY", KEY)
    service("serper", fresh[:1])
    service("hackernews", fresh[1:])

    assert links(crewroom.run("newsletter", topic="ferry")) == [fresh[0][0]]
    assert not web.asked("/hackernews/api/v1/search")


def test_a_feed_is_filtered_by_topic_and_date(web, fresh):
    cakes = web.serve("/cakes", page("Cakes", [text.replace("ferry", "cake") for text in story(5)]))
    feed = rss(
        ("Ferries are back", fresh[0][0], "Boats."),
        ("An old ferry", fresh[1][0], "Boats.", OLD.strftime(RFC)),
        ("Boats return", fresh[2][0], "Its page has the topic's word."),
        ("A title that does not tell", fresh[3][0], ""),
        ("Nor does this", cakes, ""),
    )
    source = web.serve("/feed", Reply(feed, kind="application/rss+xml"))

    assert links(crewroom.run("newsletter", topic="ferry", source=source)) == [fresh[n][0] for n in (0, 2, 3)]
    assert fresh[1][0] in links(crewroom.run("newsletter", topic="ferry", source=source, since="2020-03-04"))


@pytest.mark.slow
def test_a_hung_feed_in_an_opml_file_costs_only_itself(web, fresh, write, monkeypatch):
    monkeypatch.setenv("CREWROOM_WEB_TIMEOUT", "2")
    hung, good = web.serve("/hung", web.stall), web.serve("/good", rss(("Ferry", fresh[0][0], "")))
    opml = f'<opml><outline text="A & B"><outline xmlUrl="{hung}"/><outline xmlurl="{good}"/></outline></opml>'

    run = crewroom.run("newsletter", topic="ferry", source=write("feeds.opml", opml))

    assert links(run) == [fresh[0][0]]
    assert f"{hung}: timed out after 2 s" in run.messages[0].text


def test_named_pages_are_used_whatever_the_topic_and_fetched_once(cli, web, fresh):
    record = cli("run", "newsletter", "my week", "--source", fresh[0][0], f"--source={fresh[1][0]}", "--json").json

    assert [story["headline"] for story in record["result"]["stories"]] == [
        "New ferry for Ashby",
        "New ferry for Brill",
    ]
    assert len(web.asked("/0")) == 1


def test_a_folder_of_saved_pages(tmp_path):
    canonical = '<link rel="canonical" href="https://coast.example/ferry">'
    (tmp_path / "a.html").write_text(ferry_page(0, head=canonical))
    (tmp_path / "b.HTM").write_text(ferry_page(1), encoding="utf-16")
    (tmp_path / "c.html").write_text(ferry_page(2).replace("ferry", "bus"))

    run = crewroom.run("newsletter", topic="ferry", source=tmp_path)

    assert links(run) == ["https://coast.example/ferry", (tmp_path / "b.HTM").as_uri()]
    assert "file:" not in run.messages[-1].text


def ask_service(name, path, reply, web, monkeypatch, *texts):
    monkeypatch.setenv(f"CREWROOM_{name.upper()}_URL", web.url)
    monkeypatch.setenv("BRAVE_API_KEY", KEY)
    web.serve(path, reply)
    settings = load_settings()

    async def ask_all():
        queries = [services.Query(text, 5, YESTERDAY - timedelta(days=3), Web(settings), settings) for text in texts]
        await asyncio.gather(*(services.ask(services.SERVICES[name], query) for query in queries))

    asyncio.run(ask_all())
    return web.asked(path)


def test_hacker_news_needs_not_every_word_and_takes_no_typo(web, monkeypatch):
    [sent] = ask_service("hackernews", "/api/v1/search", {"hits": []}, web, monkeypatch, "rust OR zig")

    assert [sent.query[name] for name in ("query", "optionalWords", "typoTolerance")] == [
        "rust zig",
        "rust,zig",
        "false",
    ]


def test_brave_is_asked_once_a_second_and_within_its_limit(web, monkeypatch):
    texts = ["ferry", "hydrofoiling " * 40]
    first, second = ask_service("brave", "/res/v1/news/search", {"results": []}, web, monkeypatch, *texts)

    assert second.time - first.time > 0.5 and 380 < len(second.query["q"]) <= 400


def test_bing_gets_the_period_and_searxngs_limiter_is_named(web, monkeypatch):
    assert ask_service("bing", "/news/search", rss(), web, monkeypatch, "ferry")[0].query["qft"] == 'interval="8"'
    with pytest.raises(FetchError, match="its limiter"):
        ask_service("searxng", "/search", Reply(status=429), web, monkeypatch, "ferry")
