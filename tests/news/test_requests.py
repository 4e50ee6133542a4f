"""What a person asked for, and the links that are compared with it."""

import asyncio
import random

import pytest

from crewroom.models.failures import ModelUnavailable
from crewroom.news.links import clean_link, link_key
from crewroom.news.model import Article
from crewroom.news.sources.message import Planner, Request, read_message
from crewroom.text import words


def read(text, topic=None, leave_out=(), queries=(), has_editor=True):
    """The request, and the number of model calls. With no `topic` to answer with, there is no model."""
    prompts = []

    def ask(prompt, shape):
        prompts.append(prompt)
        if topic is None:
            raise ModelUnavailable("There is no model.")
        return shape(topic=topic, leave_out=list(leave_out), queries=list(queries))

    return asyncio.run(read_message(text, [], [], Planner("Read it.", ask, has_editor))), len(prompts)


@pytest.mark.parametrize(
    ("text", "topic", "block"),
    [
        ('batteries -Tesla -"solid state"', "batteries", ["Tesla", "solid state"]),
        ("cold of -20 in e-bikes", "cold of -20 in e-bikes", []),
        ("-Tesla", "-Tesla", []),
        ("JavaScript, not Node.js", "JavaScript, not Node.js", []),
        ("cars -https://a.example", "cars", ["https://a.example"]),
    ],
)
def test_with_no_model_only_a_minus_leaves_something_out(text, topic, block):
    request, _ = read(text)
    assert (request.topic, request.block, request.links) == (topic, block, [])


@pytest.mark.parametrize("text", ["ferries", "business and markets", "no-fly zones", "cars -Tesla", "人工智能"])
def test_a_plain_topic_costs_no_model_call(text):
    assert read(text)[1] == 0


@pytest.mark.parametrize(
    ("text", "answer", "topic", "block"),
    [
        ("Klima ohne Heizungsgesetz", ("Klima", ["Heizungsgesetz"]), "Klima", ["Heizungsgesetz"]),
        ("sport sauf le football", ("sport", ["football"]), "sport", ["football"]),
        ("サッカー以外のスポーツ", ("スポーツ", ["サッカー"]), "スポーツ", ["サッカー"]),
        ("cars, not https://a.example", ("cars", ["https://a.example"]), "cars", ["https://a.example"]),
        ("Brexit, no deal", ("Brexit", []), "Brexit, no deal", []),
        # Answers that the message does not bear out.
        ("AI, no crypto", ("AI", ["bitcoin"]), "AI, no crypto", []),
        ("AI, no crypto", ("AI crypto", ["AI"]), "AI, no crypto", []),
        ('Brexit, "no deal"', ("Brexit", ["deal"]), 'Brexit, "no deal"', []),
        ("sport sauf le football", ("Someone asks", ["football"]), "sport sauf le football", []),
    ],
)
def test_a_models_reading_counts_if_the_message_bears_it_out(text, answer, topic, block):
    request, calls = read(text, *answer, has_editor=False)
    assert (request.topic, request.block, request.links, calls) == (topic, block, [], 1)


def test_one_call_reads_a_long_request_and_writes_its_queries():
    request, calls = read("how towns on the coast pay for ferries, not bridges", "ferries", ["bridges"], ["ferry cost"])
    assert (request.block, request.queries, calls) == (["bridges"], ["ferry cost"], 1)


@pytest.mark.parametrize(
    ("text", "answer", "topic", "block"),
    [
        ("LINKS", (), "", []),
        ("Here are my links:\nLINKS\nThanks!", (), "", []),
        ("heat pumps: LINKS", (), "heat pumps", []),
        ("LINKS heat pumps, not Bosch -Vaillant", ("heat pumps", ["Bosch"]), "heat pumps", ["Vaillant", "Bosch"]),
        ("Voici mes liens LINKS", ("",), "", []),
        ("what is new on heat pumps in these? LINKS", ("heat pumps",), "heat pumps", []),
        ("heat pumps LINKS", ("something else",), "heat pumps", []),
    ],
)
def test_the_words_around_links_are_the_topic_if_they_are_one(text, answer, topic, block):
    links = ["https://b.example/2", "https://a.example/1"]
    request, _ = read(text.replace("LINKS", "\n".join(links)), *answer)
    assert (request.links, request.topic, request.block) == (links, topic, block)


def test_no_answer_loses_the_topic_or_leaves_out_words_that_were_not_written():
    chance = random.Random(1)
    pieces = ["cars", "Tesla", " ", " ", ", ", "not ", "No ", "ohne ", "-", '"', "(", ")", "以外", "İ", "."]
    for _ in range(300):
        text = "".join(chance.choices(pieces, k=chance.randint(1, 12)))

        request, _ = read(text, chance.choice(pieces), chance.sample(pieces, chance.randrange(3)))

        assert words(request.topic) or not words(text), text
        assert all(entry.lower() in " ".join(text.lower().split()) or "-" in text for entry in request.block), text


@pytest.mark.parametrize(
    ("entry", "as_a_site", "as_a_word"),
    [("Node.js", False, True), ("ASP.NET", True, True), ("bbc.co.uk", True, True), ("www.asp.net", True, False)],
)
def test_an_entry_is_a_site_by_its_suffix_and_may_be_a_word_too(entry, as_a_site, as_a_word):
    request = Request(topic="code", block=[entry])
    article = Article(title=f"News of {entry}", text="", url="https://news.example/")

    assert request.blocks_site_of(f"https://{entry}/a") == as_a_site
    assert bool(request.objection(article)) == as_a_word


def test_a_word_blocks_an_article_that_is_about_it():
    def objection(title, ending):
        article = Article(title=title, text="Cars are selling well. " * 20 + ending, url="https://cars.example/")
        return Request(topic="cars", block=["truck"]).objection(article)

    assert objection("Trucks too", "") == objection("Cars", "A truck. " * 3) == "you asked to leave out truck"
    assert objection("Cars", "A truck. " * 2) is None
    assert objection("Struck by cars", "") is None


def test_a_blocked_site_includes_its_subdomains_only():
    request = Request(topic="cars", block=["www.cars.example"])

    assert request.blocks_site_of("https://news.cars.example/a")
    assert not request.blocks_site_of("https://oscars.example/a")


@pytest.mark.parametrize(
    ("url", "cleaned"),
    [
        ("https://me:pw@a.example/x y?id=1&utm_source=b#top", "https://a.example/x%20y?id=1"),
        ("https://www.google.com/url?url=https%3A%2F%2Fa.example%2Fx", "https://a.example/x"),
        ("javascript:alert(1)", None),
        ("https://a.example:port/", None),
    ],
)
def test_a_link_is_cleaned(url, cleaned):
    assert clean_link(url) == cleaned


def test_links_to_one_article_have_one_key():
    assert link_key("http://www.a.example/x/?b=2&a=1") == link_key("https://A.example/x?a=1&b=2&fbclid=3")
    assert link_key("https://a.example/x?a=1") != link_key("https://a.example/x?a=2")
