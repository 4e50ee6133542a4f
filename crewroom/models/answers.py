"""A model's reply, without its reasoning and its wrapping."""

import json
import re
from typing import Any, TypeVar

from pydantic import BaseModel

Shape = TypeVar("Shape", bound=BaseModel)


def without_reasoning(reply: str) -> str:
    """Some servers send only the closing tag. Reasoning that never closes leaves no answer."""
    return re.split(r"<think(?:ing)?>", re.split(r"</think(?:ing)?>", reply)[-1])[0].strip()


def parse_answer(reply: str, shape: type[Shape]) -> Shape | None:
    try:
        return shape.model_validate(json_in(reply))
    except ValueError:
        return None


def json_in(reply: str) -> dict[str, Any] | None:
    """The JSON object in a reply, which may stand in a code fence or after a preamble."""
    try:
        return dict(json.JSONDecoder(strict=False).raw_decode(reply, reply.index("{"))[0])
    except (ValueError, RecursionError):
        return None
