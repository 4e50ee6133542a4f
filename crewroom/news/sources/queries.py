"""What a model is asked about a request: how to read it, and what to search for."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import BaseModel

from crewroom.models.failures import ModelError, ModelUnavailable

AskModel = Callable[[str, type[BaseModel]], Any]  # From a prompt and a class to an instance of that class.


class _Queries(BaseModel):
    queries: list[str]


class _OtherQuery(BaseModel):
    query: str


class Reading(BaseModel):
    """What a model takes a message to ask for. It has yet to be checked against the message."""

    topic: str
    leave_out: list[str]


class ReadingWithQueries(Reading):
    """With what to search for, in case the topic is long."""

    queries: list[str]


_Answer = TypeVar("_Answer", bound=BaseModel)


async def find_exclusions(message: str, ask: AskModel) -> ReadingWithQueries | None:
    """How the model reads a topic with a word such as "not" in it, or None if it gives no usable answer."""
    prompt = (
        "Someone asks for news. Say what they want news about, and what they do not want, if anything. "
        "A word such as “no” or “without” that is part of a name, a title or the subject itself excludes nothing. "
        "Copy their words exactly, in their language.\n\n"
        "cars but no trucks or vans\n"
        '{"topic": "cars", "leave_out": ["trucks", "vans"], "queries": ["cars"]}\n'
        "films, No Time to Die\n"
        '{"topic": "films, No Time to Die", "leave_out": [], "queries": ["films", "No Time to Die"]}\n'
        "Reisen ohne Kreuzfahrten\n"
        '{"topic": "Reisen", "leave_out": ["Kreuzfahrten"], "queries": ["Reisen"]}\n'
        "people without homes\n"
        '{"topic": "people without homes", "leave_out": [], "queries": ["homeless people"]}\n\n'
        'Answer with one JSON object that has the keys "topic" (string), "leave_out" (list) and "queries" (list: '
        "one to three for a news search, of two to four words each).\n\n"
        f"The request: {message}"
    )
    return await _answer_or_none(ask, prompt, ReadingWithQueries)


async def find_topic(words_beside_links: str, ask: AskModel) -> Reading | None:
    """How the model reads the words around pasted links, or None if it gives no usable answer."""
    prompt = (
        "Someone pasted links for a newsletter, and wrote some words beside them. Say which subject they ask for, "
        "and what they do not want. Greetings, instructions and the links' own titles are no subject. "
        "Copy their words exactly, in their language.\n\n"
        'only the electric cars from this, no trucks\n{"topic": "electric cars", "leave_out": ["trucks"]}\n'
        'Here is what I saved this week, thanks\n{"topic": "", "leave_out": []}\n'
        'Aquí tienes mis enlaces\n{"topic": "", "leave_out": []}\n'
        'Bitte fasse das zusammen\n{"topic": "", "leave_out": []}\n\n'
        'If the words name no subject, "topic" is "". '
        'Answer with one JSON object that has the keys "topic" (string) and "leave_out" (list).\n\n'
        f"The words: {words_beside_links}"
    )
    return await _answer_or_none(ask, prompt, Reading)


async def write_queries(topic: str, ask: AskModel) -> list[str]:
    """Short queries for a long topic, or none if the model gives no usable answer."""
    prompt = (
        f"Write queries for a news search on this: {topic}\n\n"
        "Give one to three queries of two to four words each, in the language of the request.\n"
        'Answer with one JSON object that has the key "queries" (list).'
    )
    answer = await _answer_or_none(ask, prompt, _Queries)
    return answer.queries if answer else []


async def rephrase(topic: str, ask: AskModel) -> list[str]:
    """One query in other words, for a topic that found too little. None if there is no model."""
    prompt = (
        f'A news search for "{topic}" found too little. Write one other query on the same topic.\n\n'
        "Give a query of two to four words, in the same language.\n"
        'Answer with one JSON object that has the key "query" (string).'
    )
    try:
        answer: _OtherQuery = await asyncio.to_thread(ask, prompt, _OtherQuery)
    except ModelUnavailable:
        return []
    return [answer.query]


async def _answer_or_none(ask: AskModel, prompt: str, shape: type[_Answer]) -> _Answer | None:
    try:
        answer: _Answer = await asyncio.to_thread(ask, prompt, shape)
    except (ModelError, ModelUnavailable):
        return None
    return answer
