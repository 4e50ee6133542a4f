"""What a person asks for, read from their message. Code finds its links and each -word, and a model reads the rest."""

import asyncio
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel

from crewroom.models.failures import ModelError, ModelUnavailable
from crewroom.news.model import Article, Line
from crewroom.news.sources.domains import is_from, is_only_a_site, may_be_a_site
from crewroom.news.sources.link_lists import links_in, without_links
from crewroom.news.sources.services import SERVICES
from crewroom.text import fold, is_unspaced, one_line, stem, words

_MAX_PASSING_MENTIONS = 2
_OPENING_CHARACTERS = 400

MAX_TOPIC_CHARACTERS = 300
MAX_PASTED_LINKS = 50
_MAX_MESSAGE_CHARACTERS = 20_000
_MAX_READ_CHARACTERS = 600
_MINUS = re.compile(r'(?<!\S)-(?:["“]([^"“”]+)["”]|([^\W\d]\S*))')
_QUOTED = re.compile(r'"[^"]*"|“[^“”]*”|„[^„“]*“|«[^«»]*»')
_MARKS = " ,;:.!?|*#<>()[]•–—-，；：。、"
_CLAUSE_MARK = re.compile(r"[,;:(，；：、（]")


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


def _within_limits(message: str) -> str:
    links = links_in(message[:_MAX_MESSAGE_CHARACTERS])
    if len(links) > MAX_PASTED_LINKS:
        raise ValueError(f"{len(links):,} links are over the limit of {MAX_PASTED_LINKS}")
    limit = _MAX_MESSAGE_CHARACTERS if links else MAX_TOPIC_CHARACTERS
    if len(message) > limit:
        raise ValueError(f"{len(message):,} characters is over the limit of {limit:,}")
    return message


Message = Annotated[str, AfterValidator(_within_limits)]


class Reading(BaseModel):
    """What a model takes a message to ask for."""

    topic: Line
    leave_out: list[Line]
    queries: list[Line]


@dataclass
class Planner:
    """Asks a model about a request, with the crew file's prompt."""

    prompt: str
    ask: Callable[[str, type[BaseModel]], Any]
    has_editor: bool  # A model will choose the stories, and reads the request itself then.

    async def read(self, text: str) -> Reading | None:
        """None if there is no model, or the text does not bear its answer out."""
        try:
            reading = await self._answer(f"Request: {text}")
        except (ModelError, ModelUnavailable):
            return None
        return reading if _bears_out(text, reading) else None

    async def other_query(self, request: Request) -> list[str]:
        """One query in other words, for a request that found too little. None if there is no model."""
        tried = request.queries or [request.topic]
        try:
            reading = await self._answer(
                f"Request: {request.topic}\nThese queries found too little: {'; '.join(tried)}"
            )
        except ModelUnavailable:
            return []
        if not _bears_out(request.topic, reading):
            return []
        return [query for query in reading.queries if fold(query) not in map(fold, tried)][:1]

    def is_plain(self, text: str) -> bool:
        """Whether it is a few words that can be searched for as they are. Three may say "cars without Tesla"."""
        count = len(text) / 2 if is_unspaced(text) else len(text.split())
        return count <= (3 if self.has_editor else 2) and not _CLAUSE_MARK.search(text)

    async def _answer(self, question: str) -> Reading:
        reading: Reading = await asyncio.to_thread(self.ask, f"{self.prompt.strip()}\n\n{question}", Reading)
        return reading


async def read_message(text: str, block: list[str], sources: list[str], planner: Planner) -> Request:
    """What the message asks for. A few plain words take no model call, and any other message one."""
    left_out = [phrase or word for phrase, word in _MINUS.findall(text)]
    rest = _MINUS.sub("", text)
    if not words(rest):
        rest = text
        left_out = []

    links = links_in(rest)
    wording = one_line(rest)
    if links:
        wording = " ".join(filter(words, one_line(without_links(rest)).split())).strip(_MARKS)[:_MAX_READ_CHARACTERS]
    is_plain = planner.is_plain(wording)
    # Beside links, more than a few words may only introduce them.
    request = Request(topic=wording if is_plain or not links else "", wording=wording, was_unclear=not is_plain)

    needs_reading = len(words(wording)) > 1 if links else not is_plain
    if needs_reading and (
        reading := await planner.read(one_line(rest) if len(rest) <= _MAX_READ_CHARACTERS else wording)
    ):
        request.topic = reading.topic if links or reading.leave_out else wording
        request.queries = reading.queries
        left_out += reading.leave_out

    request.block = trimmed([*left_out, *block])
    request.links = [link for link in links if link not in links_in(" ".join(left_out))]
    named = [*request.links, *sources]
    request.takes_queries = bool(request.topic) and (not named or any(source in SERVICES for source in named))
    if not request.takes_queries:
        request.queries = []
    return request


def trimmed(entries: list[str]) -> list[str]:
    """Sites or words to block or to allow, each once."""
    return list(dict.fromkeys(entry.strip().rstrip(" .,;)。") for entry in entries if words(entry)))


def _bears_out(text: str, reading: Reading) -> bool:
    """Whether the topic is in the text's own words, and what is left out in others of them, outside quotes."""
    topic = set(words(reading.topic))
    if not topic <= set(words(without_links(text))) or len(reading.topic) > MAX_TOPIC_CHARACTERS:
        return False
    if not topic and not links_in(text) and reading.leave_out:
        return False
    unquoted = fold(_QUOTED.sub(" ", text))
    return all(fold(entry) in unquoted and not set(words(entry)) <= topic for entry in reading.leave_out)
