"""Which articles become stories, what a series leaves out, and an edition's voice."""

import random

import pytest
from fakes import ferry_page, page, story
from scripted import newsroom, refusal, silent

import crewroom
from crewroom.news import Article, group_stories

BRIDGE = [
    "The Tarn Bridge closed on Monday after inspectors found cracks in two of its steel cables.",
    "The city will run a free ferry across the river while engineers replace the cables, said mayor Ines Holt.",
    "About 14,000 cars cross the bridge each day, and the repair is expected to take six weeks.",
]
BRIDGE_AGAIN = [
    "Cracks in two steel cables closed the Tarn Bridge on Monday, inspectors said.",
    "A free ferry will cross the river during the repair of the cables, according to mayor Ines Holt.",
    "Engineers expect the work to take six weeks. Each day about 14,000 cars use the bridge.",
]
BRIDGE_LATER = ["The Tarn Bridge will stay shut until 19 March, because a third cable has snapped.", *BRIDGE_AGAIN[1:]]
CAKE = ["Beat the butter with the sugar until it is pale, and then fold in the flour and the eggs."] * 4
CONSENT = ["We use cookies and similar technologies to store and read information on your device for many purposes."]
CONSENT += ["Our partners process your personal data for ferry advertising.", "Select Accept all to agree to this."]
CHINESE = [
    "海州市周一宣布，跨海大桥因两根钢缆出现裂缝而关闭。维修期间，市政府将开通免费渡轮。工程预计需要六周，每天有一万辆汽车受到影响。",
    "因两根钢缆发现裂缝，海州跨海大桥周一起关闭。市政府表示，维修工程预计六周完成，其间乘客可免费乘坐渡轮，每天约一万辆汽车受影响。",
    "青岚港的第一艘电动渡轮今天上午启航，船上可以搭载三百名乘客。船长说，电池充满只要二十分钟，航行时几乎没有噪音，票价保持不变。",
]


def run(topic="ferry", **inputs):
    return crewroom.run("newsletter", topic=topic, **inputs)


def links(edition):
    return [[source["url"] for source in story["sources"]] for story in edition["stories"]]


def test_one_event_is_one_story_and_what_is_no_news_is_named(found):
    index = [f"Ferry news from the harbour of town number {number} and its boats" for number in range(9)]
    stub = [*story(5)[:3], "Subscribe now to continue reading this story."]
    urls = found(
        ferry_page(0),
        page("Tarn Bridge shut, ferry runs", BRIDGE),
        page("Ferry replaces Tarn Bridge", BRIDGE_AGAIN),
        *(page("A page", text) for text in (CONSENT, stub, index)),
    )

    edition = run().result

    assert sorted(links(edition)) == [[urls[0]], urls[1:3]]
    reasons = {page["url"]: page["reason"] for page in edition["skipped"]}
    assert [reasons[url].split(",")[0] for url in urls[3:]] == [
        "a consent wall",
        "a paywall",
        "an index page",
    ]
    assert "only 2 of the 5" in edition["note"]


def test_grouping_works_in_chinese_and_keeps_each_article_once():
    articles = [Article(title="", text=text, url="") for text in CHINESE]
    assert group_stories(articles) == [articles[:2], articles[2:]]
    assert group_stories([]) == []

    chance = random.Random(2)
    for _ in range(30):
        texts = [" ".join(chance.sample([*BRIDGE, *CAKE, *CHINESE, ""], chance.randrange(3))) for _ in range(12)]
        groups = group_stories([Article(title="", text=text, url=str(n)) for n, text in enumerate(texts)])
        assert sorted(int(article.url) for group in groups for article in group) == list(range(12))


@pytest.mark.parametrize(
    ("inputs", "towns"),
    [
        ({"topic": "ferry -brill"}, [0, 2]),
        ({"allow": ["Brill", "Corran"], "block": ["Corran"]}, [1]),
    ],
)
def test_exclusions_and_lists_need_no_model(found, web, inputs, towns):
    urls = found(*map(ferry_page, range(3)))

    result = run(**inputs)

    assert links(result.result) == [[urls[town]] for town in towns]
    assert web.asked("/search")[0].json["query"] == "ferry" and any(
        "Leaving out:" in one.text for one in result.messages
    )


def test_a_blocked_site_is_not_even_asked(ferries, web):
    assert "you asked to leave out this site" in run(block=["127.0.0.1"]).error
    assert not web.asked("/page/0")


def test_a_long_request_becomes_queries_and_thin_results_are_rephrased_once(found, web, model):
    found()
    pages = {"new ferry routes": [0], "boat services": [0, 1]}
    web.serve(
        "/search",
        lambda request: {
            "results": [
                {"title": "Hit", "url": web.serve(f"/{n}", ferry_page(n))} for n in pages[request.json["query"]]
            ]
        },
    )

    def plan(request):
        query = "boat services" if "found too little" in request.prompt else "new ferry routes"
        return {"topic": "new ferry route", "leave_out": [], "queries": [query]}

    model.script = newsroom(plan=plan)

    edition = run("which harbours opened a new ferry route this year").result

    assert len(edition["stories"]) == 2 and edition["skipped"] == []
    assert [request.json["query"] for request in web.asked("/search")] == list(pages) and len(web.asked("/0")) == 1


@pytest.mark.parametrize("failing", [silent, lambda _: refusal(400)], ids=["silent", "error"])
def test_without_usable_queries_the_request_is_searched_as_it_is(found, web, model, failing):
    found(ferry_page(0))
    topic = "which harbours opened a new ferry route this year"
    model.script = newsroom(plan=failing)

    assert len(run(topic).result["stories"]) == 1
    assert [request.json["query"] for request in web.asked("/search")] == [topic]


def test_a_bad_key_stops_a_long_request_before_the_search(found, web, model):
    found(ferry_page(0))
    model.says(refusal(401))

    assert run("which harbours opened a new ferry route this year").status == "failed"
    assert not web.asked("/search")


def test_a_series_leaves_out_repeats_and_says_what_is_new(web, each_database):
    def edition(series, *pages):
        sources = [web.serve(f"/{len(web.routes)}", text) for text in pages]
        return run(series=series, source=sources).result

    edition("weekly", page("Tarn Bridge shut", BRIDGE), ferry_page(0))
    rewritten = page("Ashby's boat sails", ["A new ferry route opened in Ashby on Monday.", *story(0)[1:]])
    second = edition("weekly", rewritten, page("Tarn Bridge stays shut", BRIDGE_LATER), ferry_page(1))
    third = edition("Weekly", page("Cables close Tarn Bridge", BRIDGE_AGAIN), ferry_page(2))

    told = {story["headline"]: story["update"] for story in second["stories"]}
    assert told == {"Tarn Bridge stays shut": BRIDGE_LATER[0], "New ferry for Brill": ""}
    assert "a repeat of “New ferry for Ashby”" in second["skipped"][0]["reason"]
    assert [story["headline"] for story in third["stories"]] == ["New ferry for Corran"]
    assert edition("monthly", rewritten)["skipped"] == []


def test_a_chinese_topic_gives_chinese_labels(cli, found):
    found(page("电动渡轮启航", [CHINESE[2]], published="2020-03-04"))

    text = cli("run", "newsletter", "渡轮", "--since", "all").out

    assert all(part in text for part in ("新闻速览：渡轮", "摘录：", "2020年3月4日")) and "Excerpt" not in text


def test_a_hosted_model_translates_in_a_voice_and_its_numbers_are_still_checked(ferries, model):
    model.script = newsroom(
        write={"headline": "Neue Fähre", "summary": "Die Überfahrt dauert 21 Minuten. Sie kostet 99 Euro."}
    )

    edition = run(stories=1, language="Deutsch", tone="dry", audience="sailors", length="Short").result

    assert [(part["text"], part["verdict"]) for part in edition["stories"][0]["sentences"]] == [
        ("Die Überfahrt dauert 21 Minuten.", "supported")
    ]
    assert all(
        part in model.asked_to("write")[0] for part in ("in German", "Tone: dry", "Readers: sailors", "of one sentence")
    )


def test_with_no_key_a_story_keeps_the_sources_language_and_the_note_says_so(ferries):
    assert "keep their sources' English" in run(stories=1, language="de").result["note"]


def test_the_workspace_can_replace_a_template(cli, ferries, workspace, write, tmp_path):
    (workspace / "templates").mkdir()
    write("templates/edition.html", "<h1>{{ edition.title }}</h1>")
    record = cli("run", "newsletter", "<ferry>", "--json", "-o", "out.html").json
    assert (tmp_path / "out.html").read_text() == "<h1>In the news: &lt;ferry&gt;</h1>"

    write("templates/edition.md", "\n.\n{{ edition.titel }}")
    assert "edition.md, line 2" in cli("show", record["id"], "-o", "out.md").err
