"""From a draft to mail, against a real SMTP server."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from threading import Event

import httpx
import pytest
from browser import expect
from drills import mail_drill
from fakes import ferry_page
from mail import FIVE, PASSWORD
from processes import until
from scripted import faithful, newsroom, refusal, verdicts_on

from crewroom.engine.events import ItemFinished, TaskFinished
from crewroom.errors import RunStopped
from crewroom.publish.approval import approve, proof_of
from crewroom.publish.delivery import deliver, receipt_of
from crewroom.publish.drafts import read_draft
from crewroom.publish.mailing import Mailing
from crewroom.publish.publications import load_publication
from crewroom.publish.scheduling import draft_if_due
from crewroom.publish.settling import model_failures, settle
from crewroom.settings import load_settings
from crewroom.store.database import open_database


def approve_draft(run_id):
    settings = load_settings()
    database = open_database(settings)
    approve(settings, proof_of(settings, read_draft(database, run_id)))
    return read_draft(database, run_id)


def test_a_draft_waits_and_what_is_approved_goes_out_once(each_database, draft, cli, mail, monkeypatch):
    monkeypatch.setenv("CREWROOM_PUBLIC_URL", f"https://{'long.' * 20}example.org")
    run_id = draft()["id"]
    assert "waits for your approval" in mail.to("editor")[0]["Subject"] and not mail.readers
    cli("revise", run_id, "drop the second")
    cli("send", run_id, "--test", "editor@example.org")
    assert cli("send", run_id, stdin="n\n").status == 2

    first = cli("send", run_id, stdin="y\n")
    second = cli("send", run_id, "--yes")

    assert "5 recipients" in first.err and first.out == second.out == "5 sent.\n" and mail.readers == FIVE
    assert "no longer be changed" in cli("revise", run_id, "undo").err
    [message] = mail.to("bob")
    raw = dict(mail.received)["bob@example.org"]
    link = re.search(
        rb"List-Unsubscribe: <(https://\S+)>\r\nList-Unsubscribe-Post: List-Unsubscribe=One-Click\r\n", raw
    )
    text, page = (part.get_content() for part in message.iter_parts())
    assert (message["To"], message["Subject"]) == ("bob@example.org", "Ferry Weekly: In the news: ferries")
    assert all(part in body for part in (link[1].decode(), "1 Quay Street", "Ashby") for body in (text, page))
    assert re.search('<h2[^>]* style="', page) and "Brill" not in page and raw.isascii()


def test_only_what_was_sent_counts_as_told(draft, cli):
    def headlines(record):
        return {story["headline"] for story in record["result"]["stories"]}

    first = draft()
    second = draft()
    cli("send", second["id"], "--mark-as-sent")

    assert headlines(first) == headlines(second) and not headlines(second) & headlines(draft())


def test_a_sent_edition_is_deleted_only_when_that_is_confirmed(draft, cli):
    unsent = draft()["id"]
    sent = draft()["id"]
    cli("send", sent, "--mark-as-sent")

    refused = cli("delete", sent)

    assert refused.status == 2 and "Readers have this edition" in refused.err and cli("show", sent).status == 0
    assert cli("delete", unsent).status == cli("delete", sent, "--yes").status == 0
    assert cli("runs", "--json").json == []


def test_without_a_public_address_replies_are_asked_for_first(draft, cli, mail, monkeypatch):
    monkeypatch.delenv("CREWROOM_PUBLIC_URL")
    cli("send", draft()["id"], stdin="From: Bob <BOB@example.org>\n\nStop it.\n.\ny\n")

    assert "bob" not in mail.readers and len(mail.readers) == 4
    assert mail.to("ann")[0]["List-Unsubscribe"].startswith("<mailto:news@example.org?subject=unsubscribe")


def test_each_recipient_has_a_record_and_a_resume_mails_nobody_twice(draft, cli, mail):
    run_id = draft()["id"]
    replies = {"ann": "550 No such user", "bob": "451 Later", "ed": "hang up"}
    mail.on_recipient = lambda to: replies.get(to.partition("@")[0])
    mail.on_message = lambda to: "hang up" if to.startswith("cy") else None

    first = cli("send", run_id, "--yes")
    replies.clear()
    mail.on_message = lambda to: None
    second = cli("send", run_id, "--yes")

    assert first.status == 1 and all(part in first.out for part in ("1 sent", "1 refused", "2 to retry", "1 unknown"))
    assert second.status == 0 and mail.readers == FIVE[1:] and "cy@example.org: unknown" in second.out
    cli("send", run_id, "--resend-unknown")
    assert mail.readers == ["bob", "cy", "cy", "di", "ed"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (PASSWORD, "wrong-password", "refused the user name or password"),
        ("smtp+starttls", "smtps", "does not speak TLS from the first byte"),
        ("smtp+starttls", "smtp", "a login without TLS"),
        ("127.0.0.1", "localhost", "certificate that cannot be trusted"),
    ],
)
def test_a_wrong_setting_is_named_and_the_edition_is_still_there(draft, cli, mail, monkeypatch, old, new, cause):
    run_id = draft()["id"]
    with monkeypatch.context() as wrong:
        wrong.setenv("CREWROOM_SMTP_URL", mail.settings["CREWROOM_SMTP_URL"].replace(old, new))
        outcome = cli("send", run_id, "--yes")

    assert outcome.status == 1 and cause in outcome.err and "-password" not in outcome.err
    assert cli("revise", run_id, "drop 1").status == 0 and cli("send", run_id, "--yes").out == "5 sent.\n"


def test_automatic_approval_drops_doubts_and_posts_to_a_channel(publication, draft, model, mail, web, monkeypatch):
    publication("approval: automatic\nchannels: [HOOK]\n")
    monkeypatch.setenv("HOOK", web.serve("/hook", "ok").replace("http", "json"))
    doubt = " Critics fear that whales could suffer."

    def with_a_doubt(request):
        answer = faithful(request)
        if "summary" in answer:
            answer["summary"] += doubt
        return answer

    model.script = newsroom(
        write=with_a_doubt, verify=lambda request: verdicts_on(request, lambda text: "whales" not in text)
    )

    draft()

    assert mail.readers == FIVE and "whales" not in mail.to("ann")[0].get_body(("plain",)).get_content()
    assert "The crossing takes 21" in web.asked("/hook")[0].json["message"] and len(web.asked("/hook")) == 1


@pytest.mark.parametrize(
    ("keys", "articles", "notice"),
    [("min_stories: 3", 2, "needs 3"), ("", 2, "The model failed"), ("", 0, "no news this time")],
)
def test_automatic_approval_holds_back_and_tells_the_owner(
    publication, draft, model, mail, found, keys, articles, notice
):
    publication(f"approval: automatic\n{keys}")
    found(*map(ferry_page, range(articles)))
    model.script = lambda request: refusal(400) if "for Brill" in request.prompt and not keys else faithful(request)

    draft()

    assert not mail.readers and notice in " ".join(mail.to("editor")[0].get_content().split())


def test_an_answer_that_a_check_refused_is_no_failure_of_the_model():
    events = [
        ItemFinished(task="write", of=3, fallback="in any words", fallback_cause="refused"),
        TaskFinished(task="opening", fallback="it timed out", fallback_cause="model failed"),
    ]

    assert model_failures(events) == ["it timed out"]


def test_after_downtime_there_is_one_draft_and_it_waits(publication, cli, mail):
    daily = publication('approval: automatic\nschedule: {cron: "0 7 * * *"}')
    settings = load_settings()
    start = datetime(2026, 5, 1, 12, tzinfo=UTC)
    for days in (0, 0.5, 3, 3, 3.1):
        draft_if_due(settings, daily, start + timedelta(days))

    [run] = cli("runs", "--json").json
    cli("resume", run["id"])
    settle(settings, read_draft(open_database(settings), run["id"]))

    assert not mail.readers and "made late" in mail.to("editor")[0].get_content()


def test_a_sender_that_waits_for_a_slow_server_is_not_taken_over(draft, cli, mail, monkeypatch):
    monkeypatch.setattr("crewroom.store.lease._HEARTBEAT_SECONDS", 0.3)
    settings = load_settings()
    approved = approve_draft(draft()["id"])
    may_answer = Event()
    mail.on_message = lambda to: may_answer.wait(60) and None

    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(deliver, settings, approved)
        until(lambda: mail.readers)
        second = deliver(settings, approved)
        may_answer.set()

    assert (first.result(), second) == (True, False)
    assert mail.readers == FIVE
    assert receipt_of(open_database(settings), approved.run_id).counts == {"sent": 5}


def test_a_sender_that_died_on_this_machine_is_taken_over_at_the_first_look(draft, cli, mail, monkeypatch):
    monkeypatch.setattr("crewroom.publish.delivery._POLL_SECONDS", None)  # Waiting for a second look would raise.
    database = open_database(load_settings())
    dead = Mailing(database, approve_draft(draft()["id"]).run_id)
    assert dead.claim()
    (database.home / f"running/{dead.holder}.lock").touch()  # A killed process leaves its file, but no lock on it.

    assert cli("send", dead.run_id).out == "5 sent.\n"
    assert mail.readers == FIVE


def test_a_silent_sender_elsewhere_is_taken_over_and_starts_on_nobody_else(
    each_database, draft, cli, mail, monkeypatch
):
    monkeypatch.setattr("crewroom.store.lease.SILENCE_SECONDS", 0.2)
    run_id = approve_draft(draft()["id"]).run_id
    frozen = Mailing(open_database(load_settings()), run_id)  # It has no lock file here, as on another machine.
    assert frozen.claim()
    ann, bob, *_ = frozen.due_recipients()
    frozen.record(ann, "handing over")

    outcome = cli("send", run_id)

    assert mail.readers == FIVE[1:]
    assert "ann@example.org: unknown" in outcome.out
    with pytest.raises(RunStopped):
        frozen.record(bob, "handing over")
    frozen.record(ann, "sent", was_handed_over=True)
    assert cli("send", run_id).out == "5 sent.\n"


def test_a_killed_sender_mails_nobody_twice_and_loses_nobody(processes, tmp_path):
    figures = mail_drill(processes, tmp_path, recipients=100, kills=1)

    assert figures["unknown"] <= 1


@pytest.mark.browser
def test_a_scheduled_draft_is_approved_in_the_browser_and_readers_come_and_go(
    publication, chromium, processes, cli, mail, monkeypatch, workspace
):
    publication('archive: true\nsignup: true\nschedule: {cron: "* * * * *"}  # Often.\n')
    monkeypatch.delenv("CREWROOM_SMTP_URL")
    monkeypatch.delenv("CREWROOM_PUBLIC_URL")
    cli("users", "add", "ann", stdin="a long password\n")
    draft_if_due(load_settings(), load_publication("ferry"), datetime.now(UTC) - timedelta(minutes=2))
    server = processes.serve()
    tab = chromium.new_page()
    home = f"{server.url}/p/ferry"
    run_id = until(lambda: cli("runs", "--json").json)[-1]["id"]
    tab.request.post(f"{server.url}/login", form={"name": "ann", "password": "a long password"})
    tab.goto(f"{server.url}/publications")
    tab.get_by_role("tab", name="Settings").click()
    tab.get_by_label("Or a cron rule", exact=True).fill("0 7 29 2 *")
    tab.get_by_role("button", name="Save").click()
    expect(tab.get_by_text("29 February")).to_be_visible()
    tab.get_by_role("link", name="Settings").click()
    login = {
        "Mail server": f"127.0.0.1:{mail.port}",
        "User name": "ann",
        "Password": PASSWORD,
        "Public address": server.url,
    }
    for label, value in login.items():
        tab.get_by_role("textbox", name=label, exact=True).fill(value)
    tab.get_by_role("button", name="Save and test the mail server").click()
    expect(tab.get_by_text("accepted the connection")).to_be_visible()
    until(lambda: cli("show", run_id, "--json").json["status"] == "done")
    assert httpx.get(f"{home}/editions/{run_id}").status_code == 404

    tab.goto(f"{server.url}/?run={run_id}&desk=open")
    tab.get_by_role("button", name="Approve…").click()
    tab.get_by_role("button", name="Approve and send to 5 recipients").dblclick()
    expect(tab.get_by_text("Receipt: 5 sent.")).to_be_visible()
    tab.close()

    assert mail.readers == FIVE and "Ashby" in httpx.get(f"{home}/editions/{run_id}").text
    assert run_id in httpx.get(f"{home}/feed.xml").text and run_id in httpx.get(home).text
    link = re.search(rb"List-Unsubscribe: <(\S+)>", dict(mail.received)["bob@example.org"])[1].decode()

    def is_subscribed():
        return "bob@" in json.dumps(cli("subscribers", "list", "ferry", "--json").json)

    assert httpx.get(link).status_code == 200 and is_subscribed()
    assert httpx.post(link, data={"List-Unsubscribe": "One-Click"}).status_code == 200 and not is_subscribed()
    statuses = [httpx.post(f"{home}/subscribe", data={"email": "Bob@example.org"}).status_code for _ in range(6)]
    [question] = until(lambda: mail.to("bob")[1:])
    assert statuses == [200] * 5 + [429] and not is_subscribed()
    assert httpx.post(re.search(r"http\S+", question.get_content())[0]).status_code == 200 and is_subscribed()
