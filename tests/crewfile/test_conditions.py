"""A task's `when`."""

import operator
import random

import pytest

from crewroom.crewfile.conditions import Condition
from crewroom.errors import RunError

SCOPE = {
    "count": 4,
    "price": "10.0",
    "verdict": " Yes.",
    "refusal": "No.",
    "hits": ["a", "b"],
    "nothing": [],
    "skipped": None,
    "story": {"kind": "Breaking news"},
    "tricky": "1 == 1",
}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{verdict}", True),
        ("verdict", True),
        ("{refusal}", False),
        ("{nothing}", False),
        ("{skipped}", False),
        ("not {skipped.field}", True),
        ("not hits", False),
        ("{verdict} == yes", True),
        ("{verdict} != 'YES'", False),
        ("{price} == 10", True),
        ("{price} > 9", True),  # As text, "10.0" would come before "9".
        ("{hits} == 2", True),
        ("{hits} >= {count}", False),
        ("{story.kind} == 'breaking news'", True),
        ('{story.kind} contains "NEWS"', True),
        ("not {hits} contains c", True),
        ("{tricky} == 1", False),
        ("{count} > 3 and {verdict}", True),
        ("{count} > 3 and not {verdict}", False),
        ("{verdict} or {refusal} and {skipped}", True),
        ("{refusal} and {verdict} or {skipped}", False),
        ("{skipped} and {skipped} > 3", False),
        ("{story.kind} in [sport, breaking news]", True),
        ("{story.kind} in ['breaking, news', \"this or that\"]", False),
        ("{story.kind} not in [sport] and {count} in [3,4]", True),
        ("not {skipped} in [a, b]", True),
        ("a in {hits}", True),
        ("{skipped or count} == 4", True),
        ("{story.kind} == 'news or sport'", False),
    ],
)
def test_a_condition_has_its_known_value(text, expected):
    assert Condition.parse(text).holds(SCOPE) is expected


@pytest.mark.parametrize("text", ["", "{a} = 1", "{a} and", "({a} or {b}) and {c}", "{a} == two words", "{a", "== 1"])
def test_any_other_form_is_refused_with_examples(text):
    with pytest.raises(ValueError, match="write it as"):
        Condition.parse(text)


def test_words_cannot_be_ordered():
    with pytest.raises(RunError, match="cannot compare 'Breaking news' with '3' as numbers"):
        Condition.parse("{story.kind} > 3").holds(SCOPE)


def test_the_names_of_both_sides_are_found():
    assert Condition.parse("not story.kind == {verdict}").names == ["story", "verdict"]


def test_numbers_compare_as_in_python():
    chance = random.Random(1)
    comparisons = {"<": "lt", "<=": "le", ">": "gt", ">=": "ge", "==": "eq", "!=": "ne"}
    for _ in range(300):
        left, right = (chance.randint(-4, 4) / 2 for _ in range(2))
        sign, name = chance.choice(list(comparisons.items()))
        text = chance.choice(["", " "]).join(["{left}", sign, str(right)])
        scope = {"left": chance.choice([left, str(left)])}

        assert Condition.parse(text).holds(scope) is getattr(operator, name)(left, right), (text, scope)
        assert Condition.parse(f"not {text}").holds(scope) is not getattr(operator, name)(left, right)
