"""From an article and a draft to a story."""

import pytest
from fakes import story

from crewroom.news.edition.briefing import choose_passages
from crewroom.news.edition.writing import Draft, objections, write_story
from crewroom.news.model import Report
from crewroom.news.passages import excerpt, within_tokens

ARTICLE = Report(title="New ferry for Ashby", text="\n".join(story(0)), url="https://coast.example/ferry")


def article(text):
    return Report(title="Ferry", text=text, url="")


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("## A **new ferry** for Ashby", "A new ferry for Ashby"),
        ("The ***first*** ferry *all* year", "The first ferry *all* year"),
        ("全程**21**分钟", "全程21分钟"),
        ("#1 is 2*3*4, or 5 * 6 * 7", "#1 is 2*3*4, or 5 * 6 * 7"),
        ("He said f**k and s**t", "He said f**k and s**t"),
    ],
)
def test_a_draft_loses_its_bold_and_heading_marks_and_nothing_else(written, shown):
    draft = Draft(headline=written, summary=written)

    assert draft.heading == draft.body == shown


def test_each_missing_fact_is_objected_to_once():
    draft = Draft(headline="A ferry for 300 passengers", summary="The boat carries 300 passengers.")

    [objection] = objections(draft, ARTICLE)

    assert "300" in objection
    assert objections(Draft(headline="A ferry", summary=""), ARTICLE) == [
        "The text must be a few short, whole sentences."
    ]


def test_doubtful_sentences_beside_an_invention_give_way_to_an_excerpt():
    doubtful = "Critics fear that whales could suffer."

    assert write_story(ARTICLE, Draft(headline="A ferry", summary=doubtful)).summary == doubtful
    assert write_story(ARTICLE, Draft(headline="A ferry", summary=f"{doubtful} It cost $9 million.")).is_excerpt


def test_an_excerpt_has_no_dateline_or_subheading_and_is_cut_if_one_sentence_is_too_long():
    text = "LONDON (Reuters) - The ferry sailed today.\nFares\nIt was full. It was late. It came back."

    assert excerpt(article(text)) == ["The ferry sailed today.", "It was full.", "It was late."]
    assert excerpt(article("word " * 200 + "end.")) == [" ".join(["word"] * 150) + "…"]
    assert excerpt(article("")) == []


def test_a_brief_has_the_lead_and_then_what_is_closest_to_the_theme():
    lead = "The ferry sailed from the harbour at dawn today."
    aside = "Gulls circled above some old green sheds nearby."
    theme = "The ferry left one long pier."

    assert [passage.text for passage in choose_passages(article(f"{lead} {aside} {theme}"), 22)] == [lead, theme]


def test_the_first_sentence_is_kept_even_if_it_does_not_fit():
    parts = ["Twelve chars.", "Twelve again.", "And a third."]

    assert within_tokens(parts, 1) == "Twelve chars."
    assert within_tokens(parts, 8) == "Twelve chars. Twelve again."
