"""Replies in the providers' own wire formats."""

import json

from fakes import Reply


def stream(*events, named=False):
    """Server-sent events. Anthropic's are named by their type."""
    lines = []
    for event in events:
        if named:
            lines.append(f"event: {event['type']}\n")
        lines.append(f"data: {event if isinstance(event, str) else json.dumps(event)}\n\n")
    return Reply("".join(lines), kind="text/event-stream")


def openai_chunk(delta, finish_reason=None, **more):
    choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
    return {"id": "1", "object": "chat.completion.chunk", "created": 0, "model": "m", "choices": [choice], **more}


def openai_message(finish_reason="stop", **message):
    choice = {"index": 0, "message": {"role": "assistant", "content": None, **message}, "finish_reason": finish_reason}
    return Reply({"id": "1", "object": "chat.completion", "created": 0, "model": "m", "choices": [choice]})


def anthropic_stream(text, ending="end_turn"):
    """`ending` is a stop reason, an error's type, or None for a stream that just ends."""
    usage = {"input_tokens": 30, "output_tokens": 1}
    message = {"id": "1", "type": "message", "role": "assistant", "model": "m", "content": [], "usage": usage}
    events = [
        {"type": "message_start", "message": message | {"stop_reason": None}},
        {"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": ""}},
        {"type": "content_block_delta", "index": 0, "delta": {"type": "text_delta", "text": text}},
    ]
    if ending and ending.endswith("_error"):
        events.append({"type": "error", "error": {"type": ending, "message": "Overloaded"}})
    elif ending:
        events += [
            {"type": "content_block_stop", "index": 0},
            {"type": "message_delta", "delta": {"stop_reason": ending}, "usage": {"output_tokens": 5}},
            {"type": "message_stop"},
        ]
    return stream(*events, named=True)


def anthropic_error(status, kind, message, **headers):
    return Reply({"type": "error", "error": {"type": kind, "message": message}}, status, headers=headers)


def gemini_reply(*parts, finish_reason="STOP"):
    candidate = {"content": {"role": "model", "parts": list(parts)}}
    if finish_reason:
        candidate["finishReason"] = finish_reason
    usage = {"promptTokenCount": 30, "candidatesTokenCount": 5, "totalTokenCount": 35}
    return {"candidates": [candidate], "usageMetadata": usage}


def gemini_stream(*parts, finish_reason="STOP"):
    return stream(gemini_reply(*parts, finish_reason=finish_reason))


def gemini_error(status, name, message, *details):
    return Reply({"error": {"code": status, "message": message, "status": name, "details": list(details)}}, status)


def openrouter_error(status, message, **metadata):
    return Reply({"error": {"code": status, "message": message, "metadata": metadata}}, status)


def in_turn(*replies):
    """A route that gives each reply in turn, then the last again and again."""
    left = list(replies)
    return lambda _: left.pop(0) if len(left) > 1 else left[0]
