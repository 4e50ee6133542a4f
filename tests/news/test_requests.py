"""What a person asked for, and the links that are compared with it."""

import pytest

from crewroom.news.articles import Article
from crewroom.news.links import clean_link, link_key
from crewroom.news.search.request import Request, parse_request


@pytest.mark.parametrize(
    ("text", "topic", "block"),
    [
        ("EU battery rules, not Tesla or BYD.", "EU battery rules", ["Tesla", "BYD"]),
        ('batteries -Tesla -"solid state"', "batteries", ["Tesla", "solid state"]),
        ("电池，不要特斯拉和比亚迪", "电池", ["特斯拉", "比亚迪"]),
        ("cold of -20 in e-bikes", "cold of -20 in e-bikes", []),
        ("-Tesla", "-Tesla", []),
    ],
)
def test_a_request_is_split_into_topic_and_exclusions(text, topic, block):
    request = parse_request(text, [], [], [])

    assert (request.topic, request.block) == (topic, block)


def test_only_a_long_topic_for_a_search_service_needs_queries():
    six_words = "one two three four five six"

    assert not parse_request(six_words, [], [], []).needs_queries
    assert parse_request(f"{six_words} seven", [], [], ["sample", "gdelt"]).needs_queries
    assert not parse_request(f"{six_words} seven", [], [], ["sample"]).needs_queries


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
