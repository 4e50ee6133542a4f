"""Telling a live holder of a lease from one that is gone."""

import threading
from types import SimpleNamespace

import pytest

from crewroom.errors import StoreError
from crewroom.settings import load_settings
from crewroom.store import lease
from crewroom.store.database import open_database


@pytest.fixture
def database():
    return open_database(load_settings())


@pytest.fixture
def look(database, monkeypatch):
    """Lets so many seconds pass, and returns what a watch then finds abandoned."""
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(lease, "time", SimpleNamespace(monotonic=lambda: clock.now))
    watch = lease.LeaseWatch(database)

    def after(seconds, **heartbeats):
        clock.now += seconds
        return watch.abandoned(heartbeats)

    return after


def test_a_lease_is_abandoned_after_15_seconds_without_a_new_heartbeat(look):
    found = [look(1, silent=7, alive=second // 3) for second in range(18)]

    assert found == [[]] * 16 + [["silent"]] * 2


def test_time_in_which_the_watch_itself_was_frozen_does_not_count(look):
    look(1, holder=7)

    assert look(3600, holder=7) == []


def test_a_holder_that_died_on_this_machine_is_found_at_once(database, look):
    with lease.holding_lease(database, "alive", lambda: None):
        (database.home / "running/dead.lock").touch()  # What a killed process leaves.

        assert look(0, alive=1, dead=1, elsewhere=1) == ["dead"]
    assert list((database.home / "running").iterdir()) == []


def test_the_heartbeat_goes_on_through_an_outage(database, monkeypatch):
    monkeypatch.setattr("crewroom.store.lease._HEARTBEAT_SECONDS", 0.01)
    beats = threading.Semaphore(0)

    def heartbeat():
        beats.release()
        raise StoreError("The database is away.")

    with lease.holding_lease(database, "holder", heartbeat):
        assert all(beats.acquire(timeout=30) for _ in range(3))
