"""A section as a person asks for it, and what its search found."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    ModelWrapValidatorHandler,
    ValidationError,
    model_validator,
)

from crewroom.errors import RunError
from crewroom.news.chat import Chat
from crewroom.news.model import Candidate, Count, Line, NoArticles, Style
from crewroom.news.sources.message import Message, Request
from crewroom.news.sources.sources import Sources

MAX_STORIES = 50


class Section(BaseModel):
    """A part of an edition, under its own heading. What is empty here is the edition's."""

    model_config = ConfigDict(extra="forbid")

    title: Annotated[Line, Field(min_length=1, max_length=100)]
    topic: Message = ""
    source: Sources = []
    stories: Count | None = None
    style: Style = "full"

    @model_validator(mode="wrap")
    @classmethod
    def _name_it_in_errors(cls, given: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        try:
            return validate(given)
        except ValidationError as error:
            if not isinstance(given, dict):
                raise
            first = error.errors()[0]
            problem = first["msg"].removeprefix("Value error, ")
            raise ValueError(f"“{str(given.get('title', ''))[:60]}”, {first['loc'][0]}: {problem}") from None


def _fit_one_edition(sections: list[Section]) -> list[Section]:
    titles = Counter(section.title.casefold() for section in sections)
    for section in sections:
        if titles[section.title.casefold()] > 1:
            raise ValueError(f"two sections have the title “{section.title}”")

    total = sum(section.stories or 1 for section in sections)
    if total > MAX_STORIES:
        raise ValueError(f"together they ask for {total} stories, and the limit is {MAX_STORIES}")
    return sections


Sections = Annotated[list[Section], AfterValidator(_fit_one_edition)]


class SectionSearch(BaseModel):
    """A section with nothing left open, and its hits. An edition without sections has one with no title."""

    title: str
    style: Style
    limit: Count
    request: Request
    services: list[str]  # Those among its sources, for a second search.
    hits: list[Candidate] = []
    failure: str = ""  # Why it has none.


class EditionSearch(BaseModel):
    """What was asked for, and what each section found."""

    request: Request
    since: str
    prompt: str  # For a second search.
    sections: list[SectionSearch]


@dataclass
class SectionChat:
    """Posts under a section's title, because sections work side by side."""

    chat: Chat
    title: str

    def say(self, text: str, *, heading: str = "", links: Iterable[tuple[str, str]] = (), note: str = "") -> None:
        if not self.title:
            self.chat.say(text, heading=heading, links=links, note=note)
        elif heading:
            self.chat.say(text, heading=f"{self.title}: {heading}", links=links, note=note)
        else:
            self.chat.say(f"{self.title}: {text}", links=links, note=note)

    def skip(self, what: str, reason: str, *, is_needed: bool = False) -> None:
        self.chat.skip(f"{what} in “{self.title}”" if self.title else what, reason, is_needed=is_needed)

    def leave_out(self, error: RunError) -> None:
        self.chat.skip(f"the section “{self.title}”", str(error), is_needed=not isinstance(error, NoArticles))


def all_failed(errors: dict[str, RunError]) -> RunError:
    """The run's error, from each section's by its title. It tells a quiet week from a search that is broken."""
    if "" in errors:
        return errors[""]
    reasons = "\n".join(f"{title}: {error}" for title, error in errors.items())
    empty = [error for error in errors.values() if isinstance(error, NoArticles)]
    if not empty:
        return RunError(f"No section could be made.\n{reasons}")
    return NoArticles(f" for any section.\n{reasons}", empty[0].offer)
