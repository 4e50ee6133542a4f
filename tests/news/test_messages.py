"""Newsletters from a source alone, from pasted links and from uploads."""

import pytest
from fakes import Reply, ferry_page, pdf, rss

import crewroom
from crewroom.accounts import Accounts
from crewroom.crewfile.loading import load_listed_crew
from crewroom.errors import InputError
from crewroom.news.edition.languages import labels
from crewroom.runs.control import create_run, resume_run
from crewroom.runs.execution import execute
from crewroom.runs.store import RunStore
from crewroom.settings import load_settings
from crewroom.store.database import open_database
from crewroom.uploads import MAX_UPLOADS, as_uploads


@pytest.fixture
def links(web):
    return [web.serve(f"/page/{number}", ferry_page(number)) for number in range(4)]


@pytest.fixture
def feed(web, links):
    return web.serve("/feed", rss(*((f"Ferry {number}", link, "A ferry.") for number, link in enumerate(links))))


def cited(run):
    assert run.status == "done", run.error
    return [story["sources"][0]["url"] for story in run.result["stories"]]


def test_a_feed_needs_no_topic(cli, feed):
    run = crewroom.run("newsletter", source=[feed], stories=2)

    assert len(cited(run)) == 2
    assert (run.result["title"], run.result["intro"]) == ("In the news", "New ferry for Ashby. New ferry for Brill.")
    assert run.messages[0].text.startswith("Found 4 articles\n")
    assert cli("runs", "--json").json[0]["title"] == feed


def test_a_pasted_feed_is_a_source_and_the_opening_is_asked_for_without_a_topic(model, feed):
    run = crewroom.run("newsletter", topic=feed, stories=2)

    assert len(cited(run)) == 2
    assert len(model.asked_to("open")) == 1 and not model.asked_to("plan")


@pytest.mark.parametrize("code", ["en", "zh", "ja", "de", "fr", "es"])
def test_each_language_has_every_label(code):
    assert labels(code).keys() == labels("en").keys()


def test_pasted_articles_are_all_kept_in_their_order_whatever_their_date(web, links):
    old = web.serve("/old", ferry_page(4, published="2001-02-03"))
    picks = [links[2], old, links[0], links[3]]
    lines = [f"- [A long title that somebody gave to this link when saving it]({url})" for url in picks]

    run = crewroom.run("newsletter", topic="\n".join(["Here are my links:", *lines]), stories=1)

    assert cited(run) == picks


def test_too_many_pasted_links_are_refused(web):
    with pytest.raises(InputError, match="51 links are over the limit of 50"):
        crewroom.run("newsletter", topic=" ".join(f"{web.url}/{number}" for number in range(51)))


@pytest.mark.parametrize(
    ("topic", "said"),
    [
        ("ferries, No Kings protests", "Looking for: ferries, No Kings protests\nNothing is left out."),
        (
            "ferries, not Node.js",
            "Looking for: ferries, not Node.js\nNothing is left out. To leave something out, add -word",
        ),
        ("ferries -Amazon.com", "Looking for: ferries\nLeaving out: Amazon.com (as a site and as a word)"),
    ],
)
def test_the_chat_says_how_a_request_was_read(topic, said):
    assert crewroom.run("newsletter", topic=topic).messages[0].text.startswith(said)


def start_with(*files):
    """A run with these uploads, by someone who may not name files on the server."""
    settings = load_settings()
    accounts = Accounts(open_database(settings))
    accounts.add("ann", "ann's password")
    member = accounts.add("bob", "bob's password")
    assert not member.is_admin
    uploads = as_uploads(files)
    return create_run(settings, load_listed_crew("newsletter"), {"source": list(uploads)}, user=member, uploads=uploads)


def test_uploads_stay_with_their_run_for_a_retry(web, links):
    database = open_database(load_settings())
    store = RunStore(database)
    ticket = start_with(("links.txt", links[1].encode()), ("links.txt", links[0].encode()))
    for number in (0, 1):
        web.serve(f"/page/{number}", Reply("", 404))
    execute(database, ticket)
    failed = store.read(ticket.run_id)
    for number in (0, 1):
        web.serve(f"/page/{number}", ferry_page(number))

    execute(database, resume_run(load_settings(), failed))

    assert (failed.status, failed.title) == ("failed", "links.txt, (2) links.txt")
    assert cited(store.read(ticket.run_id)) == [links[1], links[0]]
    assert list(store.uploads(failed).values()) == [links[1].encode(), links[0].encode()]


def test_an_uploaded_page_and_pdf_become_stories():
    database = open_database(load_settings())
    report = pdf(
        "The Orford observatory has found a comet that will pass the sun in March.",
        "Astronomers say that its tail could be seen without a telescope for two weeks.",
        "It was first noticed by a student who was checking old pictures of the sky.",
        "The comet last came this way before there were any written records of such things.",
    )
    ticket = start_with(("saved.html", ferry_page(0).encode()), ("report.pdf", report))

    execute(database, ticket)

    assert len(cited(RunStore(database).read(ticket.run_id))) == 2


@pytest.mark.parametrize(
    ("files", "problem"),
    [
        ([("photo.png", b"\x89PNG\r\n\x00\x00")], "photo.png: it is not a feed"),
        ([("empty.txt", b"")], "empty.txt is empty"),
        ([("big.pdf", bytes(20_000_001))], "big.pdf is over the limit of 20 MB"),
        ([("a.txt", b"a")] * (MAX_UPLOADS + 1), "up to 20 files"),
    ],
)
def test_an_unusable_upload_is_refused_by_name_and_starts_no_run(cli, files, problem):
    with pytest.raises(InputError, match=problem):
        start_with(*files)

    assert cli("runs", "--json").json == []


def test_an_upload_cannot_be_named_without_its_file():
    with pytest.raises(InputError, match=r"no file links\.txt was uploaded"):
        crewroom.run("newsletter", source=["upload:links.txt"])


@pytest.mark.parametrize(
    ("keys", "problem"),
    [("required_unless: nothing", "unknown input 'nothing'"), ("uploads: true", "only an input of type list")],
)
def test_a_crew_file_that_misuses_these_keys_is_refused(write, keys, problem):
    write(
        "crews/mine.yaml",
        f"""
        inputs: {{topic: {{{keys}}}}}
        agents: {{poet: {{role: Poet, goal: Rhyme, backstory: None.}}}}
        tasks: {{poem: {{agent: poet, description: Write., expected_output: A poem.}}}}
        """,
    )

    with pytest.raises(InputError, match=problem):
        load_listed_crew("mine")
