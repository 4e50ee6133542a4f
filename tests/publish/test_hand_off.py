"""Editions as drafts in a newsletter service."""

import json
import random
import re
from contextlib import ExitStack, closing
from datetime import UTC, datetime

import pytest
from fakes import Reply, page, story
from mail import PUBLICATION
from newsletter_services import KEYS, Service
from processes import until

from crewroom.publish.drafts import drafts_of
from crewroom.publish.hand_off import as_plain_text
from crewroom.publish.publications import load_publication
from crewroom.publish.scheduling import draft_if_due
from crewroom.settings import load_settings
from crewroom.store.database import open_database

COMMANDS = ["{{ .Subscriber.Email }}", "{% raw %}", "%%{email}%%", "*|EMAIL|*", "https://a.example@TrackLink"]
ANY_COMMAND = re.compile(r"\{[{%#]|%%\{|\*\||\|\*|@TrackLink")


@pytest.fixture(params=KEYS)
def service(request, write, ferries, monkeypatch):
    with closing(Service(request.param)) as server:
        for name, value in server.variables.items():
            monkeypatch.setenv(name, value)
        write(
            "config/publications/ferry.yaml", "title: Ferry News\ninputs: {topic: ferries, stories: 2}\n" + server.key
        )
        yield server


def test_an_edition_becomes_one_draft_with_no_mail_server_and_counts_as_told(service, cli):
    run_id = cli("draft", "ferry", "--json").json["id"]

    first, again = [cli("send", run_id, "--yes") for _ in range(2)]

    [draft] = service.drafts
    assert (first.status, again.status, again.out) == (0, 0, first.out)
    assert re.fullmatch(r"Handed off.\nSend it from there: http\S+1\n", first.out)
    assert "New ferry for Ashby" in json.dumps(draft)
    assert draft.get("status") == ("draft" if service.name in ("buttondown", "ghost") else None)
    assert ('href="*|UNSUB|*"' in draft.get("html", "")) == (service.name == "mailchimp")
    assert "Ashby" not in json.dumps(cli("draft", "ferry", "--json").json["result"]["stories"])


def test_article_text_is_no_template(service, cli, found):
    commands = " ".join(COMMANDS)
    found(page(f"Ferry {commands}", [f"The ferry has {commands} on its side, the harbour said.", *story(0)]))

    cli("send", cli("draft", "ferry", "--json").json["id"], "--yes")

    sent = json.dumps(service.drafts[0], ensure_ascii=False)
    assert ".Subscriber.Email" in sent
    assert not ANY_COMMAND.search(re.sub(r"\*\|(UNSUB|LIST:ADDRESS|HTML:LIST_ADDRESS_HTML)\|\*", "", sent))


def test_no_mix_of_signs_is_left_a_command():
    chance = random.Random(5)
    for _ in range(2000):
        text = "".join(chance.choices("{}%#*| ", k=8))
        plain = as_plain_text(text)
        assert not ANY_COMMAND.search(plain) and plain.replace("\N{WORD JOINER}", "") == text


def test_a_draft_that_was_made_despite_an_error_is_found_and_not_made_again(service, cli):
    run_id = cli("draft", "ferry", "--json").json["id"]
    service.on_draft = lambda: Reply("Bad gateway", 502)

    assert cli("send", run_id, "--yes").status == 1
    assert cli("send", run_id).status == 0
    assert len(service.drafts) == 1 and "Ashby" in json.dumps(service.drafts)


def test_a_bad_key_names_the_service_and_the_setting_and_leaves_the_draft(service, cli, monkeypatch):
    run_id = cli("draft", "ferry", "--json").json["id"]
    name = f"{service.name.upper()}_API_KEY"
    assert re.search(rf"(?mi)^ok +{service.name}: it accepted the key", cli("doctor").out)

    for key in (KEYS[service.name].replace("5", "6"), ""):
        monkeypatch.setenv(name, key)
        outcome = cli("send", run_id, "--yes")

        assert outcome.status == 2 and name in outcome.err and outcome.err.lower().startswith(service.name)
        assert re.search(rf"(?m)^FAILED .*{name}", cli("doctor").out)
    assert cli("send", run_id, "--discard").status == 0 and not service.drafts


@pytest.mark.parametrize("service", ["ghost"], indirect=True)
def test_own_subscribers_are_not_mailed_as_well_and_the_owner_gets_the_link(service, publication, draft, cli, mail):
    publication(service.key)

    outcome = cli("send", draft()["id"], stdin="y\n")

    assert "mails none of its own 5 subscribers" in outcome.err and len(service.drafts) == 1
    assert mail.readers == [] and "/ghost/#/editor/post/1" in mail.to("editor")[-1].get_content()


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        ("hand_off: {service: listmonk}", "the list's number"),
        ("hand_off: {service: substack}", "'buttondown', 'ghost'"),
        ("hand_off: {service: Ghost}\nsignup: true", "sign up at that service"),
    ],
)
def test_check_names_a_bad_hand_off(write, cli, keys, problem):
    write("config/publications/ferry.yaml", PUBLICATION + keys)

    assert problem in cli("check").err


def test_from_a_schedule_to_one_draft_in_each_service_though_each_kills_the_worker(
    write, ferries, processes, monkeypatch
):
    with ExitStack() as running:
        services = [running.enter_context(closing(Service(name))) for name in KEYS]
        workers = []

        def kill_the_worker():
            workers[-1].kill()
            workers[-1].wait()

        def have_a_worker():
            if not workers or workers[-1].poll() is not None:
                workers.append(processes.start("worker"))

        for service in services:
            for name, value in service.variables.items():
                monkeypatch.setenv(name, value)
            service.on_draft = kill_the_worker
            minute = datetime.now(UTC)
            keys = f'approval: automatic\nschedule: {{cron: "{minute.minute} {minute.hour} * * *"}}\n{service.key}'
            write(f"config/publications/{service.name}.yaml", "title: T\ninputs: {topic: ferries, stories: 1}\n" + keys)
            draft_if_due(load_settings(), load_publication(service.name), minute.replace(year=2020, day=1, month=1))

        def states():
            have_a_worker()
            return [draft.state for name in KEYS for draft in drafts_of(open_database(load_settings()), name)]

        until(lambda: states() == ["sent"] * 4)

        assert [len(service.drafts) for service in services] == [1] * 4 and len(workers) > 1
        assert "Ashby" in services[-1].drafts[0]["html"]
