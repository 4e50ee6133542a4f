"""An edition in sections."""

import json
import random

import pytest
from fakes import TOWNS, Reply, ferry_page, page, rss

import crewroom
from crewroom.crewfile.inputs import resolve_inputs
from crewroom.crewfile.loading import load_crew
from crewroom.errors import InputError
from crewroom.news import Article
from crewroom.news.model import Downloads
from crewroom.news.sections.allocation import allocate
from crewroom.news.sections.model import SectionSearch
from crewroom.news.sources.request import Request

TEXTS = {
    "tram": "The tram line to the hospital opened. Each tram seats ninety, and a tram leaves every six minutes.",
    "bakery": "A bakery won the prize for sourdough bread. Its bread rises overnight, and the bread sells out by noon.",
    "comet": "Astronomers photographed a green comet. Its tail is visible before dawn, low above the eastern horizon.",
    "chess": "A schoolgirl beat the chess champion. She sacrificed her queen, and mated him after forty moves.",
}


def article(subject, outlet="gazette", genre="news"):
    url = f"https://{outlet}.example/{subject}"
    return Article(title=subject, text=TEXTS[subject], url=url, outlet=outlet, genre=genre)


def allocated(*sections):
    """Each section is its topic, its count, and its articles or Downloads."""
    searches = [
        SectionSearch(title=f"Part {number}", style="full", limit=limit, request=Request(topic=topic), services=[])
        for number, (topic, limit, _) in enumerate(sections)
    ]
    downloads = [own if isinstance(own, Downloads) else Downloads(articles=own) for *_, own in sections]
    return allocate(searches, downloads, [])


def titles(shares):
    return [[report.title for report in share.reports] for share in shares]


def feed(web, path, numbers):
    items = [(f"New ferry for {TOWNS[n]}", web.serve(f"/ferry/{n}", ferry_page(n)), "A ferry.") for n in numbers]
    return web.serve(path, rss(*items))


def resolved(may_read_files=True, **given):
    crew = load_crew("newsletter")
    return resolve_inputs(crew.spec, crew.toolbox, given, may_read_files)[0]


def test_the_second_section_on_the_same_articles_takes_the_next_best():
    articles = [article(subject) for subject in TEXTS]
    shares = allocated(("", 2, articles), ("", 1, articles))

    assert titles(shares) == [["tram", "bakery"], ["comet"]]
    assert [(report.title, report.section) for share in shares for report in share.runners_up] == [("chess", "Part 0")]


def test_an_event_goes_where_it_fits_best_with_the_reports_that_both_sections_found():
    shares = allocated(("", 1, [article("tram"), article("comet")]), ("tram", 1, [article("tram", "post")]))

    assert titles(shares) == [["comet"], ["tram"]]
    assert [shares[1].reports[0].outlet, *(source.outlet for source in shares[1].reports[0].also)] == [
        "post",
        "gazette",
    ]


def test_a_section_that_loses_its_lead_is_still_led_by_news():
    opinion = [article("comet", outlet, "opinion") for outlet in "abcdefgh"]
    articles = [article("tram"), *opinion, article("chess")]

    assert titles(allocated(("", 1, articles), ("", 1, articles))) == [["tram"], ["chess"]]


def test_shared_picks_are_all_told_in_their_order_and_where_they_fit():
    articles = [article(subject) for subject in TEXTS]
    picks = Downloads(articles=articles, picked=[pick.url for pick in articles])

    assert titles(allocated(("", 1, picks), ("", 1, picks))) == [["tram"], ["bakery", "comet", "chess"]]
    assert titles(allocated(("", 2, picks), ("tram", 2, picks))) == [["bakery", "comet", "chess"], ["tram"]]


def test_sections_on_one_feed_fetch_each_page_once_and_one_that_fails_is_left_out(web, cli):
    source = feed(web, "/feed", range(4))
    sections = [{"title": "Top", "source": source, "stories": 1}, {"title": "Dead", "source": [f"{web.url}/gone"]}]
    more = f"{{title: More, source: '{source}', stories: 2, style: Brief}}"

    outcome = cli("run", "newsletter", "--sections", json.dumps(sections), "--sections", more, "--json")

    edition = outcome.json["result"]
    places = [(story["section"], story["style"]) for story in edition["stories"]]
    assert places == [("Top", "full"), ("More", "brief"), ("More", "brief")]
    assert len({story["headline"] for story in edition["stories"]}) == 3
    assert [len(web.asked(path)) for path in ("/feed", "/ferry/0", "/ferry/3")] == [1, 1, 1]
    assert "“Dead” is left out" in edition["note"]
    assert "404" in edition["note"]
    assert "Skipped the section “Dead”" in outcome.err
    assert "Top, Dead, More" in cli("runs").out


def test_a_section_falls_back_to_the_editions_inputs_and_its_title(web, found):
    found(*map(ferry_page, range(3)), page("A ferry ban", [TEXTS["comet"], TEXTS["chess"], TEXTS["tram"]]))

    run = crewroom.run("newsletter", sections=[{"title": "Ferries"}], stories=2, block=["Ashby"])

    assert web.asked("/search")[0].json["query"] == "Ferries"
    assert [story["section"] for story in run.result["stories"]] == ["Ferries", "Ferries"]
    assert any("leave out Ashby" in skip["reason"] for skip in run.result["skipped"])


def test_the_run_fails_with_each_reason_if_no_section_has_a_story(web, cli):
    walled = web.serve("/feed", rss(("A ferry", web.serve("/wall", Reply(status=403)), "A ferry.")))
    sections = [{"title": "One", "source": walled}, {"title": "Two", "source": f"{web.url}/gone"}]

    outcome = cli("run", "newsletter", "--sections", json.dumps(sections), "--json")

    assert outcome.status == 1
    assert all(part in outcome.json["error"] for part in ("One:", "403", "Two:", "404"))


@pytest.mark.parametrize(
    ("sections", "problem"),
    [
        ([{"title": "A", "topik": "x"}], "“A” has an unknown key 'topik'. Did you mean 'topic'"),
        ([{"title": "A", "style": "long"}], "“A”, style: 'long' is not one of full, brief"),
        ([{"title": "A", "stories": 0}], "“A”, stories: 0 is under the minimum"),
        ([{"title": "A", "source": "tavili"}], "“A”, source: only an admin .* Did you mean 'tavily'"),
        ([{"title": "A", "source": [__file__]}], "“A”, source: only an admin may name files"),
        ([{"title": "A", "topic": "x" * 301}], "“A”, topic: 301 characters"),
        ([{"title": "A"}, {"topic": "x"}], "entry 2, title: it is empty"),
        ([{"title": "A"}, {"title": "a"}], "two sections have the title"),
        ([{"title": "A", "stories": 30}, {"title": "B", "stories": 21}], "51 stories, and the limit is 50"),
        ("World", "entry 1, 'World', has no keys"),
        ("[{title: A", "the text, line 1"),
    ],
)
def test_a_bad_section_is_refused_by_name(sections, problem):
    with pytest.raises(InputError, match=f"^Bad sections: .*{problem}"):
        resolved(may_read_files=False, sections=sections)


def test_sections_are_the_same_as_data_and_as_text():
    data = [{"title": "Fähren 🚢", "source": "sample"}, {"title": 2026, "stories": "3"}]
    expected = resolved(sections=data)["sections"]

    assert expected[1] == {"title": "2026", "topic": "", "source": [], "stories": 3, "style": "full"}
    for text in (json.dumps(data, indent="\t"), ["title: Fähren 🚢\nsource: [sample]", "- {title: 2026, stories: 3}"]):
        assert resolved(sections=text)["sections"] == expected
    assert resolved(sections=expected)["sections"] == expected


def test_whatever_the_sections_no_event_is_told_twice_and_none_is_short_while_one_is_free():
    chance = random.Random(1)
    pool = [article(subject, outlet) for subject in TEXTS for outlet in ("gazette", "post")]
    for _ in range(30):
        sections = [(chance.choice(["", *TEXTS]), chance.randint(1, 2), chance.sample(pool, 3)) for _ in range(3)]
        by_section = titles(allocated(*sections))

        told = [title for own in by_section for title in own]
        assert len(told) == len(set(told))
        for (_topic, limit, articles), own in zip(sections, by_section, strict=True):
            assert len(own) == limit or (len(own) < limit and {one.title for one in articles} <= set(told))


def test_sections_from_a_file_share_the_fifty_stories(cli, write):
    path = write("sections.yaml", "- {title: Space, stories: 48}\n- {title: Energy}\n- {title: Technology}\n")

    outcome = cli("run", "newsletter", "--source", "sample", "--sections", path, "--json")

    sections = [story["section"] for story in outcome.json["result"]["stories"]]
    assert sections[-3:] == ["Space", "Energy", "Technology"]
    assert "each section without a count gets 1 story" in outcome.err
