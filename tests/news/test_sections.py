"""An edition in sections."""

import json

import pytest
from fakes import TOWNS, Reply, ferry_page, page, rss
from scripted import candidates_in, newsroom

import crewroom
from crewroom.crewfile.inputs import resolve_inputs
from crewroom.crewfile.loading import load_crew
from crewroom.errors import InputError

TEXTS = {
    "tram": "The tram line to the hospital opened. Each tram seats ninety, and a tram leaves every six minutes.",
    "bakery": "A bakery won the prize for sourdough bread. Its bread rises overnight, and the bread sells out by noon.",
    "comet": "Astronomers photographed a green comet. Its tail is visible before dawn, low above the eastern horizon.",
    "chess": "A schoolgirl beat the chess champion. She sacrificed her queen, and mated him after forty moves.",
}


def feed(web, path, numbers):
    items = [(f"New ferry for {TOWNS[n]}", web.serve(f"/ferry/{n}", ferry_page(n)), "A ferry.") for n in numbers]
    return web.serve(path, rss(*items))


def resolved(may_read_files=True, **given):
    crew = load_crew("newsletter")
    return resolve_inputs(crew.spec, crew.toolbox, given, may_read_files)[0]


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
        ([{"title": "A"}, {"topic": "x"}], "entry 2 has no title"),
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


def test_sections_from_a_file_share_the_fifty_stories(cli, write):
    path = write("sections.yaml", "- {title: Space, stories: 48}\n- {title: Energy}\n- {title: Technology}\n")

    outcome = cli("run", "newsletter", "--source", "sample", "--sections", path, "--json")

    sections = [story["section"] for story in outcome.json["result"]["stories"]]
    assert sections[-3:] == ["Space", "Energy", "Technology"]
    assert "each section without a count gets 1 story" in outcome.err


def placed(run):
    assert run.status == "done", run.error
    return [(story["section"], story["sources"][0]["title"].split()[-1]) for story in run.result["stories"]]


def test_the_editor_names_a_storys_section_or_else_it_goes_to_the_one_that_found_it(web, model):
    def choose(request):
        number = {title.split()[-1]: number for title, number in candidates_in(request).items()}
        wishes = [("Dunwell", None), ("Ashby", "south"), ("Brill", None), ("Corran", None)]
        return {"stories": [{"articles": [number[town]], "angle": "", "section": name} for town, name in wishes]}

    model.script = newsroom(choose=choose)
    north = {"title": "North", "source": feed(web, "/north", [0, 1]), "stories": 1}
    run = crewroom.run(
        "newsletter", sections=[north, {"title": "South", "source": feed(web, "/south", [2, 3]), "stories": 2}]
    )

    assert placed(run) == [("North", "Brill"), ("South", "Dunwell"), ("South", "Ashby")]
    assert [(story["section"], story["headline"]) for story in run.result["runners_up"]] == [
        ("South", "New ferry for Corran")
    ]
    assert "the section “North” (any topic), up to 1 story; the section “South”" in model.asked_to("choose")[0]


@pytest.mark.parametrize("name", ["none", None])
@pytest.mark.parametrize("form", ["list", "one line", "commas", "topic"])
def test_a_sections_own_links_are_each_told_in_their_order_whatever_their_date(web, model, name, form):
    order = [6, 0, 3, 1, 5, 2, 4]
    links = [web.serve(f"/ferry/{number}", ferry_page(number, published=f"201{number}-01-02")) for number in order]
    given = {"list": links, "one line": " ".join(links), "commas": [", ".join(links)], "topic": " ".join(links)}[form]
    model.script = newsroom(choose={"stories": [{"articles": [7, 2], "angle": "One event."}]})
    sections = [{"title": "Mine", "topic" if form == "topic" else "source": given}]

    assert placed(crewroom.run("newsletter", sections=sections, model=name)) == [("Mine", TOWNS[n]) for n in order]


def test_with_no_key_sections_on_the_same_articles_tell_none_twice(web):
    source = feed(web, "/feed", range(4))
    sections = [{"title": title, "source": source, "stories": 2} for title in ("One", "Two", "Three")]
    run = crewroom.run("newsletter", sections=sections)

    assert placed(run) == [("One", "Ashby"), ("One", "Brill"), ("Two", "Corran"), ("Two", "Dunwell")]
    assert "The section “Three” is left out" in run.result["note"]
