"""Changes to an edition. Each gives a new edition and a few words on what it did. Places count from 0."""

import re
from collections.abc import Callable
from typing import Any

from crewroom.errors import InputError
from crewroom.news.edition.model import Edition, Sentence, Story
from crewroom.news.factcheck.claims import best_passage
from crewroom.text import join_sentences, one_line, sentences

Edit = tuple[Edition, str]
MAX_TEXT_LENGTH = 5000


def drop(edition: Edition, places: list[int]) -> Edit:
    """A dropped story joins the runners-up."""
    dropped = [edition.stories[place] for place in sorted(set(places))]
    if not dropped:
        raise InputError("That leaves nothing to drop.")
    if len(dropped) == len(edition.stories):
        raise InputError("An edition needs at least one story.")
    left = [story for story in edition.stories if story not in dropped]
    return _with(edition, stories=left, runners_up=dropped + edition.runners_up), f"Dropped {_named(*dropped)}"


def move(edition: Edition, place: int, to: int) -> Edit:
    stories = list(edition.stories)
    stories.insert(to, story := stories.pop(place))
    return _with(edition, stories=stories), f"Moved {_named(story)} to place {stories.index(story) + 1}"


def reorder(edition: Edition, order: list[int]) -> Edit:
    label = f"Put the stories in the order {', '.join(str(place + 1) for place in order)}"
    return _with(edition, stories=[edition.stories[place] for place in order]), label


def keep(edition: Edition, place: int, is_kept: bool) -> Edit:
    story = edition.stories[place].model_copy(update={"is_kept": is_kept})
    return _replaced(edition, place, story), f"{'Kept' if is_kept else 'No longer kept:'} {_named(story)}"


def swap_in(edition: Edition, runner_up: int, place: int | None) -> Edit:
    """In place of a story, or else at the end."""
    stories, waiting = list(edition.stories), list(edition.runners_up)
    story = waiting.pop(runner_up)
    if place is not None:
        waiting.insert(0, stories.pop(place))
    stories.insert(len(stories) if place is None else place, story)
    return _with(edition, stories=stories, runners_up=waiting), f"Brought in {_named(story)}"


def retitle(edition: Edition, title: str, intro: str) -> Edit:
    return _with(edition, title=_text(title, "title"), intro=_text(intro)), "Edited the title and intro"


def reword(edition: Edition, place: int, texts: dict[str, str], source_of: Callable[[str], str]) -> Edit:
    """`texts` has the headline, summary, update and comment. A sentence that was not touched keeps its verdict."""
    story = edition.stories[place]
    link, before = story.sources[0].url, {sentence.text: sentence for sentence in story.sentences}
    _text(texts["summary"], "summary")
    summary = "\n\n".join(map(one_line, filter(str.strip, re.split(r"\n\s*\n", texts["summary"]))))
    parts = [
        before.get(part)
        or Sentence(text=part, verdict="edited", evidence=best_passage(part, source_of(link)), url=link)
        for part in sentences(summary)
    ]
    changes: dict[str, Any] = {key: _text(texts[key]) for key in ("update", "comment")}
    changes["headline"] = _text(texts["headline"], "headline")
    if summary != story.summary:
        changes |= {"summary": summary, "sentences": parts, "note": ""}
    changes["is_kept"] = story.is_kept or "summary" in changes or changes["headline"] != story.headline
    return _replaced(edition, place, story.model_copy(update=changes)), f"Edited {_named(story)}"


def put_in(edition: Edition, written: list[Story], as_seen: Edition) -> Edit:
    """Stories that a model wrote while the edition was `as_seen`. It overwrites none that was edited since."""
    seen = {story.sources[0].url: story for story in as_seen.stories}
    stories, done = list(edition.stories), []
    for new in written:
        link = new.sources[0].url
        old = next((story for story in stories if story.sources[0].url == link), None)
        if old is None and link not in seen:
            stories.append(new)
            done.append(new)
        elif old and link in seen and (old.headline, old.summary) == (seen[link].headline, seen[link].summary):
            stories[stories.index(old)] = new.model_copy(update={"comment": old.comment, "update": old.update})
            done.append(new)
    if not done:
        raise InputError("The stories were edited or dropped meanwhile, so they were left as they are.")
    waiting = [
        story for story in edition.runners_up if story.sources[0].url not in {one.sources[0].url for one in done}
    ]
    return _with(edition, stories=stories, runners_up=waiting), f"Wrote {_named(*done)}"


def without_doubts(edition: Edition) -> Edit:
    stories = []
    for story in edition.stories:
        if sound := [sentence for sentence in story.sentences if sentence.verdict != "doubtful"]:
            summary = story.summary if sound == story.sentences else join_sentences(part.text for part in sound)
            stories.append(story.model_copy(update={"sentences": sound, "summary": summary}))
    return _with(edition, stories=stories), "Dropped the doubtful sentences"


def _text(given: str, required: str = "") -> str:
    if len(text := one_line(given)) > MAX_TEXT_LENGTH:
        raise InputError(f"A text is over the limit of {MAX_TEXT_LENGTH:,} characters.")
    if required and not text:
        raise InputError(f"The {required} is empty.")
    return text


def _replaced(edition: Edition, place: int, story: Story) -> Edition:
    return _with(edition, stories=[*edition.stories[:place], story, *edition.stories[place + 1 :]])


def _with(edition: Edition, **changes: Any) -> Edition:
    return edition.model_copy(update=changes)


def _named(*stories: Story) -> str:
    return ", ".join(f"“{story.headline}”" for story in stories) if len(stories) < 4 else f"{len(stories)} stories"
