"""How an edition's stories are set out. Every format's template, and the chat's, is given these functions."""

from dataclasses import dataclass
from itertools import groupby

from crewroom.news.edition.model import Edition, Sentence, Story
from crewroom.news.model import Source
from crewroom.text import is_right_to_left


@dataclass(frozen=True)
class Section:
    """Stories that follow each other under one heading, or under none."""

    title: str
    stories: list[Story]


@dataclass
class CitedText:
    """Sentences in a row that come from the same sources. The text has the space that stands before it."""

    text: str
    sources: list[Source]


def sections(edition: Edition) -> list[Section]:
    """The stories in the editor's order. A section that the editor has split up gets its heading twice."""
    groups = groupby(edition.stories, key=lambda story: story.section)
    return [Section(title, list(stories)) for title, stories in groups]


def lead(edition: Edition) -> Story | None:
    """The story that is set larger: the first, unless it is brief or is not news."""
    first = edition.stories[0] if edition.stories else None
    return first if first and first.style == "full" and first.genre == "news" else None


def cited_paragraphs(story: Story) -> list[list[CitedText]]:
    """The summary word for word, with each paragraph cut where its sources change."""
    return [_cut_by_source(paragraph, story) for paragraph in story.paragraphs]


def cited_sources(story: Story, sentence: Sentence) -> list[Source]:
    """The sources to name after a sentence: none in a story that has only one, and none for the editor's words."""
    if len(story.credited) < 2 or (sentence.verdict == "edited" and not sentence.is_confirmed):
        return []
    return [source for source in story.credited if source.url in (sentence.url, *sentence.other_urls)]


def other_outlets(story: Story) -> list[Source]:
    """One article from each outlet that has covered the story and is not credited."""
    named = {source.outlet for source in story.credited}
    firsts: dict[str, Source] = {}
    for source in story.also_covered_by:
        if not source.outlet or source.outlet not in named:
            firsts.setdefault(source.outlet or source.url, source)
    return list(firsts.values())


def direction(text: str) -> str:
    """The `dir` for a text, by most of its letters. Outlook knows no `auto`, and a Latin name first would fool it."""
    return "rtl" if is_right_to_left(text) else "ltr"


def _cut_by_source(paragraph: str, story: Story) -> list[CitedText]:
    parts: list[CitedText] = []
    rest = paragraph
    for sentence in story.sentences:
        if not sentence.text or not rest.lstrip().startswith(sentence.text):
            continue  # It is in another paragraph.
        space, text, rest = rest.partition(sentence.text)
        sources = cited_sources(story, sentence)
        if parts and parts[-1].sources == sources:
            parts[-1].text += space + text
        else:
            parts.append(CitedText(space + text, sources))
    if rest:
        parts.append(CitedText(rest, []))
    return parts
