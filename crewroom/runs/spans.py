"""Sends an attempt to an OpenTelemetry collector: names, times and tokens, and no text of the run."""

import time
from typing import Any

from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.trace import StatusCode, set_span_in_context

from crewroom.engine.events import TaskFinished, TaskStarted
from crewroom.environment import export_dotenv
from crewroom.runs.record import Ticket
from crewroom.runs.store import RunStore
from crewroom.settings import Settings
from crewroom.store.database import open_database

_TIMEOUT_SECONDS = 3


def send_spans(settings: Settings, ticket: Ticket, began: float) -> None:
    """One trace, with a span for the attempt, each task, and each call of a model or a tool."""
    export_dotenv()  # The exporter reads its own variables.
    service = Resource.create({"service.name": settings.variable("OTEL_SERVICE_NAME") or "crewroom"})
    provider = TracerProvider(resource=service, shutdown_on_exit=False)
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(timeout=_TIMEOUT_SECONDS), max_queue_size=100_000))

    def add(name: str, parent: Any, start: float, end: float, attributes: dict[str, Any], failed: bool = False) -> Any:
        tracer = provider.get_tracer("crewroom")
        span = tracer.start_span(name, parent, attributes=attributes, start_time=int(start * 1e9))
        span.set_status(StatusCode.ERROR if failed else StatusCode.UNSET)
        span.end(int(end * 1e9))
        return set_span_in_context(span)

    store = RunStore(open_database(settings))
    run = store.read(ticket.run_id)
    now = time.time()
    about = {"crewroom.run": run.id, "crewroom.attempt": ticket.attempt, "crewroom.status": run.status}
    root = add(f"run {run.crew}", None, began, now, about, failed=run.status == "failed")

    logged = [(event, at) for event, at in zip(run.events, run.event_times, strict=True) if at >= began]
    ends = {event.task: at for event, at in logged if isinstance(event, TaskFinished)}
    starts = {event.task: at for event, at in logged if isinstance(event, TaskStarted)}
    tasks = {name: add(f"task {name}", root, start, ends.get(name, now), {}) for name, start in starts.items()}
    for call in store.traced_calls(run.id):
        attributes: dict[str, Any] = {"gen_ai.request.model" if call.kind == "model" else "gen_ai.tool.name": call.name}
        if call.usage and call.usage.prompt_tokens is not None:
            attributes["gen_ai.usage.input_tokens"] = call.usage.prompt_tokens
            attributes["gen_ai.usage.output_tokens"] = call.usage.completion_tokens or 0
        if call.started >= began:
            end = call.started + call.seconds
            add(f"{call.kind} {call.name}", tasks.get(call.task, root), call.started, end, attributes, bool(call.error))
    provider.shutdown()
