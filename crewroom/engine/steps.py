"""One task of a crew: whether it is due, its replay, its approval, and what is kept of it."""

import json
from typing import Any

from crewroom.crewfile.conditions import Condition
from crewroom.crewfile.loading import Crew
from crewroom.crewfile.placeholders import fill_text
from crewroom.engine.context import Context
from crewroom.engine.events import ApprovalWanted, TaskFinished, TaskStarted
from crewroom.engine.jobs import Revision, Work
from crewroom.engine.recalling import memorise
from crewroom.engine.state import CrewState, RunState
from crewroom.errors import RunPaused
from crewroom.toolkit.results import as_text


def do_opening_steps(run: RunState, crew: Crew, inputs: dict[str, Any]) -> None:
    """Those before the first task for a model. They need no CrewAI."""
    state = CrewState(run, crew.spec, dict(inputs), "", run.may_read_files)
    for name, task in crew.spec.tasks.items():
        step = Step(state, name)
        if step.is_due and not task.run:
            return
        step.perform("")


class Step:
    def __init__(self, crew: CrewState, name: str) -> None:
        self._crew, self._run, self._name = crew, crew.run, name
        self._task = crew.spec.tasks[name]
        self._agent = crew.agent(self._task.agent)
        self._key = crew.prefix + name  # What the names of this task's stored steps start with.

    @property
    def is_due(self) -> bool:
        when = self._task.when
        return Condition.parse(when).holds(self._crew.results) if isinstance(when, str) else when is not False

    def perform(self, context: str) -> Any:
        run, is_due = self._run, self.is_due
        if self._key in run.kept:
            run.model_has_answered |= is_due and not self._task.run
            result = run.kept[self._key]
        elif is_due:
            result = self._do(context)
        else:
            run.log.keep(self._key, result := None, TaskFinished(task=self._name, skipped=True))
        self._crew.results[self._name] = result
        if is_due:
            self._crew.done.add(self._name)
        return result

    def _do(self, context: str) -> Any:
        task, agent, results = self._task, self._agent, self._crew.results
        self._run.log.emit(TaskStarted(task=self._name, agent=agent.name or agent.role, avatar=agent.avatar))
        if task.human_input:
            result, fallback, draft = self._get_approval(context)
        else:
            result, fallback = Work(self._crew, self._name, draft := self._key, context).do()
        ctx = Context(self._run, agent, self._name, None, f"{draft}/item 0")
        if task.output_file:
            name = fill_text(task.output_file, results)
            as_json = isinstance(result, dict) or (name.lower().endswith(".json") and not isinstance(result, str))
            ctx.attach(name, json.dumps(result, ensure_ascii=False, indent=2) if as_json else as_text(result))
        if not task.run and not fallback:
            is_a_talk = bool(self._crew.conversation)
            memorise(ctx, results["message"] if is_a_talk else as_text(result), is_from_the_user=is_a_talk)
        self._run.log.keep(self._key, result, TaskFinished(task=self._name, fallback=fallback))
        return result

    def _get_approval(self, context: str) -> tuple[Any, str | None, str]:
        """Goes through the drafts and answers of earlier attempts. A new draft pauses the run."""
        kept, result, changes = self._run.kept, None, list[str]()
        while True:
            draft = f"{self._key}/draft {len(changes) + 1}"
            if (answer := f"{draft}/answer") not in kept:
                if draft not in kept:
                    work = Work(self._crew, self._name, draft, context, Revision(result, changes) if changes else None)
                    self._run.log.keep(draft, work.do(), ApprovalWanted(task=self._name, step=answer))
                raise RunPaused
            self._run.model_has_answered = True
            result, fallback = kept[draft]
            if not kept[answer]:
                return result, fallback, draft
            changes.append(kept[answer])
