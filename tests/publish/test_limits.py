"""Sends that have to pause, and mail that has to wait."""

import re
import threading
import time
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from in_process import as_a_server, client
from mail import FIVE
from sqlalchemy import select

from crewroom.api.readers import RateLimit
from crewroom.publish import outbox
from crewroom.publish.delivery import deliver, receipt_of
from crewroom.publish.drafts import drafts_to_send
from crewroom.settings import load_settings
from crewroom.store.database import open_database
from crewroom.store.tables import subscribers

MORE = [f"reader{number}" for number in range(5)]


def refuse_after(mail, count, reply, stage):
    """The server takes so many messages for readers, and then refuses everyone."""

    def answer(_to):
        taken = len(mail.readers) - (stage == "on_message")
        if taken < count:
            return None
        if stage == "on_message":
            mail.received.pop()
        return reply

    setattr(mail, stage, answer)


@pytest.mark.parametrize(
    ("reply", "stage", "count"),
    [
        ("550 5.4.5 Daily user sending limit exceeded.", "on_recipient", 2),
        ("550 5.4.5 Daily user sending limit exceeded.", "on_message", 9),
        ("454 Throttling failure: Daily message quota exceeded", "on_message", 2),
        ("554 5.7.1 <x>: Recipient address rejected: Policy Rejection- Quota Exceeded.", "on_recipient", 9),
        ("550 RP:TRC", "on_recipient", 0),
        ("552 Tageskontingent verbraucht", "on_message", 2),
        ("421 Domain is not allowed to send", "on_recipient", 2),
    ],
)
def test_a_refusal_of_our_account_pauses_and_later_reaches_just_the_rest(
    draft, cli, mail, monkeypatch, reply, stage, count
):
    monkeypatch.setattr("crewroom.publish.mailing._MAX_TRIES", 2)
    cli("subscribers", "add", "ferry", *(f"{name}@example.org" for name in MORE))
    run_id = draft()["id"]
    refuse_after(mail, count, reply, stage)

    paused = [cli("send", run_id, "--yes") for _ in range(3)]
    setattr(mail, stage, lambda to: None)
    finished = cli("send", run_id)

    assert {outcome.status for outcome in paused} == {1} and reply[4:] in paused[0].err
    assert (finished.status, finished.out, mail.readers) == (0, "10 sent.\n", FIVE + MORE)
    assert [message["Subject"] for message in mail.to("editor")][1:] == ["Ferry Weekly: sending has paused"]


@pytest.mark.parametrize("refused", [["ann"], ["ed"], ["bob", "cy", "di"]])
def test_a_refusal_of_a_recipient_in_any_words_does_not_pause(draft, cli, mail, refused):
    run_id = draft()["id"]
    mail.on_recipient = lambda to: "552 Postfach voll" if to.partition("@")[0] in refused else None

    outcome = cli("send", run_id, "--yes")

    assert outcome.status == 0 and f"{len(refused)} refused" in outcome.out and len(mail.readers) == 5 - len(refused)


def test_a_recipient_who_is_always_put_off_is_given_up_after_days(draft, cli, mail, monkeypatch):
    monkeypatch.setattr("crewroom.publish.mailing._MAX_TRIES", 2)
    run_id = draft()["id"]
    mail.on_recipient = lambda to: "452 4.2.2 Over quota" if to.startswith("bob") else None

    assert [cli("send", run_id, "--yes").status for _ in range(3)] == [1, 1, 1]
    with time_machine.travel(datetime.now(UTC) + timedelta(days=4)):
        assert "bob@example.org: refused" in cli("send", run_id).out


def test_a_publications_own_limit_spreads_editions_out(each_database, publication, draft, cli, mail):
    publication("max_per_hour: 2\nmax_per_day: 3\n")
    run_id = draft()["id"]
    start = datetime.now(UTC)
    seen = []
    for hours in (0, 0.5, 1.1, 12, 24.1):
        with time_machine.travel(start + timedelta(hours=hours)):
            seen.append((cli("send", run_id, "--yes").status, len(mail.readers)))

    assert seen == [(1, 2), (1, 2), (1, 3), (1, 3), (0, 5)]
    assert [message["Subject"] for message in mail.to("editor")][1:] == ["Ferry Weekly: sending is held"]


def test_a_held_send_goes_on_when_its_limit_is_raised(publication, draft, cli, mail):
    publication("max_per_day: 2\n")
    run_id = draft()["id"]
    cli("send", run_id, "--yes")
    receipt = receipt_of(open_database(load_settings()), run_id)
    assert (receipt.summary, str(receipt)) == ("2 sent, 3 waiting", "2 sent, 3 waiting.")
    publication("max_per_day: 9\n")

    with time_machine.travel(datetime.now(UTC) + timedelta(seconds=11)):
        [due] = drafts_to_send(open_database(load_settings()))
        deliver(load_settings(), due)

    assert mail.readers == FIVE


@pytest.mark.parametrize("lost", [["bob"], ["bob", "cy"]])
def test_the_owner_is_told_what_to_do_about_a_message_that_was_in_flight(draft, cli, mail, lost):
    run_id = draft()["id"]
    mail.on_message = lambda to: "hang up" if to.partition("@")[0] in lost else None

    cli("send", run_id, "--yes")

    notice = mail.to("editor")[-1].get_content()
    assert (
        f"{len(lost)} unknown" in notice
        and "Send again to the unknown ones" in notice
        and "Nobody is lost" not in notice
    )


def test_a_paused_publication_sends_nothing_until_it_is_resumed(draft, cli, mail):
    run_id = draft()["id"]
    refuse_after(mail, 2, "550 5.4.5 Limit", "on_recipient")
    cli("send", run_id, "--yes")
    mail.on_recipient = lambda to: None

    cli("publications", "pause", "ferry")
    assert "is paused" in cli("send", run_id).err and len(mail.readers) == 2
    cli("publications", "resume", "ferry")
    assert cli("send", run_id).out == "5 sent.\n"


@pytest.mark.postgresql
def test_a_send_goes_on_when_postgresql_has_restarted(postgresql, draft, cli, mail):
    run_id = draft()["id"]
    restarting = threading.Timer(1, postgresql.start)

    def restart(to):
        if to.startswith("cy"):
            postgresql.stop()
            restarting.start()

    mail.on_message = restart
    outcome = cli("send", run_id, "--yes")
    restarting.join()

    assert (outcome.status, outcome.out, mail.readers) == (0, "5 sent.\n", FIVE)


def test_a_sign_up_while_mail_is_down_is_told_so_and_its_mail_follows(publication, mail, cli, monkeypatch):
    publication("signup: true\n")
    monkeypatch.setenv("CREWROOM_PUBLIC_URL", "http://127.0.0.1:8501")
    monkeypatch.setattr("crewroom.api.readers._sign_up_limit.allows", lambda _visitor: True)
    mail.on_recipient = lambda to: "451 4.3.0 Down"
    with as_a_server():
        page = client().post("/p/ferry/subscribe", data={"email": "flo@example.org"})
        mail.on_recipient = lambda to: None
        outbox.send_waiting(load_settings())
        assert "cannot send mail just now" in page.text and not mail.to("flo")

        with time_machine.travel(time.time() + 200):
            outbox.send_waiting(load_settings())
            outbox.send_waiting(load_settings(), even_if_just_tried=True)
        [question] = mail.to("flo")
        client().post(re.search(r"http\S+", question.get_content())[0])
        working = client().post("/p/ferry/subscribe", data={"email": "gus@example.org"})

    assert "flo@example.org" in cli("subscribers", "list", "ferry").out
    assert "cannot send" not in working.text and len(mail.to("gus")) == 1


def test_a_confirmed_link_says_so_again_and_someone_who_left_can_come_back_at_once(publication, mail, monkeypatch):
    publication("signup: true\n")
    monkeypatch.setattr("crewroom.api.readers._sign_up_limit", RateLimit(5, 3600))

    def sign_up():
        client().post("/p/ferry/subscribe", data={"email": "flo@example.org"})
        return re.search(r"/p/ferry/confirm/\S+", mail.to("flo")[-1].get_content())[0]

    with as_a_server():
        link = sign_up()
        assert all(
            "You are subscribed" in reply.text
            for reply in [client().post(link), client().post(link), client().get(link)]
        )

        with open_database(load_settings()).reading() as connection:
            token = connection.scalar(select(subscribers.c.token).where(subscribers.c.address == "flo@example.org"))
        client().post(f"/p/ferry/unsubscribe/{token}")
        assert "Not confirmed" in client().post(link).text
        assert "You are subscribed" in client().post(sign_up()).text
