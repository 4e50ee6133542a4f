"""One request to one provider, through CrewAI's LLM classes. Retries are in client.py."""

import json
import os
import queue
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from contextvars import ContextVar, copy_context
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import crewroom.crewai_patches  # noqa: F401

import genai_prices  # noqa: F401  It brings httpx2, which OpenAI's client must not find half imported.
import httpx
from crewai import LLM, BaseLLM
from crewai.events import LLMCallCompletedEvent, LLMStreamChunkEvent, crewai_event_bus
from crewai.utilities.agent_utils import extract_tool_call_info
from crewai.utilities.pydantic_schema_utils import generate_model_description
from pydantic import BaseModel

from crewroom.background import in_background
from crewroom.models import event_loop
from crewroom.models.choice import Model
from crewroom.models.engines import make_engine

OnText = Callable[[str], None]
_LOCAL_MAX_TOKENS = 700  # A small model can ramble until its window is full.
_LOCAL_TEMPERATURE = 0.2
_POLL_SECONDS = 0.5
_EVENT_WAIT_SECONDS = 5
_BASE_URLS = ("OPENAI_BASE_URL", "ANTHROPIC_BASE_URL", "GOOGLE_GEMINI_BASE_URL")
# Making an LLM takes a tenth of a second, and a used one still has its connection. Each serves one request at a time.
_idle_llms: dict[tuple[Model, str], list[BaseLLM]] = defaultdict(list)


@dataclass
class Request:
    """What to ask a model. Messages and tools are in OpenAI's form."""

    messages: list[dict[str, Any]]
    tools: list[dict[str, Any]] = field(default_factory=list)
    shape: type[BaseModel] | None = None
    stream: bool = False
    temperature: float | None = None
    schema: dict[str, Any] | None = None  # In place of a shape, for OpenAI-compatible servers only.


@dataclass
class Response:
    """What a provider answered. `content` is text, or tool calls in OpenAI's form."""

    content: Any
    prompt_tokens: int
    completion_tokens: int
    was_cut_off: bool


@dataclass
class _Listener:
    """Collects the events that CrewAI emits during one call."""

    chunks: queue.SimpleQueue[str] = field(default_factory=queue.SimpleQueue)
    finish_reasons: queue.SimpleQueue[str] = field(default_factory=queue.SimpleQueue)


# CrewAI has one event bus for the whole process, but runs each handler in its emitter's context.
_listener: ContextVar[_Listener | None] = ContextVar("listener", default=None)


@crewai_event_bus.on(LLMStreamChunkEvent)
def _on_chunk(_source: object, event: LLMStreamChunkEvent) -> None:
    if (listener := _listener.get()) and not event.tool_call:
        listener.chunks.put(event.chunk)


@crewai_event_bus.on(LLMCallCompletedEvent)
def _on_completed(_source: object, event: LLMCallCompletedEvent) -> None:
    if listener := _listener.get():
        listener.finish_reasons.put((event.finish_reason or "").lower())


def send(model: Model, request: Request, without: set[str], timeout: float, on_text: OnText) -> Response:
    """Send a request, leaving out the parameters in `without`. Raises the provider's own error, or TimeoutError.

    `on_text` gets streamed text, and "" while there is none. If it raises, the request is abandoned.
    """
    deadline = time.monotonic() + timeout  # Kept here, because the providers' timeouts count only silence.
    options = _options(model, request, without, timeout)
    idle = _idle_llms[model, json.dumps([options, [os.environ.get(name) for name in _BASE_URLS]])]
    try:
        llm = idle.pop()
    except IndexError:
        llm = _build(model, options)

    before = llm.get_token_usage_summary()
    listener = _Listener()
    call = copy_context().run(_start, llm, model, request, without, listener)
    content = _wait_for(call, listener, deadline, on_text)
    finish_reason = ""
    if content and not model.is_engine:
        with suppress(queue.Empty):
            finish_reason = listener.finish_reasons.get(timeout=_EVENT_WAIT_SECONDS)
    after = llm.get_token_usage_summary()

    if not model.is_engine:  # An engine's file may be edited.
        idle.append(llm)
    return Response(
        content=_as_json_data(content),
        prompt_tokens=after.prompt_tokens - before.prompt_tokens,
        completion_tokens=after.completion_tokens - before.completion_tokens,
        was_cut_off=finish_reason in ("length", "max_tokens"),
    )


def _start(llm: Any, model: Model, request: Request, without: set[str], listener: _Listener) -> Future[Any]:
    shape = request.shape if _takes_a_class(model) and "response_format" not in without else None
    arguments = {"tools": request.tools or None, "response_model": shape}
    _listener.set(listener)
    if model.is_engine:  # A user's engine need not have `acall`.
        return in_background(partial(llm.call, request.messages, **arguments))
    return event_loop.submit(llm.acall(request.messages, **arguments))


def _wait_for(call: Future[Any], listener: _Listener, deadline: float, on_text: OnText) -> Any:
    call.add_done_callback(lambda _: listener.chunks.put(""))  # Ends the wait below at once.
    try:
        while not (call.done() and listener.chunks.empty()):
            if time.monotonic() > deadline and not call.done():
                raise TimeoutError
            try:
                text = listener.chunks.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                text = ""
            on_text(text)
        return call.result()
    finally:
        call.cancel()


def _as_json_data(content: Any) -> Any:
    """Text, or tool calls in OpenAI's form, which CrewAI accepts from any provider."""
    if isinstance(content, BaseModel):
        return content.model_dump_json()
    if not isinstance(content, list):
        return content
    calls = []
    for call_id, name, arguments in filter(None, map(extract_tool_call_info, content)):
        text = arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)
        calls.append({"id": call_id, "type": "function", "function": {"name": name, "arguments": text}})
    return calls


def _takes_a_class(model: Model) -> bool:
    """Whether the answer's shape goes as a class. Others get a schema, as OpenAI's own parser fails on <think>."""
    return model.provider in ("anthropic", "gemini")


def _options(model: Model, request: Request, without: set[str], timeout: float) -> dict[str, Any]:
    """The arguments to make the LLM with."""
    if model.is_engine:
        return {"temperature": request.temperature}

    optional: dict[str, Any] = {"stream": request.stream}
    if request.temperature is not None:
        optional["temperature"] = request.temperature
    elif model.is_local:
        optional["temperature"] = _LOCAL_TEMPERATURE
    if model.provider == "embedded":
        optional["max_tokens"] = _LOCAL_MAX_TOKENS
    options = {name: value for name, value in optional.items() if name not in without}

    options["timeout"] = 100 * (timeout // 100 + 1)  # Rounded, so that calls have the same options and share an LLM.
    if model.provider != "gemini":
        options |= {"max_retries": 0, "base_url": model.url}

    response_format = _response_format(request)
    if response_format and "response_format" not in without and not _takes_a_class(model):
        options["additional_params"] = {"response_format": response_format}
    return options


def _response_format(request: Request) -> Any:
    if request.shape:
        return generate_model_description(request.shape)
    if request.schema:
        return {"type": "json_schema", "json_schema": {"name": "Answer", "schema": request.schema}}
    return None


def _build(model: Model, options: dict[str, Any]) -> BaseLLM:
    if model.is_engine:
        return make_engine(model, **options)
    if model.provider == "gemini":
        # Without a client of ours, Google's would use aiohttp, and add retries of its own.
        http_options = {"timeout": int(options["timeout"] * 1000), "httpx_async_client": httpx.AsyncClient()}
        options = options | {"client_params": {"http_options": http_options}}
    if model.url and model.provider != "ollama":
        return LLM(f"openai/{model.name}", custom_openai=True, api_key=model.key or "none", **options)
    return LLM(model.name, provider=model.provider, api_key=model.key, **options)
