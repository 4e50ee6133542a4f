"""One task of a crew: it is skipped, replayed or done, once or for each item, and may have to be approved."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from typing import Any, NamedTuple

from crewroom.crewfile.conditions import Condition
from crewroom.crewfile.placeholders import fill, fill_text, look_up, secrets_in
from crewroom.crewfile.spec import MAX_ITEMS, ToolCall
from crewroom.engine.callbacks import on_item_done, on_item_failed
from crewroom.engine.context import ToolContext
from crewroom.engine.events import ItemsStarted, TaskFinished, TaskStarted
from crewroom.engine.guardrails import checked_answer
from crewroom.engine.members import CrewMember, make_task
from crewroom.engine.prompts import make_prompt, tools_for
from crewroom.engine.readings import readings_of
from crewroom.engine.review import Reviewer, unsettled
from crewroom.engine.state import CrewState, Fallback, Job, TaskOutcome, item_step
from crewroom.engine.tools import open_tool
from crewroom.environment import MARK
from crewroom.errors import AnswerRefused, RunError, RunPaused, ToolError
from crewroom.models.failures import ModelError, ModelRefused, ModelUnavailable, RateLimited, TryLater
from crewroom.models.local.weights import reporting_downloads
from crewroom.text import name_in_words, one_line
from crewroom.toolkit.results import as_objections, as_text

_LONGEST_TITLE = 120

_CITING_TOOL = "cite_sources"
_SIDE_BY_SIDE = 8


class TaskRunner:
    """Works out a task's result. Posting and saving it is left to the callback, in callbacks.py."""

    def __init__(self, crew: CrewState, name: str, member: CrewMember) -> None:
        self._crew = crew
        self._run = crew.run
        self._name = name
        self._member = member
        self._spec = crew.spec.tasks[name]
        self._step_name = crew.prefix + name

    def run(self, context: str) -> Any:
        """Return the task's result. `context` has the results of earlier tasks."""
        result = None
        self._crew.started.add(self._name)
        try:
            if self._is_due():
                result = self._do(context)
            else:
                self._skip()
        finally:
            self._crew.calls_are_over[self._name].set()
        self._crew.results[self._name] = result
        return result

    def _is_due(self) -> bool:
        when = self._spec.when
        if isinstance(when, str):
            return Condition.parse(when).holds(self._crew.results)
        return when is not False

    def _skip(self) -> None:
        self._crew.skipped.add(self._name)
        if self._step_name not in self._run.saved_steps:
            self._run.log.save_step(self._step_name, None, TaskFinished(task=self._name, skipped=True))

    def _do(self, context: str) -> Any:
        if self._step_name in self._run.saved_steps:
            if not self._spec.run:
                self._run.model_has_answered = True
            return self._run.saved_steps[self._step_name]

        agent = self._crew.agent(self._spec.agent)
        started = TaskStarted(task=self._name, agent=agent.name or agent.role, avatar=agent.avatar, title=self._title())
        self._run.log.emit(started)
        with reporting_downloads(partial(self._run.report_progress, self._name)):
            if self._spec.may_wait:
                outcome = self._approved_or_new_draft(context)
            else:
                outcome = JobRunner(self._crew, self._name, self._member, self._step_name, context).run()
        self._crew.outcomes[self._name] = outcome
        return outcome.result

    def _title(self) -> str:
        """What the agent is doing: the task's own title, or else its name in words."""
        if self._spec.title:
            return one_line(fill_text(self._spec.title, self._crew.results))[:_LONGEST_TITLE]
        return "Writing a reply" if self._crew.conversation else name_in_words(self._name)

    def _approved_or_new_draft(self, context: str) -> TaskOutcome:
        """Go through the drafts and answers of earlier attempts.

        An answer is a change to make, {result} to use in the draft's place, or empty for an approval.
        """
        saved = self._run.saved_steps
        revision = None
        changes: list[str] = []
        number = 1
        while (draft := f"{self._step_name}/draft {number}") in saved:
            if f"{draft}/answer" not in saved:
                raise RunPaused
            self._run.model_has_answered = True
            result, reason, cause = saved[draft]
            answer = saved[f"{draft}/answer"]
            if isinstance(answer, dict):
                return TaskOutcome(answer["result"], draft)
            if not answer:
                return TaskOutcome(result, draft, Fallback(cause, reason))
            if change_refused(draft) in saved:
                changes.pop()
            changes.append(answer)
            revision = Revision(result, changes)
            number += 1

        outcome = JobRunner(self._crew, self._name, self._member, draft, context, revision).run()
        jobs = range(len(outcome.result) if self._spec.for_each else 1)
        is_unsettled = any(unsettled(item_step(draft, job)) in saved for job in jobs)
        outcome.needs_approval = bool(self._spec.human_input or revision or is_unsettled)
        return outcome


class Revision(NamedTuple):
    """A task's last draft, and all that a person has asked to change."""

    draft: Any
    changes: list[str]


class JobRunner:
    """Runs the jobs of one task, or of one draft of it. The names of their saved steps start with `step_name`."""

    def __init__(
        self,
        crew: CrewState,
        name: str,
        member: CrewMember,
        step_name: str,
        context: str,
        revision: Revision | None = None,
    ) -> None:
        self._crew = crew
        self._run = crew.run
        self._name = name
        self._member = member
        self._step_name = step_name
        self._context = context
        self._revision = revision
        self._spec = crew.spec.tasks[name]
        self._tools = [] if self._spec.run else tools_for(crew, crew.step(name, step_name))
        agent = crew.agent(self._spec.agent)
        self._agent_name = agent.name or agent.role
        self._at_once = 1 if crew.takes_turns(name) else _SIDE_BY_SIDE
        self._item_count = 0
        self._was_refused = False

    def run(self) -> TaskOutcome:
        if self._spec.for_each:
            items = look_up(self._spec.for_each.strip("{}"), self._crew.results)
            return TaskOutcome(self._run_items(items), self._step_name)

        job = Job(self._crew.step(self._name, item_step(self._step_name, 0)), dict(self._crew.results))
        self._execute(job, self._work)
        self._recover([job])
        if job.error:
            self._forget_refused_answers()
            raise job.error
        return TaskOutcome(job.output, self._step_name, job.fallback, job)

    def _run_items(self, items: Any) -> list[dict[str, Any]]:
        if not isinstance(items, list) or len(items) > MAX_ITEMS:
            found = f"{len(items)} items" if isinstance(items, list) else "something else"
            raise RunError(f"{self._agent_name} needs a list of up to {MAX_ITEMS} items, but got {found}.")
        self._item_count = len(items)
        jobs = [self._item_job(index, item) for index, item in enumerate(items)]
        replayed = sum(job.step.name in self._run.saved_steps for job in jobs)
        self._run.log.emit(ItemsStarted(task=self._name, count=len(jobs), replayed=replayed, at_once=self._at_once))
        self._side_by_side(jobs)

        # Until the model has answered, its calls get few tries. If it has by now, those that failed get the rest.
        if self._run.model_has_answered and not self._spec.fallback:
            early = [index for index, job in enumerate(jobs) if job.failed_before_any_answer]
            for index in early:
                jobs[index] = self._item_job(index, items[index])
            self._side_by_side([jobs[index] for index in early])
        self._recover(jobs)

        if jobs and all(job.error for job in jobs):
            self._forget_refused_answers()
            first = jobs[0].error
            raise RunError(f"Every item failed. The first: {first}") from first
        return [self._row(job) for job in jobs]

    def _item_job(self, index: int, item: Any) -> Job:
        step = self._crew.step(self._name, item_step(self._step_name, index), index)
        return Job(step, self._crew.results | {"item": item})

    def _side_by_side(self, jobs: list[Job]) -> None:
        pool = ThreadPoolExecutor(self._at_once)
        try:
            futures = [pool.submit(copy_context().run, self._replay_or_execute, job) for job in jobs]
            for future in futures:
                future.result()
        finally:
            pool.shutdown(cancel_futures=True)

    def _row(self, job: Job) -> dict[str, Any]:
        error = self._run.settings.redact(str(job.error)) if job.error else None
        return {"item": job.scope["item"], "output": job.output, "error": error}

    def _replay_or_execute(self, job: Job) -> None:
        if job.step.name not in self._run.saved_steps:
            self._execute(job, self._take_over if self._earlier_outputs(job) else self._work)
            return
        job.output = self._run.saved_steps[job.step.name]
        if not self._spec.run:
            self._run.model_has_answered = True

    def _earlier_outputs(self, job: Job) -> list[Any]:
        """What the run that this one completes has made of the very same item."""
        rows = job.step.earlier_result or []
        return [row["output"] for row in rows if row["item"] == job.scope["item"] and not row["error"]]

    def _take_over(self, job: Job) -> None:
        job.output = self._earlier_outputs(job)[0]
        job.step.has_spoken = True

    def _execute(self, job: Job, work: Callable[[Job], None]) -> None:
        """Do some work on a job, and keep any error in it. An item is a CrewAI task, with a callback of its own."""
        self._run.log.raise_if_stopped()
        is_an_item = job.step.item is not None
        job.error = None
        try:
            if is_an_item:
                callback = partial(on_item_done, self._spec, job, self._item_count)
                make_task(self._name, self._spec, self._member, lambda _: work(job), callback).execute_sync()
            else:
                work(job)
        except ModelRefused:
            raise
        except RunError as error:
            job.error = error
            job.failed_before_any_answer = isinstance(error, TryLater) and not self._run.model_has_answered
        if isinstance(job.error, RateLimited) and not self._spec.fallback:
            # The item is not at fault, so it is left for a later attempt.
            raise ModelRefused(f"The run has to pause: {job.error}. Resume it later; what is done is kept.")
        if is_an_item and job.error and not isinstance(job.error, ModelError):
            on_item_failed(job, self._item_count)

    def _work(self, job: Job) -> None:
        try:
            if self._spec.tool_step:
                job.output = self._call(self._spec.tool_step, job)
                return
            if self._spec.embedded and job.step.model.provider == "embedded":
                job.output = self._call(self._spec.embedded, job, is_last=True)
            else:
                job.answer = self._answer(job)
                job.output = self._call(self._spec.finish, job, is_last=True) if self._spec.finish else job.answer
            self._cite(job)
        except ModelUnavailable as error:
            self._fall_back(job, Fallback("no model", str(error)))
        except AnswerRefused as error:
            self._was_refused = True
            if self._revision:
                self._keep_the_last_draft(job, error)
            elif self._spec.fallback:
                self._fall_back(job, Fallback("refused", error.reason))
            else:
                raise

    def _keep_the_last_draft(self, job: Job, error: AnswerRefused) -> None:
        job.output = self._last_draft(job)
        job.step.save(change_refused(self._step_name), None)
        job.step.notify(f"The change was not made, so the last draft stands. {error}")

    def _recover(self, jobs: list[Job]) -> None:
        """Give failed model calls their fallback. That waits until now: if all failed, it would hide a broken model."""
        failed = [job for job in jobs if isinstance(job.error, ModelError)]
        if not failed:
            return
        if not self._run.model_has_answered:
            self._crew.wait_for_calls_beside(self._name)  # One of those may yet be answered.
        if not self._run.model_has_answered:
            every_call_failed = RunError(f"Every call to {failed[0].step.model} failed: {failed[0].error}.")
            self._crew.unanswered[self._name] = every_call_failed
            # A single call may fall back if a later task will try the model. crew.py fails the run if none answers.
            may_go_on = self._spec.fallback and not self._spec.for_each and not self._spec.may_wait
            if not may_go_on or not self._crew.has_a_model_task_after(self._name):
                raise every_call_failed

        for job in failed:
            self._execute(job, partial(self._fall_back, fallback=Fallback("model failed", str(job.error))))

    def _fall_back(self, job: Job, fallback: Fallback) -> None:
        if not self._spec.fallback:
            raise RunError(f"{self._agent_name} needs an answer from a model, but {fallback.reason}.")
        job.fallback = fallback
        try:
            job.output = self._call(self._spec.fallback, job, is_last=True)
            self._cite(job)
        except ModelError as error:
            raise RunError(str(error)) from None  # It is final: a fallback has no fallback.

    def _cite(self, job: Job) -> None:
        """Hold the job's output to its sources. A tool does that, as the engine knows nothing of fact checks."""
        source = self._spec.cite
        if not source or job.output is None:
            return
        readings = readings_of(self._crew, source, job.step.name if source == self._name else None)
        arguments = {"answer": job.output, "readings": readings, "task": source}
        cited = ToolContext(job.step, may_read_files=False).call(open_tool(self._run, _CITING_TOOL), arguments)
        job.output = cited.pop("answer")
        job.evidence = cited

    def _answer(self, job: Job) -> Any:
        prompt = make_prompt(self._crew, job, self._context, self._tools, self._requested_changes(job))
        check = partial(self._objections, job)
        if not self._spec.review or self._revision:  # Once a person has asked for a change, they are the judge.
            return checked_answer(job.step, prompt, check)
        reviewer = Reviewer(self._crew, self._spec.review, job, prompt)
        return checked_answer(job.step, prompt, check, reviewer.objections_to)

    def _last_draft(self, job: Job) -> Any:
        assert self._revision
        draft = self._revision.draft
        return draft if job.step.item is None else draft[job.step.item]["output"]

    def _requested_changes(self, job: Job) -> str:
        if not self._revision:
            return ""
        last = self._last_draft(job)
        return f"\n\nYour last answer was:\n{as_text(last)}\n\nChange it as asked:\n{as_text(self._revision.changes)}"

    def _objections(self, job: Job, answer: Any) -> list[str]:
        """What the task's `check` tool has against an answer."""
        job.answer = answer  # If it is refused, the fallback may still use a part of it.
        return as_objections(self._call(self._spec.check, job)) if self._spec.check else []

    def _call(self, call: ToolCall, job: Job, is_last: bool = False) -> Any:
        """Call a tool that the task names. What the last one says is the output, so the callback posts that."""
        scope = job.scope | {"answer": job.answer}
        secrets = {name: self._secret(name) for name in secrets_in(call.arguments, scope)}
        arguments = _filled(call, scope | {f"${name}": value for name, value in secrets.items()})
        shown = _filled(call, scope | {f"${name}": MARK for name in secrets}) if secrets else None
        ctx = ToolContext(job.step, self._crew.may_read_files, job.fallback.reason or "", holds_messages=is_last)
        try:
            result = ctx.call(open_tool(self._run, call.run), arguments, shown)
        except ToolError as error:
            raise RunError(f"{self._agent_name} could not finish: {error.problem}") from error
        return self._run.settings.redact_result(result) if secrets else result

    def _secret(self, name: str) -> str:
        if value := self._run.settings.variable(name):
            return value
        raise RunError(f"{self._agent_name} needs {name}. Set it in the environment or in .env, and retry.")

    def _forget_refused_answers(self) -> None:
        """Drop the saved answers if one was refused, because a retry that replayed them would only fail again."""
        if self._was_refused:
            self._run.log.forget_steps(self._step_name)


def change_refused(draft_step: str) -> str:
    """The step that is saved if a draft is the last one again, because no change to it passed the check."""
    return f"{draft_step}/refused"


def _filled(call: ToolCall, scope: dict[str, Any]) -> dict[str, Any]:
    arguments: dict[str, Any] = fill(call.arguments, scope)
    url = call.arguments.get("url")
    if call.run == "http" and isinstance(url, str):
        arguments["url"] = fill_text(url, scope, is_a_url=True)
    return arguments
