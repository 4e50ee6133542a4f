"""Whether a story is new to a series, an update, or a repeat."""

from dataclasses import dataclass
from datetime import timedelta

from crewroom.news.articles import Article
from crewroom.news.factcheck.figures import missing_figures
from crewroom.news.factcheck.names import missing_names
from crewroom.news.links import link_key
from crewroom.news.passages import prose
from crewroom.news.stories.grouping import SAME_EVENT, likeness
from crewroom.text import key_words

_LEAD_SENTENCES = 2
_SURELY_THE_SAME = SAME_EVENT + 0.05  # Dates do not help here, and a story wrongly left out is never seen.
_A_WHILE = timedelta(hours=12)


@dataclass(frozen=True)
class Earlier:
    """An article on the same event that the series has told. With no `news`, the story is a repeat."""

    told: Article
    news: str = ""
    found_in: Article | None = None


def compare(stories: list[list[Article]], told: list[Article]) -> list[Earlier | None]:
    """For each story, None if it is new."""
    articles = [article for story in stories for article in story]
    alike = iter(likeness([*articles, *told])[: len(articles), len(articles) :]) if told else None
    verdicts: list[Earlier | None] = []
    for story in stories:
        rows, links = [next(alike) for _ in story] if alike else [], {link_key(article.url) for article in story}
        same = [
            earlier
            for place, earlier in enumerate(told)
            if link_key(earlier.url) in links or sum(row[place] for row in rows) / len(rows) >= _SURELY_THE_SAME
        ]
        updates = (Earlier(same[0], news, article) for article in story if (news := _news_in(article, same)))
        verdicts.append(next(updates, Earlier(same[0])) if same else None)
    return verdicts


def _news_in(article: Article, told: list[Article]) -> str:
    """Any other report has details of its own. News is what leads one, or was added to the very same text."""
    known, parts = "\n".join(f"{earlier.title}\n{earlier.text}" for earlier in told), prose(article)
    dates = [earlier.published for earlier in told if earlier.published]
    if article.published and dates and article.published < max(dates) - _A_WHILE:
        return ""
    is_the_same_text = sum(part in known for part in parts) > len(parts) / 2
    known_words = key_words(known)
    for place, part in enumerate(parts if is_the_same_text else parts[:_LEAD_SENTENCES]):
        keys = key_words(part)
        # How many of its words have to be new. A second sentence is seldom the news, unless it has a new number.
        enough = (0.45 if missing_names(part, known) else 0.55) if is_the_same_text or place == 0 else 2
        if len(keys) > 3 and len(keys - known_words) / len(keys) >= (0.25 if missing_figures(part, known) else enough):
            return part
    return ""
