"""What a person asked for: the topic, and what to leave out."""

import re

from pydantic import BaseModel

from crewroom.news.articles import Article
from crewroom.news.links import clean_link, outlet_of
from crewroom.text import fold, is_unspaced, stem, words

_BUT = re.compile(
    r"(?i)(?:[,;(] ?(?:but )?(?:not|no|nothing|without)|,? but (?:not|no|nothing)|,? (?:except|excluding)(?: for)?)"
    r"(?: about| on| from)? |[，,；]\s*(?:不要|不含|不包括|除了|排除)"
)
_MINUS = re.compile(r"(?<!\S)-(?:\"([^\"]+)\"|([^\W\d]\S*))")
_PLAIN_WORDS, _PLAIN_CHARACTERS = 6, 12
_MOST_MENTIONS = 2


class Request(BaseModel):
    topic: str
    block: list[str] = []
    allow: list[str] = []

    @property
    def is_plain(self) -> bool:
        """Whether it will do as a query."""
        return (
            len(self.topic) <= _PLAIN_CHARACTERS if is_unspaced(self.topic) else len(self.topic.split()) <= _PLAIN_WORDS
        )

    def objection(self, article: Article) -> str | None:
        for entry in self.block:
            if _is_from(article.url, entry) if _is_domain(entry) else _features(article, entry):
                return f"you asked to leave out {entry}"
        sites = [entry for entry in self.allow if _is_domain(entry)]
        if sites and not any(_is_from(article.url, site) for site in sites):
            return "not from a site that you allowed"
        terms = [entry for entry in self.allow if not _is_domain(entry)]
        if terms and not any(_mentions(f"{article.title}\n{article.text}", term) for term in terms):
            return "it has none of the words that you allowed"
        return None

    def rules_out(self, url: str) -> bool:
        """So that a blocked site is not even asked."""
        return any(_is_domain(entry) and _is_from(url, entry) for entry in self.block)


def read_request(text: str, block: list[str], allow: list[str]) -> Request:
    topic, *rest = _BUT.split(_MINUS.sub("", text))
    unwanted = [one or other for one, other in _MINUS.findall(text)]
    unwanted += [entry for part in rest for entry in re.split(r",| or | and | nor |[，、和或]", part)]
    if not words(topic):
        topic, unwanted = text, []
    block, allow = ([e.strip(" .)。") for e in entries if words(e)] for entries in ([*unwanted, *block], allow))
    return Request(topic=" ".join(topic.split()), block=block, allow=allow)


def _is_domain(entry: str) -> bool:
    return bool(re.fullmatch(r"(https?://\S+)|[\w-]+(\.[\w-]+)*\.([A-Za-z]{2,}|\d+\.\d+\.\d+)/?", entry))


def _is_from(url: str, domain: str) -> bool:
    wanted = outlet_of(clean_link(domain if "://" in domain else f"https://{domain}") or "")
    return f".{outlet_of(url)}".endswith(f".{wanted}")


def _features(article: Article, term: str) -> bool:
    """A mention in passing does not make an article one about it."""
    return (
        bool(_mentions(f"{article.title}\n{article.text[:400]}", term))
        or _mentions(article.text, term) > _MOST_MENTIONS
    )


def _mentions(text: str, term: str) -> int:
    if is_unspaced(term):
        return fold(text).count(fold(term))
    wanted, given = (f" {'  '.join(map(stem, words(part)))} " for part in (term, text))
    return given.count(wanted)
