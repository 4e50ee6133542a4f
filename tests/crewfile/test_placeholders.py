"""`{name}` in a crew file."""

import random
from urllib.parse import unquote

import httpx
import pytest

from crewroom.crewfile.placeholders import escape, fill, fill_text, names_in
from crewroom.errors import RunError

SCOPE = {"count": 3, "topic": "{count} owls", "hits": [{"title": "A"}, None, {"title": "B"}], "skipped": None}


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("{count}", 3),
        (" {count}\n", 3),
        ("{count}{count}", "33"),
        ("On {topic}", "On {count} owls"),
        ("{{count}}", "{count}"),
        ('{"count": 1} { count } {1}', '{"count": 1} { count } {1}'),
        ("{hits.title}", ["A", "B"]),
        ("{skipped.title}", None),
        ({"{count}": ["{count}", 5, None]}, {"{count}": [3, 5, None]}),
    ],
)
def test_a_template_is_filled(template, expected):
    assert fill(template, SCOPE) == expected


def test_a_missing_field_is_named_with_those_that_there_are():
    with pytest.raises(RunError, match=r"\{hits.titel\}: the value has no field 'titel'. It has: title\."):
        fill("{hits.titel}", SCOPE)


def test_names_are_found_at_any_depth_but_not_in_doubled_braces():
    assert list(names_in({"a": ["{one.field} {{two}}", {"b": "{three}"}], "c": 4})) == ["one", "three"]


def test_escaping_spares_the_names_given():
    assert escape(["{count} {other}"], but={"count"}) == ["{count} {{other}}"]


def test_any_text_comes_back_unchanged_as_a_value_or_when_escaped():
    chance = random.Random(2)
    for _ in range(1000):
        text = "".join(chance.choices(["{", "}", "count", "{count}", "a.b", " ", "é", "\\1"], k=chance.randint(0, 8)))

        assert fill_text("<{text}>", SCOPE | {"text": text}) == f"<{text}>"
        assert fill_text(escape(text, but=()), SCOPE) == text


def test_the_first_alternative_that_is_not_null_is_taken():
    scope = {"skipped": None, "ran": {"reply": "Yes", "count": 0}}

    assert fill("{skipped.reply or ran.reply}!", scope) == "Yes!"
    assert fill("{ran.absent or ran.count or ran.reply}", scope) == 0
    assert fill(["{yes or no}", "{{skipped or ran}}"], scope) == ["{yes or no}", "{skipped or ran}"]


def test_a_value_keeps_to_its_place_in_a_url():
    chance = random.Random(3)
    for _ in range(300):
        value = "".join(chance.choices("./?#&=% a\\@:é", k=chance.randint(1, 4)))
        url = httpx.URL(fill_text("{base}/a/{v}/b?q={v}", {"base": "http://desk.example", "v": value}, is_a_url=True))

        parts = url.raw_path.decode().partition("?")[0].split("/")
        assert (url.host, list(map(unquote, parts)), dict(url.params)) == (
            "desk.example",
            ["", "a", value, "b"],
            {"q": value},
        )
