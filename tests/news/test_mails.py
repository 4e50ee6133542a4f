"""Saved mails as sources."""

import json
import random
import time
from contextlib import suppress
from email.message import EmailMessage
from textwrap import fill
from urllib.parse import quote

import pytest
from fakes import ferry_page, story

import crewroom
from crewroom.errors import FetchError
from crewroom.news.sources.documents import Document, read_document

READER = "ada.reader@example.org"
TRACK = "https://click.mailer.example/c"
BLURB = "Drivers at the Northgate depot stopped work on Friday over their new shift plans."
PROSE = "".join(f"<p>{paragraph}</p>" for paragraph in story(0))
TEXT = "\n".join(story(0))


def mail(body, subtype="html", subject="Harbour notes", headers=None, **encoding):
    message = EmailMessage()
    usual = {"From": "Coast Weekly <news@coast.example>", "To": READER, "Date": "Wed, 04 Mar 2026 10:00:00 +0000"}
    for name, value in (usual | {"Subject": subject} | (headers or {})).items():
        message[name] = value
    message.set_content(body, subtype=subtype, **encoding)
    return message


def read(message):
    """The mail's own article, if any, and its links."""
    found = read_document(Document("saved.eml", bytes(message))).candidates
    return found[0].article, [candidate for candidate in found if not candidate.article]


@pytest.mark.parametrize(
    ("charset", "sentence"),
    [("utf-8", "Ça va."), ("iso-8859-1", "Grüße aus Köln."), ("koi8-r", "Паром идёт."), ("gbk", "渡轮开通了。")],
)
@pytest.mark.parametrize("cte", ["quoted-printable", "base64", "8bit"])
def test_a_mail_is_read_in_any_encoding(charset, sentence, cte):
    message = mail("See the other part.", "plain", subject=sentence)
    message.add_alternative(f"<style>p {{}}</style>{PROSE}<p>{sentence}</p>", "html", charset=charset, cte=cte)

    article, _ = read(message)

    assert (article.title, article.text, article.outlet) == (sentence, f"{TEXT}\n{sentence}", "Coast Weekly")
    assert f"{article.published:%F}" == "2026-03-04"


@pytest.mark.parametrize(
    "footer",
    [
        f'<p><a href="{TRACK}/9">Unsubscribe</a> | <a href="{TRACK}/8">Tell us what you would like to get</a></p>',
        f'<p>Sent to {READER}.</p><p><a href="{TRACK}/9">Stop sending me these letters please</a></p>',
        f'<p>Wenn Sie sich abmelden möchten, klicken Sie bitte auf den folgenden Link:<br><a href="{TRACK}/9">hier</a>',
        f'<p>Jos et enää halua saada tätä uutiskirjettä, voit peruuttaa tilauksen <a href="{TRACK}/9">tästä</a>.</p>',
        f'<p><a href="{TRACK}/8">Asetukset</a></p><p><a href="{TRACK}/listed">Peruuta tämän kirjeen tilaus</a></p>',
        f'<div class="footer"><a href="{TRACK}/9">Μην μου στέλνετε άλλα μηνύματα</a></div>',
        '<p><a href="https://coast.example/email/preferences?u=1">Choose which of our letters you get</a></p>',
    ],
)
def test_only_the_links_of_stories_are_taken(footer):
    body = f"""<p><a href="{TRACK}/0">View this email in your browser</a></p>
    <a href="https://coast.example/"><img src="{TRACK}/pixel.gif">Coast Weekly, since 1921</a>{PROSE}
    <h2><a href="{TRACK}/1">Police confirm strike</a></h2><p>{BLURB}</p>
    <p><a href="{TRACK}/5">Yes</a> <a href="{TRACK}/6">No</a></p>
    <p><a href="{TRACK}/7">Confirm your address to keep getting this</a></p>
    <p><a href="https://x.com/coast">Follow us for more news</a> <a href="mailto:a@coast.example">Write</a></p>
    <h2>Depot</h2><p>{BLURB}</p><p><a href="{TRACK}/2?e={READER}">Weiterlesen</a></p>{footer}"""

    article, links = read(mail(body, headers={"List-Unsubscribe": f"<mailto:u@coast.example>, <{TRACK}/listed>"}))

    assert [(link.url, link.title, link.snippet) for link in links] == [
        (f"{TRACK}/1", "Police confirm strike", BLURB),
        (f"{TRACK}/2", "Depot", BLURB),
    ]
    assert article.text.startswith(TEXT)
    assert article.text.endswith(BLURB)


PLAIN = "\n\n".join(
    [
        *(fill(paragraph, 60) for paragraph in story(0)),
        f"{fill(BLURB, 60)}\n<{TRACK}/1>",
        f"-- \nTo unsubscribe, open\n{TRACK}/9",
    ]
)


@pytest.mark.parametrize("line_end", [b"\r\n", b"\r", b"  \n"])
def test_any_line_ends(line_end):
    headers, body = bytes(mail(PROSE, cte="quoted-printable")).split(b"\n\n", 1)

    article, _ = read(headers + b"\n\n" + body.replace(b"\n", line_end))

    assert article.text == TEXT


def test_a_mail_of_plain_text():
    article, links = read(mail(PLAIN, "plain"))

    assert article.text == f"{TEXT}\n{BLURB}"
    assert [(link.url, link.snippet) for link in links] == [(f"{TRACK}/1", BLURB)]


def test_a_plain_list_of_headlines_has_links_but_no_text():
    body = f"A new tram line for Varn\n{TRACK}/1\n- Depot strike: {TRACK}/2\n\nSe désabonner : {TRACK}/9"

    article, links = read(mail(body, "plain"))

    assert article is None
    assert [(link.url, link.title) for link in links] == [
        (f"{TRACK}/1", "A new tram line for Varn"),
        (f"{TRACK}/2", "Depot strike"),
    ]


def test_a_forwarded_mail_is_read_without_the_one_that_carries_it():
    forwarder = {"From": f"Ada <{READER}>", "To": "desk@example.org"}
    attached = mail("Have a look!", "plain", "Fwd: Harbour notes", forwarder)
    attached.add_attachment(mail(PLAIN, "plain"))
    headers = f"Von: Coast Weekly <news@coast.example>\nBetreff: Harbour notes\nAn: <{READER}>"
    quoted = "\n".join(f"> {line}" for line in f"{headers}\n\n{PLAIN}".splitlines())
    inline = mail(f"Have a look!\n\n---- Weitergeleitet ----\n{quoted}", "plain", "WG: Harbour notes", forwarder)

    for message in (attached, inline):
        article, links = read(message)
        assert (article.title, article.text, article.outlet) == ("Harbour notes", f"{TEXT}\n{BLURB}", "Coast Weekly")
        assert [link.url for link in links] == [f"{TRACK}/1"]


def test_only_links_that_plainly_lead_to_articles_are_opened_and_the_others_are_offered(web, tmp_path):
    plain = web.serve("/2026/new-ferry-for-brill", ferry_page(1))
    wrapped = web.serve("/news/a-third-new-ferry", ferry_page(2))
    body = f"""<p>Hello {READER}!</p>{PROSE}<h2><a href="{plain}?utm_source=mail&who={READER}">Another ferry</a></h2>
    <h2><a href="{web.url}/c/1?to={quote(wrapped, safe="")}">A third ferry</a></h2>
    <h2><a href="{web.url}/c/2">A fourth ferry</a></h2>
    <h2><a href="{web.url}/party/yes-i-will-come?guest=7">Come to our ferry party</a></h2>
    <p>If you no longer wish to receive these emails, <a href="{web.url}/c/3">click here</a>.</p>{PROSE}"""
    (tmp_path / "a.eml").write_bytes(bytes(mail(body)))

    run = crewroom.run("newsletter", topic="ferry", source=tmp_path / "a.eml", since="all")

    assert {plain, wrapped} < {source["url"] for told in run.result["stories"] for source in told["sources"]}
    assert {web.url + request.path for request in web.requests} == {f"{web.url}/robots.txt", plain, wrapped}
    assert any(f"{web.url}/c/2: “A fourth ferry” might act for you" in message.text for message in run.messages)
    assert "ada.reader" not in json.dumps(run.result)


@pytest.mark.parametrize("to", ["Ines Holt <e@example.org>", '"Holt, Ines" <e@example.org>', "ines.holt@example.org"])
def test_the_readers_name_is_in_no_edition(to):
    body = f"<p>Dear Ms Holt,</p><p>Ines, the new ferry is here. We hope you like it, Ines!</p>{PROSE}"

    article, _ = read(mail(body, subject="Ines, your harbour notes", headers={"To": to}))

    assert (article.title, article.text) == (
        "Your harbour notes",
        f"The new ferry is here. We hope you like it!\n{TEXT}",
    )


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"Content-Type: message/rfc822\n\n" * 3000, "nested too deeply"),
        (b"Content-Type: text/html\n\n" + b"<a " * 100_000, "no text"),
        (b"Content-Type: text/html\n\n" + b"<div>" * 50_000 + b"</p>" * 50_000, "no text"),
    ],
    ids=["nested mails", "open tags", "nested elements"],
)
def test_a_mail_that_would_take_minutes_is_refused_at_once(content, reason):
    start = time.process_time()

    with pytest.raises(FetchError, match=reason):
        read(b"From: news@coast.example\nSubject: Notes\n" + content)

    assert time.process_time() - start < 3


def test_damaged_mails_give_candidates_or_a_clear_error():
    chance = random.Random(5)
    whole = mail(PLAIN, "plain", subject="Grüße")
    whole.add_alternative(f'{PROSE}<h2><a href="{TRACK}/1">Strike</a></h2>', "html")
    found = []
    for _ in range(150):
        data = bytearray(bytes(whole))
        for _ in range(4):
            index = chance.randrange(len(data))
            data[index : index + 3] = chance.choice([chance.randbytes(3), b"\n", b"=?", b"<![", b'"', b"&#"])
        with suppress(FetchError):
            found += read_document(Document("a.eml", bytes(data))).candidates

    assert len(found) > 100
    assert all(candidate.model_dump_json() for candidate in found)
