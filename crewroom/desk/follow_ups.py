"""A chat message about an edition. It is a run of the crew in follow_up.yaml, with the edition's run as its parent."""

from importlib.resources import files

from sqlalchemy import select

from crewroom.accounts import User
from crewroom.crewfile.loading import parse_crew
from crewroom.desk.versions import FROZEN, Version, Versions
from crewroom.desk.wishes import understand
from crewroom.errors import RunError, WrongState
from crewroom.runs.control import Ticket, create_run
from crewroom.runs.record import StoredRun, read_run
from crewroom.settings import Settings
from crewroom.store.database import Database, open_database
from crewroom.store.tables import runs


def follow_up(settings: Settings, run: StoredRun, seen: Version, message: str, user: User) -> Ticket:
    if any(earlier.is_active for earlier in follow_ups(open_database(settings), run.id)):
        raise WrongState("The desk is still at work on this edition. Wait for it, or stop it.")
    wish = understand(message, seen.edition)  # What cannot be done is refused before it is stored.
    if wish.kind != "ask" and Versions(settings, run.id).is_frozen():
        raise WrongState(FROZEN)
    crew = parse_crew(files("crewroom.desk").joinpath("follow_up.yaml").read_text(encoding="utf-8"), "desk", "The desk")
    # The edition's own model, unless it had none and one has been set up since.
    model = None if run.model == "none" else run.model
    return create_run(settings, crew, {"message": message, "version": seen.number}, model, user, parent=run.id)


def follow_ups(database: Database, run_id: str) -> list[StoredRun]:
    with database.reading() as connection:
        ids = connection.scalars(select(runs.c.id).where(runs.c.parent == run_id).order_by(runs.c.created)).all()
    return [read_run(database, child) for child in ids]


def parent_of(database: Database, run_id: str | None) -> str:
    with database.reading() as connection:
        if parent := connection.scalar(select(runs.c.parent).where(runs.c.id == run_id)):
            return str(parent)
    raise RunError("This tool works only on a message about an edition.")
