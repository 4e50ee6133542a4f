"""Renaming, replacing and deleting publications, and drafts that overlap."""

import re

import pytest
from in_process import as_a_server, client
from mail import FIVE, PUBLICATION

from crewroom.accounts import Accounts
from crewroom.crewfile.loading import load_crew
from crewroom.errors import NotFound
from crewroom.publish.drafts import add_draft
from crewroom.runs.control import create_run
from crewroom.runs.store import RunStore
from crewroom.settings import load_settings
from crewroom.store.database import open_database
from crewroom.ui.server import serve


def listed(cli, name):
    return [person["email"].partition("@")[0] for person in cli("subscribers", "list", name, "--json").json]


def headlines(record):
    return {story["headline"] for story in record["result"]["stories"]}


@pytest.mark.parametrize("by_hand", [False, True])
def test_renaming_keeps_the_list_opt_outs_series_archive_and_links(
    each_database, publication, draft, cli, mail, workspace, monkeypatch, by_hand
):
    monkeypatch.setenv("CREWROOM_PUBLIC_URL", "http://127.0.0.1:8501")
    publication("archive: true\n")
    first = draft()
    cli("send", first["id"], "--yes")
    cli("subscribers", "remove", "ferry", "ed@example.org")
    if by_hand:
        (workspace / "config/publications/ferry.yaml").rename(workspace / "config/publications/boats.yaml")
        assert "publications rename ferry boats" in cli("subscribers", "add", "boats", "ed@example.org").err

    assert cli("publications", "rename", "ferry", "boats").status == 0

    cli("subscribers", "add", "boats", "ed@example.org")
    with as_a_server():
        client().post(re.search(r"<(.*)>", mail.to("bob")[0]["List-Unsubscribe"])[1])
        assert first["id"] in client().get("/p/boats").text
        assert client().get(f"/p/ferry/editions/{first['id']}").status_code == 200
    assert listed(cli, "boats") == ["ann", "cy", "di"]
    assert not headlines(first) & headlines(cli("draft", "boats", "--json").json)
    assert cli("publications").err == ""


def test_a_name_that_is_taken_is_refused(publication, cli, write):
    write("config/publications/other.yaml", "title: Other")

    assert [cli("publications", "rename", "ferry", new).status for new in ("other", "../x", "ferry")] == [2, 2, 2]
    assert listed(cli, "ferry") == FIVE


@pytest.mark.parametrize("was_seen_to_be_gone", [False, True])
@pytest.mark.parametrize(("answer", "readers"), [(["keep"], FIVE), (["forget", "--yes"], [])])
def test_a_list_never_passes_to_a_new_file_unasked(
    publication, cli, write, workspace, was_seen_to_be_gone, answer, readers
):
    (workspace / "config/publications/ferry.yaml").unlink()
    if was_seen_to_be_gone:
        assert "ferry has a list or editions, but no file" in cli("publications").err
    write(
        "config/publications/ferry.yaml", PUBLICATION if was_seen_to_be_gone else "title: Wine\ninputs: {topic: wine}"
    )

    refusals = [cli("draft", "ferry"), cli("subscribers", "list", "ferry")]
    cli("publications", *answer, "ferry")

    assert all(outcome.status == 2 and "made for “Ferry Weekly”" in outcome.err for outcome in refusals)
    assert listed(cli, "ferry") == readers


def test_ordinary_edits_keep_the_list(publication, cli, write):
    for old, new in [("Ferry Weekly\ncrew", "Ferries\ncrew"), ("stories: 2", "stories: 3")]:
        write("config/publications/ferry.yaml", PUBLICATION.replace(old, new))
        assert listed(cli, "ferry") == FIVE
        write("config/publications/ferry.yaml", PUBLICATION)
        assert listed(cli, "ferry") == FIVE


def test_deleting_asks_and_leaves_only_the_opt_outs(publication, draft, cli, write):
    run_id = draft()["id"]
    cli("send", run_id, "--yes")
    cli("subscribers", "remove", "ferry", "bob@example.org")
    assert cli("publications", "delete", "ferry", stdin="n\n").status == 2

    cli("publications", "delete", "ferry", stdin="y\n")
    write("config/publications/ferry.yaml", PUBLICATION)

    assert cli("subscribers", "list", "ferry", "--all", "--json").json == [] and cli("show", run_id).status == 0
    cli("subscribers", "add", "ferry", "ann@example.org", "bob@example.org")
    assert listed(cli, "ferry") == ["ann"]


def test_of_two_waiting_drafts_the_second_names_its_repeats_and_can_be_discarded(draft, cli, mail):
    older, newer, third = draft(), draft(), draft()
    cli("send", newer["id"], "--yes")

    refused = cli("send", older["id"], "--yes")
    cli("send", older["id"], "--discard")

    assert refused.status == 2 and all(headline in refused.err for headline in headlines(older))
    assert "was discarded" in cli("send", older["id"], "--yes", "--allow-repeats").err and mail.readers == FIVE
    assert "no longer be discarded" in cli("send", newer["id"], "--discard").err
    assert "Readers have had this already" in cli("send", third["id"], stdin="y\n").err and len(mail.readers) == 10


def test_admins_share_drafts_and_nothing_else(each_database):
    database = open_database(load_settings())
    accounts = Accounts(database)
    ann, bob, cy = (accounts.add(name, "a long password", is_admin=name != "cy") for name in ("ann", "bob", "cy"))

    def run_of_ann(parent=None):
        return create_run(load_settings(), load_crew("newsletter"), {"topic": "a"}, user=ann, parent=parent).run_id

    shared, private = run_of_ann(), run_of_ann()
    add_draft(database, "ferry", shared, "waiting", must_wait=True)

    assert all(RunStore(database).read(run_id, bob) for run_id in (shared, run_of_ann(parent=shared)))
    for run_id, user in [(private, bob), (shared, cy)]:
        with pytest.raises(NotFound):
            RunStore(database).read(run_id, user)


def test_the_owners_link_has_the_servers_port(draft, mail, monkeypatch):
    monkeypatch.delenv("CREWROOM_PUBLIC_URL")
    monkeypatch.setattr("streamlit.App.run", lambda *_, **__: None)
    with as_a_server():
        serve("127.0.0.1", 8766, with_worker=False)

    run_id = draft()["id"]

    assert f"http://127.0.0.1:8766/?run={run_id}" in mail.to("editor")[0].get_content()


def test_readers_pages_have_the_look_the_description_and_the_latest_edition(publication, draft, cli, monkeypatch):
    monkeypatch.setenv("CREWROOM_PUBLIC_URL", "http://127.0.0.1:8501")
    keys = 'signup: true\ndescription: Boats <b>weekly</b>\nlook: {masthead: The Wake, accent: "#800020"}\n'
    publication(f"{keys}archive: true\n")
    record = draft()
    cli("send", record["id"], "--mark-as-sent")

    with as_a_server():
        pages = [client().get(f"/p/ferry{path}").text for path in ("", "/subscribe", "/confirm/x")]
        publication(keys)
        without_an_archive = client().get("/p/ferry/subscribe").text

    assert all(part in page for page in pages for part in ("The Wake", "#800020", "Boats &lt;b&gt;weekly"))
    assert all(headline in page for page in pages[:2] for headline in headlines(record))
    assert not any(headline in without_an_archive for headline in headlines(record))
