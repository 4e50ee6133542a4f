"""What an editor does about one sentence, headline, title or intro: keep it, fix it or remove it."""

from typing import Literal

from crewroom.desk.edits import Edit, named, required, retitle, tidy_paragraphs, with_story
from crewroom.errors import InputError
from crewroom.news.edition.model import Edition, OpeningPart, Sentence, Story
from crewroom.news.write import plain_opening

Decision = Literal["keep", "fix", "remove"]
_DONE = {"keep": "Kept", "fix": "Fixed", "remove": "Removed"}


def settle_sentence(edition: Edition, index: int, place: int, decision: Decision, text: str = "") -> Edit:
    """Decide on the sentence at this place in a story's `all_sentences`. `text` is the wording of a fix."""
    story = edition.stories[index]
    old = story.all_sentences[place]
    wording = required(text, "sentence") if decision == "fix" else old.text
    new = old.model_copy(update={"text": wording, "verdict": "edited", "is_confirmed": wording == old.text})
    changed = _with_sentence(story, place, None if decision == "remove" else new)
    if decision != "keep":
        changed = changed.model_copy(update={"is_kept": True})
    return with_story(edition, index, changed), f"{_DONE[decision]} a sentence of {named(story)}"


def settle_headline(edition: Edition, index: int, decision: Decision, text: str = "") -> Edit:
    """Decide on a headline. One that is removed gives way to the article's own."""
    story = edition.stories[index]
    wordings = {"keep": story.headline, "fix": text, "remove": story.sources[0].title}
    changed = story.with_headline(required(wordings[decision], "headline"))
    if decision != "keep":
        changed = changed.model_copy(update={"is_kept": True})
    return with_story(edition, index, changed), f"{_DONE[decision]} the headline {named(story)}"


def settle_opening(edition: Edition, part: OpeningPart, decision: Decision, text: str = "") -> Edit:
    """Decide on the title or the intro. A title that is removed gives way to a plain one."""
    plain_title, _ = plain_opening("", len(edition.stories), edition.language)
    opening = {"title": edition.title, "intro": edition.intro}
    if decision == "fix":
        opening[part] = text
    elif decision == "remove":
        opening[part] = plain_title if part == "title" else ""
    changed, _ = retitle(edition, **opening)
    return changed.without_flags([part]), f"{_DONE[decision]} the {part}"


def _with_sentence(story: Story, place: int, new: Sentence | None) -> Story:
    if place == len(story.sentences):
        return story.model_copy(update={"why_it_matters": new})

    start, end = story.sentence_spans[place]
    wording = new.text if new else ""
    summary = tidy_paragraphs(story.summary[:start] + wording + story.summary[end:])
    kept = [*story.sentences[:place], *filter(None, [new]), *story.sentences[place + 1 :]]
    if not summary:
        raise InputError("That is the story's only sentence. Fix it, or drop the story.")
    return story.model_copy(update={"summary": summary, "sentences": kept})
