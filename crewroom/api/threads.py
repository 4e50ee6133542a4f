"""The API's routes for agents, threads, uploads and memories."""

from contextlib import suppress
from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import Response
from pydantic import BaseModel, ConfigDict, Field

from crewroom.api.runs import queue_run
from crewroom.crewfile.profiles import load_profile, profile_files
from crewroom.errors import InputError
from crewroom.knowledge.store import KnowledgeStore, Memory
from crewroom.runs.record import Run
from crewroom.runs.threads import Thread, Threads
from crewroom.settings import load_settings

router = APIRouter()


class Choices(BaseModel):
    """The model and the tools of a thread."""

    model_config = ConfigDict(extra="forbid")

    model: str | None = Field(None, description="Null stands for the profile's, here and in `tools`.")
    tools: list[str] | None = None


class NewThread(Choices):
    """The agent to talk to, by the name of its profile."""

    agent: str = Field(examples=["assistant"])


class Changes(Choices):
    """What to change about a thread. A key that is left out stays as it is."""

    agent: str = ""
    title: str = ""


class Said(BaseModel):
    """A message to the agent."""

    model_config = ConfigDict(extra="forbid")

    text: str


def _threads(request: Request) -> Threads:
    return Threads(load_settings(), request.state.user)


def _knowledge(request: Request) -> KnowledgeStore:
    return KnowledgeStore(load_settings(), request.state.user.id)


OwnThreads = Annotated[Threads, Depends(_threads)]
OwnKnowledge = Annotated[KnowledgeStore, Depends(_knowledge)]


@router.get("/agents")
def list_agents(knowledge: OwnKnowledge) -> list[dict[str, Any]]:
    """The profiles, each with your uploads for it."""
    agents = []
    for name in profile_files():
        with suppress(InputError):  # Starting a thread with a broken profile says what is wrong with it.
            agents.append({"name": name, "title": load_profile(name).title, "uploads": knowledge.uploads(name)})
    return agents


@router.put("/agents/{agent}/uploads/{name}", status_code=204)
async def upload(request: Request, knowledge: OwnKnowledge, agent: str, name: str) -> None:
    """Add a document for an agent. The body is the file: text, Markdown, HTML or PDF."""
    await run_in_threadpool(load_profile, agent)  # Refuses an unknown agent.
    content = await request.body()
    await run_in_threadpool(knowledge.upload, agent, name, content)


@router.delete("/agents/{agent}/uploads/{name}", status_code=204)
def remove_upload(knowledge: OwnKnowledge, agent: str, name: str) -> None:
    """Remove one of your documents from an agent."""
    knowledge.remove_upload(load_profile(agent).name, name)


@router.post("/threads", status_code=201)
def start_thread(threads: OwnThreads, new: NewThread) -> Thread:
    """Start a talk with one agent."""
    return threads.start(new.agent, new.model, new.tools)


@router.get("/threads")
def list_threads(threads: OwnThreads, search: str = "") -> list[Thread]:
    """Your threads, newest first."""
    return threads.find(search)


@router.get("/threads/{thread_id}")
def read_thread(threads: OwnThreads, thread_id: str) -> dict[str, Any]:
    """A thread with its `turns`: each `message`, and the `run` whose result is the reply."""
    thread = threads.read(thread_id)
    turns = [{"message": run.title, "run": run.record()} for run in threads.turns(thread)]
    return asdict(thread) | {"turns": turns}


@router.patch("/threads/{thread_id}")
def change_thread(threads: OwnThreads, thread_id: str, changes: Changes) -> Thread:
    """Change a thread's title, agent, model or tools."""
    return threads.change(threads.read(thread_id), **changes.model_dump(exclude_unset=True))


@router.post("/threads/{thread_id}/messages", status_code=202)
def send_message(request: Request, threads: OwnThreads, thread_id: str, said: Said) -> Run:
    """Queue the reply. Follow, stop and retry it as any run."""
    ticket = threads.say(threads.read(thread_id), said.text)
    return queue_run(request, ticket)


@router.get("/threads/{thread_id}/export", response_class=Response)
def export_thread(threads: OwnThreads, thread_id: str) -> Response:
    """The thread as Markdown."""
    return Response(threads.export(threads.read(thread_id)), media_type="text/markdown")


@router.delete("/threads/{thread_id}", status_code=204)
def delete_thread(threads: OwnThreads, thread_id: str) -> None:
    """Delete a thread and its messages."""
    threads.delete(threads.read(thread_id))


@router.get("/memories")
def list_memories(knowledge: OwnKnowledge) -> list[Memory]:
    """What agents remember for you."""
    return knowledge.memories()


@router.delete("/memories/{memory_id}", status_code=204)
def forget(knowledge: OwnKnowledge, memory_id: str) -> None:
    """Delete a memory."""
    knowledge.forget(memory_id)
