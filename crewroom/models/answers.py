"""A model's reply, without its reasoning and its wrapping."""

import json
import re
from typing import TypeVar

from pydantic import BaseModel

Shape = TypeVar("Shape", bound=BaseModel)


def without_reasoning(reply: str) -> str:
    """Some servers send only the closing tag. Reasoning that never closes leaves no answer."""
    return re.split(r"<think(?:ing)?>", re.split(r"</think(?:ing)?>", reply)[-1])[0].strip()


def parse_answer(reply: str, shape: type[Shape]) -> Shape | None:
    """The JSON object in a reply, which may stand in a code fence or after a preamble."""
    try:
        return shape.model_validate(json.JSONDecoder(strict=False).raw_decode(reply, reply.index("{"))[0])
    except (ValueError, RecursionError):
        return None
