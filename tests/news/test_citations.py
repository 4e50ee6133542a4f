"""Numbered passages from several outlets, the citations of them, and what each sentence then rests on."""

import random
import re

import pytest
from fakes import page

from crewroom.desk.edits import without_doubts
from crewroom.news import extract_article
from crewroom.news.edition.model import Edition
from crewroom.news.model import Article, Report, Source
from crewroom.news.passages import cited_sentences, excerpt, passages_of, pick, without_citations
from crewroom.news.write import Assignment, Draft, Voice, write_story
from crewroom.text import estimate_tokens

CLOSED = "The Tarn Bridge closed on Monday after inspectors found cracks in two of its steel cables."
CARS = "About 14,000 cars cross the bridge each day."
FERRY = "The city will run a free ferry across the river while engineers replace the cables."
SHOPS = "Shops on the north bank expect to lose a third of their trade while the bridge is shut."
OUTLETS = {
    "Gazette": [CLOSED, CARS, "The repair is expected to take six weeks."],
    "Wire Copy": [CLOSED, CARS, "Readers can follow the bridge on our live page."],
    "Post": ["Inspectors found cracks in two steel cables, and the Tarn Bridge closed on Monday.", FERRY],
    "Star": ["Cracks in steel cables closed the Tarn Bridge on Monday, inspectors said.", SHOPS],
}
WHALES = "Critics fear that whales could suffer."


def report_of(outlets, **fields):
    first, *others = [
        Article(title="Tarn Bridge shut", text="\n".join(text), url=f"https://news.example/{name}", outlet=name)
        for name, text in outlets.items()
    ]
    report = Report(**dict(first) | fields, others=others, also=[Source.of(other) for other in others])
    return Assignment.of(report, Voice(language="en", why_it_matters=True))


REPORT = report_of(OUTLETS)


def written(summary, headline="Tarn Bridge closed", report=REPORT, **more):
    return write_story(report, Draft(headline=headline, summary=summary, **more))


@pytest.mark.parametrize(
    "text",
    [
        "It shut [1]. Cars wait [2, 3].",
        "It shut.[1] Cars wait.[2][3]",
        "It shut. [1] Cars wait. [2], [3]",
        "[1] It shut. [2-3] Cars wait.",
        "It shut (passage 1). Cars wait [Passages 2 and 3].",
        "It shut【1】. Cars [2] wait [3].",
    ],
)
def test_citations_are_read_however_a_model_places_them(text):
    assert cited_sentences(text) == [("It shut.", [1]), ("Cars wait.", [2, 3])]


def test_a_year_in_brackets_is_no_citation_and_chinese_needs_no_spaces():
    assert cited_sentences("It shut [2019].") == [("It shut [2019].", [])]
    assert cited_sentences("大桥关闭[1]。渡轮免费。[2]") == [("大桥关闭。", [1]), ("渡轮免费。", [2])]


def test_any_mix_of_marks_and_words_loses_only_its_marks():
    chance = random.Random(15)
    pieces = ["Cars wait", "It shut", ".", " ", " [1]", "[2, 3]", "大桥。", "(", "!", "\n"]
    for _ in range(300):
        text = "".join(chance.choices(pieces, k=chance.randrange(12)))
        kept = "".join(cited.text for cited in cited_sentences(text))
        assert (
            re.sub(r"\s", "", kept) == re.sub(r"\s|\[[\d, ]+\]", "", text) == without_citations(text).replace(" ", "")
        )


def test_four_outlets_at_most_share_one_budget():
    chance = random.Random(4)

    def text():
        return [" ".join(f"word{chance.randrange(5000)}" for _ in range(12)).capitalize() + "." for _ in range(80)]

    report = report_of({f"Outlet{number}": text() for number in range(6)})

    assert len({passage.url for passage in report.passages}) == 4
    assert 550 < sum(estimate_tokens(passage.text) for passage in report.passages) <= 650


def test_each_sentence_links_to_its_own_outlet_and_only_those_are_credited():
    result = written("The Tarn Bridge closed on Monday [1]. The city will run a free ferry [6].")

    assert result.summary == "The Tarn Bridge closed on Monday. The city will run a free ferry."
    assert [(sentence.evidence, sentence.url[-4:]) for sentence in result.sentences] == [
        (CLOSED, "ette"),
        (FERRY, "Post"),
    ]
    assert [source.outlet for source in result.credited] == ["Gazette", "Post"]
    assert [source.outlet for source in result.also_covered_by] == ["Wire Copy", "Star"]


@pytest.mark.parametrize("mark", ["", " [77]"], ids=["none", "unknown"])
def test_a_sentence_without_a_citation_gets_the_nearest_passage_as_its_evidence(mark):
    [sentence] = written(f"The city will run a free ferry{mark}.").sentences

    assert (sentence.evidence, sentence.url, sentence.cites) == (FERRY, "https://news.example/Post", [])


def test_what_follows_a_cut_goes_with_it_and_a_story_without_its_lead_is_an_excerpt():
    invented = "Union leader Piet Voss has 150 crews [2]."

    assert written(f"{CLOSED} [1] {invented} He expects it to take six weeks [3].").summary == CLOSED
    assert written(f"{invented} {CARS} [2]").is_excerpt


def test_a_field_that_a_crew_adds_reaches_the_story_but_cannot_replace_one():
    result = written(CLOSED, takeaway="Take the ferry [4].", image="javascript:x", credited="Me")

    assert (result.model_dump()["takeaway"], result.image) == ("Take the ferry.", None)


@pytest.mark.parametrize(("who", "genre"), [("I", "review"), ("Officials", "news")])
def test_a_review_is_known_by_its_title_and_its_first_person(who, genre):
    text = [f"{who} rode the ferry to {town} and back, and found that it was quiet and quick." for town in "ABCD"]

    assert extract_article(page("Ashby ferry review: quiet and quick", text).encode(), "").genre == genre


def article(text):
    return Report(title="Ferry", text=text, url="")


def test_the_writer_gets_each_outlet_under_its_name_and_date_and_an_agencys_text_once():
    listing = report_of(OUTLETS, published="2026-03-04").listing

    assert listing.startswith(f"From Gazette, 2026-03-04, news: Tarn Bridge shut\n[1] {CLOSED}\n[2] {CARS}\n")
    assert f"\n\nFrom Star, undated, news: Tarn Bridge shut\n[7] {OUTLETS['Star'][0]}\n[8] {SHOPS}" in listing
    assert listing.count(CLOSED) == 1


def test_a_sentence_may_draw_on_several_outlets():
    [sentence] = written("A free ferry will run, and shops expect to lose trade [6, 8].").sentences
    assert (sentence.evidence, sentence.other_urls) == (f"{FERRY} … {SHOPS}", ["https://news.example/Star"])


def test_a_list_stays_with_its_introduction_and_each_part_of_a_table_has_its_headings():
    rows = [f"| Route {number} to the islands | {number + 20} minutes |" for number in range(14)]
    lines = ["These are recalled:", "- Brie", "- Feta [3]", "Others are safe.", "| Route | Time |", "|---|---|", *rows]
    texts = [passage.text for passage in passages_of(article("\n".join(lines)))]

    assert texts[0] == "These are recalled: - Brie - Feta"
    assert len(texts) > 2 and all("| Route | Time |" in text for text in texts[1:])
    assert all(row in " ".join(texts) for row in rows)


def test_of_a_long_text_the_opening_and_the_evidence_with_its_neighbour_are_picked():
    filler = [f"Gardeners planted row {number} of the tulips along the promenade." for number in range(50)]
    texts = ["A quiet week.", *filler, "Ilse Maravel runs the harbour.", "She resigned over the contract.", *filler]

    assert pick(texts, "The official resigned over a contract.", tokens=22) == [0, 51, 52]
    assert pick(texts, "", tokens=1) == [0]


def test_why_it_matters_is_left_out_if_it_invents_or_repeats():
    def why(text):
        return written(f"{CLOSED} [1]", why_it_matters=text).why_it_matters

    assert (why(f"Why it matters: {SHOPS} [8]").text, why(f"{SHOPS} [8]").url) == (SHOPS, "https://news.example/Star")
    assert why("It costs $9 million.") is why(CLOSED) is why(None) is None


def test_a_brief_story_is_one_line():
    brief = report_of(OUTLETS, style="brief")
    story = written(f"{CLOSED} {CARS}", report=brief, why_it_matters=SHOPS)

    assert (story.summary, story.why_it_matters, brief.size) == (CLOSED, None, "one sentence")
    assert write_story(brief, None).summary == CLOSED


def test_what_is_doubtful_is_not_sent_unread():
    story = written(f"{CLOSED} {WHALES} {CARS}", headline="Whales suffer as critics protest")
    story.sentences[0].verdict = story.sentences[2].verdict = "supported"
    short = written(CLOSED, why_it_matters=WHALES)
    short.sentences[0].verdict = "supported"
    sound, _label = without_doubts(
        Edition(title="T", intro=WHALES, stories=[story, short], skipped=[]).with_doubts(["intro"])
    )

    assert (sound.stories[0].headline, sound.stories[0].summary) == ("Tarn Bridge shut", CLOSED)
    assert (sound.title, sound.intro, sound.stories[1].why_it_matters) == ("T", "Stories in this edition: 2.", None)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("## A **new ferry** for Ashby", "A new ferry for Ashby"),
        ("The ***first*** ferry *all* year", "The first ferry *all* year"),
        ("全程**21**分钟", "全程21分钟"),
        ("#1 is 2*3*4, or 5 * 6 * 7", "#1 is 2*3*4, or 5 * 6 * 7"),
        ("He said f**k and s**t", "He said f**k and s**t"),
    ],
)
def test_a_draft_loses_its_bold_and_heading_marks_and_nothing_else(text, shown):
    draft = Draft(headline=text, summary=text)
    assert draft.headline == draft.summary == shown


@pytest.mark.parametrize(
    ("dateline", "sentence"),
    [
        ("SAN JOSE, Calif. (AP) — ", "The ferry sailed today."),
        ("BERLIN/PARIS, Nov 19 (Reuters) - ", "The ferry sailed today."),
        ("", "FBI agents deny the claim — Ann Lee sank the ferry — made on Monday."),
        ("", "NASA Administrator Ann Lee — Ashby's former mayor — saw the ferry."),
    ],
)
def test_only_a_place_before_a_dash_is_taken_for_a_dateline(dateline, sentence):
    assert excerpt(article(dateline + sentence)) == [sentence]


def test_an_excerpt_has_no_dateline_or_subheading_and_is_cut_if_one_sentence_is_too_long():
    text = "LONDON (Reuters) - The ferry sailed today.\nFares\nIt was full. It was late. It came back."
    assert excerpt(article(text)) == ["The ferry sailed today.", "It was full.", "It was late."]
    assert excerpt(article("word " * 200 + "end.")) == [" ".join(["word"] * 150) + "…"]
    assert excerpt(article("")) == []
