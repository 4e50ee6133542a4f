"""One request to one provider, through CrewAI's LLM classes. Retries are in retries.py."""

import json
import queue
from collections import defaultdict
from concurrent.futures import Future
from contextlib import suppress
from contextvars import ContextVar, copy_context
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from crewroom.crewai_patches import (
    ask_for_json,
    keep_tools_as_given,
    remember_reasoning_effort,
    switch_off_retries,
    use_http_client,
    watch_replies,
)

import genai_prices  # noqa: F401  It brings httpx2, which OpenAI's client must not find half imported.
import httpx
from crewai import LLM, BaseLLM
from crewai.events import LLMCallCompletedEvent, LLMStreamChunkEvent, crewai_event_bus
from crewai_core.printer import set_suppress_console_output
from pydantic import BaseModel

from crewroom.background import Deadline, in_background
from crewroom.models import event_loop
from crewroom.models.answers import plain_schema, strict_schema
from crewroom.models.choice import Model, base_url
from crewroom.models.engines import make_engine
from crewroom.models.failures import TimedOut
from crewroom.models.servers import http_options
from crewroom.models.tool_calls import read_tool_calls, with_echoes

_LOCAL_MAX_TOKENS = 700  # A small model can ramble until its window is full.
_LOCAL_TEMPERATURE = 0.2
_POLL_SECONDS = 0.5
_EVENT_WAIT_SECONDS = 5
_CLIENT_TIMEOUT_SECONDS = 3600  # Longer than our own deadline, which knows better whom to blame.
# Making an LLM takes a tenth of a second, and a used one still has its connection. Each serves one request at a time.
_idle_llms: dict[tuple[Model, str, str], list[BaseLLM]] = defaultdict(list)


@dataclass
class Request:
    """What to ask a model. Messages and tools are in OpenAI's form."""

    messages: list[dict[str, Any]]
    tools: list[dict[str, Any]] = field(default_factory=list)
    shape: type[BaseModel] | None = None
    stream: bool = False
    temperature: float | None = None
    schema: dict[str, Any] | None = None  # In place of a shape, for OpenAI-compatible servers only.
    max_tokens: int | None = None
    is_an_item: bool = False  # Of a for_each.
    has_fallback: bool = False  # Its task can do without an answer, so a failing call is given up sooner.

    def optional_parameters(self) -> set[str]:
        """Those that this request uses, of the ones that a server may reject for some requests only."""
        used = {"tools": self.tools, "response_format": self.shape or self.schema, "stream": self.stream}
        return {name for name, value in used.items() if value}


@dataclass
class Response:
    """What a provider answered. `content` is text, or tool calls as tool_calls.py gives them."""

    content: Any
    prompt_tokens: int
    completion_tokens: int
    finish_reason: str  # In lower case. Empty if the provider gave none.


class Listener:
    """Follows a call as it goes. This one does nothing."""

    def add_text(self, text: str) -> None:
        """Take the next piece of a streamed answer."""

    def take_back_text(self) -> None:
        """Forget the pieces so far, because that try has failed."""

    def note_failure(self, reason: str) -> None:
        """Hear why a try has failed."""

    def raise_if_stopped(self) -> None:
        """Raise to abandon the call. That closes its connection."""


@dataclass
class _Received:
    """What comes in during one request, besides the answer that CrewAI returns."""

    chunks: queue.SimpleQueue[str] = field(default_factory=queue.SimpleQueue)
    finish_reasons: queue.SimpleQueue[str] = field(default_factory=queue.SimpleQueue)
    message_parts: list[dict[str, Any]] = field(default_factory=list)


# CrewAI has one event bus for the whole process, but runs each handler in its emitter's context.
_received: ContextVar[_Received | None] = ContextVar("received", default=None)


@crewai_event_bus.on(LLMStreamChunkEvent)
def _on_chunk(_source: object, event: LLMStreamChunkEvent) -> None:
    if (received := _received.get()) and not event.tool_call:
        received.chunks.put(event.chunk)


@crewai_event_bus.on(LLMCallCompletedEvent)
def _on_completed(_source: object, event: LLMCallCompletedEvent) -> None:
    if received := _received.get():
        received.finish_reasons.put((event.finish_reason or "").lower())


def _on_message(part: dict[str, Any]) -> None:
    if received := _received.get():
        received.message_parts.append(part)


def send(model: Model, request: Request, without: set[str], timeout: float, listener: Listener) -> Response:
    """Send a request, leaving out the parameters in `without`. Raises the provider's own error, or TimedOut."""
    options = _options(model, request, without, timeout)
    idle = _idle_llms[model, base_url(model), json.dumps(options)]
    try:
        llm = idle.pop()
    except IndexError:
        llm = _build(model, dict(options))

    before = llm.get_token_usage_summary()
    received = _Received()
    call = copy_context().run(_start, llm, model, request, received)
    content = _wait_for(call, received, timeout, listener)
    finish_reason = ""
    if not model.is_engine:
        with suppress(queue.Empty):
            finish_reason = received.finish_reasons.get(timeout=_EVENT_WAIT_SECONDS)
    after = llm.get_token_usage_summary()
    if not model.is_engine:  # An engine's file may be edited.
        idle.append(llm)

    if isinstance(content, BaseModel):
        content = content.model_dump_json()
    elif isinstance(content, list):
        content = read_tool_calls(model, content, received.message_parts)
    prompt_tokens = after.prompt_tokens - before.prompt_tokens
    completion_tokens = after.completion_tokens - before.completion_tokens
    return Response(content, prompt_tokens, completion_tokens, finish_reason)


def _start(llm: Any, model: Model, request: Request, received: _Received) -> Future[Any]:
    _received.set(received)
    switch_off_retries()
    set_suppress_console_output(True)  # Its boxes quote a provider's error, keys and all.
    messages = [with_echoes(model, message) for message in request.messages]
    # CrewAI is given no class to parse the answer with: its error would hide the finish reason and the usage.
    arguments = {"tools": request.tools or None, "response_model": None}
    if model.is_engine:  # A user's engine need not have `acall`.
        return in_background(partial(llm.call, messages, **arguments))
    return event_loop.submit(llm.acall(messages, **arguments))


def _wait_for(call: Future[Any], received: _Received, timeout: float, listener: Listener) -> Any:
    deadline = Deadline(timeout)  # Kept here, because the providers' timeouts count only silence.
    call.add_done_callback(lambda _: received.chunks.put(""))  # Ends the wait below at once.
    try:
        while not (call.done() and received.chunks.empty()):
            if deadline.has_passed() and not call.done():
                raise TimedOut(f"the model gave no answer within {timeout:g} s")
            with suppress(queue.Empty):
                listener.add_text(received.chunks.get(timeout=_POLL_SECONDS))
            if not call.done():
                listener.raise_if_stopped()
        return call.result()
    finally:
        call.cancel()


def _options(model: Model, request: Request, without: set[str], timeout: float) -> dict[str, Any]:
    """The arguments to make the LLM with."""
    if model.is_engine:
        return {"temperature": request.temperature}

    optional: dict[str, Any] = {"stream": request.stream}
    if request.temperature is not None:
        optional["temperature"] = request.temperature
    elif model.is_local:
        optional["temperature"] = _LOCAL_TEMPERATURE
    if request.max_tokens or model.provider == "embedded":
        optional["max_tokens"] = request.max_tokens or _LOCAL_MAX_TOKENS
    options = {name: value for name, value in optional.items() if name not in without}

    options["timeout"] = max(_CLIENT_TIMEOUT_SECONDS, timeout)
    if model.provider != "gemini":
        options |= {"max_retries": 0, "base_url": base_url(model) if model.provider == "ollama" else model.url}

    if "response_format" not in without:
        options |= _schema_options(model, request)
    return options


def _schema_options(model: Model, request: Request) -> dict[str, Any]:
    if request.shape:
        strict = strict_schema(request.shape)
        schema = strict or plain_schema(request.shape)
    elif request.schema:
        strict = None
        schema = request.schema
    else:
        return {}

    if model.provider == "gemini":
        return {"schema": schema}
    if model.provider == "anthropic":  # It takes no other kind.
        return {"schema": strict} if strict else {}
    json_schema = {"name": "Answer", "schema": schema, "strict": bool(strict)}
    return {"additional_params": {"response_format": {"type": "json_schema", "json_schema": json_schema}}}


def _build(model: Model, options: dict[str, Any]) -> BaseLLM:
    if model.is_engine:
        return make_engine(model, **options)

    schema = options.pop("schema", None)
    http_client = httpx.AsyncClient(follow_redirects=True, **http_options(model))
    if model.provider == "gemini":
        settings = {"timeout": int(options["timeout"] * 1000), "httpx_async_client": http_client}
        llm = LLM(model.name, provider="gemini", api_key=model.key, client_params={"http_options": settings}, **options)
    elif model.url and model.provider != "ollama":
        llm = LLM(f"openai/{model.name}", custom_openai=True, api_key=model.key or "none", **options)
    else:
        llm = LLM(model.name, provider=model.provider, api_key=model.key, **options)

    if model.provider != "gemini":
        use_http_client(llm, http_client)
    if schema:
        ask_for_json(llm, schema)
    keep_tools_as_given(llm)
    remember_reasoning_effort(llm)
    watch_replies(llm, _on_message)
    return llm
