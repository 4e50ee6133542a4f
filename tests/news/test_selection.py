"""The order of an edition's stories, and what is judged by words where there is no embedding model."""

from datetime import UTC, datetime, timedelta

import pytest
from fakes import TOWNS, story

from crewroom.news import Article, group_stories
from crewroom.news.model import Downloads
from crewroom.news.relevance import has_words_of
from crewroom.news.sources.request import Request
from crewroom.news.stories.novelty import compare
from crewroom.news.stories.selection import select


def ferry(number, outlet="Gazette", days_old=0):
    return Article(
        title=f"New ferry for {TOWNS[number]}",
        text="\n".join(story(number)),
        url=f"https://{outlet}.example/{number}",
        outlet=outlet,
        published=datetime.now(UTC) - timedelta(days=days_old),
    )


def ranked(topic, articles, **links):
    selection = select(Request(topic=topic), Downloads(articles=articles, **links), [])
    return [[article.url for article in articles].index(report.url) for report in selection.ranked]


def test_fresh_stories_and_those_of_several_outlets_come_first_and_outlets_take_turns():
    assert ranked("", [ferry(0, days_old=9), ferry(1)]) == [1, 0]
    assert ranked("", [ferry(0), ferry(1, "Post"), ferry(1, "Star")]) == [1, 0]
    assert ranked("ferry", [ferry(0), ferry(1), ferry(2), ferry(3, "Post")]) == [0, 3, 1, 2]


def test_picks_come_first_in_their_order_whatever_their_topic_age_or_event():
    articles = [ferry(2), ferry(0, days_old=90), ferry(1), ferry(1, "Post"), ferry(0, "Star")]

    assert ranked("cakes", articles, picked=[article.url for article in articles[1:4]]) == [1, 2, 3, 0]


def test_without_the_model_a_search_is_believed_but_a_feed_needs_the_topics_words():
    articles = [ferry(0), ferry(1)]

    assert ranked("shipping", articles, unsure=[articles[0].url]) == [1]


@pytest.mark.parametrize(
    ("topic", "text"),
    [
        ("выборы", "Явка на выборах в городской совет оказалась ниже, чем ожидали наблюдатели."),
        ("Wahl", "Bei den Wahlen in der Stadt hat die Partei die Mehrheit nicht erreicht."),
        ("elección", "Las elecciones del domingo dejaron al partido sin mayoría en el parlamento."),
        ("渡轮", "青岚港的第一艘电动渡轮今天上午启航。"),
    ],
)
def test_an_inflected_word_is_the_same_word(topic, text):
    assert has_words_of(topic, text)
    assert not has_words_of("volcano", text)


def test_common_words_do_not_make_two_german_reports_one_event():
    texts = [
        "Die Stadt hat am Montag die neue Bahn eröffnet, und sie ist nicht mehr so voll wie in den Jahren zuvor.",
        "Die Polizei hat am Freitag die Diebe gefasst, und sie sind nicht mehr so frech wie in den Jahren zuvor.",
    ]

    assert len(group_stories([Article(title="", text=text, url=text) for text in texts])) == 2


def test_without_the_model_a_line_that_hardly_touches_the_story_is_no_update():
    repost = ferry(0, "Post")
    repost.text += "\nCopyright 2026 Northern Courier Limited, all rights reserved."

    assert compare([[repost]], [ferry(0)])[0].news == ""


@pytest.mark.parametrize("genre", ["opinion", "review", "advertising"])
def test_only_news_leads_an_edition_or_a_story(genre):
    columns = [ferry(0, outlet).model_copy(update={"genre": genre}) for outlet in "ABCDEFGH"]

    assert ranked("", [*columns, ferry(1, days_old=9)]) == [8, 0]
    assert ranked("", [columns[0], ferry(1), ferry(2, days_old=9)]) == [1, 2, 0]
    assert ranked("", [columns[0], ferry(0, days_old=1)]) == [1]
    assert ranked("", [columns[0], ferry(1)], picked=[columns[0].url]) == [0, 1]


def test_a_story_is_led_by_the_article_that_comes_to_the_point():
    roundabout = ferry(0, "Post")
    roundabout.text = "Gulls circled, rain fell, and a dog slept by some nets. " * 5 + roundabout.text

    assert ranked("ferry", [roundabout, ferry(0, days_old=1)]) == [1]
