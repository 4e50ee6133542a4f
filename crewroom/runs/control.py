"""Starts and resumes runs. Each gives a Ticket, to enqueue for a worker or to execute in this process."""

import hashlib
import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from crewroom.accounts import LOCAL_USER, User
from crewroom.crewfile.files import notes_on_files
from crewroom.crewfile.inputs import describe_input, resolve_inputs
from crewroom.crewfile.loading import Crew
from crewroom.engine.events import Message
from crewroom.errors import InputError, WrongState
from crewroom.models.choice import choose_model, model_for_agent
from crewroom.models.usage import check_cap_can_hold
from crewroom.runs.attempt import redacted_file
from crewroom.runs.record import Reused, StoredRun, Ticket
from crewroom.runs.store import RunStore
from crewroom.settings import Settings
from crewroom.store.database import open_database
from crewroom.text import one_line
from crewroom.uploads import Uploads, uploads_named_in

_LONGEST_TITLE = 80


def create_run(
    settings: Settings,
    crew: Crew,
    given: Mapping[str, Any],
    model: str | None = None,
    user: User = LOCAL_USER,
    thread: str | None = None,
    parent: str | None = None,
    run_id: str | None = None,
    uploads: Uploads | None = None,
    reused: Reused | None = None,
) -> Ticket:
    """Check the inputs and the model, and store a queued run with its own copy of the crew file, once for an id."""
    inputs, uploads = resolve_inputs(crew.spec, crew.toolbox, given, may_read_files=user.is_admin, uploads=uploads)
    files = {entry: redacted_file(settings, uploads[entry]) for entry in uploads_named_in(inputs) if entry in uploads}
    agents_models = [agent.model for agent in crew.spec.agents.values()]
    columns = {
        "owner": user.id,
        "thread": thread,
        "parent": parent,
        "may_read_files": user.is_admin,
        "crew": crew.name,
        "crew_path": crew.path,
        "crew_file": settings.redact(crew.text),
        "title": settings.redact(_title(crew, inputs) or crew.title),
        "inputs": settings.redact(inputs),
        "model": _usable_model(settings, model, agents_models),
    }
    reused = reused or Reused(steps={}, events=[], files={})
    remarks = [*crew.warnings, *notes_on_files(crew.spec, inputs, uploads)]
    events = [*(notice(settings.redact(remark)) for remark in remarks), *reused.events]
    store = RunStore(open_database(settings))
    return store.create(run_id or secrets.token_hex(6), columns, events, reused.files | files, reused.steps)


def id_for(*parts: object) -> str:
    """The id of the one run, or thread, that these parts stand for."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def notice(text: str, avatar: str = "⚠️") -> Message:
    """A remark of Crewroom's own, before the agents start."""
    return Message(task="", kind="notice", agent="Crewroom", avatar=avatar, body=text)


def resume_run(settings: Settings, run: StoredRun, model: str | None = None) -> Ticket:
    """Go on from what is stored, taking the run from any process that has it."""
    name = _usable_model(settings, model) if model else run.model
    ticket = RunStore(open_database(settings)).resume(run.id, name)
    if not ticket:
        raise WrongState(f"The run {run.id} is done or waits for an answer, so there is nothing to resume.")
    return ticket


def rename_run(settings: Settings, run: StoredRun, title: str) -> None:
    RunStore(open_database(settings)).rename(run.id, valid_title(settings, title))


def valid_title(settings: Settings, typed: str) -> str:
    """A title for a run or a thread: one short line, without secrets."""
    title = settings.redact(one_line(typed))[:_LONGEST_TITLE]
    if not title:
        raise InputError("The title is empty.")
    return title


def _title(crew: Crew, inputs: dict[str, Any]) -> str:
    """The first input, or else one that was given in its place."""
    if not inputs:
        return ""
    name, declared = next(iter(crew.spec.inputs.items()))
    for shown in [name, *declared.alternatives]:
        if title := describe_input(crew.spec.inputs[shown], inputs[shown]):
            return title
    return ""


def _usable_model(settings: Settings, wanted: str | None, agents_models: Sequence[str | None] = (None,)) -> str:
    model = choose_model(settings, wanted)
    for own in agents_models:
        check_cap_can_hold(model_for_agent(settings, own, model), settings)
    return str(model)
