"""One task of a crew: it is skipped, replayed, or done, and may have to be approved."""

from functools import partial
from typing import Any

from crewroom.crewfile.conditions import Condition
from crewroom.crewfile.placeholders import fill_text
from crewroom.engine.events import TaskFinished, TaskStarted
from crewroom.engine.jobs import JobRunner, Revision, change_refused
from crewroom.engine.members import CrewMember
from crewroom.engine.review import unsettled
from crewroom.engine.state import CrewState, Fallback, TaskOutcome, item_step
from crewroom.errors import RunPaused
from crewroom.models.local.weights import reporting_downloads
from crewroom.text import name_in_words, one_line

_LONGEST_TITLE = 120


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
