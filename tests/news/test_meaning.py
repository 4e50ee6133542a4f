"""Relevance, events and repeats as the real embedding model judges them."""

import pytest
from fakes import Reply, page, rss

import crewroom
from crewroom.knowledge.ranking import rank
from crewroom.news import Article, group_stories
from crewroom.news.model import Candidate
from crewroom.news.sources.searching import shortlist

pytestmark = pytest.mark.usefixtures("small_models")

NEWS = {
    "New tram line opens in Varn": [
        "The city of Varn opened a new tram line on Monday, linking the harbour with the university.",
        "The line has 14 stops and cost 210 million euros. Trams will run every six minutes at peak times.",
        "The mayor said that 30,000 people a day are expected to use it.",
    ],
    "Old swimming bath reopens": [
        "The Victorian swimming bath in Varn reopened on Saturday after a restoration that took three years.",
        "The main pool is 25 metres long and is heated by solar panels. Entry costs four euros for adults.",
        "The council expects 90,000 visitors a year.",
    ],
    "Man found dead in flat": [
        "A 43-year-old man was stabbed to death in his flat on Sunday night, in a quiet street behind the market.",
        "Neighbours heard shouting shortly before midnight. Officers detained a woman at the scene.",
        "She is to be questioned on Monday.",
    ],
    "Astronauts head for the Moon": [
        "Four astronauts will orbit the Moon next year, and a rocket will then carry a lander to its south pole.",
        "The crew has trained for two years, and the capsule has passed its last tests in a vacuum chamber.",
        "The launch is planned for April.",
    ],
    "Norra's new Space is an electric family car": [
        "Norra has shown the Space, an electric estate car with seven seats.",
        "Its battery gives a range of 500 kilometres, and charges in half an hour.",
        "Dealers will take orders from May, and the price is close to that of the diesel model.",
    ],
}
TRAM, BATH, KILLING, MOON, CAR = NEWS
BRIDGE = "海州市周一宣布，跨海大桥因两根钢缆出现裂缝而关闭。\n维修期间，市政府将开通免费渡轮。\n工程预计需要六周。"


def article(title, text=None):
    return Article(title=title, text=text or "\n".join(NEWS[title]), url=f"https://news.example/{len(title)}")


@pytest.mark.parametrize(
    ("topic", "titles"),
    [
        ("public transportation", [TRAM]),
        ("crime courts", [KILLING]),
        ("общественный транспорт", [TRAM]),
        ("游泳", [BATH]),
        ("Raumfahrt", [MOON]),
        ("murder, lunar exploration", [KILLING, MOON]),
        ("knitting", []),
    ],
)
def test_a_topic_finds_its_articles_in_other_words_and_languages(topic, titles):
    entries = [Candidate.of(article(title)) for title in (TRAM, BATH, KILLING, MOON)]

    assert {entry.title for entry in shortlist(topic, entries)} == set(titles)


def test_a_feed_gives_the_story_that_is_on_topic_and_no_other(web):
    entries = [(title, web.serve(f"/{len(title)}", page(title, NEWS[title])), NEWS[title][0]) for title in (BATH, TRAM)]
    feed = web.serve("/feed", Reply(rss(*entries), kind="application/rss+xml"))

    edition = crewroom.run("newsletter", topic="public transportation", source=feed).result

    assert [story["headline"] for story in edition["stories"]] == [TRAM]


def test_a_search_is_believed_unless_a_hit_is_plainly_about_something_else(found):
    urls = found(*(page(title, NEWS[title]) for title in (KILLING, CAR, MOON)))

    edition = crewroom.run("newsletter", topic="space").result

    assert edition["stories"][0]["headline"] == MOON
    assert {"url": urls[0], "reason": "not about the topic"} in edition["skipped"]


def test_one_event_in_two_languages_is_one_story():
    french = article(
        "Varn inaugure son tramway",
        "La ville de Varn a inauguré lundi une nouvelle ligne de tramway entre le port et l'université. "
        "Elle compte 14 stations et a coûté 210 millions d'euros.",
    )
    another_tram = article(
        "Tram nach Lindau kommt später",
        "Die Verlängerung der Straßenbahn nach Lindau verzögert sich um zwei Jahre, und die Kosten steigen.",
    )

    groups = group_stories([article(TRAM), article(BATH), french, another_tram])

    assert groups == [[article(TRAM), french], [article(BATH)], [another_tram]]


@pytest.mark.parametrize(
    ("text", "added", "is_news"),
    [
        (BRIDGE, "本文版权归海州日报所有，未经授权不得转载。", False),
        (BRIDGE, "警方周四已拘留施工单位的两名负责人。", True),
        ("\n".join(NEWS[TRAM]), "© 2026 Northern Courier Ltd, which holds all rights to this text.", False),
        ("\n".join(NEWS[TRAM]), "Sign up for the Daily Brief, delivered every morning at 7.", False),
        ("\n".join(NEWS[TRAM]), "Police closed it again on Thursday after a carriage derailed, injuring 9.", True),
    ],
)
def test_a_repost_is_an_update_only_if_what_it_adds_is_news(found, text, added, is_news):
    found(page("", text.splitlines()))
    assert crewroom.run("newsletter", topic="news", series="weekly").status == "done"
    found(page("", [*text.splitlines(), added]))
    second = crewroom.run("newsletter", topic="news", series="weekly")

    updates = [story["update"] for story in second.result["stories"]] if second.result else []
    assert (updates, "a repeat" in str(second.error)) == (([added], False) if is_news else ([], True))


def test_a_memory_is_found_by_a_question_in_another_language():
    facts = ["The user drives a red van.", "The user is allergic to peanuts.", "The user plays the violin."]

    assert rank("Welches Instrument spiele ich?", facts, 3) == [2]


def test_a_shopping_guide_does_not_lead(found):
    deals = [
        "These are the best tram tickets to buy this week, and you can save 40% with our discount code.",
        "The monthly pass is at its lowest price ever, and makes a great gift for any commuter that you know.",
        "Hurry, because these offers end on Sunday at midnight, and stock is limited.",
    ]
    found(page("The 10 best deals on tram tickets", deals), page(TRAM, NEWS[TRAM]))

    assert crewroom.run("newsletter", topic="tram tickets").result["stories"][0]["headline"] == TRAM
