"""A task's work, done once or for each item, with its check, finish and fallback."""

from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from crewroom.crewfile.placeholders import fill, look_up
from crewroom.crewfile.spec import ToolCall
from crewroom.engine.context import Context
from crewroom.engine.events import ItemFinished
from crewroom.engine.state import CrewState
from crewroom.errors import Refused, RunError
from crewroom.models.failures import ModelError, ModelRefused, ModelUnavailable
from crewroom.toolkit.results import as_text

if TYPE_CHECKING:
    from crewroom.engine.assignment import Assignment

MAX_ITEMS = 1000
_SIDE_BY_SIDE = 8
_SHOWN_CHARACTERS = 4000


class Revision(NamedTuple):
    """The last draft, and all that a person has asked to change."""

    last: Any
    changes: list[str]


@dataclass
class _Job:
    """A whole task, or one item of it."""

    place: int | None
    scope: dict[str, Any]
    ctx: Context
    answer: Any = None
    output: Any = None
    error: RunError | None = None


class Work:
    """`key` is what the names of its stored steps start with."""

    def __init__(self, crew: CrewState, name: str, key: str, context: str, revision: Revision | None = None) -> None:
        self._crew, self._run, self._name, self._key, self._revision = crew, crew.run, name, key, revision
        self._task = crew.spec.tasks[name]
        self._agent = crew.agent(self._task.agent)
        self._model = self._run.model_of(self._agent)
        self._assignment: Assignment | None = None
        self._item_count = 0
        self._was_refused = False
        if not self._task.run:
            from crewroom.engine import assignment  # It brings CrewAI, which a tool step does without.

            self._assignment = assignment.Assignment(crew, self._task, context, self._job(None, {}).ctx)

    def do(self) -> tuple[Any, str | None]:
        """The result, and why a fallback gave it."""
        if self._task.for_each:
            return self._for_each(look_up(self._task.for_each.strip("{}"), self._crew.results)), None
        self._work_on([job := self._job(None, {})])
        if job.error:
            self._forget_refused_answers()
            raise job.error
        return job.output, job.ctx.fallback_reason or None

    def _for_each(self, items: Any) -> list[dict[str, Any]]:
        if not isinstance(items, list) or not 0 < len(items) <= MAX_ITEMS:
            found = f"{len(items)} items" if isinstance(items, list) else "something else"
            raise RunError(f"The task {self._name} needs a list of 1 to {MAX_ITEMS} items, but got {found}.")
        self._item_count = len(items)
        jobs = [self._job(place, {"item": item}) for place, item in enumerate(items)]
        fresh = []
        for job in jobs:
            if job.ctx._step in self._run.kept:
                job.output = self._run.kept[job.ctx._step]
                self._run.model_has_answered |= not self._task.run
            else:
                fresh.append(job)
        self._work_on(fresh)
        if all(job.error for job in jobs):
            self._forget_refused_answers()
            raise RunError(f"Every item of the task {self._name} failed. The first: {jobs[0].error}")
        return [{"item": job.scope["item"], "output": job.output, "error": self._said(job.error)} for job in jobs]

    def _job(self, place: int | None, own: dict[str, Any]) -> _Job:
        step = f"{self._key}/item {place or 0}"
        return _Job(place, self._crew.results | own, Context(self._run, self._agent, self._name, place, step))

    def _work_on(self, jobs: list[_Job]) -> None:
        pool = ThreadPoolExecutor(1 if self._crew.takes_turns(self._name) else _SIDE_BY_SIDE)
        try:
            for future in [pool.submit(copy_context().run, self._attempt, job) for job in jobs]:
                future.result()
        finally:
            pool.shutdown(cancel_futures=True)
        # Failed calls wait until here, because if no call at all succeeds, fallbacks would hide a broken model.
        failed = [job for job in jobs if isinstance(job.error, ModelError)]
        if failed and not self._run.model_has_answered:
            self._crew.wait_for_calls_beside(self._name)
            if not self._run.model_has_answered:
                raise RunError(f"Every call to {self._model} failed: {failed[0].error}.")
        for job in failed:
            self._conclude(job)

    def _attempt(self, job: _Job) -> None:
        self._run.log.ensure_current()
        try:
            if self._assignment:
                check = partial(self._objections, job)
                job.answer = self._assignment.answer(job.ctx, job.scope, self._changes_for(job), check)
            last = self._task.tool_step or self._task.finish
            job.output = self._call(last, job) if last else job.answer
        except ModelRefused:
            raise
        except RunError as error:
            job.error = error
            self._was_refused |= isinstance(error, Refused)
        if not isinstance(job.error, ModelError):
            self._conclude(job)

    def _changes_for(self, job: _Job) -> str:
        if not self._revision:
            return ""
        last = self._revision.last if job.place is None else self._revision.last[job.place]["output"]
        return f"\n\nYour last answer was:\n{as_text(last)}\n\nChange it as asked:\n{as_text(self._revision.changes)}"

    def _objections(self, job: _Job, answer: Any) -> list[str]:
        job.answer = answer
        verdict = self._call(self._task.check, job) if self._task.check else None
        if isinstance(verdict, bool):
            return [] if verdict else ["It did not pass the check."]
        return [as_text(objection) for objection in (verdict if isinstance(verdict, list) else [verdict]) if objection]

    def _forget_refused_answers(self) -> None:
        """A retry that replayed them would only fail again."""
        if self._was_refused:
            self._run.log.forget(f"{self._key}/")

    def _conclude(self, job: _Job) -> None:
        if self._task.fallback and isinstance(job.error, ModelError | ModelUnavailable | Refused):
            job.ctx.fallback_reason = job.error.reason if isinstance(job.error, Refused) else str(job.error)
            try:
                job.output, job.error = self._call(self._task.fallback, job), None
            except RunError as error:
                job.error = error
        elif isinstance(job.error, ModelError | ModelUnavailable):
            job.error = RunError(f"The task {self._name} needs an answer from a model, but {job.error}.")
        if not job.error and not job.ctx._has_spoken:
            self._post_result(job)
        if job.place is None:
            return
        reason, problem = job.ctx.fallback_reason or None, self._said(job.error)
        event = ItemFinished(task=self._name, item=job.place, of=self._item_count, fallback=reason, error=problem)
        if job.error:
            job.ctx.skip(f"item {job.place + 1}", problem or "")
            self._run.log.emit(event)
        else:
            self._run.log.keep(job.ctx._step, job.output, event)

    def _post_result(self, job: _Job) -> None:
        text = as_text(job.output)
        if isinstance(job.output, dict):
            gaps = {name: "\n" if isinstance(value, list) else " " for name, value in job.output.items()}
            text = "\n".join(f"{name}:{gaps[name]}{as_text(value)}" for name, value in job.output.items())
        if self._task.run and len(text) > _SHOWN_CHARACTERS:
            text = f"{text[:_SHOWN_CHARACTERS]}…"
        reason = job.ctx.fallback_reason
        job.ctx.say(text or "Done.", note=reason and f"A fallback stands in, because {reason}.")

    def _call(self, call: ToolCall, job: _Job) -> Any:
        arguments = fill(call.arguments, job.scope | {"answer": job.answer})
        return self._run.tool(call.run).call(arguments, job.ctx, self._crew.may_read_files)

    def _said(self, error: RunError | None) -> str | None:
        return self._run.settings.redact(str(error)) if error else None
