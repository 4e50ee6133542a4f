"""A model's tool calls in the one form that we save, and what its provider wants sent back with them.

That form is OpenAI's. A call may also have an `echo`: DeepSeek's reasoning, Gemini's thought signature and the like,
without which the provider refuses the request that brings the tool's result.
"""

import base64
import json
from typing import Any

import crewroom.crewai_patches  # noqa: F401

from crewai.utilities.agent_utils import extract_tool_call_info

from crewroom.models.choice import Model


def read_tool_calls(model: Model, raw_calls: list[Any], message_parts: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Convert a provider's tool calls. `message_parts` has an OpenAI-compatible server's message, or its pieces."""
    extra_contents = {
        call.get("id"): call["extra_content"]
        for part in message_parts
        for call in part.get("tool_calls") or []
        if call.get("extra_content")
    }
    calls: list[dict[str, Any]] = []
    for raw_call in raw_calls:
        info = extract_tool_call_info(raw_call)
        if not info:
            continue
        call_id, name, arguments = info
        text = arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)
        call: dict[str, Any] = {"id": call_id, "type": "function", "function": {"name": name, "arguments": text}}

        echo = {} if calls else _reasoning(message_parts)
        if signature := getattr(raw_call, "thought_signature", None):
            echo["thought_signature"] = base64.b64encode(signature).decode()
        if call_id in extra_contents:
            echo["extra_content"] = extra_contents[call_id]
        if echo:
            call["echo"] = {"model": str(model), **echo}
        calls.append(call)
    return calls


def with_echoes(model: Model, message: dict[str, Any]) -> dict[str, Any]:
    """The message as it is sent: with each echo where the provider looks for it, unless it is another model's."""
    if not message.get("tool_calls"):
        return message
    sent: dict[str, Any] = message | {"tool_calls": []}
    signatures = []
    for saved in message["tool_calls"]:
        call = dict(saved)
        echo = call.pop("echo", {})
        if echo.get("model") != str(model):
            echo = {}
        sent |= {key: echo[key] for key in ("reasoning_content", "reasoning_details") if key in echo}
        if "extra_content" in echo:
            call["extra_content"] = echo["extra_content"]
        signatures.append(echo.get("thought_signature"))
        sent["tool_calls"].append(call)

    if any(signatures):
        sent["raw_tool_call_parts"] = list(map(_gemini_part, sent["tool_calls"], signatures))
    return sent


def _reasoning(message_parts: list[dict[str, Any]]) -> dict[str, Any]:
    """DeepSeek's `reasoning_content`, and OpenRouter's `reasoning_details`."""
    reasoning: dict[str, Any] = {}
    texts = [part["reasoning_content"] for part in message_parts if isinstance(part.get("reasoning_content"), str)]
    if texts:
        reasoning["reasoning_content"] = "".join(texts)
    details = [detail for part in message_parts for detail in part.get("reasoning_details") or []]
    if details:
        reasoning["reasoning_details"] = details
    return reasoning


def _gemini_part(call: dict[str, Any], signature: str | None) -> Any:
    from google.genai import types  # noqa: PLC0415  Slow to import.

    function = call["function"]
    part = types.Part.from_function_call(name=function["name"], args=json.loads(function["arguments"]))
    part.thought_signature = base64.b64decode(signature) if signature else None
    return part
