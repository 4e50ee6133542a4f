"""A crew's inputs on the command line."""

import pytest

from crewroom.cli.flags import parse_inputs
from crewroom.crewfile.spec import InputSpec

INPUTS = {
    "topic": InputSpec(),
    "trip_length": InputSpec(type="integer"),
    "source": InputSpec(type="list"),
    "brief": InputSpec(type="boolean"),
}


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["deep", "sea"], {"topic": "deep sea"}),
        (["-5 degrees"], {"topic": "-5 degrees"}),
        (["--topic=a=b"], {"topic": "a=b"}),
        (["--trip-length", "-3"], {"trip_length": "-3"}),
        (["--trip_length=3", "--trip-length=4"], {"trip_length": "4"}),
        (["--source", "a", "owls", "--source=b"], {"source": ["a", "b"], "topic": "owls"}),
        (["--brief"], {"brief": "true"}),
        (["--brief", "owls"], {"brief": "true", "topic": "owls"}),
        (["--brief", "No", "owls"], {"brief": "No", "topic": "owls"}),
    ],
)
def test_flags_and_words_become_inputs(arguments, expected):
    assert parse_inputs(arguments, INPUTS) == expected


def test_help_after_a_crews_name_lists_its_flags_and_starts_nothing(cli):
    own = cli("run", "newsletter", "--help")

    assert own.status == 0 and "--model" in own.out and "--why-it-matters" in own.out
    assert "How many stories? (default: 5)" in own.out and "--stories" not in cli("run", "--help").out
    assert cli("run").status == 2 and cli("runs", "--json").json == []
