"""Reading a message about an edition: the exact commands, and what the steps of any reading change."""

import random

import pytest
from editions import edition_of, story_of

from crewroom.desk.changes import plan_change
from crewroom.desk.commands import is_a_yes, parse_command
from crewroom.desk.intents import Intent, SmallReading
from crewroom.desk.reading import small_models_prompt
from crewroom.errors import InputError
from crewroom.models.answers import strict_schema

STORIES = [
    story_of(number, headline=f"{town} ferry")
    for number, town in enumerate(["Ashby", "Brill", "Corran", "Dunwell", "Eskdale", "Fenby"])
]
EDITION = edition_of(*STORIES[:4], runners_up=STORIES[4:])


def outcome(steps, message=""):
    """Each story's initial in the new order, in lower case if it is to be rewritten."""
    change = plan_change(Intent(steps=steps).steps, EDITION, message)
    return "".join(
        story.headline[0].lower() if story.sources[0].url in change.rewrites else story.headline[0]
        for story in change.edition.stories
    )


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("Drop the third.", "ABD"),
        ("please remove stories 1 and 4", "BC"),
        ("drop the Brill story", "ACD"),
        ("drop all but the first", "A"),
        ("drop the second to last", "ABD"),
        ("drop 2-3", "AD"),
        ("drop the last two", "AB"),
        ("keep only the first three", "ABC"),
        ("删除第二条", "ACD"),
        ("把第3条移到最前", "CABD"),
        ("move the last to the top", "DABC"),
        ("move story 1 down two", "BCAD"),
        ("move the second to last up", "ACBD"),
        ("move 4 above 2", "ADBC"),
        ("move 1 after 3", "BCAD"),
        ("move 4 to place 2", "ADBC"),
        ("swap 1 and 2", "BACD"),
        ("shorter", "abcd"),
        ("Regenerate the stories", "abcd"),
        ("shorten all but the first", "Abcd"),
        ("make the second more formal", "AbCD"),
        ("Rewrite story 3: mention 2 things", "ABcD"),
    ],
)
def test_an_exact_command_needs_no_model(message, expected):
    assert outcome([parse_command(message, EDITION)]) == expected


def test_a_story_may_be_named_by_a_word_of_its_articles_own_headline():
    edition = EDITION.model_copy(deep=True)
    edition.stories[2].sources[0].title = "Paddle steamer returns"

    change = plan_change(Intent(steps=[drop("steamer")]).steps, edition, "")

    assert [story.headline[0] for story in change.edition.stories] == ["A", "B", "D"]


@pytest.mark.parametrize(
    "message",
    [
        "drop in oil prices",
        "don't drop the third",
        "drop the third?",
        "drop the third and make the first shorter",
        "drop the ferry story",
        "remove the last sentence of story 2",
        "shorter working weeks",
        "rewrite history",
        "make America great",
        "stop and search",
        "great lakes",
        "Who paid for it?",
    ],
)
def test_a_message_that_only_holds_a_command_is_none(message):
    assert parse_command(message, EDITION) is None


def test_the_instruction_of_a_rewrite_keeps_its_words():
    assert parse_command("rewrite 2: Say NASA,\nnot 3: nasa", EDITION).how == "Say NASA, not 3: nasa"


def test_a_yes_is_the_whole_message():
    assert is_a_yes("Looks good, thanks!")
    assert not is_a_yes("looks good but too long")


def test_any_mix_of_the_commands_words_is_none_or_is_refused_or_loses_no_story():
    verbs = ["drop", "move", "swap", "rewrite"]
    words = ["the first", "last", "all but", "and", "to", "up", "0", "1", "4", "99", "-", ":", "²", "٣", "two"]
    rng = random.Random(1)
    changes = 0
    for _ in range(4000):
        message = " ".join([rng.choice(verbs), *rng.choices(words, k=rng.randint(0, 3))])
        command = parse_command(message, EDITION)
        try:
            edition = plan_change([command], EDITION, message).edition if command else None
        except InputError:
            continue
        if edition:
            changes += 1
            assert sorted(story.id for story in edition.stories + edition.runners_up) == sorted(s.id for s in STORIES)
    assert changes > 100


def drop(*stories):
    return {"do": "drop", "stories": stories}


def rewrite(*stories, do="rewrite"):
    return {"do": do, "stories": stories, "how": "shorter"}


def move(story, to):
    return {"do": "move", "story": story, "to": to}


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([drop("second last", "last")], "AB"),
        ([drop("corran", "1")], "BD"),
        ([drop(1), drop(2), drop(1)], "CD"),
        ([drop(1), rewrite(3)], "BcD"),
        ([move(4, "top"), drop(1)], "DBC"),
        ([drop(1), {"do": "swap", "stories": [2, 4]}], "DCB"),
        ([{"do": "rewrite_all", "how": ""}, drop(2)], "acd"),
        ([rewrite("Brill", do="rewrite_all_except")], "aBcd"),
        ([drop(2), {"do": "add", "about": ""}], "ACDE"),
        ([{"do": "add", "about": "Fenby"}], "ABCDF"),
    ],
)
def test_each_step_means_the_stories_as_the_editor_saw_them(steps, expected):
    assert outcome(steps) == expected


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ([drop(1), drop(9)], "has 4 stories"),
        ([drop(0)], "has 4 stories"),
        ([drop()], "Say which story"),
        ([drop("ferry")], "Several stories"),
        ([drop("volcanoes")], "No story is about “volcanoes”"),
        ([drop(1, 2, 3, 4)], "at least one story"),
        ([drop(1), move(1, "end")], "both dropped and moved"),
        ([move(1, "top")], "like that already"),
        ([{"do": "swap", "stories": [2]}], "two stories"),
        ([{"do": "retitle", "title": " "}], "title is empty"),
        ([{"do": "add", "about": "volcanoes"}], "No story is about"),
    ],
)
def test_a_reading_that_cannot_be_done_says_why(steps, cause):
    with pytest.raises(InputError, match=cause):
        outcome(steps)


def test_a_link_comes_from_the_message_and_not_from_the_model():
    steps = Intent(steps=[{"do": "add", "about": "https://made.up/"}]).steps

    assert plan_change(steps, EDITION, "also https://example.org/A thanks").links == ["https://example.org/A"]


def test_the_prompts_of_two_editions_differ_only_near_the_end():
    one = small_models_prompt("meh", EDITION)
    other = small_models_prompt("meh", edition_of(STORIES[5]))

    [place] = [index for index, turn in enumerate(one) if turn != other[index]]
    assert place > 0.8 * len(one)
    assert "1. Ashby ferry\n2. Brill ferry" in one[place]["content"]


def test_a_small_model_has_to_say_what_a_message_means_before_it_gives_steps():
    assert strict_schema(SmallReading)["required"] == ["meaning", "steps"]
