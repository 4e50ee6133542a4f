"""An edition as it is stored: its stories, and each sentence with its evidence."""

import datetime
import hashlib
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from crewroom.news import sample
from crewroom.news.model import Article, Genre, Skip, Source, Style, Told

OpeningPart = Literal["title", "intro"]

OPENING_PARTS: tuple[OpeningPart, ...] = ("title", "intro")


class Sentence(BaseModel):
    """A sentence of a summary, with the passage that it rests on."""

    text: str
    verdict: Literal["supported", "doubtful", "excerpt", "edited"]
    evidence: str
    url: str  # Of the article that has the evidence.
    other_urls: list[str] = Field(default=[], exclude_if=lambda urls: not urls)  # Of further articles that it draws on.
    is_confirmed: bool = Field(default=False, exclude_if=lambda value: not value)  # An editor kept it as it was.
    cites: list[int] = Field(default=[], exclude_if=lambda numbers: not numbers)  # Its passages, until it is checked.


class Story(BaseModel):
    """One event. The first of its sources is the best report of it. A copied crew may add fields of its own."""

    model_config = ConfigDict(extra="allow")

    id: str = ""  # The same in every version of the edition.
    section: str = ""
    style: Style = "full"
    genre: Genre = "news"
    headline: str
    summary: str
    sources: list[Source]
    sentences: list[Sentence]
    why_it_matters: Sentence | None = None
    disagreement: str = ""  # For readers: where the outlets give different figures, if the summary does not say.
    image: str | None = None
    image_alt: str = ""
    image_credit: str = ""
    note: str = ""  # For the editor: why this is an excerpt, or what was left out.
    update: str = ""  # What is new, if the series has told the story before.
    earlier: Source | None = Field(default=None, exclude_if=lambda source: not source)  # That story, and its day.
    comment: str = ""  # From the editor, for readers.
    has_doubtful_headline: bool = False
    is_kept: bool = False  # Regenerating the edition leaves it as it is.

    @model_validator(mode="after")
    def _give_id(self) -> Self:
        if not self.id and self.sources:
            self.id = hashlib.sha256(self.sources[0].url.encode()).hexdigest()[:8]
        return self

    def with_headline(self, headline: str, is_doubtful: bool = False) -> Self:
        return self.model_copy(update={"headline": headline, "has_doubtful_headline": is_doubtful})

    def as_told(self, day: datetime.date | None, articles: list[Article]) -> Told:
        summary = f"{self.summary} {self.comment}"
        return Told(headline=self.headline, summary=summary, day=day, url=self.sources[0].url, articles=articles)

    @property
    def all_sentences(self) -> list[Sentence]:
        """The summary's sentences, and the one on why it matters."""
        return [*self.sentences, self.why_it_matters] if self.why_it_matters else self.sentences

    @property
    def sentence_spans(self) -> list[tuple[int, int]]:
        """Where each sentence starts and ends in the summary. One that is not in it has an empty span."""
        spans = []
        end = 0
        for sentence in self.sentences:
            start = self.summary.find(sentence.text, end)
            if start < 0:
                start = end
            else:
                end = start + len(sentence.text)
            spans.append((start, end))
        return spans

    @property
    def credited(self) -> list[Source]:
        """The sources that the story is written from."""
        used = {url for sentence in self.all_sentences for url in [sentence.url, *sentence.other_urls]}
        return [source for source in self.sources if source.url in used] or self.sources[:1]

    @property
    def also_covered_by(self) -> list[Source]:
        return [source for source in self.sources if source not in self.credited]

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
    date: datetime.date | None = None  # The day it was written. A mail shows the day it was approved.
    note: str = ""  # For the editor, such as that there were too few stories.
    runners_up: list[Story] = []
    doubtful_opening: list[OpeningPart] = []
    outdated_opening: list[OpeningPart] = []  # Those that name a story which has gone.
    edited_opening: list[OpeningPart] = []  # Those in an editor's own words, which only an editor changes.
    # With either, it is never sent automatically.
    failed_steps: list[Literal["editor", "checker"]] = Field(default=[], exclude_if=lambda steps: not steps)

    def with_doubts(self, parts: list[OpeningPart]) -> Self:
        """A copy in which just these parts are doubtful."""
        return self.model_copy(update={"doubtful_opening": parts})

    def with_outdated(self, parts: list[OpeningPart]) -> Self:
        """A copy in which just these parts are outdated."""
        return self.model_copy(update={"outdated_opening": parts})

    def without_flags(self, parts: list[OpeningPart]) -> Self:
        """A copy in which these parts are neither doubtful nor outdated."""
        doubtful = [part for part in self.doubtful_opening if part not in parts]
        outdated = [part for part in self.outdated_opening if part not in parts]
        return self.with_doubts(doubtful).with_outdated(outdated)

    @property
    def flagged_opening(self) -> list[OpeningPart]:
        """The parts that are doubtful or outdated."""
        return [part for part in OPENING_PARTS if part in self.doubtful_opening + self.outdated_opening]

    @property
    def sentences(self) -> list[Sentence]:
        return [sentence for story in self.stories for sentence in story.all_sentences]

    @property
    def is_fiction(self) -> bool:
        return any(sample.is_sample(source.url) for story in self.stories for source in story.sources)


def as_edition(value: Any) -> Edition | None:
    """The edition in a stored result or message, if it is one."""
    try:
        return Edition.model_validate(value)
    except ValidationError:
        return None
