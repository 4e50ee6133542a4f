"""Tickets: who may write to a run, and who may take it over."""

import pytest

from crewroom.crewfile.loading import load_crew
from crewroom.engine.events import TaskFinished
from crewroom.errors import RunStopped
from crewroom.runs.control import create_run
from crewroom.runs.store import RunStore
from crewroom.settings import load_settings
from crewroom.store.database import open_database

FINISHED = TaskFinished(task="one")


@pytest.fixture
def store(each_database):
    return RunStore(open_database(load_settings()))


@pytest.fixture
def ticket(store):
    return create_run(load_settings(), load_crew("summarizer"), {"url": "https://example.org"})


def test_a_ticket_is_claimed_once_and_a_newer_one_voids_it(store, ticket):
    assert [store.claim(ticket, "first"), store.claim(ticket, "second")] == [True, False]
    store.add_step(ticket, "one", "kept", FINISHED)

    newer = store.resume(ticket.run_id, "none")

    with pytest.raises(RunStopped):
        store.add_step(ticket, "two", "stale", FINISHED)
    store.finish(ticket, status="done")
    assert (newer.attempt, store.read(ticket.run_id).status) == (2, "queued")
    assert store.steps(ticket.run_id) == {"one": "kept"}


def test_a_run_that_has_shown_life_is_not_taken_over(store, ticket):
    [queued] = store.list_active()
    store.claim(ticket, "first")
    [running] = store.list_active()
    store.heartbeat(ticket)
    [latest] = store.list_active()

    assert [store.take_over(queued), store.take_over(running)] == [None, None]
    assert store.take_over(latest).attempt == 2


def test_steps_are_deleted_by_a_literal_prefix(store, ticket):
    store.claim(ticket, "first")
    for name in ("a_b/call 1", "axb/call 1", "a_b"):
        store.add_step(ticket, name, None, FINISHED)

    store.delete_steps(ticket, "a_b/")

    assert sorted(store.steps(ticket.run_id)) == ["a_b", "axb/call 1"]
