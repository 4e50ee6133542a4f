"""What the pages work out for themselves, with no browser."""

from urllib.parse import urlsplit

import pytest

from crewroom.models.usage import Usage
from crewroom.runs.record import Call
from crewroom.runs.usage import totals
from crewroom.ui import markup
from crewroom.ui.settings.mail import smtp_url


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("*all*\n$4", r"\*all\* \$4"),
        ("1. Owls", r"1\. Owls"),
        ("- a - b", r"\- a - b"),
        (":boat: www.x", ":\u2060boat: www\u2060.x"),
        ("a" * 21, "a" * 19 + "…"),
    ],
)
def test_a_label_is_never_read_as_markdown(text, expected):
    assert markup.label(text, width=20) == expected


@pytest.mark.parametrize(
    ("server", "user", "password", "expected"),
    [
        ("mail.example:465", "ann", "", "smtps://ann:old%2F@mail.example:465"),
        ("other.example:465", "ann", "", "smtps://ann:@other.example:465"),
        ("mail.example:465", "a@b", "n/ew", "smtps://a%40b:n%2Few@mail.example:465"),
        ("mail.example:465", "", "", "smtps://mail.example:465"),
        ("", "ann", "new", ""),
    ],
)
def test_the_saved_mail_password_goes_to_no_other_server(server, user, password, expected):
    saved = urlsplit("smtps://ann:old%2F@mail.example:465")

    assert smtp_url("smtps", server, user, password, saved) == expected


def test_a_total_says_when_some_or_all_of_it_is_unknown():
    usages = [
        Usage(calls=1, prompt_tokens=1200, completion_tokens=None, cost=0.25),
        Usage(calls=1, prompt_tokens=34, completion_tokens=None, cost=None),
    ]

    sums = totals([Call(None, "crew", "model", usage) for usage in usages])

    assert sums == {"Calls": "2", "Tokens in": "1,234", "Tokens out": "unknown", "Cost": "$0.2500+"}
