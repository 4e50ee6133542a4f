"""What a person asked for: the topic, and what to leave out."""

from pydantic import BaseModel

from crewroom.news.model import Article
from crewroom.news.sources.domains import is_from, is_only_a_site, may_be_a_site
from crewroom.text import fold, is_unspaced, stem, words

_MAX_PASSING_MENTIONS = 2
_OPENING_CHARACTERS = 400


class Request(BaseModel):
    """A topic, and the sites or words to leave out (`block`) or to insist on (`allow`)."""

    topic: str
    wording: str = ""  # The message as the editor reads it, without its links and each -word.
    block: list[str] = []
    allow: list[str] = []
    takes_queries: bool = False  # A search service is among the sources, so other words could find more.
    links: list[str] = []  # Those pasted into the message. Each is a source, and an article among them is a pick.
    queries: list[str] = []  # A model's.
    was_unclear: bool = False  # It is more than a few plain words, so it may have meant to leave something out.

    def objection(self, article: Article) -> str | None:
        """Why the person does not want this article, if they do not."""
        for entry in self.block:
            if _covers(entry, article):
                return f"you asked to leave out {entry}"

        sites = [entry for entry in self.allow if may_be_a_site(entry)]
        if sites and not any(_covers(site, article) for site in sites):
            return "not from a site that you allowed"

        terms = [entry for entry in self.allow if entry not in sites]
        if terms and not any(_count_mentions(f"{article.title}\n{article.text}", term) for term in terms):
            return "it has none of the words that you allowed"
        return None

    def blocks_site_of(self, url: str) -> bool:
        return any(may_be_a_site(entry) and is_from(url, entry) for entry in self.block)


def _covers(entry: str, article: Article) -> bool:
    """Whether the article is from this site, or about this word. Amazon.com is both."""
    if may_be_a_site(entry) and is_from(article.url, entry):
        return True
    return not is_only_a_site(entry) and _is_about(entry, article)


def _is_about(term: str, article: Article) -> bool:
    """A mention in passing does not count."""
    opening = f"{article.title}\n{article.text[:_OPENING_CHARACTERS]}"
    return _count_mentions(opening, term) > 0 or _count_mentions(article.text, term) > _MAX_PASSING_MENTIONS


def _count_mentions(text: str, term: str) -> int:
    if is_unspaced(term):
        return fold(text).count(fold(term))
    wanted = _spaced_stems(term)
    return _spaced_stems(text).count(wanted) if wanted else 0


def _spaced_stems(text: str) -> str:
    """Each word's stem between spaces of its own, so that only whole words match."""
    return "".join(f" {stem(word)} " for word in words(text))
