"""Editing an edition: by a message, and at the desk in Chromium."""

import pytest
from browser import choose, expect, send
from fakes import TOWNS, ferry_page
from processes import until
from scripted import faithful

import crewroom
from crewroom.news.edition.model import as_edition
from crewroom.news.edition.render import render


def towns(edition):
    return "".join(story["headline"].split()[-1][0] for story in edition["stories"])


@pytest.fixture
def edition(found, model):
    found(*map(ferry_page, range(5)))
    return crewroom.run("newsletter", topic="ferries", stories=4)


@pytest.mark.parametrize(
    ("messages", "order"),
    [
        (["Drop the third."], "ABD"),
        (["please remove stories 1 and 4"], "BC"),
        (["drop the Brill story", "move the last to the top"], "DAC"),
        (["删除第二条", "把第3条移到最前"], "DAC"),
        (["move story 1 down two"], "BCAD"),
        (["drop all but the first"], "A"),
        (["drop the second to last", "swap 1 and 2"], "BAD"),
        (["drop 2-3"], "AD"),
        (["move 4 above 2", "keep only the first three"], "ADB"),
        (["drop 1", "drop 1", "undo", "undo"], "ABCD"),
    ],
)
def test_a_message_changes_the_edition_without_a_model(edition, model, cli, messages, order):
    for message in messages:
        assert cli("revise", edition.id, message).status == 0

    assert towns(cli("show", edition.id, "--json").json["result"]) == order
    assert len(model.requests) == 5 and len(cli("runs", "--json").json) == 1


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("drop the ninth", "has 4 stories"),
        ("drop it", "Say which story"),
        ("drop the third and make the first shorter", "One thing at a time"),
        ("change the title to Boats", "The desk does the rest"),
    ],
)
def test_a_message_that_makes_no_sense_says_why(edition, cli, message, cause):
    outcome = cli("revise", edition.id, message)

    assert outcome.status == 2 and cause in outcome.err


@pytest.mark.parametrize(
    ("message", "rewritten"),
    [("shorter", "ABCD"), ("cut the first one down a bit", "A"), ("remove the last sentence of story 2", "B")],
)
def test_a_message_rewrites_the_stories_that_it_names(edition, model, cli, message, rewritten):
    model.script = lambda request: faithful(request) | {"summary": "The boat runs on batteries."}
    cli("revise", edition.id, message)

    stories = cli("show", edition.id, "--json").json["result"]["stories"]
    assert len(stories) == 4 and towns({"stories": [s for s in stories if "batteries" in s["summary"]]}) == rewritten


def test_a_question_is_answered_from_the_articles_with_a_link(edition, model, cli):
    model.says("The crossing takes 22 minutes. It costs 900 euros.")

    outcome = cli("revise", edition.id, "How long is the crossing from Brill?")

    assert outcome.out == "The crossing takes 22 minutes.\n" and "/page/1" in outcome.err


@pytest.mark.browser
def test_the_desk(edition, open_chat, model, web, cli):
    def stored():
        return cli("show", edition.id, "--json").json["result"]

    def story(number, tab):
        return tab.locator(f".st-key-story-{number}")

    def press(tab, place, label, order):
        place.get_by_role("button", name=label, exact=True).locator("visible=true").first.click()
        headlines = [f"New ferry for {town}" for letter in order for town in TOWNS if town[0] == letter]
        expect(tab.locator(".cr-edition h3")).to_have_text(headlines)
        expect(tab.locator("[data-testid=stApp]")).to_have_attribute("data-test-script-state", "notRunning")

    tab = open_chat(f"/?run={edition.id}")
    send(tab, "drop the third")
    expect(tab.locator(".cr-edition article")).to_have_count(3)
    tab.get_by_role("button", name="Edit at the desk").click()
    story(1, tab).get_by_text("The crossing takes 21").first.click()
    expect(story(1, tab).locator("mark:visible")).to_have_text("crossing takes 21 minutes")
    stale = open_chat(f"/?run={edition.id}&desk=open")
    expect(story(3, stale)).to_be_visible()

    press(tab, story(1, tab), "Down", "BAD")
    press(stale, story(3, stale), "Drop", "BAD")
    expect(stale.get_by_role("alert")).to_contain_text("changed elsewhere")
    press(tab, story(3, tab), "Drop", "BA")
    press(tab, tab, "Undo", "BAD")
    story(3, tab).get_by_role("button", name="Keep").click()
    expect(story(3, tab)).to_contain_text("Kept")
    story(1, tab).get_by_text("Edit, add a note").click()
    story(1, tab).get_by_label("Summary").fill("Brill has a <b>boat</b>.\n\nThe crossing takes 22 minutes.")
    story(1, tab).get_by_label("Note to readers").fill("We tried it.")
    story(1, tab).get_by_role("button", name="Save").click()
    expect(tab.locator(".cr-edition")).to_contain_text("Editor’s note: We tried it.")
    assert "boat&lt;/b&gt;.\n\nThe crossing" in render(as_edition(stored()), "md")
    assert [part["verdict"] for part in stored()["stories"][0]["sentences"]] == ["edited", "supported"]

    model.script = lambda request: faithful(request) | {"summary": "The boat runs on batteries."}
    tab.get_by_role("button", name="Regenerate").click()
    expect(tab.locator(".cr-edition")).to_contain_text("runs on batteries")
    assert ["batteries" in story["summary"] for story in stored()["stories"]] == [False, True, False]
    expect(tab.get_by_role("progressbar")).to_have_count(0)
    story(1, tab).get_by_label("Instruction").fill("mention 2 things")
    story(1, tab).get_by_role("button", name="Rewrite", exact=True).click()
    expect(tab.locator(".cr-edition")).not_to_contain_text("<b>boat</b>")
    expect(tab.get_by_role("progressbar")).to_have_count(0)
    assert "mention 2 things" in model.requests[-1].prompt and stored()["stories"][0]["comment"] == "We tried it."

    tab.get_by_label("A link to add").fill(web.serve("/more", ferry_page(6)))
    press(tab, tab, "Add the link", "BADG")
    expect(tab.get_by_role("progressbar")).to_have_count(0)
    tab.get_by_text("Runners-up").click()
    choose(tab, "Where", "For story 2")
    tab.get_by_role("button", name="Bring in").last.click()
    until(lambda: towns(stored()) == "BEDG" and "batteries" in stored()["stories"][1]["summary"])

    tab.get_by_role("button", name="Back to the chat").click()
    expect(tab.get_by_role("button", name="Edit at the desk")).to_be_visible()
    send(tab, "harbours")
    until(lambda: len(cli("runs", "--json").json) == 2)
