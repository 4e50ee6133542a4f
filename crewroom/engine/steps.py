"""Does one task: a tool step or a prompt, once or for each item, with its check and fallback."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass
from typing import Any

from crewroom.engine.agent_loop import Prompt, open_tools
from crewroom.engine.conditions import Condition
from crewroom.engine.context import Context
from crewroom.engine.crewfile import AgentSpec, CrewSpec, ToolCall
from crewroom.engine.delegation import delegation_tools
from crewroom.engine.events import ApprovalWanted, ItemFinished, TaskFinished, TaskStarted
from crewroom.engine.placeholders import as_text, fill, fill_text, look_up
from crewroom.engine.recalling import memorise, recall_for
from crewroom.engine.state import RunState
from crewroom.engine.tools import Tool
from crewroom.engine.writing import write
from crewroom.errors import Refused, RunError, RunPaused
from crewroom.models.failures import ModelError, ModelRefused, ModelUnavailable

MAX_ITEMS = 1000
_SIDE_BY_SIDE = 8
_SHOWN_CHARACTERS = 4000


@dataclass
class Shared:
    """What the tasks of one crew share."""

    run: RunState
    spec: CrewSpec
    results: dict[str, Any]  # The inputs, then each finished task's result.
    prefix: str
    may_read_files: bool
    last_result: Any = None

    def agent(self, name: str) -> AgentSpec:
        """With its placeholders filled, and the crew's own settings."""
        agent = self.spec.agents[name]
        keys = [key for key in ("name", "role", "goal", "backstory") if getattr(agent, key)]
        texts: dict[str, Any] = {key: fill_text(getattr(agent, key), self.results) for key in keys}
        return agent.model_copy(update=texts | {key: True for key in ("verbose", "memory") if getattr(self.spec, key)})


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
    def __init__(self, shared: Shared, name: str) -> None:
        self._shared = shared
        self._run = shared.run
        self._results = shared.results
        self._name = name
        self._task = shared.spec.tasks[name]
        self._agent = shared.agent(self._task.agent)
        self._model = self._run.model_of(self._agent)
        self._tools: list[Tool] = []
        self._context = ""
        self._item_count = 0
        self._key = shared.prefix + name
        self._conversation = None if shared.prefix else shared.run.conversation
        self._draft = self._key  # What the names of this task's stored steps start with.
        self._last_draft: Any = None
        self._changes: list[str] = []
        self._was_refused = False

    def perform(self, context: str) -> Any:
        run, when = self._run, self._task.when
        is_due = Condition.parse(when).holds(self._results) if isinstance(when, str) else when is not False
        if self._key in run.kept:
            run.model_has_answered |= is_due and not self._task.run
            result = run.kept[self._key]
        elif is_due:
            agent, self._context = self._agent, context
            run.log.emit(TaskStarted(task=self._name, agent=agent.name or agent.role, avatar=agent.avatar))
            result, fallback = self._get_approval() if self._task.human_input else self._do()
            if self._task.output_file:
                self._save(fill_text(self._task.output_file, self._results), result)
            if not self._task.run and not fallback:
                text = self._results["message"] if self._conversation else as_text(result)
                memorise(self._job(None, self._results).ctx, text, is_from_the_user=bool(self._conversation))
            run.log.keep(self._key, result, TaskFinished(task=self._name, fallback=fallback))
        else:
            run.log.keep(self._key, result := None, TaskFinished(task=self._name, skipped=True))
        self._results[self._name] = result
        if is_due:
            self._shared.last_result = result
        return result

    def _save(self, name: str, result: Any) -> None:
        as_json = isinstance(result, dict) or (name.lower().endswith(".json") and not isinstance(result, str))
        text = json.dumps(result, ensure_ascii=False, indent=2) if as_json else as_text(result)
        self._job(None, self._results).ctx.attach(name, text)

    def _get_approval(self) -> tuple[Any, str | None]:
        """Goes through the drafts and answers of earlier attempts. A new draft pauses the run."""
        kept = self._run.kept
        while True:
            self._draft = f"{self._key}/draft {len(self._changes) + 1}"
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
        job = self._job(None, self._results)
        if not self._task.run and self._model.provider != "none":
            self._open_tools(job.ctx)
        if self._task.for_each:
            return self._for_each(look_up(self._task.for_each.strip("{}"), self._results)), None
        self._work_on([job])
        if job.error:
            self._forget_refused_answers()
            raise job.error
        return job.output, job.ctx.fallback_reason or None

    def _open_tools(self, ctx: Context) -> None:
        self._tools = open_tools(ctx, self._task.tools or self._agent.tools)
        self._tools += self._conversation.tools if self._conversation else []
        others = [name for name in self._shared.spec.agents if name != self._task.agent]
        if self._agent.allow_delegation:
            self._tools += delegation_tools([self._shared.agent(name) for name in others])

    def _forget_refused_answers(self) -> None:
        """A retry that replayed them would only fail again."""
        if self._was_refused:
            self._run.log.forget(f"{self._draft}/")

    def _for_each(self, items: Any) -> list[dict[str, Any]]:
        if not isinstance(items, list) or not 0 < len(items) <= MAX_ITEMS:
            found = f"{len(items)} items" if isinstance(items, list) else "something else"
            raise RunError(f"The task {self._name} needs a list of 1 to {MAX_ITEMS} items, but got {found}.")
        self._item_count = len(items)
        jobs = [self._job(place, self._results | {"item": item}) for place, item in enumerate(items)]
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

    def _job(self, place: int | None, scope: dict[str, Any]) -> _Job:
        step = f"{self._draft}/item {place or 0}"
        return _Job(place, scope, Context(self._run, self._agent, self._name, place, step))

    def _work_on(self, jobs: list[_Job]) -> None:
        in_turn = not self._task.run and (self._model.is_local or self._model.provider == "none")
        pool = ThreadPoolExecutor(1 if in_turn else _SIDE_BY_SIDE)
        try:
            for future in [pool.submit(copy_context().run, self._attempt, job) for job in jobs]:
                future.result()
        finally:
            pool.shutdown(cancel_futures=True)
        # Failed calls wait until here, because if no call at all succeeds, fallbacks would hide a broken model.
        failed = [job for job in jobs if isinstance(job.error, ModelError)]
        if failed and not self._run.model_has_answered:
            raise RunError(f"Every call to {self._model} failed: {failed[0].error}.")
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
        task = self._task
        expected = fill_text(task.expected_output or "", job.scope)
        if task.output:
            kinds = {name: kind if isinstance(kind, str) else " or ".join(kind) for name, kind in task.output.items()}
            fields = ", ".join(f'"{name}" ({kind})' for name, kind in kinds.items())
            expected += f"\nAnswer with one JSON object that has the keys {fields}."
        description = fill_text(task.description or "", job.scope)
        if self._changes:
            last = as_text(self._last_draft if job.place is None else self._last_draft[job.place]["output"])
            description += f"\n\nYour last answer was:\n{last}\n\nChange it as asked:\n{as_text(self._changes)}"
        rules = [
            fill_text(rule, job.scope)
            for given in (self._agent.guardrail, task.guardrail)
            for rule in ([given] if isinstance(given, str) else given or [])
        ]
        talk, recalled = self._conversation, recall_for(job.ctx, description)
        shape = talk.shape if talk else task.answer_shape()
        is_plain = not (shape or task.check or task.finish)
        context = "\n\n".join(filter(None, [self._context, str(recalled)]))
        opening = talk.opening(job.ctx) if talk else None
        prompt = Prompt(description, expected, context, shape, self._tools, is_plain and not rules, opening)
        retries = task.guardrail_max_retries if rules else 1
        try:
            job.answer = write(job.ctx, prompt, lambda answer: self._objections(job, answer), rules, retries)
        except Refused:
            self._was_refused = True
            if talk:
                talk.was_refused = True
            raise
        if is_plain:
            job.answer = recalled.cite(job.answer)

    def _objections(self, job: _Job, answer: Any) -> list[str]:
        job.answer = answer
        verdict = self._call(self._task.check, job) if self._task.check else None
        if isinstance(verdict, bool):
            return [] if verdict else ["It did not pass the check."]
        return [as_text(objection) for objection in (verdict if isinstance(verdict, list) else [verdict]) if objection]

    def _conclude(self, job: _Job) -> None:
        if self._task.fallback and isinstance(job.error, ModelError | ModelUnavailable | Refused):
            job.ctx.fallback_reason, job.error = (
                job.error.reason if isinstance(job.error, Refused) else str(job.error),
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
        return self._run.tool(call.run).call(arguments, job.ctx, self._shared.may_read_files)

    def _said(self, error: RunError | None) -> str | None:
        return self._run.settings.redact(str(error)) if error else None
