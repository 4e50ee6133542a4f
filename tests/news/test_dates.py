"""Dates from services, feeds and people."""

from datetime import UTC, datetime, timedelta

import pytest

from crewroom.news.dates import is_too_old, parse_date, parse_since

AFTERNOON = datetime(2024, 3, 4, 15, tzinfo=UTC)
MIDNIGHT = datetime(2024, 3, 4, tzinfo=UTC)


def days_ago(moment):
    return round((datetime.now(UTC) - moment) / timedelta(days=1), 2)


@pytest.mark.parametrize(
    "value",
    [
        "2024-03-04T10:00:00-05:00",
        "2024-03-04 15:00:00",
        "20240304T150000Z",
        "Mon, 04 Mar 2024 10:00:00 EST",
        "Mon, 04 Mar 2024 16:00:00 CET",
        "Seg, 04 Março 2024 12:00:00 -0300",
        1_709_564_400,
    ],
)
def test_one_moment_in_each_form(value):
    assert parse_date(value) == AFTERNOON


@pytest.mark.parametrize("value", ["Mar 4, 2024", "4. März 2024", "2024年3月4日"])
def test_a_day_in_words(value):
    assert parse_date(value) == MIDNIGHT


@pytest.mark.parametrize(("value", "days"), [("2 days ago", 2), ("hace 6 horas", 0.25), ("3天前", 3)])
def test_an_age_from_a_service(value, days):
    assert days_ago(parse_date(value)) == days


@pytest.mark.parametrize("value", [None, "", "2024", "May", "second", "12", "4 March", "0001-01-01T00:00:00Z", 1e30])
def test_what_is_no_whole_date_is_none(value):
    assert parse_date(value) is None


@pytest.mark.parametrize(("text", "days"), [("12h", 0.5), ("7d", 7), ("2 weeks", 14), ("3m", 90), ("Yesterday", 1)])
def test_since_an_age(text, days):
    assert days_ago(parse_since(text)) == days


def test_since_a_date_a_month_a_year_or_all():
    assert parse_since("2024-03-04") == MIDNIGHT
    assert parse_since("31.01.2024") == datetime(2024, 1, 31, tzinfo=UTC)
    assert parse_since("March 2024") == datetime(2024, 3, 1, tzinfo=UTC)
    assert parse_since("2024") == datetime(2024, 1, 1, tzinfo=UTC)
    assert parse_since(" All ") is None


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("12", "not an age"),
        ("today", "not an age"),
        ("9999y", "too long ago"),
        ("2024-02-30", "not an age"),
        ("03/04/2024", "either way round"),
        ("2999-01-01", "in the future"),
    ],
)
def test_a_bad_since_is_explained(text, problem):
    with pytest.raises(ValueError, match=problem):
        parse_since(text)


def test_a_date_without_a_time_counts_for_its_whole_day():
    assert not is_too_old(MIDNIGHT, since=AFTERNOON)
    assert is_too_old(MIDNIGHT + timedelta(hours=1), since=AFTERNOON)
    assert not is_too_old(None, since=AFTERNOON)
