"""Search queries that a model writes."""

import asyncio
from collections.abc import Callable
from typing import Any

from pydantic import BaseModel

from crewroom.models.failures import ModelError, ModelUnavailable

AskModel = Callable[[str, type[BaseModel]], Any]  # From a prompt and a class to an instance of that class.


class _Queries(BaseModel):
    queries: list[str]


class _OtherQuery(BaseModel):
    query: str


async def write_queries(topic: str, ask: AskModel) -> list[str]:
    """Short queries for a long topic, or none if the model gives no usable answer."""
    prompt = (
        f"Write queries for a news search on this: {topic}\n\n"
        "Give one to three queries of two to four words each, in the language of the request.\n"
        'Answer with one JSON object that has the key "queries" (list).'
    )
    try:
        answer: _Queries = await asyncio.to_thread(ask, prompt, _Queries)
    except (ModelError, ModelUnavailable):
        return []
    return answer.queries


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
