"""A chat message about an edition. It is a run of the crew in follow_up.yaml, with the edition's run as its parent."""

from importlib.resources import files
from typing import Literal

from pydantic import BaseModel

from crewroom.accounts import User
from crewroom.crewfile.loading import Crew, parse_crew
from crewroom.crewfile.yamlfile import YamlFile, to_yaml
from crewroom.desk.changes import plan_change
from crewroom.desk.commands import COMMANDS, parse_command
from crewroom.desk.intents import Intent
from crewroom.desk.newsroom import bundled_task
from crewroom.desk.versions import FROZEN, Version, Versions
from crewroom.errors import InputError, WrongState
from crewroom.models.choice import choose_model
from crewroom.runs.control import create_run, resume_run
from crewroom.runs.record import StoredRun, Ticket
from crewroom.runs.store import RunStore
from crewroom.settings import Settings
from crewroom.store.database import Database, open_database

READING_FILE = "reading.json"
_CREW_FILE = files("crewroom.desk") / "follow_up.yaml"


class NeedsAModel(InputError):
    """The message is no exact command, and there is no model to read it."""


class Reading(BaseModel):
    """How a message was read, and what came of it. It is a hidden file of the message's run."""

    intent: Intent
    is_by_a_model: bool
    outcome: Literal[
        "done", "answered", "refused", "proposed", "new topic", "maybe a new topic", "needs a series", "declined"
    ]
    topic: str = ""
    rewrites: dict[str, str] = {}  # For "try again": the instruction for each story, by its link.


def follow_up(
    settings: Settings,
    run: StoredRun,
    seen: Version,
    message: str,
    user: User,
    *,
    model: str | None = None,
    in_chat: bool = False,
    accepted: Intent | None = None,
) -> Ticket:
    """Store a queued run for a message about the version `seen`. An exact command that cannot be done is refused.

    In the chat, a small model's reading is only proposed. It comes back as `accepted`, and is then not read again.
    """
    if not message.strip():
        raise InputError("The message is empty.")
    database = open_database(settings)
    earlier = follow_ups(database, run.id)
    command = parse_command(message, seen.edition)
    intent = Intent(steps=[command] if command else [])

    for active in (exchange for exchange in earlier if exchange.is_active):
        if not intent.has("stop"):
            raise WrongState("The desk is still at work on this edition. Wait for it, or stop it.")
        RunStore(database).cancel(active.id)
    if intent.has("retry") and earlier and earlier[-1].status != "done":
        if earlier[-1].crew_file == _crew().text:
            return resume_run(settings, earlier[-1], model)
        # Crewroom was upgraded since, so what that run had done is of no use.
        message = earlier[-1].inputs["message"]
        command = parse_command(message, seen.edition)

    if (intent.edits or intent.has("undo", "retry")) and Versions(settings, run.id).is_frozen():
        raise WrongState(FROZEN)
    if intent.edits:
        plan_change(intent.edits, seen.edition, message)

    # The edition's own model, unless it had none and one has been set up since.
    model = model or (None if run.model == "none" else run.model)
    if not command and not accepted and choose_model(settings, model).provider == "none":
        raise NeedsAModel(f"With no model, only exact commands are understood, such as {COMMANDS}.")

    inputs = {"message": message, "version": seen.number, "in_chat": in_chat}
    inputs |= {name: run.inputs[name] for name in ("audience", "tone") if isinstance(run.inputs.get(name), str)}
    if accepted:
        inputs["accepted"] = accepted.model_dump_json()
    return create_run(settings, _crew(), inputs, model, user, parent=run.id)


def _crew() -> Crew:
    data = YamlFile(_CREW_FILE.read_text(encoding="utf-8"), "The desk").data
    data["tasks"]["rewrite"] = bundled_task("write") | data["tasks"]["rewrite"]
    return parse_crew(to_yaml(data), "desk", "The desk")


def decline(database: Database, exchange: StoredRun, reading: Reading) -> None:
    declined = reading.model_copy(update={"outcome": "declined"})
    RunStore(database).change_file(exchange.id, READING_FILE, lambda _: declined.model_dump_json().encode())


def follow_ups(database: Database, run_id: str) -> list[StoredRun]:
    """The runs of the messages about an edition, oldest first."""
    return RunStore(database).children(run_id)


def reading_of(database: Database, exchange: StoredRun) -> Reading | None:
    """How a message was read, if its run got that far."""
    content = RunStore(database).file(exchange.id, READING_FILE)
    return Reading.model_validate_json(content) if content else None
