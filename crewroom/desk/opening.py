"""Keeps an edition's title and intro true as stories go and come. It needs no model, so that a drop is instant."""

import re

from crewroom.news.edition.languages import labels
from crewroom.news.edition.model import OPENING_PARTS, Edition, OpeningPart, Story
from crewroom.news.write import as_sentence, plain_opening
from crewroom.text import join_sentences, key_words, sentences

_MIN_CLUES = 2
_MAX_HEADLINES = 2


def with_opening_updated(edition: Edition, before: Edition) -> Edition:
    """The edition with a title and an intro that fit its stories. One by hand is flagged and not changed."""
    present = {story.id for story in edition.stories}
    gone = [story for story in before.stories if story.id not in present]
    if "intro" not in edition.edited_opening:
        edition = _with_intro_updated(edition, gone)
    is_fixed = "title" in edition.edited_opening or _plain_form(edition, "title")
    if edition.stories and not is_fixed and _stories_named(edition.title, gone, edition.stories):
        edition = edition.model_copy(update={"title": _title_of_the_lead(edition)}).without_flags(["title"])

    outdated: list[OpeningPart] = []
    for part in OPENING_PARTS:
        # A flag lasts until the story is back. One that the editor has dismissed is not raised for that story again.
        absent = gone + edition.runners_up if part in edition.outdated_opening else gone
        if not _plain_form(edition, part) and _stories_named(getattr(edition, part), absent, edition.stories):
            outdated.append(part)
    return edition.with_outdated(outdated)


def _title_of_the_lead(edition: Edition) -> str:
    lead = edition.stories[0]
    plain_title, _ = plain_opening("", len(edition.stories), edition.language)
    return lead.headline if lead.genre == "news" and not lead.has_doubtful_headline else plain_title


def _with_intro_updated(edition: Edition, gone: list[Story]) -> Edition:
    if plain := _plain_form(edition, "intro"):
        start, end = plain.span("count")
        intro = f"{edition.intro[:start]}{len(edition.stories)}{edition.intro[end:]}"
        return edition.model_copy(update={"intro": intro})

    written = sentences(edition.intro)
    sound = [sentence for sentence in written if not _stories_named(sentence, gone, edition.stories)]
    if sound == written:
        return edition

    # Cutting a clause out could leave half a sentence, so headlines stand in for the whole one.
    named = [story for story in edition.stories if _is_named(story, " ".join(sound), edition.stories)]
    unnamed = [story for story in edition.stories if story not in named and not story.has_doubtful_headline]
    headlines = [as_sentence(story.headline) for story in unnamed[: max(0, _MAX_HEADLINES - len(named))]]
    doubts = [part for part in edition.doubtful_opening if sound or part != "intro"]
    return edition.model_copy(update={"intro": join_sentences(sound + headlines)}).with_doubts(doubts)


def _stories_named(text: str, stories: list[Story], present: list[Story]) -> list[Story]:
    return [story for story in stories if _is_named(story, text, present)]


def _is_named(story: Story, text: str, present: list[Story]) -> bool:
    """Whether the text has words that tell this story from the others.

    A word that no other headline has is a clue if it is in this one's, and a clue if no other summary has it.
    """
    others = [other for other in present if other.id != story.id]
    in_other_headlines = {word for other in others for word in _headline_words(other)}
    in_other_summaries = {word for other in others for word in key_words(other.summary)}
    in_headline = _headline_words(story)
    telling = (key_words(text) & (in_headline | key_words(story.summary))) - in_other_headlines
    return len(telling & in_headline) + len(telling - in_other_summaries) >= _MIN_CLUES


def _headline_words(story: Story) -> set[str]:
    """Those of its headline and of its article's, from which the intro was written."""
    return key_words(f"{story.headline} {story.sources[0].title}")


def _plain_form(edition: Edition, part: OpeningPart) -> re.Match[str] | None:
    """The match, if this part is one of the fixed ones that name only the topic and the number of stories."""
    words = labels(edition.language)
    for template in (words[part], words[f"{part}_without_topic"]):
        pattern = re.escape(template).replace(r"\{topic\}", ".*").replace(r"\{count\}", r"(?P<count>\d+)")
        if match := re.fullmatch(pattern, getattr(edition, part)):
            return match
    return None
