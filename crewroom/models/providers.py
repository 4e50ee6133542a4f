"""One request to one provider, through CrewAI."""

import json
import os
import queue
import threading
from collections import defaultdict
from collections.abc import Callable
from contextvars import ContextVar, copy_context
from dataclasses import dataclass, field
from typing import Any

import crewroom.models.quiet_crewai
import crewroom.models.warm_clients  # noqa: F401

# isort: split
from crewai import LLM, BaseLLM
from crewai.events import LLMCallCompletedEvent, LLMStreamChunkEvent, crewai_event_bus
from crewai.utilities.pydantic_schema_utils import generate_model_description
from pydantic import BaseModel

from crewroom.models.choice import Model
from crewroom.models.engines import make_engine

_LOCAL_MAX_TOKENS = 700  # A small model can ramble until its window is full.
_EVENT_WAIT_SECONDS = 5
_BASE_URLS = ("OPENAI_BASE_URL", "ANTHROPIC_BASE_URL", "GOOGLE_GEMINI_BASE_URL")
_idle: dict[tuple[Model, str], list[BaseLLM]] = defaultdict(list)  # Each serves one request at a time.


@dataclass
class Request:
    messages: Any
    tools: Any = None
    shape: type[BaseModel] | None = None
    stream: bool = False
    temperature: float | None = None
    schema: dict[str, Any] | None = None  # In place of a shape, for OpenAI-compatible servers only.


@dataclass
class Response:
    content: Any
    prompt_tokens: int
    completion_tokens: int
    was_cut_off: bool


@dataclass
class _Listener:
    # Text as it streams, then the response or the error.
    news: "queue.SimpleQueue[str | Response | Exception]" = field(default_factory=queue.SimpleQueue)
    completed: threading.Event = field(default_factory=threading.Event)
    finish_reason: str = ""


# CrewAI has one event bus for the whole process, but runs each handler in its emitter's context.
_listener: ContextVar[_Listener | None] = ContextVar("listener", default=None)


@crewai_event_bus.on(LLMStreamChunkEvent)
def _on_chunk(_source: object, event: LLMStreamChunkEvent) -> None:
    if (listener := _listener.get()) and not event.tool_call:
        listener.news.put(event.chunk)


@crewai_event_bus.on(LLMCallCompletedEvent)
def _on_completed(_source: object, event: LLMCallCompletedEvent) -> None:
    if listener := _listener.get():
        listener.finish_reason = (event.finish_reason or "").lower()
        listener.completed.set()


def send(model: Model, request: Request, without: set[str], timeout: float, on_text: Callable[[str], None]) -> Response:
    """Raises the provider's own error, or TimeoutError. `on_text` gets streamed text, and "" while there is none."""
    listener = _Listener()
    # The providers' timeouts count only silence, so the deadline is kept here, outside the calling thread.
    timer = threading.Timer(timeout, listener.news.put, [TimeoutError()])
    timer.daemon = True
    arguments = (_call, model, request, without, timeout, listener)
    threading.Thread(target=copy_context().run, args=arguments, daemon=True).start()
    timer.start()
    try:
        while True:
            try:
                news = listener.news.get(timeout=0.5)
            except queue.Empty:
                news = ""
            if isinstance(news, Response):
                return news
            if isinstance(news, Exception):
                raise news
            on_text(news)
    finally:
        timer.cancel()


def _call(model: Model, request: Request, without: set[str], timeout: float, listener: _Listener) -> None:
    _listener.set(listener)
    try:
        options, shape = _options(model, request, without, 100 * (timeout // 100 + 1))
        # Making one takes a tenth of a second, and a used one still has its connection.
        idle = _idle[model, json.dumps([options, [os.environ.get(name) for name in _BASE_URLS]])]
        try:
            llm = idle.pop()
        except IndexError:
            llm = _build(model, options)
        before = llm.get_token_usage_summary()
        content = llm.call(request.messages, tools=request.tools, response_model=shape)
        if content and not model.is_engine:
            listener.completed.wait(_EVENT_WAIT_SECONDS)
        after = llm.get_token_usage_summary()
        used = after.prompt_tokens - before.prompt_tokens, after.completion_tokens - before.completion_tokens
        idle += [] if model.is_engine else [llm]  # An engine's file may be edited.
        listener.news.put(Response(content, *used, listener.finish_reason in ("length", "max_tokens")))
    except Exception as error:
        listener.news.put(error)


def _options(model: Model, request: Request, without: set[str], timeout: float) -> tuple[dict[str, Any], Any]:
    """The LLM's arguments, and the shape to give its call."""
    if model.is_engine:
        return {"temperature": request.temperature}, None
    shape = None if "response_format" in without else request.shape
    options: dict[str, Any] = {"stream": request.stream}
    if model.is_local or request.temperature is not None:
        options |= {"temperature": 0.2 if request.temperature is None else request.temperature}
    if model.provider == "embedded":
        options |= {"max_tokens": _LOCAL_MAX_TOKENS}
    options = {name: value for name, value in options.items() if name not in without}
    if model.provider == "gemini":
        options["client_params"] = {"http_options": {"timeout": int(timeout * 1000)}}
    else:
        options |= {"timeout": timeout, "max_retries": 0, "base_url": model.url}
    if "response_format" not in without and model.provider not in ("anthropic", "gemini"):
        # As a plain schema, so that the reply comes back as text: OpenAI's own parser fails on <think>.
        if shape:
            options["additional_params"], shape = {"response_format": generate_model_description(shape)}, None
        elif request.schema:
            form = {"type": "json_schema", "json_schema": {"name": "Answer", "schema": request.schema}}
            options["additional_params"] = {"response_format": form}
    return options, shape


def _build(model: Model, options: dict[str, Any]) -> BaseLLM:
    if model.is_engine:
        return make_engine(model, **options)
    if model.url and model.provider != "ollama":
        return LLM(f"openai/{model.name}", custom_openai=True, api_key=model.key or "none", **options)
    return LLM(model.name, provider=model.provider, api_key=model.key, **options)
