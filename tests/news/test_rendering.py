"""Text from pages, topics and models stays text in every export."""

import random
from html import escape

import lxml.html
import pytest
from fakes import page, story
from markdown_it import MarkdownIt

from crewroom.news.edition.model import Edition, Story
from crewroom.news.edition.render import render
from crewroom.news.model import Source

NASTY = "Fares rose from $4 to $6 <script>alert(1)</script> ![x](http://127.0.0.1/x.png) {braces} *now* & then."
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def as_page(text, suffix):
    return lxml.html.document_fromstring(MARKDOWN.render(text) if suffix == "md" else text).body


@pytest.mark.parametrize("suffix", ["md", "html", "txt"])
def test_an_export_shows_article_and_topic_text_literally(cli, found, tmp_path, suffix):
    [link] = found(page("Fares\x92 \x1b[31mup", [escape(NASTY), *story(0)]))

    assert cli("run", "newsletter", NASTY, "-o", f"out.{suffix}").status == 0

    text = (tmp_path / f"out.{suffix}").read_text(encoding="utf-8")
    assert "$4 to $6" in text and "\x92" not in text and "\x1b" not in text
    if suffix != "txt":
        body = as_page(text, suffix)
        assert body.xpath("//script | //img") == []
        assert body.xpath("//a/@href") == [link]
        text = body.text_content()
    assert text.count(NASTY) == 2


@pytest.mark.parametrize("suffix", ["md", "html"])
def test_random_text_survives_a_round_trip(suffix):
    chance = random.Random(5)
    pieces = [*"\\`*_{}[]()#+-=.!<>&|~$\"' ", "1", "a", "&amp;", "&#35;", "<b>", "](x)", "---", "1. ", "```"]
    for _ in range(300):
        text = " ".join("".join(chance.choices(pieces, k=chance.randint(1, 8))).split()) or "a"
        source = Source(url=f"https://coast.example/?a={text}", title=text, published=None, outlet=text)
        one = Story(headline=text, summary=text, sources=[source], sentences=[])

        body = as_page(render(Edition(title=text, intro=text, stories=[one], skipped=[]), suffix), suffix)

        shown = [element.text_content() for element in body.xpath("//h1 | //h2 | //p")]
        assert shown == [text, text, text, f"Excerpt: {text}", f"{text}, undated"]
        assert len(body.xpath("//a[starts-with(@href, 'https://coast.example/')]")) == 1
