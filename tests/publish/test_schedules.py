"""When a publication is due, and that DBOS makes one draft for each such time."""

import subprocess
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from dbos import DBOSClient
from dbos._scheduler import _ScheduleEntry
from processes import until
from sqlalchemy import true, update

from crewroom.publish.drafts import list_drafts
from crewroom.publish.publications import load_publication
from crewroom.publish.scheduling import draft_if_due, last_problem
from crewroom.runs.queue import APPLICATION, queue_url
from crewroom.schedule import Schedule
from crewroom.settings import load_settings
from crewroom.store.database import open_database
from crewroom.store.tables import schedules

DAILY = 'schedule: {cron: "0 7 * * *"}'


def utc(text):
    return datetime.fromisoformat(f"2026-{text}").replace(tzinfo=UTC)


def firings_of_dbos(schedule, start, end):
    """The times of DBOS's own scheduler. They come from its insides, so that this fails when those change."""
    stored = dict.fromkeys(["schedule_id", "schedule_name", "workflow_name", "workflow_class_name", "context"])
    stored |= {"schedule": schedule.cron, "cron_timezone": schedule.timezone}
    entry = _ScheduleEntry(stored, SimpleNamespace(deserialize=str), start)
    while (time := entry.next_time.astimezone(UTC)) < end:
        yield time
        entry.advance()


def all_drafts():
    return list_drafts(open_database(load_settings()), true())


@pytest.fixture
def publication(write):
    def with_keys(keys, inputs="{topic: space, source: sample, stories: 1}"):
        write("config/publications/orbit.yaml", f"title: Orbit\ninputs: {inputs}\n{keys}")
        return load_publication("orbit")

    return with_keys


@pytest.mark.parametrize(
    ("cron", "zone", "now", "last", "following"),
    [
        ("0 7 * * MON", "Europe/Berlin", "01-07 12:00", "01-05 06:00", "01-12 06:00"),
        ("0 7 * * *", "UTC", "05-01 07:00", "05-01 07:00", "05-02 07:00"),
        ("0 7 * * *", "Asia/Kolkata", "05-01 01:29", "04-30 01:30", "05-01 01:30"),
        # Berlin's clocks jump from 02:00 to 03:00 at 01:00 UTC on 29 March, and back at 01:00 UTC on 25 October.
        ("30 2 * * *", "Europe/Berlin", "03-29 01:10", "03-29 01:00", "03-30 00:30"),
        ("30 2 * * *", "Europe/Berlin", "10-25 01:40", "10-25 00:30", "10-26 01:30"),
    ],
)
def test_the_last_and_the_next_time(cron, zone, now, last, following):
    schedule = Schedule(cron=cron, timezone=zone)

    assert schedule.last(utc(now)) == utc(last)
    assert schedule.next(utc(now)) == utc(following)


def test_the_next_time_is_worded_in_its_own_zone():
    schedule = Schedule(cron="0 7 * * MON", timezone="europe/berlin")

    assert schedule.next_in_words(utc("01-07 12:00")) == "Monday 12 January 2026 at 07:00 (Europe/Berlin)"


@pytest.mark.parametrize("cron", ["daily", "0 7 * *", "0 0 7 * * *", "0 7 30 2 *", "61 7 * * *"])
def test_a_rule_that_never_comes_is_refused(cron):
    with pytest.raises(ValueError, match="that can occur"):
        Schedule(cron=cron)


@pytest.mark.parametrize(
    ("zone", "changes"),
    [
        ("Europe/Berlin", ["03-29", "10-25"]),
        ("America/New_York", ["03-08", "11-01"]),
        ("America/Santiago", ["04-05", "09-06"]),  # At midnight.
        ("Australia/Lord_Howe", ["04-05", "10-04"]),  # By half an hour.
    ],
)
@pytest.mark.parametrize("cron", ["30 0 * * *", "45 1 * * *", "0 2 * * *", "15 2 * * *", "0 7 * * *", "30 23 * * *"])
def test_dbos_fires_at_one_due_time_a_day_when_the_clocks_change(zone, changes, cron):
    schedule = Schedule(cron=cron, timezone=zone)
    for day in changes:
        due = [schedule.next(utc(day) - timedelta(days=3))]
        for _ in range(5):
            due.append(schedule.next(due[-1]))

        firings = list(firings_of_dbos(schedule, due[0] - timedelta(minutes=1), due[-1] + timedelta(minutes=1)))

        assert round((due[-1] - due[0]) / timedelta(days=1)) == 5
        assert set(due) <= set(firings)
        assert {schedule.last(time) for time in firings} == set(due)


def test_a_time_that_fires_twice_gives_one_draft(publication):
    nightly = publication('schedule: {cron: "30 2 * * *", timezone: Europe/Berlin}')

    for now in ("10-24 12:00", "10-25 00:30", "10-25 01:30"):
        draft_if_due(load_settings(), nightly, utc(now))

    assert [draft.must_wait for draft in all_drafts()] == [False]


def test_a_changed_schedule_owes_nothing_for_the_past(publication):
    draft_if_due(load_settings(), publication(DAILY), utc("05-01 06:00"))
    changed = publication('schedule: {cron: "0 8 * * *"}')

    draft_if_due(load_settings(), changed, utc("05-03 12:00"))
    assert all_drafts() == []
    draft_if_due(load_settings(), changed, utc("05-04 08:00"))
    assert len(all_drafts()) == 1


def test_a_draft_that_cannot_start_leaves_its_reason(publication):
    broken = publication(DAILY, inputs="{topic: space, stories: many}")

    for now in ("05-01 06:00", "05-01 07:00"):
        draft_if_due(load_settings(), broken, utc(now))

    assert all_drafts() == []
    assert "stories" in last_problem(open_database(load_settings()), "orbit")


def test_workers_catch_up_once_at_the_start_and_after_a_fault_and_follow_edits(publication, processes, write):
    database = open_database(load_settings())
    draft_if_due(load_settings(), publication('schedule: {cron: "0 7 1 1 *"}'), utc("01-01") - timedelta(days=2000))

    workers = [processes.start("worker", stderr=subprocess.PIPE) for _ in range(2)]
    until(lambda: [draft.state for draft in all_drafts()] == ["waiting"])
    assert all_drafts()[0].must_wait

    dbos = DBOSClient(system_database_url=queue_url(database), application_name=APPLICATION)
    publication('schedule: {cron: "0 7 1 7 *"}')
    until(lambda: [stored["schedule"] for stored in dbos.list_schedules()] == ["0 7 1 7 *"])
    [stored] = dbos.list_schedules()
    assert (stored["workflow_name"], stored["context"]) == ("draft", "orbit")  # As the first release stored it.
    dbos.destroy()

    write(".env", "CREWROOM_MAIL_RATE=fast")
    assert any("CREWROOM_MAIL_RATE" in line for line in workers[0].stderr)
    with database.writing() as connection:  # As if the due time had passed during the fault.
        connection.execute(update(schedules).where(schedules.c.publication == "orbit").values(last=0))
    write(".env", "")
    until(lambda: [draft.state for draft in all_drafts()] == ["waiting", "waiting"])
