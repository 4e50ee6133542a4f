"""What users stored with a release, and the programs that they wrote against it, still work. pin.py made the data."""

import json
import runpy
import shutil
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import pytest
from fakes import page
from in_process import as_a_server, client
from scripted import refusal
from mail import MailServer
from releases.scene import PINNED_WEB, script, serve_ferries
from starlette.applications import Starlette
from starlette.testclient import TestClient

from crewroom.runs.store import RunStore
from crewroom.settings import load_settings
from crewroom.store.database import open_database
from crewroom.ui.server import MIDDLEWARE, ROUTES

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/store.sql"))


@dataclass
class Release:
    folder: Path
    runs: dict  # Each record as the release printed it, by what the run is an example of.
    unsubscribe: str
    database: Path

    def id(self, name):
        return self.runs[name]["id"]

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.database)) as database, database:
            return database.execute(statement, values).fetchall()


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request, tmp_path, workspace, web, model, monkeypatch):
    """A data folder and a workspace as the release left them."""

    def read(name):
        return (request.param / name).read_text(encoding="utf-8").replace(PINNED_WEB, web.url)

    shutil.copytree(request.param / "workspace", workspace, dirs_exist_ok=True)
    database = tmp_path / "home/crewroom.db"
    database.parent.mkdir()
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(read("store.sql"))
    serve_ferries(web)
    model.script = script
    monkeypatch.setenv("CREWROOM_SEARCH", "tavily")
    monkeypatch.setenv("CREWROOM_TAVILY_URL", web.url)
    expected = json.loads(read("expected.json"))
    return Release(request.param, expected["runs"], expected["unsubscribe"], database)


def verdicts(record):
    return [{sentence["verdict"] for sentence in story["sentences"]} for story in record["result"]["stories"]]




def test_a_program_that_uses_every_export_runs(release):
    runpy.run_path(str(release.folder / "program.py"))

    assert Path("guide.json").is_file()


def test_each_run_reads_as_it_did(release, cli):
    for record in release.runs.values():
        shown = cli("show", record["id"], "--json").json
        assert {key: shown[key] for key in record} == record


def test_an_edit_can_still_be_undone(release, cli):
    assert len(release.runs["edited"]["result"]["stories"]) == 2

    cli("revise", release.id("edited"), "undo")

    assert len(cli("show", release.id("edited"), "--json").json["result"]["stories"]) == 3


def test_a_waiting_run_goes_on_from_its_draft(release, cli, model):
    outcome = cli("answer", release.id("waiting"), "--json")

    assert outcome.json["status"] == "done"
    assert len(model.requests) == 1
    assert "Polish it." in model.requests[0].prompt








@pytest.mark.parametrize("name", ["failed while writing", "failed while downloading"])
@pytest.mark.parametrize("flags", [[], ["--failed"]])
def test_a_newsletter_that_was_left_unfinished_says_to_rerun_it_and_that_works(release, cli, name, flags):
    assert f"`crewroom rerun {release.id(name)}`" in cli("resume", release.id(name), "--json").json["error"]
    assert verdicts(cli("rerun", release.id(name), *flags, "--json").json)[:2] == [{"supported"}] * 2


def test_a_failed_rewrite_can_be_tried_again(release, cli, model):
    assert cli("revise", release.id("edited"), "try again").status == 0
    [prompt] = model.asked_to("write")
    assert "shorter" in prompt and "[1] The harbour of Ashby" in prompt


def test_a_copy_of_the_newsletter_crew_opens_and_names_the_tools_that_are_gone(release, cli):
    assert "my_newsletter" in cli("crews").out
    outcome = cli("check", "workspace/crews/my_newsletter.yaml")
    assert outcome.status == 2 and "unknown tool" in outcome.err


def test_copies_of_the_other_bundled_crews_load_and_run(release, cli, web):
    link = web.serve("/owls", page("Owls", ["Barn owls hunt mice at night, in the fields around Ashby."] * 8))

    assert cli("check", "workspace/crews/my_crypto.yaml").status == 0
    assert cli("run", "my_summarizer", link, "--model=none", "--json").json["status"] == "done"


@pytest.mark.parametrize("release", [Path(__file__).with_name("5c02f35")], indirect=True)
def test_what_was_stored_as_a_wording_is_now_a_kind(release):
    store = RunStore(open_database(load_settings()))
    doubtful = store.read(release.id("doubtful"))

    assert store.read(release.id("no news")).error_kind == "no news"
    assert {event.fallback_cause for event in doubtful.events if event.type == "item_finished"} == {None, "refused", "model failed"}
    assert "may not support" not in json.dumps(doubtful.result)
    assert doubtful.result["doubtful_opening"] == ["title", "intro"]


@pytest.mark.parametrize("release", [Path(__file__).with_name("9079f65")], indirect=True)
def test_an_intro_that_was_edited_counts_as_the_editors(release, cli):
    release.sql("UPDATE versions SET result = json_set(result, '$.intro', 'We sailed from Brill.')")
    assert cli("show", release.id("edited"), "--json").json["result"]["edited_opening"] == ["intro"]


def test_every_kind_of_stored_call_is_replayed(release, cli, model):
    tour = release.runs["tour"]
    # As if it had died just before each task was stored.
    release.sql("DELETE FROM steps WHERE run_id = ? AND name NOT LIKE '%/item %/%'", tour["id"])
    release.sql("UPDATE runs SET status = 'failed' WHERE id = ?", tour["id"])

    record = cli("resume", tour["id"], "--json").json

    assert (record["status"], record["result"], record["usage"]) == ("done", tour["result"], tour["usage"])
    assert model.requests == []
    assert not Path("tide was asked").exists()








def test_a_series_remembers_what_it_told(release, cli):
    told = {story["sources"][0]["url"] for story in release.runs["finished"]["result"]["stories"]}

    record = cli("run", "newsletter", "ferries", "--series=coast", "--json").json

    links = {story["sources"][0]["url"] for story in record["result"]["stories"]}
    assert len(links) == 2
    assert not links & told


def test_a_thread_goes_on_with_its_messages_memory_and_upload(release, cli, model):
    [thread] = cli("threads", "--json").json

    cli("chat", "skipper", "What does a ticket cost?", "--thread", thread["id"])

    for part in ("I take the ferry.", "The user takes the ferry.", "costs 4 pounds"):
        assert part in model.requests[0].prompt


def test_a_link_in_sent_mail_unsubscribes_and_a_draft_reaches_the_rest(release, cli, tmp_path, monkeypatch):
    with as_a_server():
        archived = client().get(f"/p/ferry/editions/{release.id('sent')}")
        assert release.runs["sent"]["result"]["title"] in archived.text
        assert client().post(release.unsubscribe).is_success

    with closing(MailServer(tmp_path)) as mail:
        for name, value in mail.settings.items():
            monkeypatch.setenv(name, value)
        assert cli("send", release.id("sent"), "--yes").out == "2 sent.\n"
        assert mail.readers == []
        cli("send", release.id("draft"), stdin="\ny\n")
        assert mail.readers == ["bob"]
