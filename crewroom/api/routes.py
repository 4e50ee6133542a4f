"""The HTTP API, mounted at /api."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import Depends, Header, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response, StreamingResponse
from fastapi.security import HTTPBearer
from fastapi_offline import FastAPIOffline
from pydantic import BaseModel, ConfigDict, Field, JsonValue

from crewroom.api import threads
from crewroom.crewfile.loading import load_crew, load_listed_crew
from crewroom.errors import CrewroomError, InputError, NotFound, WrongState
from crewroom.runs import control
from crewroom.runs.queue import enqueue
from crewroom.runs.record import Listing, Run, StoredRun
from crewroom.runs.store import RunStore
from crewroom.settings import load_settings
from crewroom.workspace import crew_files

_POLL_SECONDS = 0.1
_POLLS_A_KEEPALIVE = 100
_MOST = 2**31 - 1

# FastAPI's own docs page would load its scripts from a CDN. The gate checks the token; HTTPBearer only documents it.
api = FastAPIOffline(
    title="Crewroom",
    version="1",
    description="Start runs of crews, follow them, and talk to agents. With accounts, send a token: "
    "`crewroom users token NAME` makes one.",
    static_url="/docs/static",
    redoc_url=None,
    swagger_ui_parameters={"validatorUrl": None},
    dependencies=[Depends(HTTPBearer(auto_error=False))],
)


class NewRun(BaseModel):
    model_config = ConfigDict(extra="forbid")

    crew: str = Field(examples=["newsletter"])
    inputs: dict[str, JsonValue] = Field({}, examples=[{"topic": "space", "source": ["sample"]}])


class Answer(BaseModel):
    model_config = ConfigDict(extra="forbid")

    change: str = Field("", description="What to change. Empty or left out, it approves the draft.")


def _visible_run(request: Request, run_id: str) -> StoredRun:
    return RunStore(request.state.database).read(run_id, request.state.user)


VisibleRun = Annotated[StoredRun, Depends(_visible_run)]


@api.get("/crews", tags=["Crews and runs"])
def list_crews() -> list[dict[str, Any]]:
    """The crews that can be run, with their inputs."""
    crews = []
    for name in crew_files():
        with suppress(InputError):  # Starting a broken crew says what is wrong with it.
            crew = load_crew(name)
            inputs = {key: dict(wanted, required=wanted.is_required) for key, wanted in crew.spec.inputs.items()}
            crews.append({"name": name, "title": crew.title, "inputs": inputs})
    return crews


@api.post("/runs", status_code=202, tags=["Crews and runs"])
def start_run(request: Request, new: NewRun) -> Run:
    """Queue a run."""
    ticket = control.create_run(load_settings(), load_listed_crew(new.crew), new.inputs, user=request.state.user)
    return _enqueued(request, ticket)


@api.get("/runs", tags=["Crews and runs"])
def list_runs(
    request: Request,
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
    offset: Annotated[int, Query(ge=0, le=_MOST)] = 0,
) -> list[Listing]:
    """Your runs, newest first."""
    return RunStore(request.state.database).list_runs(request.state.user, limit, offset)


@api.get("/runs/{run_id}", tags=["Crews and runs"])
def read_run(run: VisibleRun) -> Run:
    return run.record()


@api.get("/runs/{run_id}/events", response_class=StreamingResponse, tags=["Crews and runs"])
def follow_run(
    request: Request,
    run: VisibleRun,
    after: Annotated[int, Query(ge=0, le=_MOST)] = 0,
    last_event_id: Annotated[int | None, Header(ge=0, le=_MOST)] = None,
) -> StreamingResponse:
    """Server-sent events, numbered from 1. The stream closes with a `status` event when the run ends or waits."""
    stream = _events(request, run.id, after if last_event_id is None else last_event_id)
    return StreamingResponse(
        stream, media_type="text/event-stream", headers={"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    )


@api.get("/runs/{run_id}/files/{name}", response_class=Response, tags=["Crews and runs"])
def read_file(request: Request, run: VisibleRun, name: str) -> Response:
    """One of the run's `files`."""
    content = RunStore(request.state.database).download(run, name)
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}",
        "X-Content-Type-Options": "nosniff",
    }
    return Response(content, media_type="application/octet-stream", headers=headers)


@api.post("/runs/{run_id}/cancel", tags=["Crews and runs"])
def cancel_run(request: Request, run: VisibleRun) -> Run:
    """Stop a run. It keeps what is done."""
    if not RunStore(request.state.database).cancel(run.id) and run.status != "cancelled":
        raise WrongState(f"The run {run.id} is over already.")
    return _visible_run(request, run.id).record()


@api.post("/runs/{run_id}/resume", status_code=202, tags=["Crews and runs"])
def resume_run(request: Request, run: VisibleRun) -> Run:
    """Go on with a failed or cancelled run, from what is stored."""
    if run.is_active:
        raise WrongState(f"The run {run.id} is {run.status} already.")
    return _enqueued(request, control.resume_run(load_settings(), run))


@api.post("/runs/{run_id}/answer", status_code=202, tags=["Crews and runs"])
def answer_run(request: Request, run: VisibleRun, answer: Answer) -> Run:
    """Approve a waiting run's draft, or ask for a change."""
    return _enqueued(request, control.answer_run(load_settings(), run, answer.change))


@api.delete("/runs/{run_id}", status_code=204, tags=["Crews and runs"])
def delete_run(request: Request, run: VisibleRun) -> None:
    RunStore(request.state.database).delete(run.id)


api.include_router(threads.routes, tags=["Agents, threads and memories"])


def _enqueued(request: Request, ticket: control.Ticket) -> Run:
    enqueue(request.state.database, ticket)
    return _visible_run(request, ticket.run_id).record()


async def _events(request: Request, run_id: str, sent: int) -> AsyncIterator[str]:
    polls = 0
    while True:
        try:
            run = await run_in_threadpool(RunStore(request.state.database).read, run_id, request.state.user, sent)
        except CrewroomError as error:
            yield f"event: error\ndata: {json.dumps({'detail': str(error)})}\n\n"
            return
        for event in run.events:
            sent += 1
            yield f"id: {sent}\nevent: {event.type}\ndata: {json.dumps(event.model_dump(mode='json'))}\n\n"
        if not run.is_active:
            yield f"event: status\ndata: {json.dumps({'status': run.status, 'error': run.error})}\n\n"
            return
        if (polls := polls + 1) % _POLLS_A_KEEPALIVE == 0:
            yield ": still running\n\n"
        await asyncio.sleep(_POLL_SECONDS)


@api.exception_handler(CrewroomError)
def _explained(_request: Request, error: CrewroomError) -> JSONResponse:
    statuses = {NotFound: 404, WrongState: 409, InputError: 422}
    status = next((status for kind, status in statuses.items() if isinstance(error, kind)), 503)
    return JSONResponse({"detail": str(error).encode(errors="replace").decode()}, status)


@api.exception_handler(RequestValidationError)
def _malformed(request: Request, error: RequestValidationError) -> JSONResponse:
    """As one sentence, and without FastAPI's echo of what was sent."""
    faults = [f"{'.'.join(map(str, fault['loc']))[:100]}: {fault['msg']}" for fault in error.errors()[:5]]
    return _explained(request, InputError(f"Bad request. {'; '.join(faults)}."))
