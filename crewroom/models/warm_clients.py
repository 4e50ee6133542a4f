"""Does on import what the providers' clients leave for their first call, which is not safe from several threads."""

import os

# It brings httpx2, which OpenAI's client would use half imported by another thread.
import genai_prices  # noqa: F401
import openai.resources.chat


def _build(kind: type[openai.BaseModel]) -> None:
    if kind.__module__.startswith(("openai.types.chat", "openai.types.completion_usage")):
        kind.model_rebuild(raise_errors=False)
    for derived in kind.__subclasses__():
        _build(derived)


_build(openai.BaseModel)  # Building all of its types would take seconds.
os.environ.setdefault("DEFER_PYDANTIC_BUILD", "false")  # For Anthropic's client, which has few.
