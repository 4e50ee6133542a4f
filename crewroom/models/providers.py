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

from crewroom.crewai_patches import switch_off_retries, use_http_client, watch_replies

import genai_prices  # noqa: F401  It brings httpx2, which OpenAI's client must not find half imported.
import httpx
from crewai import LLM, BaseLLM
from crewai.events import LLMCallCompletedEvent, LLMStreamChunkEvent, crewai_event_bus
from crewai.utilities.pydantic_schema_utils import generate_model_description
from pydantic import BaseModel

from crewroom.background import Deadline, in_background
from crewroom.models import event_loop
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
        llm = _build(model, options)

    before = llm.get_token_usage_summary()
    received = _Received()
    call = copy_context().run(_start, llm, model, request, without, received)
    content = _wait_for(call, received, timeout, listener)
    finish_reason = ""
    if content and not model.is_engine:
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


def _start(llm: Any, model: Model, request: Request, without: set[str], received: _Received) -> Future[Any]:
    _received.set(received)
    switch_off_retries()
    messages = [with_echoes(model, message) for message in request.messages]
    shape = request.shape if _takes_a_class(model) and "response_format" not in without else None
    arguments = {"tools": request.tools or None, "response_model": shape}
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
    if request.max_tokens or model.provider == "embedded":
        optional["max_tokens"] = request.max_tokens or _LOCAL_MAX_TOKENS
    options = {name: value for name, value in optional.items() if name not in without}

    options["timeout"] = max(_CLIENT_TIMEOUT_SECONDS, timeout)
    if model.provider != "gemini":
        options |= {"max_retries": 0, "base_url": model.url}

    response_format = _response_format(request)
    if response_format and "response_format" not in without and not _takes_a_class(model):
        options["additional_params"] = {"response_format": response_format}
    return options


def _response_format(request: Request) -> Any:
    if request.shape:
        return generate_model_description(request.shape, strip_null_types=False)
    if request.schema:
        return {"type": "json_schema", "json_schema": {"name": "Answer", "schema": request.schema}}
    return None


def _build(model: Model, options: dict[str, Any]) -> BaseLLM:
    if model.is_engine:
        return make_engine(model, **options)

    http_client = httpx.AsyncClient(follow_redirects=True, **http_options(model))
    if model.provider == "gemini":
        settings = {"timeout": int(options["timeout"] * 1000), "httpx_async_client": http_client}
        return LLM(
            model.name, provider="gemini", api_key=model.key, client_params={"http_options": settings}, **options
        )
    if model.url and model.provider != "ollama":
        llm = LLM(f"openai/{model.name}", custom_openai=True, api_key=model.key or "none", **options)
    else:
        llm = LLM(model.name, provider=model.provider, api_key=model.key, **options)
    use_http_client(llm, http_client)
    watch_replies(llm, _on_message)
    return llm
