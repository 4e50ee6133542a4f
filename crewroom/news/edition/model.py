"""An edition as it is stored: its stories, and each sentence with its evidence."""

from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from crewroom.news import sample
from crewroom.news.articles import Skip, Source


class Sentence(BaseModel):
    """A sentence of a summary, with the passage that it rests on."""

    text: str
    verdict: Literal["supported", "doubtful", "excerpt", "edited"]
    evidence: str
    url: str


class Story(BaseModel):
    """One event, told from the first of its sources."""

    headline: str
    summary: str
    sources: list[Source]
    sentences: list[Sentence]
    note: str = ""  # For the editor: why this is an excerpt, or what was left out.
    update: str = ""  # What is new, if the series has told the story before.
    comment: str = ""  # From the editor, for readers.
    is_kept: bool = False  # Regenerating the edition leaves it as it is.

    @property
    def paragraphs(self) -> list[str]:
        """The summary's paragraphs. A model writes one, and an editor may write more."""
        return self.summary.split("\n\n")

    @property
    def is_excerpt(self) -> bool:
        return all(sentence.verdict == "excerpt" for sentence in self.sentences)


class Edition(BaseModel):
    """One newsletter."""

    kind: Literal["edition"] = "edition"
    title: str
    intro: str
    stories: list[Story]
    skipped: list[Skip]
    language: str = "en"
    note: str = ""  # For the editor, such as that there were too few stories.
    runners_up: list[Story] = []

    @property
    def sentences(self) -> list[Sentence]:
        return [sentence for story in self.stories for sentence in story.sentences]

    @property
    def is_fiction(self) -> bool:
        return any(sample.is_sample(source.url) for story in self.stories for source in story.sources)


def as_edition(value: Any) -> Edition | None:
    """The edition in a stored result or message, if it is one."""
    try:
        return Edition.model_validate(value)
    except ValidationError:
        return None
