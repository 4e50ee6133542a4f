"""An edition's parts and its look, in each format."""

import random
import re
from datetime import UTC, date, datetime

import lxml.html
import pytest
from editions import LOOK, edition_of, story_of
from markdown_it import MarkdownIt

from crewroom.errors import InputError
from crewroom.look import Look
from crewroom.news.edition.languages import labels
from crewroom.news.edition.model import Sentence
from crewroom.news.edition.render import byline, cited_paragraphs, render
from crewroom.settings import load_settings


def page_of(edition, suffix="html", look=None):
    text = render(edition, suffix, look)
    return lxml.html.document_fromstring(MarkdownIt().render(text) if suffix == "md" else text).body


def words_of(edition, suffix, look=None):
    text = render(edition, suffix, look) if suffix == "txt" else page_of(edition, suffix, look).text_content()
    return " ".join(text.split())


@pytest.mark.parametrize("suffix", ["html", "md", "txt"])
def test_each_format_has_every_part_in_order(suffix):
    edition = edition_of(
        story_of(1, section="Coast", disagreement="Outlets differ: 12 (Post), 14 (Wire)."),
        story_of(2, section="Coast", genre="opinion"),
        story_of(3, section="Shorts", style="brief", genre="advertising"),
        date=date(2026, 3, 4),
    )
    parts = """Ferry Times|4 March 2026|On the water|Three stories.|Good morning.|Coast|Headline 1
    |Boat 1 sails. It is red. (Post) Fares are low. (Wire)|Why it matters: Roads are shut. (Post)|Outlets differ: 12
    |Post, undated|Wire, undated|Also covered by:|Herald|From our sponsor|Buy rope.|rope.example|Opinion|Shorts
    |Advertising|Headline 3|Boat 3 sails.|Written by the sea."""

    pattern = ".*".join(re.escape(part.strip()) for part in parts.split("|"))
    assert re.search(pattern, words_of(edition, suffix, LOOK))
    assert "https://rope.example/?utm_source=ferry" in render(edition, suffix, LOOK)


@pytest.mark.parametrize(("first", "leads"), [({}, 1), ({"genre": "review"}, 0), ({"style": "brief"}, 0)])
def test_only_full_news_leads(first, leads):
    assert len(page_of(edition_of(story_of(1, **first), story_of(2))).find_class("lead")) == leads


def test_an_edited_summary_keeps_its_paragraphs_and_credits_no_outlet_with_the_editors_words():
    story = story_of(1, summary="Boat 1 sails.\n\nIt is red. Fares are low. We like it.")
    story.sentences.append(Sentence(text="We like it.", verdict="edited", evidence="", url=story.sources[0].url))

    assert page_of(edition_of(story)).xpath("string(//div[@class='lead']/p[2])") == (
        "It is red. (Post) Fares are low. (Wire) We like it."
    )


def test_cutting_a_summary_by_source_never_changes_it():
    chance = random.Random(2)
    pieces = ["Boat 1 sails.", "It is red.", "Fares are low.", "Other.", " ", "\n\n", "好。"]
    for _ in range(300):
        story = story_of(1, summary="".join(chance.choices(pieces, k=7)))

        paragraphs = ["".join(part.text for part in paragraph) for paragraph in cited_paragraphs(story)]

        assert paragraphs == story.paragraphs


@pytest.mark.parametrize("suffix", ["html", "md"])
def test_a_picture_has_a_credit_and_alt_text_and_can_be_turned_off(suffix):
    edition = edition_of(story_of(1), story_of(2, image_alt="A [red] boat"), story_of(3, image=None))

    assert page_of(edition, suffix).xpath("//img/@alt") == ["Headline 1", "A [red] boat"]
    assert words_of(edition, suffix).count("Picture: Post") == 2
    assert "post.example/1.jpg" not in render(edition, suffix, Look(pictures=False))
    assert "Picture" not in words_of(edition, suffix, Look(pictures=False))


@pytest.mark.parametrize(
    "link",
    ["javascript:alert(1)", "data:image/png,x", "http://127.0.0.2/a", "http://localhost/a", "http://[::1]/a", "/a.png"],
)
def test_an_unsafe_picture_is_left_out(link):
    for suffix in ("html", "md", "txt"):
        assert "Picture" not in render(edition_of(story_of(1, image=link)), suffix)


@pytest.mark.parametrize("suffix", ["html", "md"])
def test_random_text_in_any_part_stays_text(suffix):
    chance = random.Random(7)
    pieces = [*"\\`*_[]()#+-=!<>&|~\"' ", "a", "&amp;", "<b>", "](x)", "1. ", "{{ 1 }}"]
    for _ in range(60):
        text = " ".join("".join(chance.choices(pieces, k=6)).split()) + "z"
        look = Look(masthead=text, opening_note=text, sponsor=text, footer=text)
        full = story_of(1, section=text, disagreement=text, image_credit=text, image_alt=text)
        brief = story_of(2, section=text, style="brief", headline=text, summary=text)

        assert words_of(edition_of(full, brief), suffix, look).count(text) == 9


def test_direction_follows_most_of_the_letters():
    arabic = story_of(1, summary="NASA تؤكد وجود بخار ماء فوق القمر")

    assert page_of(edition_of(arabic, story_of(2))).xpath("//*[@dir='rtl']/@class") == ["lead"]


def test_a_right_to_left_date_keeps_its_day():
    source = story_of(1).sources[0].model_copy(update={"published": datetime(2026, 3, 4, tzinfo=UTC)})

    assert byline(source, "ar") == "Post, \N{RIGHT-TO-LEFT MARK}4 مارس 2026"


@pytest.mark.parametrize("language", ["zh", "ja", "de", "fr", "es"])
def test_each_language_has_every_label(language):
    assert labels(language).keys() == labels("en").keys()


def test_a_workspace_template_gets_an_added_field_that_some_stories_lack(workspace, write):
    (workspace / "templates").mkdir()
    write("templates/edition.md", "{% for s in edition.stories %}<{{ s.ticker | md }}{{ s['more'].deep }}>{% endfor %}")

    assert render(edition_of(story_of(1, ticker="A*"), story_of(2)), "md") == "<A\\*><>"


def test_the_look_comes_from_the_file_and_the_environment(write, monkeypatch):
    write("config/crewroom.toml", 'masthead = "Ferry Times"\naccent = "Navy"\nfooter = "From the file"')
    monkeypatch.setenv("CREWROOM_FOOTER", "From the environment")

    page = render(edition_of(story_of(1)), "html")

    assert all(part in page for part in ("Ferry Times", "#000080", "From the environment"))


@pytest.mark.parametrize(
    ("name", "value", "problem"),
    [
        ("ACCENT", "red;}body{display:none", "must be a colour"),
        ("ACCENT", "#ff000000", "must be a colour"),
        ("LOGO", "http://example.org/logo.png", "starts with https://"),
        ("LOGO", "https://example.org/logo.SVG?v=1", "no SVG"),
        ("SPONSOR_LINK", "javascript:alert(1)", "starts with https://"),
        ("FOOTER", "a" * 2001, "limit of 2,000"),
    ],
)
def test_a_bad_value_is_refused_by_name(monkeypatch, name, value, problem):
    monkeypatch.setenv(f"CREWROOM_{name}", value)

    with pytest.raises(InputError, match=f"CREWROOM_{name}: .*{problem}"):
        load_settings()


def test_an_accent_is_changed_only_as_far_as_reading_needs():
    assert Look(accent="navy").accent_on("#ffffff") == "#000080"
    assert Look(accent="white").accent_on("#ffffff") == "#757575"  # The lightest readable grey is #767676.
    assert Look(accent="black").accent_on("#000000") == "#757575"
