"""A chat message about an edition. It is a run of the crew in follow_up.yaml, with the edition's run as its parent."""

from importlib.resources import files

from crewroom.accounts import User
from crewroom.crewfile.loading import parse_crew
from crewroom.desk.commands import parse_command
from crewroom.desk.versions import FROZEN, Version, Versions
from crewroom.errors import WrongState
from crewroom.runs.control import create_run
from crewroom.runs.record import StoredRun, Ticket
from crewroom.runs.store import RunStore
from crewroom.settings import Settings
from crewroom.store.database import Database, open_database

_CREW_FILE = files("crewroom.desk") / "follow_up.yaml"


def follow_up(settings: Settings, run: StoredRun, seen: Version, message: str, user: User) -> Ticket:
    """Store a queued run for a message about the version `seen`. What cannot be done is refused before that."""
    if any(earlier.is_active for earlier in follow_ups(open_database(settings), run.id)):
        raise WrongState("The desk is still at work on this edition. Wait for it, or stop it.")
    command = parse_command(message, seen.edition)
    if command.kind != "ask" and Versions(settings, run.id).is_frozen():
        raise WrongState(FROZEN)

    crew = parse_crew(_CREW_FILE.read_text(encoding="utf-8"), "desk", "The desk")
    # The edition's own model, unless it had none and one has been set up since.
    model = None if run.model == "none" else run.model
    return create_run(settings, crew, {"message": message, "version": seen.number}, model, user, parent=run.id)


def follow_ups(database: Database, run_id: str) -> list[StoredRun]:
    """The runs of the messages about an edition, oldest first."""
    return RunStore(database).children(run_id)
