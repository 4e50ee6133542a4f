"""Search queries that a model writes. Without a usable answer there are none, and the search goes on."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import BaseModel

from crewroom.models.failures import ModelError, ModelUnavailable

AskModel = Callable[[str, type[BaseModel]], Any]  # From a prompt and a class to an instance of that class.
Answer = TypeVar("Answer", bound=BaseModel)


class _Queries(BaseModel):
    queries: list[str]


class _OtherQuery(BaseModel):
    query: str


async def write_queries(topic: str, ask: AskModel) -> list[str]:
    """Short queries for a long topic."""
    prompt = (
        f"Write queries for a news search on this: {topic}\n\n"
        "Give one to three queries of two to four words each, in the language of the request.\n"
        'Answer with one JSON object that has the key "queries" (list).'
    )
    answer = await _answer(ask, prompt, _Queries)
    return answer.queries if answer else []


async def rephrase(topic: str, ask: AskModel) -> list[str]:
    """One query in other words, for a topic that found too little."""
    prompt = (
        f'A news search for "{topic}" found too little. Write one other query on the same topic.\n\n'
        "Give a query of two to four words, in the same language.\n"
        'Answer with one JSON object that has the key "query" (string).'
    )
    answer = await _answer(ask, prompt, _OtherQuery)
    return [answer.query] if answer else []


async def _answer(ask: AskModel, prompt: str, shape: type[Answer]) -> Answer | None:
    try:
        answer: Answer = await asyncio.to_thread(ask, prompt, shape)
    except (ModelError, ModelUnavailable):
        return None
    return answer
