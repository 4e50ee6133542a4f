"""Renaming, finding and deleting runs, and the usage that outlasts them."""

from datetime import UTC, datetime, timedelta

import pytest

import crewroom
from crewroom.accounts import LOCAL_USER, User
from crewroom.crewfile.loading import load_crew
from crewroom.errors import InputError
from crewroom.runs.control import create_run, rename_run
from crewroom.runs.execution import execute
from crewroom.runs.search import find_runs
from crewroom.runs.store import RunStore
from crewroom.runs.threads import Threads
from crewroom.settings import load_settings
from crewroom.store.database import open_database
from crewroom.store.tables import metadata

POEM = """
    inputs: {topic: {}}
    agents: {poet: {role: Poet, goal: g, backstory: b}}
    tasks: {write: {agent: poet, description: "On {topic}", expected_output: A line.}}
"""
ANN = User("a1", "ann", False)
BOB = User("b2", "bob", False)
YESTERDAY = datetime.now(UTC) - timedelta(days=1)


def database():
    return open_database(load_settings())


@pytest.fixture
def poem(model, write):
    write("crews/poem.yaml", POEM)

    def run(topic, answer="A line.", **options):
        model.says(answer)
        ticket = create_run(load_settings(), load_crew("poem"), {"topic": topic}, **options)
        execute(database(), ticket)
        return RunStore(database()).read(ticket.run_id)

    return run


def titles(words, user=LOCAL_USER, limit=9):
    return [run.title for run in find_runs(RunStore(database()), user, words, limit)]


def test_a_renamed_run_is_listed_by_its_name_and_keeps_its_message(poem, cli):
    run = poem("owls")

    rename_run(load_settings(), run, "  Night\nbirds ")
    with pytest.raises(InputError, match="The title is empty"):
        rename_run(load_settings(), run, " ")

    assert [listed["title"] for listed in cli("runs", "--json").json] == ["Night birds"]
    assert RunStore(database()).read(run.id).title == "owls"


def test_runs_are_found_by_name_message_crew_and_result_and_only_by_their_owner(poem):
    rename_run(load_settings(), poem("owls", "They hunt at dusk.", user=ANN), "Night birds")
    poem("Café ferries", "100% on time.", user=ANN)
    poem("owls again", user=BOB)

    assert titles("NIGHT", ANN) == titles("owls", ANN) == titles("dusk birds", ANN) == ["Night birds"]
    assert titles("cafe", ANN) == titles("%", ANN) == titles("poem", ANN, limit=1) == ["Café ferries"]
    assert titles("dusk ferries", ANN) == titles("dusk", BOB) == []
    assert titles(" ", ANN) == ["Café ferries", "Night birds"]


def test_an_edition_is_found_by_its_stories_and_not_by_the_keys_of_its_data():
    run = crewroom.run("newsletter", topic="space", source="sample")

    assert titles(run.result["stories"][2]["headline"]) == ["space"]
    assert titles("verdict") == []


def test_deleted_runs_and_threads_leave_their_usage_once_and_no_text(each_database, poem):
    store = RunStore(database())
    run = poem("owls", user=ANN)
    poem("more owls", user=ANN, parent=run.id)
    threads = Threads(load_settings(), ANN)
    thread = threads.start("keeper")
    execute(database(), threads.say(thread, "Any owls?"))
    before = store.list_calls(ANN, YESTERDAY)

    for _ in range(2):
        store.delete(run.id)
        threads.delete(thread)

    assert len(before) == 3
    assert sorted(store.list_calls(ANN, YESTERDAY), key=repr) == sorted(before, key=repr)
    assert store.list_calls(BOB, YESTERDAY) == store.list_calls(ANN, datetime.now(UTC)) == []
    with database().reading() as connection:
        rows = {name: connection.execute(table.select()).all() for name, table in metadata.tables.items()}
    assert [name for name in rows if rows[name]] == ["deleted_calls"]
    assert "owls" not in str([tuple(row) for row in rows["deleted_calls"]])
