"""Editing an edition: by a message, and at the desk in Chromium."""

import pytest
from browser import expect, send
from fakes import TOWNS, ferry_page
from processes import until
from scripted import faithful, in_markdown, paraphrasing, rounding, silent

import crewroom
from crewroom.desk.follow_ups import follow_ups
from crewroom.news.edition.model import as_edition
from crewroom.news.edition.render import render
from crewroom.settings import load_settings
from crewroom.store.database import open_database


def towns(edition):
    return "".join(story["headline"].split()[-1][0] for story in edition["stories"])


def saying(text):
    return lambda _request: text


def reading(*steps, then=faithful):
    """A script that reads any message as these steps."""
    return lambda request: {"steps": steps} if "Message: " in request.prompt else then(request)


def on_batteries(request):
    return faithful(request) | {"summary": "The boat runs on batteries."}


@pytest.fixture
def edition(found, model):
    found(*map(ferry_page, range(5)))
    return crewroom.run("newsletter", topic="ferries", stories=4)


def stories_of(edition, cli):
    return cli("show", edition.id, "--json").json["result"]["stories"]


def test_messages_change_the_edition_without_a_model(edition, model, cli):
    orders = {"Drop the third.": "ABD", "move the last to the top": "DAB", "undo": "ABD", "undo that": "ABCD"}
    for message, order in orders.items():
        assert cli("revise", edition.id, message).status == 0
        assert towns({"stories": stories_of(edition, cli)}) == order

    assert len(model.requests) == 7
    assert len(cli("runs", "--json").json) == 1


def test_an_edit_is_posted_once_and_is_the_result_of_its_run(edition, cli):
    cli("revise", edition.id, "drop the third")

    [run] = follow_ups(open_database(load_settings()), edition.id)
    assert [message.text for message in run.messages] == [run.result] == ["Dropped “New ferry for Corran”."]


def test_a_message_that_makes_no_sense_says_why_and_is_not_stored(edition, cli):
    outcome = cli("revise", edition.id, "drop the ninth")

    assert outcome.status == 2
    assert "has 4 stories" in outcome.err
    assert follow_ups(open_database(load_settings()), edition.id) == []


@pytest.mark.parametrize(("message", "rewritten"), [("shorter", "ABCD"), ("cut the second one down a bit", "B")])
def test_a_message_rewrites_the_stories_that_it_names(edition, model, cli, message, rewritten):
    model.script = reading({"do": "rewrite", "stories": [2], "how": "shorter"}, then=on_batteries)
    cli("revise", edition.id, message)

    stories = stories_of(edition, cli)
    assert len(stories) == 4
    assert towns({"stories": [story for story in stories if "batteries" in story["summary"]]}) == rewritten


def test_two_wishes_are_read_by_one_call_and_taken_back_by_one_undo(edition, model, cli):
    steps = [{"do": "drop", "stories": [1]}, {"do": "rewrite", "stories": [3], "how": "plainer"}]
    model.script = reading(*steps, then=on_batteries)

    outcome = cli("revise", edition.id, "ok lose the opener, and 3 is hard to follow")

    assert "Dropped “New ferry for Ashby”" in outcome.out
    assert "Wrote “New ferry for Corran”" in outcome.out
    assert ["batteries" in story["summary"] for story in stories_of(edition, cli)] == [False, True, False]
    [prompt] = model.asked("lose the opener")
    assert "3. New ferry for Corran" in prompt
    cli("revise", edition.id, "undo")
    assert stories_of(edition, cli) == edition.result["stories"]


def test_try_again_repeats_the_last_rewrite(edition, model, cli):
    cli("revise", edition.id, "rewrite 2: mention the fare")

    cli("revise", edition.id, "try again")

    assert ["Brill" in prompt for prompt in model.asked("mention the fare")] == [True, True]
    assert len(model.requests) == 7 + 4


def test_any_other_reading_changes_nothing_and_starts_nothing(edition, model, cli):
    readings = [
        ([{"do": "remark"}], 0, "Nothing was changed"),
        ([{"do": "approve"}], 0, "Nothing was changed"),
        ([], 0, "Nothing was changed"),
        ([{"do": "new_edition", "topic": "owls"}], 0, "`crewroom run`"),
        ([{"do": "question", "about": "owls"}], 0, "say nothing on that"),
        ([{"do": "drop", "stories": ["Venus"]}], 1, "Which one do you mean?"),
        ([{"do": "drop", "stories": [1]}, {"do": "drop", "stories": [9]}], 1, "has 4 stories"),
        ([{"do": "drop", "stories": [1]}, {"do": "undo"}], 1, "a message of its own"),
        ([{"do": "dance"}], 1, "not JSON of the form"),
    ]
    for steps, status, said in readings:
        model.script = reading(*steps)
        outcome = cli("revise", edition.id, "well")
        assert outcome.status == status
        assert said in outcome.err

    assert stories_of(edition, cli) == edition.result["stories"]
    assert len(cli("runs", "--json").json) == 1


def test_with_no_model_another_message_gets_the_commands(edition, cli):
    outcome = cli("revise", edition.id, "too long", "--model", "none")

    assert outcome.status == 2
    assert "“drop the third”" in outcome.err


def test_a_rewrite_may_paraphrase_and_come_in_markdown(edition, model, cli):
    model.script = in_markdown(paraphrasing())

    cli("revise", edition.id, "rewrite the first")

    summary = stories_of(edition, cli)[0]["summary"]
    assert summary == "On Monday, Ashby's harbour launched a new ferry service. The trip lasts 21 minutes."


def test_a_rewrite_loses_the_sentence_in_which_21_became_nearly_20(edition, model, cli):
    model.script = rounding()

    cli("revise", edition.id, "rewrite the first")

    story = stories_of(edition, cli)[0]
    assert story["summary"] == "The harbour of Ashby opened a new ferry route on Monday."
    assert "Left out 1 sentence" in story["note"]


def test_a_silent_model_leaves_the_story_as_it_was(edition, model, cli):
    model.script = silent

    outcome = cli("revise", edition.id, "rewrite the first")

    assert outcome.status == 1
    assert "answer was empty" in outcome.err
    assert stories_of(edition, cli) == edition.result["stories"]


@pytest.mark.parametrize(
    ("script", "reply"),
    [
        (saying("The crossing takes 22 minutes. It costs 900 euros."), "The crossing takes 22 minutes."),
        (paraphrasing(saying("The crossing takes 22 minutes.")), "The trip lasts 22 minutes."),
        (in_markdown(saying("The crossing takes 22 minutes.")), "The crossing takes 22 minutes."),
    ],
    ids=["inventing", "paraphrasing", "in Markdown"],
)
def test_a_question_is_answered_from_the_articles_with_a_link(edition, model, cli, script, reply):
    def answering(request):
        return {"answer": script(request), "passages": [1]} if "Question: " in request.prompt else faithful(request)

    model.script = reading({"do": "question", "about": "Brill"}, then=answering)

    outcome = cli("revise", edition.id, "How long is the crossing from Brill?")

    assert outcome.out == f"{reply}\n"
    assert "/page/1" in outcome.err


@pytest.mark.browser
def test_the_desk(edition, open_chat, model, web, cli):
    def stored():
        return cli("show", edition.id, "--json").json["result"]

    def story(number, tab):
        return tab.locator(".cr-edition article").nth(number - 1)

    def button(place, label):
        return place.get_by_role("button", name=label, exact=True)

    def shows(tab, order):
        headlines = [f"New ferry for {town}" for letter in order for town in TOWNS if town[0] == letter]
        expect(tab.locator(".cr-edition h3")).to_have_text(headlines)
        expect(tab.locator(".cr-desk")).to_have_attribute("aria-busy", "false")
        expect(tab.locator(".cr-at-work")).to_have_count(0)

    def press(tab, place, label, order):
        button(place, label).press("Enter")  # A second click on the same spot would count as a double click.
        shows(tab, order)

    tab = open_chat(f"/?run={edition.id}")
    send(tab, "drop the third")
    shows(tab, "ABD")
    tab.get_by_role("button", name="Open the desk").click()
    expect(tab.get_by_role("button", name="Back to the chat")).to_be_visible()
    story(1, tab).get_by_text("The crossing takes 21").first.click()
    expect(story(1, tab).locator("mark:visible")).to_have_text("crossing takes 21 minutes")
    stale = open_chat(f"/?run={edition.id}&desk")
    shows(stale, "ABD")

    button(story(2, tab), "Edit").click()
    story(2, tab).get_by_label("Summary").fill("Brill has a <b>boat</b>.\n\nThe crossing takes 22 minutes.")
    story(2, tab).get_by_label("Note to readers").fill("We tried it.")
    press(tab, story(1, tab), "Down", "BAD")
    press(stale, story(3, stale), "Drop", "BAD")
    expect(stale.get_by_role("alert")).to_contain_text("changed elsewhere")
    button(story(2, tab), "Drop").dblclick(delay=300)
    shows(tab, "BD")
    press(tab, tab, "Undo", "BAD")
    button(story(3, tab), "Rewrite").click()
    story(3, tab).get_by_role("button", name="keep it as it is").click()
    expect(story(3, tab)).to_contain_text("Kept")
    button(story(1, tab), "Save").click()
    expect(tab.locator(".cr-edition")).to_contain_text("Editor’s note: We tried it.")
    assert "boat&lt;/b&gt;.\n\nThe crossing" in render(as_edition(stored()), "md")
    assert [part["verdict"] for part in stored()["stories"][0]["sentences"]] == ["edited", "supported"]

    model.script = lambda request: faithful(request) | {"summary": "The boat runs on batteries."}
    button(tab, "Regenerate").click()
    expect(story(2, tab).locator(".cr-mark").first).to_have_text("The boat runs on batteries.")
    assert ["batteries" in story["summary"] for story in stored()["stories"]] == [False, True, False]
    shows(tab, "BAD")
    button(story(1, tab), "Rewrite").click()
    story(1, tab).get_by_label("Instruction").fill("mention 2 things")
    button(story(1, tab), "Rewrite it").click()
    expect(tab.locator(".cr-edition")).not_to_contain_text("<b>boat</b>")
    shows(tab, "BAD")
    assert "mention 2 things" in model.asked_to("write")[-1] and stored()["stories"][0]["comment"] == "We tried it."

    button(tab, "Add a link").click()
    tab.get_by_label("A link to add").fill(web.serve("/more", ferry_page(6)))
    press(tab, tab, "Add the link", "BADG")
    tab.get_by_text("Runners-up").click()
    tab.get_by_label("Where").last.select_option(label="For story 2")
    press(tab, tab.locator(".cr-runner-up").last, "Bring in", "BEDG")
    assert "batteries" in stored()["stories"][1]["summary"]
    press(tab, tab, "Undo", "BADG")

    tab.get_by_role("button", name="Back to the chat").click()
    expect(tab.get_by_role("button", name="Open the desk")).to_be_visible()
    model.script = reading({"do": "new_edition", "topic": "harbours"})
    send(tab, "harbours")
    until(lambda: len(cli("runs", "--json").json) == 2)
