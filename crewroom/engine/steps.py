"""Does one task: a tool step or a prompt, once or for each item, with its check and fallback."""

from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass, replace
from typing import Any

from crewroom.engine.context import Context
from crewroom.engine.crewfile import ToolCall
from crewroom.engine.events import ApprovalWanted, ItemFinished, ModelProgress, TaskFinished, TaskStarted
from crewroom.engine.placeholders import as_text, fill, fill_text, look_up
from crewroom.engine.speaker import Prompt, Speaker
from crewroom.engine.state import RunState
from crewroom.errors import RunError, RunPaused
from crewroom.models.answers import parse_answer
from crewroom.models.failures import ModelError, ModelRefused, ModelUnavailable

MAX_ITEMS = 1000
_SIDE_BY_SIDE = 8
_SHOWN_CHARACTERS = 4000


@dataclass
class _Job:
    """A whole task, or one item of it."""

    place: int | None
    scope: dict[str, Any]
    ctx: Context
    answer: Any = None
    output: Any = None
    error: RunError | None = None


class Step:
    def __init__(self, run: RunState, name: str) -> None:
        self._run = run
        self._name = name
        self._task = run.crew.spec.tasks[name]
        agent = run.crew.spec.agents[self._task.agent]
        texts = {key: fill_text(getattr(agent, key), run.results) for key in ("role", "goal", "backstory")}
        self.agent = agent.model_copy(update=texts)
        self._speaker_name = fill_text(agent.name or agent.role, run.results)
        self._context = ""
        self._item_count = 0
        self._draft = name  # What the names of this task's stored steps start with.
        self._last_draft: Any = None
        self._changes: list[str] = []
        self._was_refused = False

    def perform(self, context: str) -> Any:
        run = self._run
        if self._name in run.kept:
            run.model_has_answered |= not self._task.run
            return run.kept[self._name]
        run.log.emit(TaskStarted(task=self._name, agent=self._speaker_name, avatar=self.agent.avatar))
        self._context = context
        result, fallback = self._get_approval() if self._task.human_input else self._do()
        run.log.keep(self._name, result, TaskFinished(task=self._name, fallback=fallback))
        return result

    def _get_approval(self) -> tuple[Any, str | None]:
        """Goes through the drafts and answers of earlier attempts. A new draft pauses the run."""
        kept = self._run.kept
        while True:
            self._draft = f"{self._name}/draft {len(self._changes) + 1}"
            answer = f"{self._draft}/answer"
            if answer not in kept:
                if self._draft not in kept:
                    self._run.log.keep(self._draft, self._do(), ApprovalWanted(task=self._name, step=answer))
                raise RunPaused
            self._run.model_has_answered = True
            self._last_draft, fallback = kept[self._draft]
            if not kept[answer]:
                return self._last_draft, fallback
            self._changes.append(kept[answer])

    def _do(self) -> tuple[Any, str | None]:
        """The result, and why a fallback gave it."""
        log = self._run.log
        if not self._task.run:
            self._run.client.prepare(
                lambda text, done: log.emit(ModelProgress(task=self._name, text=text, fraction=done))
            )
        if self._task.for_each:
            return self._for_each(look_up(self._task.for_each, self._run.results)), None
        job = self._job(None, self._run.results)
        self._work_on([job])
        if job.error:
            self._forget_refused_answers()
            raise job.error
        return job.output, job.ctx.fallback_reason or None

    def _forget_refused_answers(self) -> None:
        """A retry that replayed them would only fail again."""
        if self._was_refused:
            self._run.log.forget(f"{self._draft}/")

    def _for_each(self, items: Any) -> list[dict[str, Any]]:
        if not isinstance(items, list) or not 0 < len(items) <= MAX_ITEMS:
            found = f"{len(items)} items" if isinstance(items, list) else "something else"
            raise RunError(f"The task {self._name} needs a list of 1 to {MAX_ITEMS} items, but got {found}.")
        self._item_count = len(items)
        jobs = [self._job(place, self._run.results | {"item": item}) for place, item in enumerate(items)]
        fresh = []
        for job in jobs:
            if self._key(job) in self._run.kept:
                job.output = self._run.kept[self._key(job)]
                self._run.model_has_answered |= not self._task.run
            else:
                fresh.append(job)
        self._work_on(fresh)
        if all(job.error for job in jobs):
            self._forget_refused_answers()
            raise RunError(f"Every item of the task {self._name} failed. The first: {jobs[0].error}")
        return [{"item": job.scope["item"], "output": job.output, "error": self._said(job.error)} for job in jobs]

    def _job(self, place: int | None, scope: dict[str, Any]) -> _Job:
        is_local = self._run.client.model.is_local
        return _Job(
            place, scope, Context(self._run.log, self._name, place, self._speaker_name, self.agent.avatar, is_local)
        )

    def _work_on(self, jobs: list[_Job]) -> None:
        in_turn = not self._task.run and (self._run.client.model.is_local or self._run.client.model.provider == "none")
        pool = ThreadPoolExecutor(1 if in_turn else _SIDE_BY_SIDE)
        try:
            for future in [pool.submit(copy_context().run, self._attempt, job) for job in jobs]:
                future.result()
        finally:
            pool.shutdown(cancel_futures=True)
        # Failed calls wait until here, because if no call at all succeeds, fallbacks would hide a broken model.
        failed = [job for job in jobs if isinstance(job.error, ModelError)]
        if failed and not self._run.model_has_answered:
            raise RunError(f"Every call to {self._run.client.model} failed: {failed[0].error}.")
        for job in failed:
            self._conclude(job)

    def _attempt(self, job: _Job) -> None:
        self._run.log.ensure_current()
        try:
            if step := self._task.tool_step:
                job.output = self._call(step, job)
            else:
                self._write(job)
                job.output = self._call(self._task.finish, job) if self._task.finish else job.answer
        except ModelRefused:
            raise
        except RunError as error:
            job.error = error
        if not isinstance(job.error, ModelError):
            self._conclude(job)

    def _write(self, job: _Job) -> None:
        """Sets the job's answer. On objections the model gets one more try, with all that it had the first time."""
        task = self._task
        expected = fill_text(task.expected_output or "", job.scope)
        if task.output:
            fields = ", ".join(f'"{name}" ({kind})' for name, kind in task.output.items())
            expected += f"\nAnswer with one JSON object that has the keys {fields}."
        description = fill_text(task.description or "", job.scope)
        if self._changes:
            last = as_text(self._last_draft if job.place is None else self._last_draft[job.place]["output"])
            description += f"\n\nYour last answer was:\n{last}\n\nChange it as asked:\n{as_text(self._changes)}"
        shape = task.answer_shape()
        prompt = Prompt(
            self.agent, description, expected, self._context, shape, not (shape or task.check or task.finish)
        )
        speaker = Speaker(self._run, self._key(job), job.ctx)
        for _ in range(2):
            reply = speaker.answer(prompt)
            parsed = parse_answer(reply, shape) if shape else None
            if shape and not parsed:
                objections = ["It was not a JSON object with the keys asked for."]
            else:
                job.answer = parsed.model_dump() if parsed else reply
                objections = self._objections(job)
            if not objections:
                return
            # The refused answer is not repeated: small models copy it.
            faults = f"An earlier answer was refused. Avoid its faults:\n{as_text(objections)}"
            prompt = replace(prompt, description=f"{description}\n\n{faults}")
        self._was_refused = True
        raise _Refused(" ".join(objections))

    def _objections(self, job: _Job) -> list[str]:
        verdict = self._call(self._task.check, job) if self._task.check else None
        if isinstance(verdict, bool):
            return [] if verdict else ["It did not pass the check."]
        return [as_text(objection) for objection in (verdict if isinstance(verdict, list) else [verdict]) if objection]

    def _conclude(self, job: _Job) -> None:
        if self._task.fallback and isinstance(job.error, ModelError | ModelUnavailable | _Refused):
            job.ctx.fallback_reason, job.error = (
                job.error.reason if isinstance(job.error, _Refused) else str(job.error),
                None,
            )
            try:
                job.output = self._call(self._task.fallback, job)
            except RunError as error:
                job.error = error
        elif isinstance(job.error, ModelError | ModelUnavailable):
            job.error = RunError(f"The task {self._name} needs an answer from a model, but {job.error}.")
        reason = job.ctx.fallback_reason or None
        if not job.error and not job.ctx._has_spoken:
            self._post_result(job)
        if job.place is None:
            return
        event = ItemFinished(task=self._name, item=job.place, of=self._item_count, fallback=reason)
        if job.error:
            job.ctx.skip(f"item {job.place + 1}", self._said(job.error) or "")
            self._run.log.emit(event.model_copy(update={"error": self._said(job.error)}))
        else:
            self._run.log.keep(self._key(job), job.output, event)

    def _post_result(self, job: _Job) -> None:
        text = as_text(job.output)
        if isinstance(job.output, dict):
            text = "\n".join(f"{name}: {as_text(value)}" for name, value in job.output.items())
        if self._task.run and len(text) > _SHOWN_CHARACTERS:
            text = f"{text[:_SHOWN_CHARACTERS]}…"
        reason = job.ctx.fallback_reason
        job.ctx.say(text or "Done.", note=reason and f"A fallback stands in, because {reason}.")

    def _call(self, call: ToolCall, job: _Job) -> Any:
        arguments = fill(call.arguments, job.scope | {"answer": job.answer})
        return self._run.crew.tools[call.run].call(arguments, job.ctx, self._run.may_read_files)

    def _key(self, job: _Job) -> str:
        return f"{self._draft}/item {job.place or 0}"

    def _said(self, error: RunError | None) -> str | None:
        return self._run.settings.redact(str(error)) if error else None


class _Refused(RunError):
    """The objections may quote what the model made up, so a fallback's reason leaves them out."""

    reason = "the model's answer failed the check twice"

    def __init__(self, objections: str) -> None:
        super().__init__(f"The model's answer failed the check twice: {objections}")
