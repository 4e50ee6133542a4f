"""The parts of an edition that can be opened for their evidence, and which of them still need a look."""

import zlib
from dataclasses import dataclass
from itertools import pairwise

from crewroom.news.edition.model import Edition, Sentence, Story
from crewroom.news.edition.render import cited_sources
from crewroom.news.model import Source
from crewroom.text import counted


@dataclass
class Mark:
    """A sentence where it stands in its story."""

    id: str  # Lasts for as long as the sentence does, whatever happens round it.
    place: int  # In the story's `all_sentences`.
    sentence: Sentence
    sources: list[Source]  # Of its evidence.
    cited: list[Source]  # Those that readers see named after it.


def marks_of(story: Story) -> list[Mark]:
    """A mark for each of the story's `all_sentences`."""
    marks: list[Mark] = []
    for place, sentence in enumerate(story.all_sentences):
        twins = sum(mark.sentence.text == sentence.text for mark in marks)
        checksum = zlib.crc32(sentence.text.encode(errors="replace"))
        sources = [source for source in story.sources if source.url in (sentence.url, *sentence.other_urls)]
        marks.append(Mark(f"{story.id}-{checksum}-{twins}", place, sentence, sources, cited_sources(story, sentence)))
    return marks


def marked_paragraphs(story: Story) -> list[list[Mark | str]]:
    """The summary word for word: each paragraph as its sentences, and the text between them."""
    paragraphs: list[list[Mark | str]] = [[]]

    def add_text(text: str) -> None:
        first, *others = text.split("\n\n")
        paragraphs[-1].append(first)
        paragraphs.extend([other] for other in others)

    reached = 0
    for mark, (start, end) in zip(marks_of(story), story.sentence_spans, strict=False):
        if start < end:
            add_text(story.summary[reached:start])
            paragraphs[-1].append(mark)
            reached = end
    add_text(story.summary[reached:])

    for paragraph in paragraphs:
        for mark, following in pairwise(piece for piece in paragraph if isinstance(piece, Mark)):
            if mark.cited == following.cited:
                mark.cited = []
    return paragraphs


def what_needs_a_look(edition: Edition) -> str:
    """A line such as "The intro and 2 sentences need a look.", or none."""
    headlines = sum(story.has_doubtful_headline for story in edition.stories)
    sentences = sum(sentence.verdict == "doubtful" for sentence in edition.sentences)
    parts = [f"the {part}" for part in edition.flagged_opening]
    total = len(parts) + headlines + sentences
    if headlines:
        parts.append(counted(headlines, "headline"))
    if sentences:
        parts.append(counted(sentences, "sentence"))
    if not parts:
        return ""

    listed = " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
    verb = "needs" if total == 1 else "need"
    return f"{listed.capitalize()} {verb} a look."
