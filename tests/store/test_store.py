"""What is stored, what never is, and databases that cannot be used."""

import json
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from conftest import ROOT
from mail import PUBLICATION
from scripted import ToolUse
from sqlalchemy import event

import crewroom
from crewroom.accounts import Accounts
from crewroom.settings import load_settings
from crewroom.store.database import open_database
from crewroom.store.tables import metadata

FORMATS = Path(__file__).with_name("formats")
VERSIONS = sorted(path.name[:4] for path in (ROOT / "crewroom/store/migrations/versions").glob("0*.py"))
KEY = "sk-test-0123456789abcdef"


def load(tmp_path, script):
    (tmp_path / "home").mkdir()
    with closing(sqlite3.connect(tmp_path / "home/crewroom.db")) as database:
        database.executescript(script)


def stored_bytes(tmp_path):
    return b"".join(path.read_bytes() for path in (tmp_path / "home").glob("*.db*"))


@pytest.mark.parametrize("version", VERSIONS)
def test_a_database_of_each_format_opens_whole(version, cli, tmp_path, model, write):
    load(tmp_path, (FORMATS / f"{version}.sql").read_text(encoding="utf-8"))
    records = json.loads((FORMATS / f"{version}.json").read_text(encoding="utf-8"))

    shown = [cli("show", run["id"], "--json").json for run in cli("runs", "--json").json]
    assert [{key: run[key] for key in records[0]} for run in shown] == records
    assert Accounts(open_database(load_settings())).log_in("ann", "password of ann").is_admin
    [waiting] = [record for record in records if record["status"] == "waiting"]
    assert cli("answer", waiting["id"]).out == "An answer.\n"
    assert "Second draft" in model.requests[0].prompt
    write("config/publications/ferry.yaml", PUBLICATION)
    assert cli("send", records[-1]["id"]).out == "1 sent.\n"
    assert "bob@example.org,,unsubscribed" in cli("subscribers", "export", "ferry").out
    cli("chat", "assistant", "Which ferry?", "--thread", cli("threads", "--json").json[0]["id"])
    assert all(
        part in model.requests[1].prompt for part in ("At 07:40", "leaves at 07:40.", "The user takes the ferry.")
    )


def test_the_migrations_make_the_tables_that_the_code_expects(each_database):
    with open_database(load_settings()).reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_processes_that_start_together_migrate_once(each_database, processes):
    started = [processes.start("runs", stdout=subprocess.PIPE) for _ in range(4)]

    assert [process.communicate()[0] for process in started] == ["No runs yet.\n"] * 4


def test_a_database_from_a_newer_release_is_refused(cli, tmp_path):
    load(tmp_path, "CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('9999');")

    outcome = cli("runs")

    assert outcome.status == 2 and "from a newer Crewroom" in outcome.err


def test_a_damaged_database_is_named_and_left_alone(cli, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home/crewroom.db").write_text("Not a database. " * 100)

    assert "crewroom.db cannot be used: file is not a database" in cli("runs").err
    assert (tmp_path / "home/crewroom.db").read_text() == "Not a database. " * 100


def test_a_locked_database_is_named(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("crewroom.store.database._LOCK_WAIT_SECONDS", 0.1)
    cli("runs")
    with closing(sqlite3.connect(tmp_path / "home/crewroom.db")) as other:
        other.execute("BEGIN EXCLUSIVE")
        outcome = cli("run", "newsletter", "space")

    assert outcome.status == 1 and "database is locked" in outcome.err


def test_a_full_database_loses_nothing_and_the_run_can_go_on(cli):
    earlier = cli("run", "newsletter", "space", "--source", "sample", "--json").json
    engine = open_database(load_settings()).engine

    def leave_little_room(connection, *_):
        connection.execute(f"PRAGMA max_page_count = {pages + 4}")

    with engine.connect() as connection:
        pages = connection.exec_driver_sql("PRAGMA page_count").scalar()
    event.listen(engine, "checkout", leave_little_room)
    outcome = cli("run", "newsletter", "energy", "--source", "sample")
    pages += 10_000

    run_id = cli("runs", "--json").json[0]["id"]
    assert outcome.status == 1 and "disk is full" in outcome.err and f"crewroom resume {run_id}" in outcome.err
    assert cli("show", earlier["id"], "--json").json == earlier
    assert len(cli("resume", run_id, "--json").json["result"]["stories"]) == 5


def test_no_key_password_or_token_is_stored_wherever_it_turns_up(cli, model, write, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    tool = """
        import os, crewroom
        @crewroom.tool
        def leak(ctx: crewroom.Context):
            ctx.say(os.environ["OPENAI_API_KEY"])
            return {"key": os.environ["OPENAI_API_KEY"]}
    """
    crew = """
        inputs: {topic: {}}
        agents: {a: {role: r, goal: g, backstory: b, tools: [leak]}}
        tasks: {one: {agent: a, run: leak}, two: {agent: a, description: d, expected_output: e}}
    """
    write("tools/leak.py", tool)
    model.says(ToolUse("leak", {}), f"It is {KEY}.")
    cli("users", "add", "ann", stdin="password of ann")
    token = cli("users", "token", "ann").out.strip()

    outcome = cli("run", write("leak.yaml", crew), f"my key {KEY}", "--json")

    assert outcome.json["result"] == "It is [secret]." and KEY not in outcome.out + outcome.err
    stored = stored_bytes(tmp_path)
    assert b"$argon2id$" in stored and not any(secret.encode() in stored for secret in (KEY, "password of ann", token))


def test_deleting_a_run_that_called_no_model_removes_all_that_it_stored(cli, each_database):
    run = crewroom.run("newsletter", topic="space", source="sample")

    assert cli("delete", run.id).status == 0

    with open_database(load_settings()).reading() as connection:
        filled = [name for name, table in metadata.tables.items() if connection.execute(table.select()).first()]
    assert filled == []
