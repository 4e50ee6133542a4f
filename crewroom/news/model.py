"""What the steps of a newsletter hand on."""

import re
from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field

from crewroom.errors import Offer, RunError
from crewroom.text import one_line

MAX_ARTICLE_CHARACTERS = 100_000
MIN_ARTICLE_TOKENS = 50
MIN_ENTRY_TOKENS = 15  # One of several entries on a page, as in a changelog, may be this short.

_BOLD = re.compile(r"(?<![A-Za-z0-9*])(\*{2,3})(?=[^\s*])(.+?)(?<=[^\s*])\1")
_HEADING_MARK = re.compile(r"^#{1,6} ")

Line = Annotated[str, AfterValidator(one_line)]
# A model's, without its marks for bold and headings. Single asterisks stay: articles use those too.
PlainLine = Annotated[Line, AfterValidator(lambda text: _BOLD.sub(r"\2", _HEADING_MARK.sub("", text)))]
Title = Annotated[str, AfterValidator(lambda text: one_line(text)[:300])]
Count = Annotated[int, Field(ge=1, le=50)]  # Of hits, articles or stories.
Moment = Annotated[datetime, AfterValidator(lambda moment: moment if moment.tzinfo else moment.replace(tzinfo=UTC))]
Style = Literal["full", "brief"]  # A brief story is one line and a link.
Genre = Literal["news", "opinion", "review", "advertising", "press release", "fact check", "satire"]
Problem = Literal["", "consent", "paywall", "index", "live blog"]


class Article(BaseModel):
    """A page's main text, one paragraph a line."""

    title: Title
    text: str
    url: str
    published: Moment | None = None
    outlet: Title = ""
    image: str | None = None  # The link of the article's own picture.
    image_alt: Title = ""
    genre: Genre = "news"
    labels: Title = ""  # The short lines beside its headline, for the editor to read.
    note: Line = ""  # What the publisher has added about it, such as a correction.
    has_more_pages: bool = False
    problem: Problem = ""  # What the page's markup shows it to be instead of an article.

    @property
    def with_title(self) -> str:
        return f"{self.title}\n{self.text}"


class Source(BaseModel):
    """An article as an edition cites it."""

    url: str
    title: str
    published: Moment | None
    outlet: str = ""

    @classmethod
    def of(cls, article: Article) -> "Source":
        return cls(url=article.url, title=article.title, published=article.published, outlet=article.outlet)


class Passage(BaseModel):
    """A paragraph or a part of one that a writer is given, and the link of their article."""

    text: str
    url: str


class Report(Article):
    """The best article on an event, with all that its story is written from."""

    also: list[Source] = []  # Other articles on the same event.
    others: list[Article] = []  # The best of those, with their text.
    angle: str = ""  # Why the editor chose it.
    is_update: bool = False  # The series has told of the event before.
    earlier: Source | None = None  # In that story.
    update: str = ""  # Then the sentence that is new, if code could find it.
    section: str = ""  # The title of the edition's section, if it has any.
    style: Style = "full"

    @property
    def articles(self) -> list[Article]:
        return [self, *self.others]


class Told(BaseModel):
    """A story of one of the series' earlier editions."""

    headline: Line
    summary: Line
    day: date | None
    url: str = ""  # Of its first source.
    articles: list[Article]

    @property
    def as_source(self) -> Source:
        """Its headline and link, dated by its edition."""
        published = datetime.combine(self.day, time(12), UTC) if self.day else None
        return Source(url=self.url, title=self.headline, published=published)


class Hit(BaseModel):
    """A link from a search service or a feed."""

    title: Title
    url: str
    published: Moment | None = None
    snippet: Annotated[str, AfterValidator(lambda text: one_line(text)[:1000])] = ""


class Candidate(Hit):
    """A hit that may become a story."""

    # Set where the page was read while searching: a saved page, a sample, or a page named as a source.
    article: Article | None = None
    is_entry: bool = False  # It is one of a feed, a mail or a folder, so it may be on any subject.
    is_named: bool = False  # The person gave this very page as a source. Unlike a pasted link, a series may skip it.
    is_pick: bool = False  # It is on the person's list of links, all of which become stories, in their order.
    is_mailed: bool = False  # It is a link in a mail, so it is followed with care.
    feed_text: str = ""  # The whole article as its feed has it, for when the page gives less.

    @classmethod
    def of(cls, article: Article, is_named: bool = False) -> "Candidate":
        """A candidate that has been read already."""
        return cls(
            title=article.title, url=article.url, published=article.published, article=article, is_named=is_named
        )


def believed(moment: datetime | None) -> datetime | None:
    """The date, unless it is in the future by more than a wrong time zone explains."""
    return None if moment and moment > datetime.now(UTC) + timedelta(days=1) else moment


class Skip(BaseModel):
    """A page that was left out, and why."""

    url: str
    reason: str


class NoArticles(RunError):
    """There is nothing to write about. `rest` continues the words "No articles"."""

    kind = "no news"

    def __init__(self, rest: str, offer: Offer | None = None) -> None:
        super().__init__(f"No articles{rest}", offer)
