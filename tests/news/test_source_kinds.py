"""Lists of links, PDFs, sites, folders and starter packs as sources, and what a feed's entries bring themselves."""

import asyncio
import json
import random
from datetime import UTC, datetime, timedelta
from html import escape

import pytest
from fakes import Reply, ferry_page, page, rss, story, typeset_pdf

import crewroom
from crewroom.errors import FetchError, RunError
from crewroom.news import read_feed
from crewroom.news.read.downloader import Downloader
from crewroom.news.read.pdf import pdf_article
from crewroom.news.sources.documents import Document, read_document
from crewroom.news.sources.link_lists import links_in
from crewroom.news.sources.searching import search
from crewroom.news.sources.site_feeds import feed_of_site
from crewroom.news.sources.sources import PACKS, PastedLink, validate_source
from crewroom.settings import load_settings

A = "https://coast.example/a"
B = "https://coast.example/b"
LAST_WEEK = datetime.now(UTC) - timedelta(days=7)
STRIKE = [
    "Drivers at the Northgate tram depot stopped work on Friday over new shift plans, their union said.",
    "About 140 crews joined the strike, and no trams left the depot until late in the afternoon.",
    "The operator offered talks for next Tuesday, and promised to pay for taxis to the hospital.",
]
FERRY = "\n".join(story(0))


def collect(*sources, count=20, since=None):
    """The articles that the sources give with no topic, and the reason for each skipped link."""
    skipped = []

    async def run():
        candidates, _ = await search("", count, since, list(sources), load_settings())
        return await Downloader(load_settings(), since, skipped.append).read(candidates, count, enough=1)

    return [article for _, article in asyncio.run(run())], {skip.url: skip.reason for skip in skipped}


def validated(source, may_read_files=True):
    return validate_source(str(source), type("Info", (), {"context": {"may_read_files": may_read_files}}))


def candidates(name, content):
    return read_document(Document(name, content if isinstance(content, bytes) else content.encode())).candidates


def as_html(paragraphs):
    return escape("".join(f"<p>{paragraph}</p>" for paragraph in paragraphs))


@pytest.mark.parametrize(
    "text",
    [
        f"{A}\r\n\r\n{B}",
        f"# Mine\n- [One]({A} 'Title')\n- <{B}>\n![picture](https://coast.example/p.png)",
        f"Read {A}?utm_source=x, then (if you can) “{B}”. And {A} again!",
        f"先看{A}，再看{B}。",
        f"| **{A}** | _{B}_ |",
        f"[https://other.example/label]({A}) `{B}`",
        f"{A},{B}",
    ],
)
def test_links_are_found_however_they_are_written(text):
    assert links_in(text) == [A, B]


def test_brackets_inside_a_link_stay_and_names_with_dots_are_no_links():
    assert links_in(f"({A}_(ship)), Node.js, me@www.example.org, www.coast.example/b") == [
        f"{A}_(ship)",
        "https://www.coast.example/b",
    ]


def test_links_keep_their_order_in_any_surroundings():
    chance = random.Random(3)
    forms = ["{}", "<{}>", "[t]({})", "({}).", '"{}"', "* {};", "見て{}、", "**{}**", "1. Title: {}!"]
    for _ in range(200):
        links = [f"{A}/{number}" for number in chance.sample(range(99), 5)]
        text = chance.choice([" ", "\n", "\t"]).join(chance.choice(forms).format(link) for link in links)
        assert links_in(text) == links


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("links.txt", f"Für später\n{A}\n{B}".encode("utf-16")),
        ("links.txt", f"Für später: {A}\ncoast.example/b".encode("cp1252")),
        ("links", f"<{A}>\n<{B}>"),
        ("links.md", f"Notes on <rss> and <p>\n\n{A} and {B}"),
        ("links.csv", f"title;url;year\nOne;{A};2026\nTwo;{B};2026"),
        ("saved.html", f'<!DOCTYPE NETSCAPE-Bookmark-file-1><DL><DT><A HREF="{A}">One</A><DT><A HREF="{B}">Two</A>'),
    ],
)
def test_a_list_gives_picks(name, content):
    assert [(pick.url, pick.is_pick) for pick in candidates(name, content)] == [(A, True), (B, True)]


def test_all_picks_are_read_in_order_however_old_and_a_dead_one_is_named(web):
    links = [web.serve(f"/{number}", ferry_page(number, published="2020-03-04")) for number in (4, 2, 3, 1)]
    listed = Document("links.txt", "\n".join([f"{web.url}/gone", *links]).encode())

    articles, skipped = collect(listed, count=2, since=LAST_WEEK)

    assert [article.url for article in articles] == links
    assert skipped == {f"{web.url}/gone": "HTTP 404 Not Found"}


def test_a_dead_link_that_was_pasted_is_named_too(web):
    assert collect(PastedLink(f"{web.url}/gone")) == ([], {f"{web.url}/gone": "HTTP 404 Not Found"})


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.txt", "\n".join(f"{A}/{number}" for number in range(51)).encode(), "51 links, and the limit is 50"),
        ("a.txt", b"Buy milk", "holds no links"),
        ("a.txt", b" \n", "it is empty"),
        ("a.txt", b"a" * 5_000_001, "limit of 5 MB"),
        ("a.txt", b"a" * 1_000_001, "limit of 1 MB"),
        ("a.docx", b"PK\x03\x04\x00\x00", "not a feed, a page, a mail, a PDF or a text"),
        ("a.eml", b"Hello", "not a mail"),
        ("a.pdf", b"%PDF-1.4" + b" " * 20_000_000, "limit of 20 MB"),
        ("a.pdf", b"%PDF-1.4 and no more", "damaged"),
        ("a.pdf", typeset_pdf([]), "A scan needs OCR"),
        ("a.pdf", typeset_pdf([(12, "Secret")], is_locked=True), "needs a password"),
    ],
    ids=range(11),
)
def test_a_file_that_cannot_be_used_is_refused_before_the_run(tmp_path, name, content, reason):
    (tmp_path / name).write_bytes(content)

    with pytest.raises(ValueError, match=reason):
        validated(tmp_path / name)


REPORT = [(20, "New ferry for Ashby"), (11, "4 March 2026"), *((11, paragraph) for paragraph in story(0))]


def test_a_pdf_has_a_title_a_date_and_paragraphs_but_no_running_footer():
    pages = [[*REPORT, (8, "Harbour Trust, page 1")], [*((11, text) for text in STRIKE), (8, "Harbour Trust, page 2")]]

    article = pdf_article(typeset_pdf(*pages, title="Microsoft Word - draft3.docx"), A)

    assert (article.title, article.published) == ("New ferry for Ashby", datetime(2026, 3, 4, tzinfo=UTC))
    assert article.text.splitlines() == [*story(0), *STRIKE]


@pytest.mark.parametrize("kind", ["application/pdf", "application/octet-stream", "text/html"])
def test_a_pdf_is_read_by_link_and_from_a_feed(web, kind):
    link = web.serve("/report", Reply(typeset_pdf(REPORT), kind=kind))

    for source in (link, web.serve("/feed", rss(("Report", link, "")))):
        [article], _ = collect(source)
        assert (article.title, article.url) == ("New ferry for Ashby", link)
        assert FERRY in article.text


def test_an_edition_does_not_say_where_a_pdf_is_kept(tmp_path):
    (tmp_path / "report.pdf").write_bytes(typeset_pdf(REPORT))

    run = crewroom.run("newsletter", topic="ferry", source=tmp_path / "report.pdf", since="all")

    assert [told["headline"] for told in run.result["stories"]] == ["New ferry for Ashby"]
    assert tmp_path.name not in json.dumps(run.result)
    assert "file:" not in run.messages[-1].text


FEED_LINKS = """<link rel="alternate" type="application/rss+xml" title="Coast » Comments Feed" href="/comments/feed">
<link rel="alternate" type="application/rss+xml" href="/feed">"""
TEASERS = "".join(f'<h2><a href="/{number}">Ferry news</a></h2><p>{story(number)[0]}</p>' for number in range(2))
LISTING = f"<html><head>{FEED_LINKS}</head><body><h1>Coast</h1>{TEASERS}</body></html>"


def test_a_site_is_read_through_its_feed(web):
    links = [web.serve(f"/{number}", ferry_page(number)) for number in range(2)]
    web.serve("/feed", rss(*(("Ferry", link, "") for link in links)))

    articles, _ = collect(web.serve("/", LISTING))

    assert [article.url for article in articles] == links
    assert not web.asked("/comments/feed")


@pytest.mark.parametrize(
    ("html", "feed"),
    [
        (LISTING, "https://coast.example/feed"),
        (LISTING.replace("</head>", '<link rel=alternate type=application/atom+xml href="a/f"></head>'), f"{A}/f"),
        (ferry_page(0, head=FEED_LINKS), None),
        (ferry_page(0, head=FEED_LINKS).replace("</article>", f"</article>{TEASERS}"), None),
        (LISTING.replace("</head>", '<meta property="og:type" content="article"></head>'), None),
    ],
    ids=["section", "own feed", "article", "article with teasers", "declared article"],
)
def test_an_article_that_names_a_feed_stays_that_article(html, feed):
    assert feed_of_site(html, A) == feed


def test_a_site_whose_feed_is_gone_says_so(web):
    with pytest.raises(RunError, match="/feed: HTTP 404"):
        collect(web.serve("/", LISTING))


def test_a_site_needs_no_scheme_but_a_missing_file_is_no_site():
    assert validated("coast.org/news", may_read_files=False) == "https://coast.org/news"
    with pytest.raises(ValueError, match="no such file"):
        validated("links.md")


PITCH = [f"Ein Abo für {price} Euro bringt Ihnen jeden Morgen alles Wichtige aus Ihrer Stadt." for price in range(9)]


@pytest.mark.parametrize(
    "reply",
    [Reply("No", 403), page("Ferry", story(0)[:1]), page("Ferry", story(0)[:3]), page("Abo", PITCH)],
    ids=["refused", "a sentence", "the start", "a sales pitch"],
)
def test_the_feeds_text_stands_in_for_a_page_that_gives_less(web, reply):
    link = web.serve("/ferry", reply)
    feed = rss(("New ferry", link, as_html(story(0))))

    [article], skipped = collect(web.serve("/feed", feed))

    assert (article.title, article.text, article.url, skipped) == ("New ferry", FERRY, link, {})


@pytest.mark.parametrize(
    "feed",
    [
        f'<rss xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel><item><link>{A}</link>'
        f"<description>Short</description><content:encoded>{as_html(story(0))}</content:encoded></item></channel></rss>",
        f'<feed><entry><link href="{A}"/><content type="html">{as_html(story(0))}</content></entry></feed>',
        json.dumps({"items": [{"url": A, "content_text": "\n\n".join(story(0))}]}),
    ],
    ids=["rss", "atom", "json"],
)
def test_each_kind_of_feed_gives_its_text(feed):
    assert [entry.feed_text for entry in candidates("feed", feed)] == [FERRY]


def test_a_teaser_is_no_article_and_a_fuller_page_wins(web):
    whole = web.serve("/whole", page("Ferry", story(0) + STRIKE))
    feed = rss(("One", whole, as_html(story(0))), ("Two", f"{web.url}/gone", as_html([*story(1), "And […]"])))

    [article], skipped = collect(web.serve("/feed", feed))

    assert STRIKE[0] in article.text
    assert list(skipped) == [f"{web.url}/gone"]


THREAD = "https://forum.example/t/1"


@pytest.mark.parametrize(
    ("ending", "link"),
    [
        (f'by <a href="/u/x">x</a><br><a href="{A}">[link]</a> <a href="{THREAD}">[comments]</a>', A),
        (f'<a href="{A}">原文</a> | <a href="{THREAD}">评论</a>', A),
        (f'The post <a href="{THREAD}">Ferry</a> appeared first on <a href="{A}">Coast</a>.', THREAD),
        (f'<a href="{A}">Coast</a> says so. <a href="{THREAD}">More</a>', THREAD),
        (f'<a href="/politics">Politics</a> <a href="{THREAD}">More</a>', THREAD),
        (f'<a href="{THREAD}">[link]</a> <a href="{A}">[comments]</a>', THREAD),
    ],
)
def test_an_aggregators_entry_leads_to_the_article(ending, link):
    assert [entry.url for entry in candidates("feed", rss(("Ferry", THREAD, escape(ending))))] == [link]


def test_a_post_without_an_article_is_its_own_text_and_not_its_comments():
    ending = f'by <a href="/u/x">x</a><br><a href="{THREAD}">[link]</a> <a href="{THREAD}">[comments]</a>'

    [post] = candidates("feed", rss(("Ferry", THREAD, as_html(story(0)) + escape(ending))))

    assert (post.article.url, post.article.text) == (THREAD, FERRY)


@pytest.mark.parametrize(
    ("links", "titles"), [([f"{A}#v1", f"{A}#v2"], ["1", "2"]), ([A, A], ["1", "2"]), ([A, A], ["News", "News"])]
)
def test_entries_on_one_page_stay_apart_through_a_series(write, links, titles):
    entries = list(zip(titles, links, [as_html(story(0)), as_html(STRIKE)], strict=True))

    def summaries(*entries):
        run = crewroom.run("newsletter", topic="ferry, tram", source=write("f.xml", rss(*entries)), series="log")
        return [told["summary"] for told in run.result["stories"]]

    articles, _ = collect(Document("feed", rss(*entries).encode()))
    assert [article.text for article in articles] == [FERRY, "\n".join(STRIKE)]
    assert len({article.url for article in articles}) == 2
    if links[0] != A:
        assert [summary[:20] for summary in summaries(("Ferry, tram", *entries[0][1:]))] == [FERRY[:20]]
        both = [("Ferry, tram", *entry[1:]) for entry in entries]
        assert [summary[:20] for summary in summaries(*both)] == [STRIKE[0][:20]]


def test_a_date_in_the_future_is_not_believed(web):
    ahead = f"{datetime.now(UTC) + timedelta(days=300):%a, %d %b %Y %H:%M:%S GMT}"
    links = [web.serve("/0", ferry_page(0, published="2026-03-04")), web.serve("/1", ferry_page(1))]

    articles, _ = collect(web.serve("/feed", rss(*(("Ferry", link, "", ahead) for link in links))))

    assert [article.published for article in articles] == [datetime(2026, 3, 4, tzinfo=UTC), None]


def test_a_folder_of_all_kinds_names_the_file_that_it_cannot_read(web, tmp_path):
    folder = tmp_path / "saved"
    folder.mkdir()
    (folder / "a.pdf").write_bytes(typeset_pdf(REPORT))
    (folder / "b.md").write_text(web.serve("/1", ferry_page(1)))
    (folder / "c.xml").write_text(rss(("Ferry", web.serve("/2", ferry_page(2)), "")))
    (folder / "d.pdf").write_bytes(typeset_pdf([]))

    found, [result] = asyncio.run(search("", 9, None, [str(folder)], load_settings()))

    assert [candidate.title for candidate in found] == ["", "New ferry for Ashby", "Ferry"]
    assert "Skipped d.pdf: the PDF cannot be read: it has no text" in str(result)


def test_each_starter_pack_lists_feeds():
    assert list(PACKS) == ["business", "science", "technology", "world"]
    assert all(len(read_feed(path.read_bytes(), "")) >= 5 for path in PACKS.values())


def test_a_folder_goes_before_the_pack_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "science").mkdir()
    assert validated("Science") == validated("science") == "science"

    (tmp_path / "science" / "a.html").write_text(ferry_page(0))
    assert validated("science") == str(tmp_path / "science")
    assert validated("science", may_read_files=False) == "science"


def test_with_no_topic_the_samples_are_all_given_and_a_service_is_refused():
    assert len(collect("sample")[0]) == 17
    with pytest.raises(RunError, match="a search service needs a topic"):
        collect("gdelt")


def test_a_download_that_is_no_pdf_is_refused_early(web):
    endless = Reply(iter(lambda: b"\x00" * 4096, None), kind="application/octet-stream")

    with pytest.raises(RunError, match="not a page, feed or PDF but application/octet-stream"):
        collect(web.serve("/file", endless))


def test_damaged_pdfs_give_text_or_a_clear_error():
    chance = random.Random(4)
    results = []
    for _ in range(60):
        data = bytearray(typeset_pdf(REPORT))
        data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            results.append(pdf_article(bytes(data), A).text)
        except FetchError as error:
            assert "the PDF cannot be read" in str(error)

    assert sum("ferry" in text for text in results) > 30
