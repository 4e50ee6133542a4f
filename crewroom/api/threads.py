"""The API's routes for agents, threads, uploads and memories."""

from contextlib import suppress
from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import Response
from pydantic import BaseModel, ConfigDict, Field

from crewroom.crewfile.profiles import load_profile, profile_files
from crewroom.errors import InputError
from crewroom.knowledge.store import KnowledgeStore, Memory
from crewroom.runs.queue import enqueue
from crewroom.runs.record import Run
from crewroom.runs.store import RunStore
from crewroom.runs.threads import Thread, Threads
from crewroom.settings import load_settings

routes = APIRouter()


class Choices(BaseModel):
    model_config = ConfigDict(extra="forbid")

    model: str | None = Field(None, description="Null stands for the profile's, here and in `tools`.")
    tools: list[str] | None = None


class NewThread(Choices):
    agent: str = Field(examples=["assistant"])


class Changes(Choices):
    agent: str = ""
    title: str = ""


class Said(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str


def _threads(request: Request) -> Threads:
    return Threads(load_settings(), request.state.user)


def _shelf(request: Request) -> KnowledgeStore:
    return KnowledgeStore(load_settings(), request.state.user.id)


OwnThreads = Annotated[Threads, Depends(_threads)]
OwnShelf = Annotated[KnowledgeStore, Depends(_shelf)]


@routes.get("/agents")
def list_agents(shelf: OwnShelf) -> list[dict[str, Any]]:
    """The profiles, each with your uploads for it."""
    agents = []
    for name in profile_files():
        with suppress(InputError):  # Starting a thread with a broken profile says what is wrong with it.
            agents.append({"name": name, "title": load_profile(name).title, "uploads": shelf.uploads(name)})
    return agents


@routes.put("/agents/{agent}/uploads/{name}", status_code=204)
async def upload(request: Request, shelf: OwnShelf, agent: str, name: str) -> None:
    """The body is the file: text, Markdown, HTML or PDF."""
    await run_in_threadpool(load_profile, agent)
    await run_in_threadpool(shelf.upload, agent, name, await request.body())


@routes.delete("/agents/{agent}/uploads/{name}", status_code=204)
def remove_upload(shelf: OwnShelf, agent: str, name: str) -> None:
    shelf.remove_upload(load_profile(agent).name, name)


@routes.post("/threads", status_code=201)
def start_thread(threads: OwnThreads, new: NewThread) -> Thread:
    return threads.start(new.agent, new.model, new.tools)


@routes.get("/threads")
def list_threads(threads: OwnThreads, search: str = "") -> list[Thread]:
    """Your threads, newest first."""
    return threads.find(search)


@routes.get("/threads/{thread_id}")
def read_thread(threads: OwnThreads, thread_id: str) -> dict[str, Any]:
    """With its `turns`: each `message`, and the `run` whose result is the reply."""
    thread = threads.read(thread_id)
    return asdict(thread) | {"turns": [{"message": run.title, "run": run.record()} for run in threads.turns(thread)]}


@routes.patch("/threads/{thread_id}")
def change_thread(threads: OwnThreads, thread_id: str, changes: Changes) -> Thread:
    return threads.change(threads.read(thread_id), **changes.model_dump(exclude_unset=True))


@routes.post("/threads/{thread_id}/messages", status_code=202)
def send_message(request: Request, threads: OwnThreads, thread_id: str, said: Said) -> Run:
    """Queue the reply. Follow, stop and retry it as any run."""
    ticket = threads.say(threads.read(thread_id), said.text)
    enqueue(request.state.database, ticket)
    return RunStore(request.state.database).read(ticket.run_id).record()


@routes.get("/threads/{thread_id}/export", response_class=Response)
def export_thread(threads: OwnThreads, thread_id: str) -> Response:
    return Response(threads.export(threads.read(thread_id)), media_type="text/markdown")


@routes.delete("/threads/{thread_id}", status_code=204)
def delete_thread(threads: OwnThreads, thread_id: str) -> None:
    threads.delete(threads.read(thread_id))


@routes.get("/memories")
def list_memories(shelf: OwnShelf) -> list[Memory]:
    return shelf.memories()


@routes.delete("/memories/{memory_id}", status_code=204)
def forget(shelf: OwnShelf, memory_id: str) -> None:
    shelf.forget(memory_id)
