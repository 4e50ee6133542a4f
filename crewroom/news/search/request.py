"""What a person asked for: the topic, and what to leave out."""

import re

from pydantic import BaseModel

from crewroom.news.articles import Article
from crewroom.news.links import clean_link, outlet_of
from crewroom.news.search.services import SERVICES
from crewroom.text import fold, is_unspaced, stem, words

_BUT = re.compile(
    r"(?i)(?:[,;(] ?(?:but )?(?:not|no|nothing|without)|,? but (?:not|no|nothing)|,? (?:except|excluding)(?: for)?)"
    r"(?: about| on| from)? |[，,；]\s*(?:不要|不含|不包括|除了|排除)"
)
_MINUS = re.compile(r"(?<!\S)-(?:\"([^\"]+)\"|([^\W\d]\S*))")
_LIST_SEPARATOR = re.compile(r",| or | and | nor |[，、和或]")
_SITE = re.compile(r"(https?://\S+)|[\w-]+(\.[\w-]+)*\.([A-Za-z]{2,}|\d+\.\d+\.\d+)/?")
_MAX_QUERY_WORDS = 6
_MAX_QUERY_CHARACTERS = 12
_MAX_PASSING_MENTIONS = 2
_OPENING_CHARACTERS = 400


class Request(BaseModel):
    """A topic, and the sites or words to leave out (`block`) or to insist on (`allow`)."""

    topic: str
    block: list[str] = []
    allow: list[str] = []
    takes_queries: bool = False  # A search service is among the sources, so other words could find more.

    @property
    def needs_queries(self) -> bool:
        """Whether the topic is too long to send to a search service as it is."""
        if is_unspaced(self.topic):
            return self.takes_queries and len(self.topic) > _MAX_QUERY_CHARACTERS
        return self.takes_queries and len(self.topic.split()) > _MAX_QUERY_WORDS

    def objection(self, article: Article) -> str | None:
        """Why the person does not want this article, if they do not."""
        for entry in self.block:
            if _is_blocked_by(entry, article):
                return f"you asked to leave out {entry}"

        sites = [entry for entry in self.allow if _is_site(entry)]
        if sites and not any(_is_from(article.url, site) for site in sites):
            return "not from a site that you allowed"

        terms = [entry for entry in self.allow if not _is_site(entry)]
        if terms and not any(_count_mentions(f"{article.title}\n{article.text}", term) for term in terms):
            return "it has none of the words that you allowed"
        return None

    def blocks_site_of(self, url: str) -> bool:
        return any(_is_site(entry) and _is_from(url, entry) for entry in self.block)


def parse_request(text: str, block: list[str], allow: list[str], sources: list[str]) -> Request:
    """Split a text such as "batteries, not Tesla" or "batteries -Tesla" into its topic and what to leave out."""
    topic, *exceptions = _BUT.split(_MINUS.sub("", text))
    unwanted = [phrase or word for phrase, word in _MINUS.findall(text)]
    for exception in exceptions:
        unwanted += _LIST_SEPARATOR.split(exception)
    if not words(topic):
        topic = text
        unwanted = []

    return Request(
        topic=" ".join(topic.split()),
        block=_trimmed([*unwanted, *block]),
        allow=_trimmed(allow),
        takes_queries=not sources or any(source in SERVICES for source in sources),
    )


def _trimmed(entries: list[str]) -> list[str]:
    return [entry.strip(" .)。") for entry in entries if words(entry)]


def _is_site(entry: str) -> bool:
    return bool(_SITE.fullmatch(entry))


def _is_from(url: str, site: str) -> bool:
    """Whether the link is on the site or one of its subdomains."""
    site_url = site if "://" in site else f"https://{site}"
    domain = outlet_of(clean_link(site_url) or "")
    return f".{outlet_of(url)}".endswith(f".{domain}")


def _is_blocked_by(entry: str, article: Article) -> bool:
    """A site blocks its articles, and a word those that are about it. A mention in passing does not count."""
    if _is_site(entry):
        return _is_from(article.url, entry)
    opening = f"{article.title}\n{article.text[:_OPENING_CHARACTERS]}"
    return _count_mentions(opening, entry) > 0 or _count_mentions(article.text, entry) > _MAX_PASSING_MENTIONS


def _count_mentions(text: str, term: str) -> int:
    if is_unspaced(term):
        return fold(text).count(fold(term))
    wanted = _spaced_stems(term)
    return _spaced_stems(text).count(wanted) if wanted else 0


def _spaced_stems(text: str) -> str:
    """Each word's stem between spaces of its own, so that only whole words match."""
    return "".join(f" {stem(word)} " for word in words(text))
