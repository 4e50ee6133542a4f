"""Reading a model's reply."""

import json
import random

import pytest
from pydantic import BaseModel

from crewroom.models.answers import json_in, parse_answer, validation_errors, without_reasoning


class Story(BaseModel):
    headline: str
    words: int


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("<think>Hm.</think>\nYes.", "Yes."),
        ("Hm.</thinking> Yes.", "Yes."),
        ("<think>Hm, and then", ""),
        (" Yes. ", "Yes."),
    ],
)
def test_reasoning_is_removed(reply, answer):
    assert without_reasoning(reply) == answer


@pytest.mark.parametrize(
    "reply",
    [
        '{"headline": "Ferry", "words": 2} Use {braces} freely.',
        'Sure!\n```json\n{"headline": "Ferry", "words": 2,}\n```\nThat\'s all.',
        "{'headline': 'Ferry', 'words': 2}",
        "{“headline”: “Ferry”, “words”: 2}",
        '{headline: "Ferry", words: 2}',
        '{"headline": "Ferry"\n"words": 2}',
        '{"headline": "Ferry", // a comment\n"words": 2}',
    ],
)
def test_wrapping_and_slips_make_no_difference(reply):
    assert parse_answer(reply, Story) == Story(headline="Ferry", words=2)


def test_quotes_that_were_not_escaped_stay_in_the_text():
    assert json_in('{"a": "She said "stop", and left.", "b": 1}') == {"a": 'She said "stop", and left.', "b": 1}


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "I cannot answer that.",
        "Write {name} or {key: value} here.",
        "[1, 2]",
        '{"headline": "Ferry", "words": 2',
        '{"words": 2, "headline": "The ferry did not',
        '{"words": 2, "headline": "Use {braces} and } when',
        '{"words": 2, "headline": "Ferry}',
        '{"story": {"headline": "Ferry", "words": 2}, "more": ',
        '{"headline": }',
        pytest.param('{"a":' * 5000 + "1" + "}" * 5000, id="deep"),
    ],
)
def test_prose_and_unfinished_objects_give_nothing(reply):
    assert json_in(reply) is None
    assert parse_answer(reply, Story) is None and validation_errors(reply, Story) == []


def test_each_field_that_does_not_fit_is_named():
    first, second = validation_errors('{"words": "many"}', Story)

    assert first == "headline: Field required." and second.startswith("words: Input should be a valid integer")


def some_object(chance, pieces, depth=2):
    def text():
        return " ".join(chance.choices(pieces, k=chance.randint(0, 4)))

    def value():
        inner = some_object(chance, pieces, depth - 1) if depth else None
        return chance.choice([text(), text(), chance.randint(-9, 999), True, [text(), text()], inner])

    return {key: value() for key in chance.sample(["one", "two", "three"], chance.randint(1, 3))}


def test_no_beginning_of_an_object_is_taken_for_a_whole_one():
    chance = random.Random(1)
    for _ in range(150):
        data = some_object(chance, ["ferry", "}", "{", '"', "'", "\\", "\n", "渡船", "”", '"}', ","])
        whole = json.dumps(data, ensure_ascii=False, indent=chance.choice([None, 2]))

        assert json_in(f"```json\n{whole}\n```") == data
        for text in (whole, repr(data)):
            assert [text[:end] for end in range(len(text)) if json_in(text[:end]) is not None] == []


def test_a_repair_changes_no_value():
    chance = random.Random(2)
    for _ in range(300):
        data = some_object(chance, ["ferry", "it's", "3.5%", "one, two", "Note:", "渡船", "[3]", '"so"', "{x}"])
        with_trailing_comma = json.dumps(data, ensure_ascii=False)[:-1] + ",}"

        assert json_in(with_trailing_comma) == data


@pytest.mark.parametrize(
    "answer",
    [
        "Models write a <think> tag first.",
        "Wrap it as <think>notes</think>, then answer.",
        "Close it with </think> at the end.",
        "The tag `</think>` ends it.",
        "End it with **</think>** and go on.",
        '{"tag": "notes</think>"}',
    ],
)
@pytest.mark.parametrize("reasoning", ["", "<think>Hm.</think>\n\n"])
def test_a_tag_that_the_answer_mentions_stays(reasoning, answer):
    assert without_reasoning(reasoning + answer) == answer
