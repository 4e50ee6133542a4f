"""Runs each case with each model, and sums up the outcomes."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from crewroom.accounts import LOCAL_USER, User
from crewroom.crewfile.loading import Crew
from crewroom.errors import InputError
from crewroom.evals.cases import Case
from crewroom.evals.judging import objections_to
from crewroom.models.choice import choose_model
from crewroom.models.usage import Usage
from crewroom.runs.control import create_run
from crewroom.runs.library import wait_for
from crewroom.runs.record import Run
from crewroom.settings import Settings
from crewroom.text import counted

_HEADINGS = ["Case", "Model", "Result", "Time", "Tokens", "Cost", "Run"]


@dataclass(frozen=True)
class Outcome:
    """One case with one model. The time and the usage are the crew's, without the judge's."""

    case: str
    model: str
    passed: bool
    objections: list[str]
    seconds: float
    usage: Usage
    run: str


def models_to_compare(settings: Settings, wanted: Sequence[str], judge: str | None, cases: list[Case]) -> list[str]:
    """The models' full names. An InputError names one that cannot be used, before any is paid."""
    if choose_model(settings, judge).provider == "none" and any(case.expect.rubric for case in cases):
        raise InputError("A rubric needs a model as its judge. Name one with --judge.")
    models = [choose_model(settings, name) for name in wanted] or [choose_model(settings)]
    return list(dict.fromkeys(map(str, models)))


def evaluate(
    settings: Settings, crew: Crew, cases: list[Case], models: list[str], judge: str | None, user: User = LOCAL_USER
) -> Iterator[Outcome]:
    """Run the cases one after another, so that their times compare. Each is an ordinary run, with its trace."""
    import crewroom.engine.crew  # noqa: F401, PLC0415  CrewAI takes seconds to import, and no case is to be charged that.

    for model in models:
        for case in cases:
            started = time.monotonic()
            run = wait_for(settings, create_run(settings, crew, case.inputs, model, user))
            seconds = round(time.monotonic() - started, 2)
            objections = _why_unfinished(run) or objections_to(run.result, case, settings, judge, user)
            yield Outcome(case.name, model, not objections, settings.redact(objections), seconds, run.usage, run.id)


def as_table(outcomes: list[Outcome]) -> list[dict[str, str]]:
    """A record for each outcome, and a total for each model."""
    rows = []
    for model in dict.fromkeys(outcome.model for outcome in outcomes):
        own = [outcome for outcome in outcomes if outcome.model == model]
        for outcome in own:
            verdict = "pass" if outcome.passed else "FAIL"
            rows.append([outcome.case, model, verdict, *_figures([outcome]), outcome.run])
        passed = sum(outcome.passed for outcome in own)
        rows.append(["Total", model, f"{passed} of {len(own)} passed", *_figures(own), ""])
    return [dict(zip(_HEADINGS, row, strict=True)) for row in rows]


def failures(outcomes: list[Outcome]) -> list[str]:
    return [f"{one.case}, with {one.model}: {' '.join(one.objections)}" for one in outcomes if not one.passed]


def _figures(outcomes: list[Outcome]) -> list[str]:
    usage = sum((outcome.usage for outcome in outcomes), Usage())
    seconds = sum(outcome.seconds for outcome in outcomes)
    tokens = "unknown"
    if usage.prompt_tokens is not None and usage.completion_tokens is not None:
        tokens = f"{usage.prompt_tokens + usage.completion_tokens:,}"
    cost = "unknown" if usage.cost is None else f"${usage.cost:.4f}"
    return [f"{seconds:.1f} s", tokens, cost]


def _why_unfinished(run: Run) -> list[str]:
    if run.status == "waiting":
        return ["The run waits for a person's approval."]
    if run.status != "done":
        return [run.error or f"The run is {run.status}."]
    if run.failed_items:
        return [f"{counted(len(run.failed_items), 'item')} failed. The first: {run.failed_items[0].error}"]
    return run.missing
