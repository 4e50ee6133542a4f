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

    assert [store.take_over(queued, "gone"), store.take_over(running, "gone")] == [None, None]
    assert store.take_over(latest, "gone").attempt == 2


def test_a_step_is_deleted_with_those_under_it_and_no_others(store, ticket):
    store.claim(ticket, "first")
    for name in ("a_b/call 1", "axb/call 1", "a_b", "a_bc"):
        store.add_step(ticket, name, None, FINISHED)

    store.delete_steps(ticket, "a_b")

    assert sorted(store.steps(ticket.run_id)) == ["a_bc", "axb/call 1"]


def test_only_interruptions_since_the_last_progress_count_and_no_resume_does(store, ticket):
    def interrupt(cause):
        store.claim(store.list_active()[0].ticket, "a process")
        return store.take_over(store.list_active()[0], cause)

    fruitful = interrupt("long ago")
    store.claim(fruitful, "a process")
    store.add_step(fruitful, "one", None, FINISHED)
    for _ in range(12):
        store.resume(ticket.run_id, "none")
    interrupt("it died")
    interrupt("the disk is full")

    assert store.interruptions_without_progress(ticket.run_id) == ["it died", "the disk is full"]


def test_a_result_that_was_stored_with_a_lone_surrogate_can_be_encoded(store, ticket):
    store.claim(ticket, "first")
    store.finish(ticket, status="done", result={"line": "owl \ud83e"})

    assert store.read(ticket.run_id).result == {"line": "owl \ufffd"}
