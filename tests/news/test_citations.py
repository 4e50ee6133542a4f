"""Numbered passages from several outlets, the citations of them, and what each sentence then rests on."""

import random
import re

import pytest
from fakes import page, story
from scripted import faithful, refusal

import crewroom
from crewroom.desk.edits import without_doubts
from crewroom.news import extract_article
from crewroom.news.edition.citations import cited_sentences, without_citations
from crewroom.news.edition.disagreement import disagreement
from crewroom.news.edition.evidence import mark_edition, marked
from crewroom.news.edition.model import Edition
from crewroom.news.edition.opening import write_opening
from crewroom.news.edition.voice import Voice
from crewroom.news.edition.writing import Draft, objections, write_story
from crewroom.news.model import Article, Report, Source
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
    return Voice(language="en", why_it_matters=True).briefed(report, model_is_local=False)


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


def test_the_writer_gets_what_each_outlet_adds_and_an_agencys_text_once():
    passages = [(passage.url.rpartition("/")[2], passage.text) for passage in REPORT.passages]

    assert passages == [*(("Gazette", text) for text in OUTLETS["Gazette"]), ("Post", FERRY), ("Star", SHOPS)]
    assert f"\n\n[4] {FERRY}\n\n[5] {SHOPS}" in REPORT.brief
    assert "one from passage 1 or 2 or 3, then one from passage 4, then one from passage 5" in REPORT.instructions


def test_four_outlets_at_most_share_one_budget():
    chance = random.Random(4)

    def text():
        return [" ".join(f"word{chance.randrange(5000)}" for _ in range(12)).capitalize() + "." for _ in range(80)]

    report = report_of({f"Outlet{number}": text() for number in range(6)})

    assert len({passage.url for passage in report.passages}) == 4
    assert 700 < sum(estimate_tokens(passage.text) for passage in report.passages) <= 900


def test_each_sentence_links_to_its_own_outlet_and_only_those_are_credited():
    result = written("The Tarn Bridge closed on Monday [1]. The city will run a free ferry [4].")

    assert result.summary == "The Tarn Bridge closed on Monday. The city will run a free ferry."
    assert [(sentence.evidence, sentence.url[-4:]) for sentence in result.sentences] == [
        (CLOSED, "ette"),
        (FERRY, "Post"),
    ]
    assert [source.outlet for source in result.credited] == ["Gazette", "Post"]
    assert [source.outlet for source in result.also_covered_by] == ["Wire Copy", "Star"]


@pytest.mark.parametrize("mark", ["", " [2]", " [77]"], ids=["none", "wrong", "unknown"])
def test_a_sentence_without_its_right_citation_is_looked_for_in_all_the_articles(mark):
    [sentence] = written(f"The city will run a free ferry{mark}.").sentences

    assert (sentence.evidence, sentence.url, sentence.verdict) == (FERRY, "https://news.example/Post", "supported")


def test_what_follows_a_cut_goes_with_it_and_a_story_without_its_lead_is_an_excerpt():
    invented = "Union leader Piet Voss has 150 crews [2]."

    assert written(f"{CLOSED} [1] {invented} He expects it to take six weeks [3].").summary == CLOSED
    assert written(f"{invented} {CARS} [2]").is_excerpt


def test_a_dropped_hedge_goes_back_and_is_then_marked():
    report = report_of({"Gazette": ["The harbour master allegedly took money from the ferry company."]})
    draft = Draft(headline="Harbour master took money", summary="The harbour master took money from the ferry company.")

    result = write_story(report, draft)

    assert "allegedly" in " ".join(objections(draft, report))
    assert (result.headline, result.sentences[0].verdict) == (report.title, "doubtful")


def test_why_it_matters_is_set_apart_and_left_out_unless_it_is_sound():
    def why(text):
        result = written(f"{CLOSED} [1] **Why it matters:** {text}")
        assert result.summary == CLOSED
        return result.why_it_matters

    assert why(f"{SHOPS} [5]").url == "https://news.example/Star"
    assert why(WHALES) is None and why("It costs $9 million.") is None and why(CLOSED) is None


def test_a_brief_story_is_one_line_and_an_opinion_is_asked_for_as_one():
    brief = report_of(OUTLETS, style="brief", genre="opinion")

    assert written(f"{CLOSED} {CARS}", report=brief).summary == write_story(brief, None).summary == CLOSED
    assert "its author argues" in brief.instructions and "Why it matters" not in brief.instructions


def test_a_field_that_a_crew_adds_reaches_the_story_but_cannot_replace_one():
    result = written(CLOSED, takeaway="Take the ferry [4].", image="javascript:x", credited="Me")

    assert (result.model_dump()["takeaway"], result.image) == ("Take the ferry.", None)


@pytest.mark.parametrize(
    ("other", "told"),
    [
        ("The flood in Varn killed 14 people on Monday, officials said.", "12 people (Gazette), 14 people (Post)"),
        ("The flood in Varn on Monday did $6 million of damage.", "$4 million (Gazette), $6 million (Post)"),
        ("The flood in Varn killed twelve people on Monday.", ""),
        ("A choir of 40 people sang at the town hall.", ""),
    ],
)
def test_different_figures_for_one_thing_are_told(other, told):
    own = ["A flood killed 12 people in Varn on Monday.", "The flood did $4 million of damage in Varn."]

    sentence = disagreement(report_of({"Gazette": own, "Post": [other]}), "en")

    assert sentence == (f"Outlets differ: {told}." if told else "")


def test_a_doubtful_headline_is_in_the_note_and_is_not_sent_unread():
    result = marked(written(f"{CLOSED} {WHALES} {CARS}", headline="Whales suffer as critics protest"), REPORT)
    edition = Edition(title="Whales", intro=WHALES, stories=[result], skipped=[]).with_doubts(["intro"])

    sound, _label = without_doubts(edition)

    assert "headline" in result.note and "intro" in edition.note
    assert (sound.stories[0].headline, sound.stories[0].summary) == ("Tarn Bridge shut", CLOSED)
    assert (sound.title, sound.intro, sound.note, sound.stories[0].note) == (
        "Whales",
        "Stories in this edition: 1.",
        "",
        "",
    )


@pytest.mark.parametrize(("title", "flagged"), [("Tarn Bridge Update", []), ("Weekly Whale Rescue", ["title"])])
def test_a_title_may_add_a_word_that_claims_nothing(title, flagged):
    edition = Edition(title=title, intro=CLOSED, stories=[write_story(REPORT, None)], skipped=[])

    assert mark_edition(edition, [REPORT], "bridges", chat=None).flagged_opening == flagged


def test_an_intro_may_not_borrow_a_name_from_deep_inside_an_article():
    report = report_of({"Gazette": [*OUTLETS["Gazette"], "The bridge was once in a film that won an Oscar."]})
    draft = Draft(title="Bridge closed", intro="An Oscar-winning bridge has closed.")

    assert write_opening("", [report], draft, "en") == ("Bridge closed", "Stories in this edition: 1.")


def with_second_opinion(model, opinions):
    def script(request):
        if "fact checker" in request.prompt:
            return opinions
        if "<article>" in request.prompt:
            return faithful(request) | {"summary": f"{story(0)[1]} Travellers rejoice loudly. {WHALES} Gulls adore it."}
        return {"title": "New ferry", "intro": "The harbour has a new ferry."}

    model.script = script


def test_one_call_gives_a_second_opinion_and_a_rewrite_that_is_checked_again(model, found):
    found(page("New ferry for Ashby", story(0)))
    opinions = [
        {"number": 1, "verdict": "supported", "rewrite": ""},
        {"number": 2, "verdict": "unsupported", "rewrite": "Ashby has a new ferry."},
        {"number": 3, "verdict": "unsupported", "rewrite": "Gulls cost Ashby $9 million."},
        {"number": 9, "verdict": "supported", "rewrite": ""},
    ]
    with_second_opinion(model, {"opinions": opinions})

    [result] = crewroom.run("newsletter", topic="ferry", stories=1).result["stories"]

    assert result["summary"] == f"{story(0)[1]} Travellers rejoice loudly. Ashby has a new ferry. Gulls adore it."
    assert [sentence["verdict"] for sentence in result["sentences"]] == ["supported"] * 3 + ["doubtful"]
    assert len(model.asked("fact checker")) == 1


@pytest.mark.parametrize(("name", "calls"), [(None, 1), ("ollama/small", 0)], ids=["failing", "local"])
def test_without_a_second_opinion_the_marks_stay(model, found, name, calls):
    found(page("New ferry for Ashby", story(0)))
    with_second_opinion(model, refusal(400))

    run = crewroom.run("newsletter", topic="ferry", stories=1, model=name)

    assert [sentence["verdict"] for sentence in run.result["stories"][0]["sentences"]].count("doubtful") == 3
    assert "Marked 3 sentences as doubtful" in run.messages[-1].text
    assert min(len(model.asked("fact checker")), 1) == calls


@pytest.mark.parametrize(("who", "genre"), [("I", "review"), ("Officials", "news")])
def test_a_review_is_known_by_its_title_and_its_first_person(who, genre):
    text = [f"{who} rode the ferry to {town} and back, and found that it was quiet and quick." for town in "ABCD"]

    assert extract_article(page("Ashby ferry review: quiet and quick", text).encode(), "").genre == genre


def test_the_mark_of_a_list_is_not_part_of_a_passage():
    report = Report(title="Tarn Bridge closes", text=f"- {CLOSED}\n- {CARS}", url="https://gazette.example/1")

    briefed = Voice(language="en").briefed(report, model_is_local=False)

    assert briefed.brief == f"[1] {CLOSED}\n[2] {CARS}"
