"""Changes to an edition. Each gives a new edition and a label that says what it did. Indices count from 0."""

import re
from collections.abc import Callable
from itertools import groupby, takewhile
from typing import Any

from crewroom.desk.opening import with_opening_updated
from crewroom.errors import InputError
from crewroom.news.edition.model import OPENING_PARTS, Edition, Sentence, Story
from crewroom.news.passages import best_passage
from crewroom.news.write import plain_opening
from crewroom.text import fold, join_sentences, one_line, sentences

Edit = tuple[Edition, str]
MAX_TEXT_LENGTH = 5000
_MAX_HEADLINES_IN_A_LABEL = 3


def drop(edition: Edition, indices: list[int]) -> Edit:
    """Move stories to the runners-up."""
    dropped = [edition.stories[index] for index in sorted(set(indices))]
    if not dropped:
        raise InputError("That leaves nothing to drop.")
    if len(dropped) == len(edition.stories):
        raise InputError("An edition needs at least one story.")
    left = [story for story in edition.stories if story not in dropped]
    return _with_stories(edition, left, dropped + edition.runners_up, f"Dropped {named(*dropped)}")


def move(edition: Edition, index: int, to: int) -> Edit:
    stories = list(edition.stories)
    story = _placed_like(stories.pop(index), edition.stories[min(to, len(stories))])
    stories.insert(to, story)
    return _with(edition, stories=stories), f"Moved {named(story)} to place {stories.index(story) + 1}"


def nudge(edition: Edition, index: int, direction: int, original: Edition) -> Edit:
    """Move a story one step up (-1) or down (1). A heading counts as a step, so that the opposite takes it back."""
    story = edition.stories[index]
    titles = list(dict.fromkeys(other.section for other in original.stories + edition.stories))
    beside = dict(enumerate(edition.stories)).get(index + direction)
    next_section = dict(enumerate(titles)).get(titles.index(story.section) + direction)
    if beside and (beside.section == story.section or next_section is None):
        return move(edition, index, index + direction)
    if next_section is None:
        return edition, ""
    like = next(other for other in original.stories + edition.stories if other.section == next_section)
    return with_story(edition, index, _placed_like(story, like)), f"Moved {named(story)} to “{next_section}”"


def end_of_section(edition: Edition, title: str) -> int:
    """The index of a section's last story."""
    places = [index for index, story in enumerate(edition.stories) if fold(story.section) == fold(title)]
    if not places:
        raise InputError(f"There is no section “{one_line(title)}”.")
    return places[-1]


def move_to_section(edition: Edition, index: int, title: str) -> Edit:
    last = end_of_section(edition, title)
    stories = list(edition.stories)
    story = _placed_like(stories.pop(index), edition.stories[last])
    stories.insert(last if index <= last else last + 1, story)
    return _with(edition, stories=stories), f"Moved {named(story)} to “{story.section}”"


def reorder(edition: Edition, order: list[int]) -> Edit:
    stories = [edition.stories[index] for index in order]
    headings = [section for section, _ in groupby(story.section for story in stories)]
    if len(headings) > len(set(headings)):
        for place in _places_moved_to(order):
            stories[place] = _placed_like(stories[place], edition.stories[place])
    numbers = ", ".join(str(index + 1) for index in order)
    return _with(edition, stories=stories), f"Put the stories in the order {numbers}"


def keep(edition: Edition, index: int, is_kept: bool) -> Edit:
    """Protect a story from being regenerated, or end that."""
    story = edition.stories[index].model_copy(update={"is_kept": is_kept})
    verb = "Kept" if is_kept else "No longer kept:"
    return with_story(edition, index, story), f"{verb} {named(story)}"


def swap_in(edition: Edition, runner_up: int, index: int | None) -> Edit:
    """Bring in a runner-up, in place of the story at `index` or else at the end of its section."""
    stories = list(edition.stories)
    runners_up = list(edition.runners_up)
    story = runners_up.pop(runner_up)
    if index is None:
        places = [place for place, other in enumerate(stories, 1) if other.section == story.section]
        stories.insert(max(places, default=len(stories)), story)
    else:
        runners_up.insert(0, stories[index])
        stories[index] = _placed_like(story, stories[index])
    return _with_stories(edition, stories, runners_up, f"Brought in {named(story)}")


def retitle(edition: Edition, title: str, intro: str) -> Edit:
    edited = _with(edition, title=required(title, "title"), intro=_valid(intro))
    changed = [part for part in OPENING_PARTS if getattr(edited, part) != getattr(edition, part)]
    by_hand = [part for part in OPENING_PARTS if part in changed + edition.edited_opening]
    label = f"Edited the {' and '.join(changed or OPENING_PARTS)}"
    return _with(edited, edited_opening=by_hand).without_flags(changed), label


def reword(edition: Edition, index: int, texts: dict[str, str], source_of: Callable[[str], str]) -> Edit:
    """Set a story's headline, summary, update, comment and, if it is given, why_it_matters.

    `source_of` gives the article's text for a link.
    """
    old = edition.stories[index]
    required(texts["summary"], "summary")
    summary = tidy_paragraphs(texts["summary"])

    story = old.model_copy()
    story.update = _valid(texts["update"])
    story.comment = _valid(texts["comment"])
    story.headline = required(texts["headline"], "headline")
    if summary != old.summary:
        story.summary = summary
        story.sentences = _edited_sentences(old, summary, source_of(link_of(old)))
        story.note = ""
    if "why_it_matters" in texts:
        story.why_it_matters = _edited_reason(old, _valid(texts["why_it_matters"]), source_of(link_of(old)))
    story = story.with_headline(
        story.headline, is_doubtful=old.has_doubtful_headline and story.headline == old.headline
    )
    if (story.headline, story.summary, story.why_it_matters) != (old.headline, old.summary, old.why_it_matters):
        story.is_kept = True
    return with_story(edition, index, story), f"Edited {named(old)}"


def tidy_paragraphs(text: str) -> str:
    return "\n\n".join(one_line(paragraph) for paragraph in re.split(r"\n\s*\n", text) if paragraph.strip())


def _edited_sentences(story: Story, summary: str, source: str) -> list[Sentence]:
    """The new summary's sentences. One that was not touched keeps its verdict."""
    untouched = {sentence.text: sentence for sentence in story.sentences}
    return [untouched.get(text) or _by_hand(text, story, source) for text in sentences(summary)]


def _edited_reason(story: Story, text: str, source: str) -> Sentence | None:
    """The line on why the story matters. An empty one is left out."""
    if story.why_it_matters and story.why_it_matters.text == text:
        return story.why_it_matters
    return _by_hand(text, story, source) if text else None


def _by_hand(text: str, story: Story, source: str) -> Sentence:
    return Sentence(text=text, verdict="edited", evidence=best_passage(text, source), url=link_of(story))


def put_in(edition: Edition, written: list[Story], as_seen: Edition) -> Edit:
    """Add or replace stories that a model wrote while the edition was `as_seen`, but none that was edited since."""
    seen_stories = {link_of(story): story for story in as_seen.stories}
    stories = list(edition.stories)
    accepted = []
    for new in written:
        seen = seen_stories.get(link_of(new))
        current = next((story for story in stories if link_of(story) == link_of(new)), None)
        if not current and not seen:
            places = [place for place, story in enumerate(stories) if story.section == new.section] or [
                len(stories) - 1
            ]
            stories.insert(places[-1] + 1, _placed_like(new, stories[places[-1]]))
            accepted.append(new)
        elif current and seen and (current.headline, current.summary) == (seen.headline, seen.summary):
            kept_texts = {
                "comment": current.comment,
                "update": current.update,
                "why_it_matters": new.why_it_matters or current.why_it_matters,
            }
            stories[stories.index(current)] = _placed_like(new, current).model_copy(update=kept_texts)
            accepted.append(new)
    if not accepted:
        raise InputError("The stories were edited or dropped meanwhile, so they were left as they are.")

    accepted_links = {link_of(story) for story in accepted}
    runners_up = [story for story in edition.runners_up if link_of(story) not in accepted_links]
    return _with_stories(edition, stories, runners_up, f"Wrote {named(*accepted)}")


def without_doubts(edition: Edition) -> Edit:
    """End each story before its first doubtful sentence, on which later ones may lean, and drop any that is left empty.

    A doubtful headline gives way to the article's own, and a doubtful or outdated title or intro to a plain one.
    """
    stories = []
    for story in edition.stories:
        sound = list(takewhile(lambda sentence: sentence.verdict != "doubtful", story.sentences))
        if sound != story.sentences:
            summary = join_sentences(sentence.text for sentence in sound)
            story = story.model_copy(update={"sentences": sound, "summary": summary, "why_it_matters": None})
        if story.why_it_matters and story.why_it_matters.verdict == "doubtful":
            story = story.model_copy(update={"why_it_matters": None})
        if story.has_doubtful_headline:
            story = story.with_headline(story.sources[0].title)
        if sound:
            stories.append(story)

    left = with_opening_updated(_with(edition, stories=stories), edition)
    flagged = [part for part in OPENING_PARTS if part in edition.doubtful_opening + left.outdated_opening]
    title, intro = plain_opening("", len(stories), edition.language)
    plain = {part: {"title": title, "intro": intro}[part] for part in flagged}
    return _with(left, **plain).without_flags(flagged), "Dropped the doubtful sentences"


def link_of(story: Story) -> str:
    """The link of the story's first source, by which it is known through all versions."""
    return story.sources[0].url


def _placed_like(story: Story, neighbour: Story) -> Story:
    """The story in its neighbour's section, so that no heading comes twice."""
    return story.model_copy(update={"section": neighbour.section, "style": neighbour.style})


def _places_moved_to(order: list[int]) -> list[int]:
    """The place of the one story that moved past the others. In a swap or a shuffle, every place."""
    places = list(range(len(order)))
    moved = [place for place in places if _is_ascending(order[:place] + order[place + 1 :])]
    return moved if len(moved) == 1 else places


def _is_ascending(numbers: list[int]) -> bool:
    return numbers == sorted(numbers)


def _valid(given: str) -> str:
    text = one_line(given)
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(f"A text is over the limit of {MAX_TEXT_LENGTH:,} characters.")
    return text


def required(given: str, name: str) -> str:
    text = _valid(given)
    if not text:
        raise InputError(f"The {name} is empty.")
    return text


def with_story(edition: Edition, index: int, story: Story) -> Edition:
    stories = list(edition.stories)
    stories[index] = story
    return _with(edition, stories=stories)


def _with_stories(edition: Edition, stories: list[Story], runners_up: list[Story], label: str) -> Edit:
    """The edition with other stories and an opening to fit, and a label that says what became of that."""
    changed = with_opening_updated(_with(edition, stories=stories, runners_up=runners_up), edition)
    if updated := [part for part in OPENING_PARTS if getattr(changed, part) != getattr(edition, part)]:
        label += f", and updated the {' and '.join(updated)}"
    if flagged := [part for part in changed.outdated_opening if part not in edition.outdated_opening]:
        label += f". Check the {' and '.join(flagged)}, which may name a story that has gone"
    return changed, label


def _with(edition: Edition, **changes: Any) -> Edition:
    return edition.model_copy(update=changes)


def named(*stories: Story) -> str:
    if len(stories) > _MAX_HEADLINES_IN_A_LABEL:
        return f"{len(stories)} stories"
    return ", ".join(f"“{story.headline}”" for story in stories)
