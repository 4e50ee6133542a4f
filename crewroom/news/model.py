"""What a search finds, and what a download makes of it."""

from datetime import UTC, datetime, timedelta
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field

from crewroom.errors import Offer, RunError
from crewroom.text import one_line

# How the error of a run that found nothing to write about begins. Stored runs have it, so it never changes.
NO_ARTICLES = "No articles"
MAX_ARTICLE_CHARACTERS = 100_000
MIN_ARTICLE_TOKENS = 50
MIN_ENTRY_TOKENS = 15  # One of several entries on a page, as in a changelog, may be this short.

Line = Annotated[str, AfterValidator(one_line)]
Title = Annotated[str, AfterValidator(lambda text: one_line(text)[:300])]
Count = Annotated[int, Field(ge=1, le=50)]  # Of hits, articles or stories.
Moment = Annotated[datetime, AfterValidator(lambda moment: moment if moment.tzinfo else moment.replace(tzinfo=UTC))]
Style = Literal["full", "brief"]  # A brief story is one line and a link.
Genre = Literal["news", "opinion", "review", "advertising"]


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
    problem: str = ""  # What the page's markup shows it to be instead of an article, such as "an index page".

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
    """A sentence or two that a writer is given, and the link of their article."""

    text: str
    url: str


class Report(Article):
    """The best article on an event, with all that its story is written from."""

    also: list[Source] = []  # Other articles on the same event.
    others: list[Article] = []  # The best of those, with their text.
    update: str = ""  # In a story that the series has told before, the sentence that is new.
    passages: list[Passage] = []
    brief: str = ""  # The passages as the model is given them, numbered from 1.
    example: str = ""  # Of a good answer, for a small model.
    instructions: str = ""  # For the model: how long, and from which passages.
    language: str = ""  # The one to write in, by name.
    is_translated: bool = False
    section: str = ""  # The title of the edition's section, if it has any.
    style: Style = "full"

    @property
    def articles(self) -> list[Article]:
        return [self, *self.others]

    @property
    def all_text(self) -> str:
        """All that a story may draw on."""
        return "\n".join(f"{article.text}\n{article.title}\n{article.outlet}" for article in self.articles)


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
    # Set for a feed entry with too little text to judge: its page must be about this topic.
    required_topic: str | None = None
    is_named: bool = False  # The person gave this very page as a source.
    is_pick: bool = False  # It is on the person's list of links, all of which become stories, in their order.
    is_mailed: bool = False  # It is a link in a mail, so it is followed with care.
    feed_text: str = ""  # The whole article as its feed has it, for when the page gives less.

    @classmethod
    def of(cls, article: Article, is_named: bool = False) -> "Candidate":
        """A candidate that has been read already."""
        return cls(
            title=article.title, url=article.url, published=article.published, article=article, is_named=is_named
        )


def believed(date: datetime | None) -> datetime | None:
    """The date, unless it is in the future by more than a wrong time zone explains."""
    return None if date and date > datetime.now(UTC) + timedelta(days=1) else date


class Skip(BaseModel):
    """A page that was left out, and why."""

    url: str
    reason: str


class Downloads(BaseModel):
    """The articles that have been read so far, and the pages that gave none."""

    articles: list[Article] = []
    skipped: list[Skip] = []
    # Links of articles, by how they came: see Candidate.
    named: list[str] = []
    picked: list[str] = []
    unsure: list[str] = []
    is_thin: bool = False  # There are too few stories, and another search could help.

    def add(self, candidate: Candidate, article: Article) -> None:
        self.articles.append(article)
        if candidate.is_pick:
            self.picked.append(article.url)
        elif candidate.is_named:
            self.named.append(article.url)
        elif candidate.required_topic:
            self.unsure.append(article.url)


class NoArticles(RunError):
    """There is nothing to write about. `rest` continues the words "No articles"."""

    def __init__(self, rest: str, offer: Offer | None = None) -> None:
        super().__init__(NO_ARTICLES + rest, offer)
