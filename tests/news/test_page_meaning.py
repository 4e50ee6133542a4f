"""What a page says by its layout, and about itself."""

import json

import pytest
from fakes import story

import crewroom
from crewroom.news import extract_article
from crewroom.news.facts import missing_facts
from crewroom.news.read.walls import why_no_article
from crewroom.news.sources.entries import candidates_in_feed

PROSE = "".join(f"<p>{paragraph}</p>" for paragraph in story(0))
URL = "https://city.example/news/ferry"


def html(body="", above="", below="", head=""):
    return (
        f"<html><head><title>New ferry for Ashby</title>{head}</head><body><nav><a href='/'>Home</a></nav><main>{above}"
        f"<h1>New ferry for Ashby</h1>{below}<div>{PROSE}{body}<p>The harbour master will say more in May.</p></div>"
        "</main></body></html>"
    )


def read(**parts):
    return extract_article(html(**parts).encode(), URL)


def stating(**fields):
    return f'<script type="application/ld+json">{json.dumps({"@type": "NewsArticle", **fields})}</script>'


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("10<sup>6</sup> bacteria", "10^6 bacteria"),
        ("10<sup>−3</sup> grams", "10^-3 grams"),
        ("312<sup>1</sup> boats", "312 boats"),
        ("10<sup><a href='#n'>2</a></sup> boats", "10 boats"),
        ("boats<sup>[4]</sup> only", "boats only"),
        ("40 m<sup>2</sup> of deck", "40 m² of deck"),
        ("$4<sup>99</sup> fares", "$4.99 fares"),
        ("the 21<sup>st</sup> boat", "the 21st boat"),
        ("<del>900</del> <ins>90</ins> jobs", "90 jobs"),
        ("<s>no</s> <span style='text-decoration: line-through'>old</span> new jobs", "new jobs"),
        ("Café crème", "Café crème"),
    ],
)
def test_raised_and_struck_text_keeps_its_meaning_in_pages_and_feeds(written, meant):
    paragraph = f"<p>The report of the port speaks of {written} this year.</p>"
    entry = f"<item><link>{URL}</link><description><![CDATA[{PROSE}{paragraph}]]></description></item>"
    [candidate] = candidates_in_feed(f"<rss><channel>{entry}</channel></rss>", URL)

    assert f"speaks of {meant} this" in read(body=paragraph, head="<meta charset=iso-8859-1>").text
    assert f"speaks of {meant} this" in candidate.feed_text


@pytest.mark.parametrize(
    ("source", "right", "wrong"),
    [
        ("There were 10^6 cells.", "There were a million cells.", "There were 106 cells."),
        ("It holds 3 × 10⁶ litres.", "It holds 3 million litres.", "It holds 106 litres."),
        ("بلغ العدد ١٢٬٥٠٠ شخص", "There were 12,500 people.", "There were 500 people."),
        ("कुल ५ लाख लोग आए", "In all 500,000 people came.", "In all 50,000 people came."),
        ("The fund has Rs 1,20,000.", "The fund has Rs 120,000.", "The fund has Rs 20,000."),
        ("参加者は１万２０００人だった", "There were 12,000 people.", "There were 2,000 people."),
    ],
)
def test_figures_as_other_scripts_write_them(source, right, wrong):
    assert not missing_facts(right, source) and missing_facts(wrong, source)


def test_an_articles_own_lists_stay_in_their_place():
    links = "".join(f"<li><a href='/cheese/{name}'>{name}</a></li>" for name in ("Brie", "Feta", "Tilsit"))
    table = "<table><tr><th>Day</th><th>Ports</th></tr><tr><td>Monday</td><td><ul><li>Varn</li><li>Tolby</li></ul>"
    body = f"<p>These cheeses are recalled. They are:</p><ul>{links}</ul><p>Edam is safe to eat.</p>{table}</table>"

    text = read(body=body).text

    assert "They are:\n- Brie\n- Feta\n- Tilsit\nEdam is safe" in text and "Varn; Tolby" in text


@pytest.mark.parametrize(
    ("parts", "genre"),
    [
        ({"above": "<p>Sponsored</p>"}, "advertising"),
        ({"above": "<div><span>Sponsored by Acme</span></div>"}, "advertising"),
        ({"below": "<p class='byline'>Sponsored content</p>"}, "advertising"),
        ({"above": "<div class='ad-slot'><span>Sponsored</span></div>"}, "news"),
        ({"above": "<p>Press release</p>"}, "press release"),
        ({"above": "<p>Satire</p>"}, "satire"),
        ({"head": stating(**{"@type": "SatiricalArticle"})}, "satire"),
        ({"head": stating(**{"@type": "ClaimReview"})}, "fact check"),
    ],
)
def test_a_pages_label_gives_its_genre_and_satire_is_no_article(parts, genre):
    article = read(**parts)

    assert article.genre == genre and bool(why_no_article(article)) == (genre == "satire")


@pytest.mark.parametrize(
    ("stamps", "is_live"),
    [
        ([f"<time datetime='2026-03-04T{hour}:00'>{hour}:00</time>" for hour in range(10, 22)], False),
        ([f"<span>{minutes}m ago</span>" for minutes in range(5, 60, 5)], True),
    ],
)
def test_a_timeline_is_no_live_blog(stamps, is_live):
    posts = [
        f"<div>{stamp}<p>Boat {number} left the quay with {number * 7} cars, and {number * 9} more wait.</p></div>"
        for number, stamp in enumerate(stamps, 1)
    ]
    page = f"<html><body><article><h1>A day at the quay</h1>{''.join(posts)}</article></body></html>"

    assert (extract_article(page.encode(), URL).problem == "live blog") == is_live


def test_labels_and_corrections_reach_the_editor_and_the_writer(found, model):
    correction = "Correction: the crossing takes 31 minutes."
    found(html(above="<p>Mainos</p>", body=f"<aside>{correction}</aside>"))

    crewroom.run("newsletter", topic="ferry", stories=1)

    assert "labelled “Mainos”" in model.asked_to("choose")[0]
    assert all(correction in model.asked_to(role)[0] for role in ("choose", "write"))


@pytest.mark.parametrize(
    "parts",
    [
        {"below": "<div class='notice'>This article has been retracted.</div>"},
        {"head": stating(correction={"text": "The story was withdrawn."})},
        {"head": stating(**{"@type": "ClaimReview"})},
    ],
)
def test_with_no_key_what_the_publisher_holds_to_be_false_is_left_out(found, parts):
    found(html(**parts))

    assert crewroom.run("newsletter", topic="ferry", model="none").error.startswith("No articles")


@pytest.mark.parametrize(("link", "has_more"), [("?page=2", True), ("/news/ferry/2/", True), ("/news/tram", False)])
def test_a_page_two_is_noticed(link, has_more):
    assert read(head=f"<link rel='next' href='{link}'>").has_more_pages == has_more


def test_a_podcasts_entries_are_told_from_their_notes(web):
    notes = f"<description><![CDATA[{PROSE}]]></description><enclosure url='{web.url}/1.mp3' type='audio/mpeg'/>"
    feed = web.serve("/feed", f"<rss><channel><item><title>New ferry for Ashby</title>{notes}</item></channel></rss>")

    [told] = crewroom.run("newsletter", source=feed, model="none").result["stories"]

    assert told["sources"][0]["url"] == f"{web.url}/1.mp3" and not web.asked("/1.mp3")
