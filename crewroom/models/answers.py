"""A model's reply, without its reasoning and its wrapping."""

import json
import re
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

Shape = TypeVar("Shape", bound=BaseModel)


def without_reasoning(reply: str) -> str:
    """Some servers send only the closing tag. Reasoning that never closes leaves no answer."""
    return re.split(r"<think(?:ing)?>", re.split(r"</think(?:ing)?>", reply)[-1])[0].strip()


def parse_answer(reply: str, shape: type[Shape]) -> Shape | None:
    try:
        return shape.model_validate(json_in(reply))
    except ValueError:
        return None


def misfits(reply: str, shape: type[BaseModel]) -> list[str]:
    """What is wrong with each field of a reply that is JSON."""
    try:
        if (data := json_in(reply)) is not None:
            shape.model_validate(data)
    except ValidationError as error:
        return [f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}." for fault in error.errors()[:5]]
    return []


def json_in(reply: str) -> dict[str, Any] | None:
    """The JSON object in a reply, which may stand in a code fence or after a preamble."""
    try:
        return dict(json.JSONDecoder(strict=False).raw_decode(reply, reply.index("{"))[0])
    except (ValueError, RecursionError):
        return None
