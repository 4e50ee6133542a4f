"""Pages and feeds, from bytes."""

import json
import random
from contextlib import suppress
from datetime import UTC, datetime

import pytest
from fakes import ferry_page, page, rss, story

import crewroom
from crewroom.news import extract_article, read_feed

URL = "https://coast.example/news/ferry"
TEXTS = {
    "gbk": "港口今天开通了一条新的渡轮航线，乘客可以在码头买票，全程大约需要二十分钟。",
    "big5": "港口今天開通了一條新的渡輪航線，乘客可以在碼頭買票，全程大約需要二十分鐘。",
    "shift_jis": "港では今日、新しいフェリーの航路が開通し、乗客は桟橋で切符を買うことができます。",
    "windows-1251": "Сегодня в порту открылся новый паромный маршрут, и билеты можно купить прямо на причале.",
    "windows-1252": "Le port a inauguré une liaison très attendue, et la traversée coûte 4 € jusqu’à l’été.",
}
WHEN = datetime(2026, 3, 4, 15, tzinfo=UTC)


def test_an_article_without_the_page_around_it():
    site = '<meta property="og:site_name" content="Coast Times">'

    article = extract_article(ferry_page(0, published="2026-03-04T10:00:00-05:00", head=site).encode(), URL)

    assert (article.title, article.outlet, article.url) == ("New ferry for Ashby", "Coast Times", URL)
    assert article.text == "\n".join(story(0))
    assert article.published == WHEN


def test_a_copyright_year_is_not_a_date():
    assert extract_article(ferry_page(0).encode(), URL).published is None


@pytest.mark.parametrize("encoding", TEXTS)
@pytest.mark.parametrize("declared", [True, False])
def test_any_encoding_whether_declared_or_not(encoding, declared):
    label = encoding if declared else ""
    text = TEXTS[encoding]
    html = page("News", [f"{number} {text}" for number in range(8)], head=label and f'<meta charset="{label}">')
    feed = (label and f'<?xml version="1.0" encoding="{label}"?>') + rss(*[(text, URL, text)] * 3)

    assert text in extract_article(html.encode(encoding), URL).text
    assert read_feed(feed.encode(encoding), URL)[0].title == text


ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><entry>
<title type="html">&lt;b&gt;Fish&lt;/b&gt; &amp;amp; ships</title>
<link href="/news/ferry?utm_medium=feed"/><updated>2026-03-04T16:00:00+01:00</updated></entry></feed>"""
RDF = f"""<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/"
xmlns:dc="http://purl.org/dc/elements/1.1/"><item><title>Fish &amp; ships</title><link>{URL}</link>
<dc:date>2026-03-04T15:00:00Z</dc:date></item></rdf:RDF>"""
JSON = json.dumps(
    {"items": [{"title": "Fish & ships", "url": URL, "date_published": "2026-03-04T15:00:00Z"}, {"id": 2}]}
)
RSS = rss(("Fish & ships", URL, "", "Wed, 04 Mar 2026 10:00:00 EST"), ("Script", "javascript:alert(1)", ""))


@pytest.mark.parametrize("feed", [ATOM, RDF, JSON, RSS, f"\ufeff\r\n{RSS}"], ids=["atom", "rdf", "json", "rss", "bom"])
def test_each_kind_of_feed_gives_the_same_entry(feed):
    hits = read_feed(feed.encode(), "https://coast.example/feed")

    assert [(hit.title, hit.url, hit.published) for hit in hits] == [("Fish & ships", URL, WHEN)]


@pytest.mark.parametrize("data", [b"", b"<html><p>Hello</p></html>", JSON[:40].encode(), b'{"items": 3}'])
def test_what_is_no_feed_is_an_error(data):
    with pytest.raises(crewroom.CrewroomError, match="not a"):
        read_feed(data, URL)


def test_a_feed_that_feedparser_trips_over_is_an_error():
    with pytest.raises(crewroom.CrewroomError, match="not well-formed"):
        read_feed(b"<rss <channel<item<link</item</link>", URL)


def damaged(text, chance):
    data = bytearray(text.encode())
    for _ in range(chance.randint(1, 6)):
        index = chance.randrange(len(data))
        data[index : index + chance.randint(0, 9)] = chance.choice(
            [chance.randbytes(3), b"<", b"&#0;", b"&#xD800;", b'"', b"["]
        )
    return bytes(data)


def test_damaged_feeds_give_web_links_or_a_clear_error():
    chance, hits = random.Random(1), []
    for _ in range(400):
        with suppress(crewroom.CrewroomError):
            hits += read_feed(damaged(chance.choice([ATOM, RDF, JSON, RSS]), chance), URL)

    assert len(hits) > 50
    assert all(hit.url.startswith(("http://", "https://")) and " " not in hit.url for hit in hits)
    assert all(hit.model_dump_json() for hit in hits)


def test_damaged_pages_give_text_without_control_characters():
    chance = random.Random(2)
    pages = [b"", b"\x00\xff" * 50, *(damaged(ferry_page(0, published="2026-03-04"), chance) for _ in range(60))]

    texts = [extract_article(data, URL).text for data in pages]

    assert sum("ferry" in text for text in texts) > 40
    assert not any(character < " " for text in texts for character in text.replace("\n", ""))
