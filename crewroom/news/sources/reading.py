"""Reads a person's message into a Request: its links, its topic, and what it says to leave out."""

import re
from typing import Annotated

from pydantic import AfterValidator

from crewroom.news.sources.domains import is_only_a_site
from crewroom.news.sources.exclusions import (
    Split,
    dropped_from,
    has_negation,
    may_hold_exclusion,
    split_as_answered,
    split_at_minus,
    split_by_rule,
)
from crewroom.news.sources.link_lists import links_in, without_links
from crewroom.news.sources.queries import AskModel, find_exclusions, find_topic, write_queries
from crewroom.news.sources.request import Request
from crewroom.news.sources.services import SERVICES
from crewroom.text import key_words, one_line, words

MAX_TOPIC_CHARACTERS = 300
MAX_PASTED_LINKS = 50
_MAX_MESSAGE_CHARACTERS = 20_000
_MAX_WORDS_BESIDE_LINKS = 4
# Without a model, any of these shows that the words beside links speak of the links, and are no topic.
_ABOUT_THE_LINKS = frozenset(
    words("link links feed feeds these this those here my me from please add newsletter summarise summarize thanks")
)
_MARKS = " ,;:.!?|*#<>()[]•–—，；：。、"


def _within_limits(message: str) -> str:
    links = links_in(message[:_MAX_MESSAGE_CHARACTERS])
    if len(links) > MAX_PASTED_LINKS:
        raise ValueError(f"{len(links):,} links are over the limit of {MAX_PASTED_LINKS}")
    limit = _MAX_MESSAGE_CHARACTERS if links else MAX_TOPIC_CHARACTERS
    if len(message) > limit:
        raise ValueError(f"{len(message):,} characters is over the limit of {limit:,}")
    return message


Message = Annotated[str, AfterValidator(_within_limits)]


def parse_request(text: str, block: list[str], allow: list[str], sources: list[str]) -> Request:
    """Split a text such as "batteries, not Tesla" or "batteries -Tesla" by rules alone."""
    minus = split_at_minus(text)
    split = split_by_rule(minus.topic)
    if not words(split.topic):
        return _request(Split(one_line(text)), block, allow, sources)
    return _request(split, [*minus.left_out, *block], allow, sources)


async def read_message(text: str, block: list[str], allow: list[str], sources: list[str], ask: AskModel) -> Request:
    """What the message asks for. A short, plain topic takes no model call, and any other message one."""
    by_rule = parse_request(text, block, allow, sources)
    unwanted_links = links_in(" ".join(filter(is_only_a_site, by_rule.block)))
    links = [link for link in links_in(text) if link not in unwanted_links]
    if links:
        return await _read_beside_links(text, links, block, allow, sources, ask)

    minus = split_at_minus(text)
    if not may_hold_exclusion(minus.topic):
        queries = await write_queries(by_rule.topic, ask) if by_rule.needs_queries else []
        return by_rule.model_copy(update={"queries": queries, "was_unclear": has_negation(minus.topic)})

    request = by_rule
    answer = await find_exclusions(minus.topic, ask)
    split = _checked(minus.topic, answer.topic, answer.leave_out) if answer else None
    if split:
        request = _request(split, [*minus.left_out, *block], allow, sources)
    request.was_unclear = True
    if answer and split and request.needs_queries:
        request.queries = answer.queries
    return request


async def _read_beside_links(
    text: str, links: list[str], block: list[str], allow: list[str], sources: list[str], ask: AskModel
) -> Request:
    """The links are sources. The words around them are the topic, unless they only introduce or name the links."""
    unwanted_sites = list(filter(is_only_a_site, parse_request(text, [], [], []).block))
    lines = [line.strip(_MARKS) for line in without_links(text).splitlines()]
    lines = [line for line in lines if any(map(str.isalpha, line))]
    minus = split_at_minus(re.sub(r"\s[-,;|]+(?=\s|$)", "", " ".join(lines)[: 2 * MAX_TOPIC_CHARACTERS]))

    split = Split("")
    if len(lines) == 1 and _is_plainly_a_topic(split_by_rule(minus.topic).topic):
        split = split_by_rule(minus.topic)
    if len(words(minus.topic)) > 1:
        answer = await find_topic(minus.topic, ask)
        if answer and _is_part_of(minus.topic, answer.topic):
            cut = split_as_answered(minus.topic, answer.leave_out) or split_by_rule(minus.topic)
            if _is_part_of(cut.topic, answer.topic):  # Or else the model took what is unwanted for the topic.
                split = Split(one_line(answer.topic), cut.left_out)

    request = _request(split, [*minus.left_out, *unwanted_sites, *block], allow, [*links, *sources])
    request.links = links
    return request


def _is_plainly_a_topic(text: str) -> bool:
    is_short = len(text.split()) <= _MAX_WORDS_BESIDE_LINKS and len(text) <= MAX_TOPIC_CHARACTERS
    return is_short and bool(key_words(text)) and _ABOUT_THE_LINKS.isdisjoint(words(text))


def _is_part_of(text: str, topic: str) -> bool:
    return len(topic) <= MAX_TOPIC_CHARACTERS and set(words(topic)) <= set(words(text))


def _checked(text: str, topic: str, left_out: list[str]) -> Split | None:
    """The split that a model's answer stands for, or None if the text does not bear it out."""
    left_out = left_out or dropped_from(text, topic)
    if not left_out:
        return Split(text) if words(topic) == words(text) else None
    split = split_as_answered(text, left_out)
    return split if split and key_words(topic) & key_words(split.topic) else None


def _request(split: Split, block: list[str], allow: list[str], sources: list[str]) -> Request:
    return Request(
        topic=split.topic,
        block=_trimmed([*split.left_out, *block]),
        allow=_trimmed(allow),
        takes_queries=bool(split.topic) and (not sources or any(source in SERVICES for source in sources)),
    )


def _trimmed(entries: list[str]) -> list[str]:
    return list(dict.fromkeys(entry.strip().rstrip(" .)。") for entry in entries if words(entry)))
