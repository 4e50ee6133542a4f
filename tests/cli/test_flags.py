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
