"""The API's routes for crews and runs."""

import asyncio
import itertools
import json
from collections import defaultdict
from collections.abc import AsyncIterator
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Depends, Header, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import Response, StreamingResponse
from pydantic import BaseModel, ConfigDict, Field, JsonValue, TypeAdapter, ValidationError

from crewroom.accounts import User
from crewroom.crewfile.inputs import resolve_inputs
from crewroom.crewfile.loading import Crew, load_listed_crew, sound_crews
from crewroom.errors import CrewroomError, InputError, WrongState
from crewroom.runs import approvals, control
from crewroom.runs.queue import enqueue
from crewroom.runs.record import Listing, Run, Status, StoredRun, Ticket
from crewroom.runs.store import RunStore
from crewroom.settings import load_settings
from crewroom.uploads import File, Uploads, add_upload

_POLL_SECONDS = 0.1
_POLLS_BETWEEN_KEEPALIVES = 100
_MAX_OFFSET = 2**31 - 1  # What any database takes.
_FORM_BODY = {"requestBody": {"content": {"multipart/form-data": {"schema": {"type": "object"}}}}}

router = APIRouter()


class NewRun(BaseModel):
    """A crew to run, by its name, and its inputs."""

    model_config = ConfigDict(extra="forbid")

    crew: str = Field(examples=["newsletter"])
    inputs: dict[str, JsonValue] = Field({}, examples=[{"topic": "space", "source": ["sample"]}])


class Answer(BaseModel):
    """An answer to the draft that a waiting run shows."""

    model_config = ConfigDict(extra="forbid")

    change: str = Field("", pattern=r"\S", description="What to change. Leave it out to approve the draft.")
    text: str | None = Field(None, description="Goes on with this in the draft's place.")
    reject: bool = Field(False, description="Cancels the run. `change` may say why.")
    number: int | None = Field(None, description="The `number` of the pending draft, so that no later one is meant.")


async def _run_store(request: Request) -> RunStore:
    return RunStore(request.state.database)


Store = Annotated[RunStore, Depends(_run_store)]


def _visible_run(request: Request, store: Store, run_id: str) -> StoredRun:
    return store.read(run_id, request.state.user)


VisibleRun = Annotated[StoredRun, Depends(_visible_run)]


@router.get("/crews")
def list_crews() -> list[dict[str, Any]]:
    """The crews that can be run, with their inputs."""
    crews = []
    for crew in sound_crews():
        inputs = {key: dict(spec, required=spec.is_required) for key, spec in crew.spec.inputs.items()}
        crews.append({"name": crew.name, "title": crew.title, "description": crew.spec.description, "inputs": inputs})
    return crews


@router.post("/runs", status_code=202)
def start_run(request: Request, new: NewRun) -> Run:
    """Queue a run. Requests with the same `Idempotency-Key` header are one run."""
    return _start(request, load_listed_crew(new.crew), new.inputs)


def _start(request: Request, crew: Crew, inputs: dict[str, Any], uploads: Uploads | None = None) -> Run:
    user = request.state.user
    settings = load_settings()
    key = request.headers.get("idempotency-key")
    run_id = control.id_for("api", user.id, key) if key else None
    ticket = control.create_run(settings, crew, inputs, user=user, run_id=run_id, uploads=uploads)
    if key:
        run = RunStore(request.state.database).read(ticket.run_id)
        wanted, _ = resolve_inputs(crew.spec, crew.toolbox, inputs, user.is_admin, uploads)
        if run.crew != crew.name or run.inputs != settings.redact(wanted):
            raise WrongState(f"That Idempotency-Key was used for another request, which is the run {run.id}.")
    return queue_run(request, ticket)


@router.post("/crews/{crew}/runs", status_code=202, openapi_extra=_FORM_BODY)
async def start_run_with_files(request: Request, crew: str) -> Run:
    """Queue a run from a form, or a JSON object. Each field is an input, and in a form a list's may be repeated."""
    body = await request.body()
    if "json" in request.headers.get("content-type", "") or body.lstrip().startswith(b"{"):
        return await run_in_threadpool(_start_from_json, request, crew, body)
    fields = defaultdict(list)
    async with request.form() as form:
        for name, value in form.multi_items():
            fields[name].append(value if isinstance(value, str) else File(value.filename or "", await value.read()))
    return await run_in_threadpool(_start_from_form, request, crew, fields)


def _start_from_json(request: Request, name: str, body: bytes) -> Run:
    crew = load_listed_crew(name)
    try:
        inputs = TypeAdapter(dict[str, Any]).validate_json(body)
    except ValidationError as error:
        raise InputError(f"Bad request. body: {error.errors()[0]['msg']}.") from None
    is_wrapped = list(inputs) == ["inputs"] and isinstance(inputs["inputs"], dict)  # As for /runs.
    return _start(request, crew, inputs["inputs"] if is_wrapped else inputs)


def _start_from_form(request: Request, name: str, fields: dict[str, list[str | File]]) -> Run:
    crew = load_listed_crew(name)
    uploads: dict[str, bytes] = {}
    inputs = {}
    for key, values in fields.items():
        declared = crew.spec.inputs.get(key)
        has_a_file = any(isinstance(value, File) for value in values)
        if has_a_file and declared and not (declared.takes_files or declared.uploads):
            raise InputError(f"Bad {key}: it takes no file.")
        entries = [add_upload(uploads, value) if isinstance(value, File) else value for value in values]
        inputs[key] = entries if len(entries) > 1 else entries[0]
    return _start(request, crew, inputs, uploads)


@router.get("/runs")
def list_runs(
    request: Request,
    store: Store,
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
    offset: Annotated[int, Query(ge=0, le=_MAX_OFFSET)] = 0,
    status: Status | None = None,
    crew: Annotated[str | None, Query(pattern=r"^[^\x00]*$")] = None,
) -> list[Listing]:
    """Your runs, and those that have asked you to decide, newest first."""
    return store.list_runs(request.state.user, limit, offset, status=status, crew=crew)


@router.get("/runs/{run_id}")
def read_run(run: VisibleRun) -> Run:
    """A run's status, messages, usage and result."""
    return run.record()


@router.get("/runs/{run_id}/events", response_class=StreamingResponse)
def follow_run(
    request: Request,
    store: Store,
    run: VisibleRun,
    after: Annotated[int, Query(ge=0, le=_MAX_OFFSET)] = 0,
    last_event_id: Annotated[int | None, Header(ge=0, le=_MAX_OFFSET)] = None,
) -> StreamingResponse:
    """Server-sent events, numbered from 1. The stream closes with a `status` event when the run ends or waits."""
    sent = after if last_event_id is None else last_event_id
    stream = _stream_events(store, request.state.user, run.id, sent)
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingResponse(stream, media_type="text/event-stream", headers=headers)


@router.get("/runs/{run_id}/files/{name}", response_class=Response)
def read_file(store: Store, run: VisibleRun, name: str) -> Response:
    """One of the run's `files`."""
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}",
        "X-Content-Type-Options": "nosniff",
    }
    return Response(store.download(run, name), media_type="application/octet-stream", headers=headers)


@router.post("/runs/{run_id}/cancel")
def cancel_run(store: Store, run: VisibleRun) -> Run:
    """Stop a run. It keeps what is done."""
    if not store.cancel(run.id) and run.status != "cancelled":
        raise WrongState(f"The run {run.id} is over already.")
    return store.read(run.id).record()


@router.post("/runs/{run_id}/resume", status_code=202)
def resume_run(request: Request, run: VisibleRun) -> Run:
    """Go on with a failed or cancelled run, from what is stored."""
    if run.is_active:
        raise WrongState(f"The run {run.id} is {run.status} already.")
    return queue_run(request, control.resume_run(load_settings(), run))


@router.post("/runs/{run_id}/answer", status_code=202)
def answer_run(request: Request, run: VisibleRun, answer: Answer) -> Run:
    """Approve a waiting run's draft, ask for a change, supply the text, or reject it."""
    return queue_run(request, approvals.answer_run(load_settings(), run, user=request.state.user, **dict(answer)))


@router.delete("/runs/{run_id}", status_code=204)
def delete_run(request: Request, store: Store, run: VisibleRun) -> None:
    """Delete a run and all that it stored, also an edition that was mailed."""
    run.require_owner(request.state.user)
    store.delete(run.id)


def queue_run(request: Request, ticket: Ticket) -> Run:
    """Offer a ticket to the workers, and return the record of its run."""
    database = request.state.database
    enqueue(database, ticket)
    return RunStore(database).read(ticket.run_id).record()


async def _stream_events(store: RunStore, user: User, run_id: str, sent: int) -> AsyncIterator[str]:
    """Poll the run's log, and yield each event after the first `sent`."""
    for polls in itertools.count(1):
        try:
            run = await run_in_threadpool(store.read, run_id, user, sent)
        except CrewroomError as error:
            yield _server_sent_event("error", {"detail": str(error)})
            return

        for event in run.events:
            sent += 1
            yield f"id: {sent}\n" + _server_sent_event(event.type, event.model_dump(mode="json"))
        if not run.is_active:
            yield _server_sent_event("status", {"status": run.status, "error": run.error})
            return
        if polls % _POLLS_BETWEEN_KEEPALIVES == 0:
            yield ": still running\n\n"
        await asyncio.sleep(_POLL_SECONDS)


def _server_sent_event(name: str, data: dict[str, Any]) -> str:
    return f"event: {name}\ndata: {json.dumps(data)}\n\n"
