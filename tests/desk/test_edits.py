"""The edits to an edition."""

import pytest

from crewroom.desk import edits
from crewroom.errors import InputError
from crewroom.news.edition.model import Edition, Sentence, Story
from crewroom.news.model import Source


def story(town, *verdicts):
    link = f"https://example.org/{town}"
    parts = [
        Sentence(text=f"{town} has {number} boats.", verdict=verdict, evidence="", url=link)
        for number, verdict in enumerate(verdicts or ["supported"], 2)
    ]
    summary = " ".join(part.text for part in parts)
    sources = [Source(url=link, title=town, published=None)]
    return Story(headline=f"{town} ferry", summary=summary, sources=sources, sentences=parts)


def edition_of(*stories, runners_up=()):
    return Edition(title="Ferries", intro="", stories=stories, skipped=[], runners_up=runners_up)


def initials(stories):
    return "".join(one.headline[0] for one in stories)


EDITION = edition_of(*map(story, ["Ashby", "Brill", "Corran", "Dunwell"]), runners_up=[story("Eskdale")])


def test_a_dropped_story_is_the_first_runner_up():
    edition, label = edits.drop(EDITION, [1])

    assert (initials(edition.stories), initials(edition.runners_up)) == ("ACD", "BE")
    assert label == "Dropped “Brill ferry”"
    with pytest.raises(InputError, match="at least one story"):
        edits.drop(EDITION, [0, 1, 2, 3])


@pytest.mark.parametrize(("index", "stories", "runners_up"), [(None, "ABCDE", ""), (1, "AECD", "B")])
def test_a_runner_up_comes_in(index, stories, runners_up):
    edition, _ = edits.swap_in(EDITION, 0, index)

    assert (initials(edition.stories), initials(edition.runners_up)) == (stories, runners_up)


def test_rewording_keeps_the_verdicts_of_untouched_sentences():
    before = edition_of(story("Ashby", "doubtful", "supported"))
    texts = {"headline": "Ashby ferry", "summary": "Ashby has 2 boats. Both are red.", "update": "", "comment": ""}

    [reworded] = edits.reword(before, 0, texts, lambda link: "The boats are red.")[0].stories

    assert [sentence.verdict for sentence in reworded.sentences] == ["doubtful", "edited"]
    assert reworded.is_kept
    assert before == edition_of(story("Ashby", "doubtful", "supported"))


def test_a_rewrite_overwrites_nothing_that_was_edited_meanwhile():
    ashby, brill = EDITION.stories[:2]
    edited = edition_of(ashby.model_copy(update={"summary": "By hand."}), brill)
    written = [one.model_copy(update={"summary": "By a model."}) for one in EDITION.stories[:3]]

    edition, _ = edits.put_in(edited, written, as_seen=EDITION)

    assert [one.summary for one in edition.stories] == ["By hand.", "By a model."]


def test_doubtful_sentences_go_and_so_does_a_story_with_no_others():
    edition, _ = edits.without_doubts(
        edition_of(story("Ashby", "supported", "doubtful", "supported"), story("Brill", "doubtful"))
    )

    assert [one.summary for one in edition.stories] == ["Ashby has 2 boats."]


def test_a_story_takes_the_section_and_style_of_where_it_lands():
    def placed(town, section):
        return story(town).model_copy(update={"section": section, "style": "full" if section == "1" else "brief"})

    def layout(edit):
        assert all((one.style == "full") == (one.section == "1") for one in edit[0].stories)
        return " ".join(one.headline[0] + one.section for one in edit[0].stories)

    edition = edition_of(*map(placed, "ABCD", "1122"), runners_up=[placed("E", "1")])

    assert layout(edits.move(edition, 2, 1)) == "A1 C1 B1 D2"
    assert layout(edits.move(edition, 0, 3)) == "B1 C2 D2 A2"
    assert layout(edits.reorder(edition, [3, 0, 1, 2])) == "D1 A1 B1 C2"
    assert layout(edits.reorder(edition, [2, 1, 0, 3])) == "C1 B1 A2 D2"
    assert layout(edits.reorder(edition, [2, 3, 0, 1])) == "C2 D2 A1 B1"
    assert layout(edits.swap_in(edition, 0, 3)) == "A1 B1 C2 E2"
    assert layout(edits.swap_in(edition, 0, None)) == "A1 B1 E1 C2 D2"
    assert layout(edits.put_in(edition, [story("F"), placed("A", "2")], edition)) == "A1 B1 C2 D2 F2"
