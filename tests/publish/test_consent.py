"""Nobody is mailed against their wish, and a send that reached nobody is no success."""

import io
import json
import ssl

import openpyxl
import pytest
from mail import FIVE, PUBLICATION

from crewroom import channels
from crewroom.desk.edits import drop, retitle
from crewroom.desk.versions import Versions
from crewroom.errors import InputError
from crewroom.publish.letters import Letter
from crewroom.publish.lists import addresses_to_remove, read_list
from crewroom.publish.management import create_publication
from crewroom.publish.publications import load_publication
from crewroom.publish.smtp import Mailer
from crewroom.settings import load_settings
from crewroom.store.database import open_database

REPLY = (
    "From: Ann <ann@example.org>\nTo: news@example.org\nCc: bob@example.org\n\nPlease stop.\n> From: cy@example.org\n"
)


def mailed(imported):
    imported.require_answers()
    return [address for address, person in imported.people.items() if not person.has_left]


def listed(cli, name):
    return [person["email"].partition("@")[0] for person in cli("subscribers", "list", name, "--json").json]


@pytest.mark.parametrize(
    ("text", "heading", "no"),
    [
        ("Email,Statut\nann@x.org,Actif\nbob@x.org,Désinscrit", "Statut", "Désinscrit"),
        ("邮箱,状态\nann@x.org,订阅\nbob@x.org,已退订", "状态", "已退订"),
        ("Email,Left on\nann@x.org,\nbob@x.org,2026-01-02", "Left on", "*"),
        ("Email,Abgemeldet am\nann@x.org,\nbob@x.org,2.1.2026", "Abgemeldet am", "*"),
        ("Email,Fecha de baja\nann@x.org,\nbob@x.org,02/01/2026", "Fecha de baja", "*"),
        ("Email,Tags\nann@x.org,vip\nbob@x.org,unsubscribed", "Tags", "unsubscribed"),
        ("Email,Notes\nann@x.org,\nbob@x.org,wil niets meer", "Notes", "*"),
        ("Email,EUID,TAGS\nann@x.org,1,\nbob@x.org,2,do not mail", "TAGS", "*"),
        ("Email,Status\nann@x.org,active\nbob@x.org,maybe", "Status", "maybe"),
        ("Email,Opt-in\nann@x.org,x\nbob@x.org,", "Opt-in", ""),
        ("ann@x.org\n\nUnsubscribed\nbob@x.org", "under the line", "Unsubscribed"),
        ("Name,Email\nAnn,ann@x.org\nAfgemeld,\nBob,bob@x.org", "under the line", "Afgemeld"),
        ("Lecteurs\nann@x.org\nPartis\nbob@x.org", "under the line", "Partis"),
        ("ann@x.org,\nbob@x.org,nej", "column 2", "nej"),
    ],
)
def test_what_is_not_known_to_be_harmless_is_asked_about(text, heading, no):
    with pytest.raises(InputError, match=f"\n  {heading}: "):
        mailed(read_list("list", text.encode()))

    assert mailed(read_list("list", text.encode(), {heading: [no]})) == ["ann@x.org"]


@pytest.mark.parametrize("text", ["Email,Statut\nann@x.org,Désinscrit", "Unsubscribed readers\nEmail\nann@x.org"])
def test_a_list_of_nobody_but_leavers_is_asked_about_too(text):
    assert read_list("list", text.encode()).questions
    assert mailed(read_list("list", text.encode(), {"*": []})) == ["ann@x.org"]


@pytest.mark.parametrize(
    "text",
    [
        "Email Address,First Name,MEMBER_RATING,OPTIN_TIME,CC,REGION,LEID,EUID,NOTES,TAGS\n"
        "ann@x.org,Ann,2,2026-01-02 10:00,uk,ham,1,a1,Met at the fair,vip",
        "email,active_subscription,expiry,plan,email_disabled,created_at\nann@x.org,false,,other,false,2026-01-02",
        "id,email,name,note,subscribed_to_emails,complimentary_plan,labels\n6a,ann@x.org,Ann,Hi,true,false,vip",
        "First Name,Notes,Labels,E-mail 1 - Label,E-mail 1 - Value,Phone 1 - Value\nAnn,Hi,* mine,Home,ann@x.org,1",
        "first_name,email,created_at,status,tags,state,utm_source\nAnn,ann@x.org,2026-01-02,active,vip,Ohio,web",
    ],
    ids=["Mailchimp", "Substack", "Ghost", "Google", "Kit"],
)
def test_the_big_services_exports_need_no_question(text):
    assert mailed(read_list("list", text.encode())) == ["ann@x.org"]


def test_hidden_rows_are_asked_about_and_are_no_opt_outs():
    book = openpyxl.Workbook()
    for cell in ("Email", "ann@x.org", "bob@x.org"):
        book.active.append([cell])
    book.active.row_dimensions[3].hidden = True
    file = io.BytesIO()
    book.save(file)

    answered = read_list("list", file.getvalue(), {"hidden": ["yes"]})

    assert list(read_list("list", file.getvalue()).questions) == ["hidden"]
    assert (list(answered.people), answered.rejected) == (["ann@x.org"], ["line 3: it is hidden"])


@pytest.mark.parametrize("is_renamed", [False, True])
def test_opt_outs_outlast_deleting_and_making_anew(publication, cli, is_renamed):
    cli("subscribers", "remove", "ferry", "bob@example.org")
    cli("publications", "delete", "ferry", "--yes")
    name = create_publication(
        open_database(load_settings()), "Boats" if is_renamed else "Ferry Weekly", "newsletter", {}
    ).name

    cli("subscribers", "add", name, "ann@example.org", "bob@example.org")
    if is_renamed:
        cli("publications", "rename", name, "ferry")

    assert listed(cli, "ferry" if is_renamed else name) == ["ann"]


def test_a_former_name_stays_taken(publication, cli, write):
    cli("publications", "rename", "ferry", "boats")
    other = create_publication(open_database(load_settings()), "Ferry", "newsletter", {}).name

    assert other == "ferry-2" and cli("publications", "rename", other, "ferry").status == 2
    assert cli("publications", "rename", "boats", "ferry").status == 0
    write("config/publications/boats.yaml", "title: Wine")
    assert "was the name of ferry" in cli("subscribers", "list", "boats").err


@pytest.mark.parametrize("cron", ["R 7 * * *", "0 r(1-5) * * *", "H 7 * * *"])
def test_a_schedule_is_never_random(write, cron):
    write("config/publications/ferry.yaml", f'{PUBLICATION}schedule: {{cron: "{cron}"}}')

    with pytest.raises(InputError, match="write a minute"):
        load_publication("ferry")


def test_nothing_is_mailed_unattended_without_a_link_to_unsubscribe(publication, draft, cli, mail, monkeypatch):
    monkeypatch.delenv("CREWROOM_PUBLIC_URL")
    publication("approval: automatic\n")

    refused = cli("send", draft()["id"], "--yes")

    assert refused.status == 2 and "Set CREWROOM_PUBLIC_URL" in refused.err and not mail.readers
    assert "The drafts of ferry will wait" in cli("check").out + cli("check").err
    assert "The drafts of ferry will wait" in cli("publications").err


def test_only_the_sender_of_a_reply_leaves_and_is_named(draft, cli, mail, monkeypatch):
    monkeypatch.delenv("CREWROOM_PUBLIC_URL")

    outcome = cli("send", draft()["id"], stdin=f"{REPLY}.\ny\n")

    assert "Unsubscribed 1: ann@example.org." in outcome.err and mail.readers == FIVE[1:]
    assert addresses_to_remove("a.eml", REPLY.encode()) == {"ann@example.org"}
    with pytest.raises(InputError, match="not clear who"):
        addresses_to_remove("a.txt", b"Von: ann@example.org\nKopie: bob@example.org\n\nBitte austragen")


@pytest.mark.parametrize(
    "reply",
    ["550 5.1.0 <news@example.org>: Sender address rejected: User unknown", "550 5.1.1 No such user"],
)
def test_a_send_that_reached_nobody_fails_and_reaches_everyone_once_that_is_mended(draft, cli, mail, reply):
    run_id = draft()["id"]
    mail.on_recipient = lambda _to: reply

    assert cli("send", run_id, "--yes").status == 1
    mail.on_recipient = lambda _to: None
    assert (cli("send", run_id).status, mail.readers) == (0, FIVE)


def test_a_title_that_names_a_dropped_story_holds_the_mail(draft, cli, mail):
    run_id = draft()["id"]
    versions = Versions(load_settings(), run_id)
    seen = versions.read()
    versions.save(seen, *retitle(seen.edition, seen.edition.stories[1].headline, seen.edition.intro))
    seen = versions.read()
    versions.save(seen, *drop(seen.edition, [1]))

    outcome = cli("send", run_id, "--yes")

    assert outcome.status == 2 and "names a story that was dropped" in outcome.err and not mail.readers


def test_slack_gets_a_long_edition_whole(publication, web):
    hook = web.serve("/hook/T1/B1/abc", "ok")
    text = "\n".join(f"Sentence number {number} of the edition." for number in range(400))
    letter = Letter.of(publication(), text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("apprise.plugins.slack.NotifySlack.webhook_url", hook.removesuffix("/T1/B1/abc"))
        patch.setattr("apprise.plugins.slack.NotifySlack.request_rate_per_sec", 0)
        assert channels.post("slack://T1/B1/abc", letter.subject, letter.text)

    blocks = [block for sent in web.asked("/hook/T1/B1/abc") for block in sent.json["attachments"][0]["blocks"]]
    assert max(len(block.get("text", {}).get("text", "")) for block in blocks) <= 3000
    assert json.dumps(blocks).count("of the edition.") == 400


def test_the_mail_server_is_trusted_as_the_web_is(mail, monkeypatch):
    trusting = ssl.create_default_context(cafile=mail.settings["SSL_CERT_FILE"])
    monkeypatch.delenv("SSL_CERT_FILE")
    monkeypatch.setattr("crewroom.web.connection._ssl_context", lambda *_: trusting)

    with Mailer(load_settings()) as mailer:
        assert mailer.would_accept("news@example.org", "ann@example.org")
