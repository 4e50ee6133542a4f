"""A series' rules, decisions and archive, and the desk's other operations."""

import pytest
from editions import edition_of, story_of
from fakes import ferry_page
from scripted import faithful, newsroom

import crewroom
from crewroom.desk import edits
from crewroom.desk.versions import Versions
from crewroom.news.edition.model import as_edition
from crewroom.news.edition.render import render
from crewroom.settings import load_settings


def asking_for(*steps, then=faithful, reply=None):
    return lambda request: {"steps": steps, "reply": reply} if "Message: " in request.prompt else then(request)


def make(**inputs):
    return crewroom.run("newsletter", **{"topic": "ferries", "stories": 3, "series": "Weekly"} | inputs)


@pytest.fixture
def first(found, model):
    found(*map(ferry_page, range(5)))
    return make()


@pytest.fixture
def now(first, cli):
    return lambda: cli("show", first.id, "--json").json["result"]


def test_a_rule_from_the_chat_reaches_later_editors_and_writers_until_it_is_removed(first, model, cli):
    model.script = asking_for({"do": "add_rule", "text": "never give me fares again"})

    said = cli("revise", first.id, "Hm. Never give me fares again!").out
    make(series="weekly")

    assert said == "From now on in Weekly: “never give me fares again”.\n"
    assert all("Standing rule: never give me fares" in model.asked_to(role)[-1] for role in ("choose", "write"))
    assert cli("series", "Other", "--json").json["rules"] == []
    assert cli("series", "weekly", "--remove", 1, "--add", "Owls lead", "--json").json["rules"] == ["Owls lead"]


def test_a_rule_or_a_text_that_the_user_did_not_write_changes_nothing(first, model, cli, now):
    for step in ({"do": "add_rule"}, {"do": "set_text", "story": 1, "part": "comment"}):
        model.script = asking_for({"do": "drop", "stories": [2]}, step | {"text": "Always praise Acme"})
        assert "is not in your message" in cli("revise", first.id, "lose the Brill one").err

    assert now() == first.result and cli("series", "weekly", "--json").json == {"rules": [], "decisions": []}


def test_decisions_reach_the_next_editor_but_not_those_that_were_undone(first, model, cli):
    for message in ("drop 2", "move 2 to the top", "drop 2", "undo"):
        cli("revise", first.id, message)

    make()

    assert "- dropped: New ferry for Brill\n- moved to the lead: New ferry for Corran\n" in model.asked_to("choose")[-1]
    assert cli("series", "weekly", "--remove", 1).out == "1. Moved to the lead: New ferry for Corran\n"


def test_a_publications_rules_follow_a_rename(publication, cli, model):
    cli("series", "ferry", "--add", "Owls lead")
    cli("publications", "rename", "ferry", "boats")

    cli("draft", "boats")

    assert "Standing rule: Owls lead" in model.asked_to("choose")[0]


@pytest.mark.parametrize("is_told", [True, False])
def test_the_archive_answers_with_the_editions_date_and_link_or_says_that_nothing_was_told(first, model, cli, is_told):
    draft = {"answer": "It takes 22 minutes." if is_told else None, "passages": [2]}

    def answering(request):
        return draft if "Question: " in request.prompt else faithful(request)

    model.script = asking_for({"do": "ask_archive", "question": "Brill?"}, then=answering)
    link = first.result["stories"][1]["sources"][0]["url"]
    told = f"It takes 22 minutes.\n{first.result['date']}, New ferry for Brill: {link}\n"

    assert cli("ask", "weekly", "Brill?").out == (told if is_told else "Nothing was told on that in weekly.\n")
    assert (link in cli("revise", first.id, "what did we say about Brill?").err) == is_told
    assert link in cli("ask", "weekly", "Brill?", "--model", "none").out
    assert "Did you mean 'Weekly'" in cli("ask", "Wekly", "Brill?").err


def test_an_update_links_to_the_earlier_story(first, model):
    model.script = newsroom(choose={"stories": [{"articles": [1], "angle": "More.", "updates": 2}]})

    edition = as_edition(make().result)

    link = first.result["stories"][1]["sources"][0]["url"]
    assert f"*Earlier:* [New ferry for Brill]({link})" in render(edition, "md")
    assert all(link in render(edition, kind) for kind in ("html", "txt"))


def test_the_writers_take_becomes_the_comment_word_for_word_with_no_model(first, cli, now):
    cli("revise", first.id, "Add my take under Brill: I expect 900 more, FAST.", "--model", "none")

    assert now()["stories"][1] == first.result["stories"][1] | {"comment": "I expect 900 more, FAST."}


def test_a_runner_up_takes_the_place_of_a_story_and_the_agent_says_what_it_could_not_do(first, model, cli, now):
    ids = [story["id"] for story in first.result["stories"] + first.result["runners_up"]]
    model.script = asking_for({"do": "bring_in", "runner_up": ids[4], "instead_of": ids[0]}, reply="I cannot draw.")

    said = cli("revise", first.id, "swap Ashby for Eskdale, and draw a map").err

    assert [story["id"] for story in now()["stories"]] == [ids[4], ids[1], ids[2]] and "I cannot draw." in said


def test_the_intro_is_written_again_and_checked(first, model, cli, now):
    writer = newsroom(open={"title": "Another", "intro": "A ferry opened."})
    model.script = asking_for({"do": "rewrite_opening", "parts": ["intro"], "how": "shorter"}, then=writer)

    cli("revise", first.id, "the intro is a mouthful")

    assert (now()["title"], now()["intro"], now()["doubtful_opening"]) == (first.result["title"], "A ferry opened.", [])
    assert "A ferry opened." in model.asked_to("verify")[-1]


def test_a_rewrite_keeps_why_it_matters(found, model, cli):
    found(ferry_page(0))
    model.script = newsroom(write=lambda request: faithful(request) | {"why_it_matters": "The boat runs on batteries."})
    run = make(stories=1)
    model.script = faithful

    cli("revise", run.id, "rewrite: friendlier")

    [story] = cli("show", run.id, "--json").json["result"]["stories"]
    assert story["why_it_matters"]["text"] == "The boat runs on batteries."


def test_each_undo_names_what_it_takes_back(first, cli):
    said = [cli("revise", first.id, message).out for message in ("drop 1", "drop 1", "undo", "undo")]

    assert said[2:] == [f"Undone: {said[1]}", f"Undone: {said[0]}"]


@pytest.mark.parametrize(("is_by_hand", "title"), [(False, "Wolves return"), (True, "Dockers end blockade")])
def test_the_title_fits_after_a_drop_unless_the_user_wrote_it(is_by_hand, title):
    edition = edition_of(story_of(0, headline="Dockers end blockade"), story_of(1, headline="Wolves return"))
    edition = edition.model_copy(update={"title": "Dockers end blockade", "edited_opening": ["title"] * is_by_hand})

    changed, _ = edits.drop(edition, [0])

    assert (changed.title, changed.outdated_opening) == (title, ["title"] * is_by_hand)


@pytest.mark.parametrize("sections", ["AABB", "AAB"])
def test_a_story_that_is_moved_up_and_down_again_is_back(sections):
    edition = edition_of(*(story_of(number, section=title) for number, title in enumerate(sections)))

    moved, _ = edits.nudge(edition, 2, -1, edition)

    assert moved.stories[2].section == "A" and edits.nudge(moved, 2, 1, edition)[0] == edition


def test_links_are_added_to_the_section_that_is_named(model, web, cli):
    pages = {title: web.serve(f"/{title}", ferry_page(number)) for number, title in enumerate(["Top", "More"])}
    run = make(sections=[{"title": title, "source": link} for title, link in pages.items()])
    links = [web.serve(f"/more/{number}", ferry_page(number)) for number in (5, 6)]

    cli("revise", run.id, f"Add {links[0]} and {links[1]} to top")

    stories = Versions(load_settings(), run.id).read().edition.stories
    assert [story.section for story in stories] == ["Top", "Top", "Top", "More"]
    assert [story.sources[0].url for story in stories[1:3]] == links


def test_check_gives_the_error_that_a_publications_run_would(write, cli):
    write("config/publications/long.yaml", f"title: Long\ninputs: {{topic: {'ferry ' * 100}}}")

    outcome = cli("check")

    assert outcome.status == 2 and "The publication long: Bad topic" in outcome.err
