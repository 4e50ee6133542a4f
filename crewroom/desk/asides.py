"""What a message means that is typed under a run with no edition: one that failed, waits, is at work or is done."""

from importlib.resources import files
from typing import NamedTuple

from crewroom.accounts import User
from crewroom.crewfile.loading import parse_crew
from crewroom.desk.commands import is_a_yes, plain_command
from crewroom.errors import RunError
from crewroom.models.choice import choose_model
from crewroom.runs.library import run_and_forget
from crewroom.runs.record import StoredRun
from crewroom.settings import Settings
from crewroom.toolkit.results import as_text

_CREW_FILE = files("crewroom.desk") / "asides.yaml"
_SITUATIONS = {"done": "It is done.", "waiting": "Its draft waits for their approval.", "failed": "It has failed."}
_OUTCOME_CHARACTERS = 8000


class Aside(NamedTuple):
    """`meant` is one of the choices in asides.yaml."""

    meant: str
    reply: str = ""


def read_aside(settings: Settings, run: StoredRun, message: str, user: User) -> Aside:
    """An exact command needs no model. Anything else is unclear, unless a hosted model can read it."""
    if command := plain_command(message):
        if run.status == "waiting" and is_a_yes(message):
            return Aside("approve")
        hint = "Say what to change, or press Approve or Reject." if run.status == "waiting" else "Nothing was started."
        return Aside(command.do) if command.do in ("stop", "retry") else Aside("talk", hint)

    model = choose_model(settings)
    if run.is_active or model.is_local or not model.can_judge:
        return Aside("unclear")
    outcome = run.error or as_text(run.result or run.draft) or "".join(said.text for said in run.messages[-1:])
    inputs = {"message": message, "asked": run.title, "outcome": outcome[:_OUTCOME_CHARACTERS]}
    inputs["situation"] = _SITUATIONS.get(run.status, "It was stopped.")
    crew = parse_crew(_CREW_FILE.read_text(encoding="utf-8"), "desk", "The desk")
    try:
        answer = run_and_forget(settings, crew, inputs, None, user)
    except RunError:
        return Aside("unclear")
    return Aside(answer["meant"], answer["reply"] or "")
