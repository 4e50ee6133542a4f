"""Tool calls for a model that has none of its own: one request chooses tools under a schema, another answers."""

import json
from dataclasses import replace
from typing import Any

from crewroom.models.answers import json_in
from crewroom.models.providers import Request

_MAX_CALLS = 3


def choosing(request: Request) -> Request:
    """The request that has the model choose among another request's tools."""
    functions = [tool["function"] for tool in request.tools]
    listing = "\n".join(
        f"- {function['name']}({', '.join(function['parameters'].get('properties', {}))}): {function['description']}"
        for function in functions
    )
    has_results = any(message["role"] == "tool" for message in request.messages)
    advice = (
        "If the results above are enough, use none." if has_results else "Use a tool only if it helps with the above."
    )
    question = (
        f"Do not answer yet. You can use these tools:\n{listing}\n\n{advice} "
        'Reply with JSON: {"calls": [{"tool": NAME, "arguments": {...}}]}, or {"calls": []} to use none.'
    )
    calls = [
        _object(tool={"type": "string", "enum": [function["name"]]}, arguments=_inlined(function["parameters"]))
        for function in functions
    ]
    schema = _object(calls={"type": "array", "items": {"anyOf": calls}, "maxItems": _MAX_CALLS})
    messages = without_tool_turns([*request.messages, {"role": "user", "content": question}])
    return Request(messages, schema=schema, temperature=0)


def chosen_calls(reply: str, request: Request) -> list[dict[str, Any]]:
    """The calls in a reply to `choosing`, in OpenAI's form. Small models repeat calls, so those are left out."""
    made = [call["function"] for message in request.messages for call in message.get("tool_calls") or []]
    chosen = (json_in(reply) or {}).get("calls")
    calls = []
    for call in chosen if isinstance(chosen, list) else []:
        if isinstance(call, dict) and "tool" in call:
            function = {"name": str(call["tool"]), "arguments": json.dumps(call.get("arguments") or {}, sort_keys=True)}
            if function not in made:
                made.append(function)
                calls.append({"id": f"call_{len(made)}", "type": "function", "function": function})
    return calls


def answering(request: Request) -> Request:
    """The request without its tools, so that the model has to answer."""
    return replace(request, messages=without_tool_turns(request.messages), tools=[])


def without_tool_turns(messages: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Move calls and their results into the user's turn, which every chat template has."""
    calls: dict[str, Any] = {}
    plain: list[dict[str, Any]] = []
    for message in messages:
        calls |= {call["id"]: call["function"] for call in message.get("tool_calls") or []}
        if message["role"] == "tool":
            call = calls.get(message.get("tool_call_id", ""), {"name": "A tool", "arguments": ""})
            message = {
                "role": "user",
                "content": f"Result of {call['name']} {call['arguments']}:\n{message['content']}",
            }
        if message.get("tool_calls"):
            continue
        if plain and plain[-1]["role"] == message["role"] == "user":
            plain[-1] = {"role": "user", "content": f"{plain[-1]['content']}\n\n{message['content']}"}
        else:
            plain.append(message)
    return plain


def _object(**properties: Any) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def _inlined(schema: Any, definitions: dict[str, Any] | None = None, depth: int = 0) -> Any:
    """The schema without references, which would dangle in a larger one, and lengths, which bloat a grammar."""
    if isinstance(schema, list):
        return [_inlined(part, definitions, depth) for part in schema]
    if not isinstance(schema, dict):
        return schema
    definitions = definitions or schema.get("$defs", {})
    reference = schema.get("$ref")
    if isinstance(reference, str):
        return _inlined(definitions.get(reference.rpartition("/")[2], {}), definitions, depth + 1) if depth < 4 else {}
    return {
        key: _inlined(part, definitions, depth) for key, part in schema.items() if key not in ("$defs", "maxLength")
    }
