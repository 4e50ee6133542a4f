"""Scheduled drafts and runs. DBOS fires each schedule, and the `schedules` table makes each time count once."""

import hashlib
import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from dbos import DBOS, ScheduleInput
from dbos import error as dbos_error
from sqlalchemy import delete, select, update

from crewroom.crewfile.loading import Crew, load_listed_crew
from crewroom.errors import InputError
from crewroom.publish.drafts import start_draft
from crewroom.publish.notices import tell_owner
from crewroom.publish.publications import Publication, load_publication
from crewroom.runs.control import create_run
from crewroom.runs.queue import enqueue
from crewroom.runs.record import Ticket
from crewroom.schedule import Schedule
from crewroom.settings import Settings, load_settings
from crewroom.store.database import Database, open_database
from crewroom.store.tables import schedules
from crewroom.toolkit.toolbox import CREW_PREFIX

_STALE_AFTER = timedelta(hours=1)


def apply_schedules(database: Database, wanted: dict[str, Schedule | None]) -> None:
    """Give DBOS these schedules and no others, and fire each once to catch up on a missed time."""
    for name, schedule in wanted.items():
        _record_schedule(database, name, schedule, datetime.now(UTC))

    scheduled = {name: schedule for name, schedule in wanted.items() if schedule}
    for stored in DBOS.list_schedules():
        if stored["schedule_name"] not in scheduled:
            DBOS.delete_schedule(stored["schedule_name"])
    DBOS.apply_schedules([_for_dbos(name, schedule) for name, schedule in scheduled.items()])

    # DBOS's own backfill would fire every missed time, and knows of none before its first firing.
    for name in scheduled:
        DBOS.trigger_schedule(name)


def _for_dbos(name: str, schedule: Schedule) -> ScheduleInput:
    return {
        "schedule_name": name,
        "workflow_fn": _on_schedule,
        "context": name,
        "schedule": schedule.cron,
        "cron_timezone": schedule.timezone,
    }


@DBOS.workflow(name="draft")  # Stored schedules have this name and these arguments.
def _on_schedule(fired_at: datetime, name: Any) -> None:
    # A worker notices a fault that outlasts the retries, and applies the schedules again when it is over.
    with suppress(dbos_error.DBOSMaxStepRetriesExceeded):
        _draft_with_retries(name, fired_at)


@DBOS.step(retries_allowed=True, max_attempts=4)
def _draft_with_retries(name: str, fired_at: datetime) -> None:
    now = max(datetime.now(UTC), fired_at)  # The machine that fired may have a clock that is ahead.
    if name.startswith(CREW_PREFIX):
        run_if_due(load_settings(), load_listed_crew(name.removeprefix(CREW_PREFIX)), now)
    else:
        draft_if_due(load_settings(), load_publication(name), now)


def draft_if_due(settings: Settings, publication: Publication, now: datetime) -> None:
    def start(run_id: str, due: datetime) -> Ticket:
        return start_draft(settings, publication, run_id, is_stale=now - due > _STALE_AFTER)

    if problem := _start_if_due(open_database(settings), publication.name, publication.schedule, now, start):
        tell_owner(settings, publication, "the draft could not be started", problem)


def run_if_due(settings: Settings, crew: Crew, now: datetime) -> None:
    trigger = crew.spec.triggers.schedule

    def start(run_id: str, _due: datetime) -> Ticket:
        assert trigger
        return create_run(settings, crew, trigger.inputs, run_id=run_id)

    if problem := _start_if_due(open_database(settings), CREW_PREFIX + crew.name, trigger, now, start):
        logging.getLogger(__name__).warning("The scheduled run of %s could not be started. %s", crew.name, problem)


def _start_if_due(
    database: Database, name: str, schedule: Schedule | None, now: datetime, start: Callable[[str, datetime], Ticket]
) -> str | None:
    """Start a run for the latest due time, unless it has one. So firing twice, or in many workers, gives one.

    Returns why it could not be started, to one worker only.
    """
    handled_until = _record_schedule(database, name, schedule, now)
    if not schedule:
        return None
    due = schedule.last(now)
    if due.timestamp() <= handled_until:
        return None

    run_id = hashlib.sha256(f"{name} {due}".encode()).hexdigest()[:12]
    problem = None
    try:
        enqueue(database, start(run_id, due))
    except InputError as error:
        problem = str(error)
    return problem if _record_handled(database, name, due, problem) else None


def last_problem(database: Database, name: str) -> str | None:
    """Why the publication's latest scheduled draft could not be started."""
    with database.reading() as connection:
        problem: str | None = connection.scalar(select(schedules.c.problem).where(schedules.c.publication == name))
    return problem


def _record_schedule(database: Database, name: str, schedule: Schedule | None, now: datetime) -> float:
    """Store the schedule, and return the time until which it is handled. A new one owes nothing for the past."""
    rule = str(schedule)
    is_own = schedules.c.publication == name
    with database.writing() as connection:
        connection.execute(delete(schedules).where(is_own, schedules.c.rule != rule))
        connection.execute(database.insert_if_new(schedules).values(publication=name, rule=rule, last=now.timestamp()))
        handled_until: float = connection.execute(select(schedules.c.last).where(is_own)).scalar_one()
    return handled_until


def _record_handled(database: Database, name: str, due: datetime, problem: str | None) -> bool:
    """Store that a due time is handled, and return whether this process was the first to do so."""
    unhandled = update(schedules).where(schedules.c.publication == name, schedules.c.last < due.timestamp())
    with database.writing() as connection:
        return bool(connection.execute(unhandled.values(last=due.timestamp(), problem=problem)).rowcount)
