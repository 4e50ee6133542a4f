"""A waiting run: telling those who may decide on its draft, and taking their decision."""

import json
from typing import Any

from crewroom import channels
from crewroom.accounts import LOCAL_USER, Accounts, User
from crewroom.crewfile.loading import parse_crew
from crewroom.engine.events import Answered
from crewroom.errors import InputError, NotAllowed, WrongState
from crewroom.models.answers import parse_answer, validation_errors
from crewroom.runs.control import notice
from crewroom.runs.record import StoredRun, Ticket
from crewroom.runs.store import RunStore
from crewroom.settings import Settings
from crewroom.store.database import open_database

MAX_CHANGE_LENGTH = 5000
MAX_TEXT_LENGTH = 50_000


def answer_run(
    settings: Settings,
    run: StoredRun,
    change: str = "",
    *,
    text: str | None = None,
    reject: bool = False,
    user: User = LOCAL_USER,
    number: int | None = None,
) -> Ticket:
    """Approve the draft that `run` shows, ask for a `change`, put a `text` in its place, or `reject` it.

    `number` is that of the draft which the person saw. After a rejection the ticket is void.
    """
    if not (run.question and run.pending):
        raise WrongState(f"The run {run.id} is not waiting for an answer.")
    if not may_decide(run, user):
        raise NotAllowed("You are not among those who may decide on this draft.")
    if number not in (None, run.pending.number):
        raise WrongState("That draft was answered meanwhile. Read the new one first.")
    if text is not None and (change or reject or not text.strip()):
        raise InputError("A text takes the draft's place, so it cannot be empty, or come with a change or a rejection.")

    change = _storable(settings, "change", change, MAX_CHANGE_LENGTH)
    text = _storable(settings, "text", text or "", MAX_TEXT_LENGTH)
    answer = {"result": _in_the_drafts_form(run, run.question.task, text)} if text else change
    event = Answered(task=run.question.task, change=change, text=text, is_rejected=reject, by=user.name)
    ticket = RunStore(open_database(settings)).answer(run.id, run.question.step, answer, event)
    if not ticket:
        raise WrongState(f"The run {run.id} is not waiting for an answer.")
    return ticket


def may_decide(run: StoredRun, user: User) -> bool:
    approvers = run.pending.approvers if run.pending else []
    return run.belongs_to(user) or user.name in map(str.lower, approvers)


def call_for_approval(settings: Settings, ticket: Ticket) -> None:
    """Tell the task's channel. That gets a link and nothing of the run, which not all of its readers may see."""
    database = open_database(settings)
    store = RunStore(database)
    run = store.read(ticket.run_id)
    if not run.question:
        return

    accounts = [user.name for user in Accounts(database).everyone()]
    approvers = run.question.approvers or []
    problems = [
        f"{name} cannot decide, as there is no such account." for name in approvers if name.lower() not in accounts
    ]
    if variable := run.question.notify:
        url = settings.variable(variable)
        link = f"{settings.server_address}/?run={run.id}"
        if not url:
            problems.append(f"Nobody was told of this draft, because {variable} is not set.")
        elif not channels.post(url, f"A draft of {run.crew} waits for approval", link):
            problems.append(
                f"Nobody was told of this draft, because the channel in {variable} did not take the message."
            )
    for problem in problems:
        store.add_notice(ticket, notice(problem))


def _storable(settings: Settings, what: str, typed: str, limit: int) -> str:
    if len(typed) > limit:
        raise InputError(f"The {what} is over the limit of {limit:,} characters.")
    return settings.redact(typed.strip().encode(errors="replace").decode())


def _in_the_drafts_form(run: StoredRun, task_name: str, text: str) -> Any:
    """The text as later tasks expect the result. One with fields is JSON, or else is the only field."""
    if isinstance(run.draft, str):
        return text
    task = parse_crew(run.crew_file, run.crew, f"The crew {run.crew}").spec.tasks.get(task_name)
    shape = task.answer_shape() if task and not (task.for_each or task.finish) else None
    if not (task and task.output and shape):
        raise InputError("This draft is not a text, so none can take its place. Ask for a change.")

    if len(task.output) == 1 and not text.startswith("{"):
        text = json.dumps(dict.fromkeys(task.output, text))
    if parsed := parse_answer(text, shape):
        return parsed.model_dump(mode="json")
    problems = " ".join(validation_errors(text, shape))
    raise InputError(f"This draft has fields, so write JSON with the keys {', '.join(task.output)}. {problems}".strip())
