"""An edition's title and intro as its stories change, and an editor's decision on one sentence."""

import random

import pytest
from editions import edition_of, story_of

from crewroom.desk import edits
from crewroom.desk.doubts import settle_headline, settle_opening, settle_sentence
from crewroom.errors import InputError
from crewroom.news.edition.model import Sentence
from crewroom.news.edition.render import cited_sources
from crewroom.news.write import plain_opening
from crewroom.runs.record import with_doubts_in_notes

HEADLINES = ["Bridge at Ashby closes", "Tram fares may rise", "Brill opens a library", "Who owns the harbour?"]
INTRO = "The Ashby bridge is closing, and tram fares may rise."


def edition_with(intro=INTRO, **changes):
    *stories, runner_up = (story_of(number, headline=headline) for number, headline in enumerate(HEADLINES))
    return edition_of(*stories, runners_up=[runner_up]).model_copy(update={"intro": intro} | changes)


def story_saying(summary, *texts, verdict="doubtful"):
    story = story_of(0)
    urls = [source.url for source in story.sources]
    parts = [Sentence(text=text, verdict=verdict, evidence="", url=urls[n % 2]) for n, text in enumerate(texts)]
    return story.model_copy(update={"summary": summary, "sentences": parts})


@pytest.mark.parametrize(
    ("intro", "dropped", "expected"),
    [
        (INTRO, [0], "Tram fares may rise. Brill opens a library."),
        (INTRO, [0, 1], "Brill opens a library."),
        (INTRO, [2], INTRO),
        (
            "Good morning. Trams get dearer. A bridge shuts.",
            [0],
            "Good morning. Trams get dearer. Brill opens a library.",
        ),
        ("Boats sail, and all is well.", [0], "Boats sail, and all is well."),
    ],
)
def test_the_intro_follows_a_drop(intro, dropped, expected):
    edition, label = edits.drop(edition_with(intro), dropped)

    assert (edition.intro, edition.flagged_opening) == (expected, [])
    assert label.endswith("and updated the intro") == (expected != intro)


def test_the_intro_follows_a_swap_and_then_a_drop():
    swapped, _ = edits.swap_in(edition_with(), 0, 0)

    assert swapped.intro == "Who owns the harbour? Tram fares may rise."
    assert edits.drop(swapped, [0])[0].intro == "Tram fares may rise. Brill opens a library."


def test_the_opening_follows_a_story_that_goes_for_its_doubts():
    edition = edition_with(title="Ashby loses its bridge")
    edition.stories[0].sentences[0].verdict = "doubtful"

    left, _ = edits.without_doubts(edition)

    assert (left.title, left.intro, left.note) == (
        "Tram fares may rise",
        "Tram fares may rise. Brill opens a library.",
        "",
    )


@pytest.mark.parametrize("language", ["en", "de", "zh", "ja", "fr", "es"])
@pytest.mark.parametrize("topic", ["", "3 bridges (Ashby)"])
def test_a_plain_intro_counts_the_stories(language, topic):
    title, intro = plain_opening(topic, 3, language)
    edition = edition_with(intro, title=title, language=language)

    dropped, _ = edits.drop(edition, [0])

    assert (dropped.intro, dropped.flagged_opening) == (plain_opening(topic, 2, language)[1], [])
    assert edits.swap_in(edition, 0, None)[0].intro == plain_opening(topic, 4, language)[1]


def test_an_intro_by_hand_is_flagged_until_the_story_is_back_or_the_editor_keeps_it():
    by_hand, _ = edits.retitle(edition_with(), "On the water", "We walked over the bridge.")

    dropped, label = edits.drop(by_hand, [0])

    assert (dropped.intro, dropped.outdated_opening) == ("We walked over the bridge.", ["intro"])
    assert (
        "Check the intro" in label and "no longer in the edition" in with_doubts_in_notes(dropped.model_dump())["note"]
    )
    assert edits.drop(dropped, [0])[0].outdated_opening == ["intro"]
    assert edits.swap_in(dropped, 0, None)[0].outdated_opening == []
    kept, _ = settle_opening(dropped, "intro", "keep")
    assert edits.drop(kept, [0])[0].flagged_opening == []


@pytest.mark.parametrize(
    ("part", "decision", "text"),
    [
        ("title", "keep", "On the water"),
        ("title", "remove", "In the news"),
        ("intro", "fix", "New."),
        ("intro", "remove", ""),
    ],
)
def test_a_decision_on_the_opening_ends_that_doubt_alone(part, decision, text):
    edition, _ = settle_opening(edition_with().with_doubts(["title", "intro"]), part, decision, "New.")

    assert getattr(edition, part) == text
    assert edition.flagged_opening == list({"title", "intro"} - {part})


@pytest.mark.parametrize(("decision", "headline"), [("keep", "Big"), ("fix", "Small"), ("remove", "A title")])
def test_a_decision_on_a_headline(decision, headline):
    edition = edition_of(story_of(0).with_headline("Big", is_doubtful=True))

    [story] = settle_headline(edition, 0, decision, "Small")[0].stories

    assert (story.headline, story.has_doubtful_headline, story.note) == (headline, False, "")


@pytest.mark.parametrize(
    ("decision", "summary", "verdicts"),
    [
        ("keep", "Yes. No.\n\nYes.", "ddek"),
        ("fix", "Yes. No.\n\nMaybe so.", "dde"),
        ("remove", "Yes. No.", "dd"),
    ],
)
def test_a_decision_changes_that_sentence_and_not_its_twin(decision, summary, verdicts):
    edition = edition_of(story_saying("Yes. No.\n\nYes.", "Yes.", "No.", "Yes."))

    [story] = settle_sentence(edition, 0, 2, decision, " Maybe\nso. ")[0].stories

    assert story.summary == summary
    assert "".join(one.verdict[0] + ("k" if one.is_confirmed else "") for one in story.sentences) == verdicts


def test_a_kept_sentence_keeps_its_outlet():
    [story] = settle_sentence(edition_of(story_saying("Yes. No.", "Yes.", "No.")), 0, 1, "keep")[0].stories

    assert [source.outlet for source in cited_sources(story, story.sentences[1])] == ["Wire"]


def test_why_it_matters_can_go_but_not_the_only_sentence():
    edition = edition_of(story_saying("Yes.", "Yes."))

    assert settle_sentence(edition, 0, 1, "remove")[0].stories[0].why_it_matters is None
    with pytest.raises(InputError, match="only sentence"):
        settle_sentence(edition, 0, 0, "remove")
    with pytest.raises(InputError, match="sentence is empty"):
        settle_sentence(edition, 0, 0, "fix", " ")


def test_after_any_decisions_the_summary_is_its_sentences():
    chance = random.Random(16)
    wordings = ["Yes.", "Oh Yes.", "It is <b>so</b>.", "船が出る。", "A. B."]
    for _ in range(200):
        texts = chance.choices(wordings, k=5)
        summary = "".join(text + chance.choice([" ", "\n\n"]) for text in texts).strip()
        edition = edition_of(story_saying(summary, *texts))
        for _ in range(4):
            place = chance.randrange(len(edition.stories[0].sentences))
            decision = chance.choice(["keep", "fix", "remove"])
            edition, _ = settle_sentence(edition, 0, place, decision, chance.choice(wordings))

        [story] = edition.stories
        assert story.summary.split() == " ".join(sentence.text for sentence in story.sentences).split()
