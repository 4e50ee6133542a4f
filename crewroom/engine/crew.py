"""Builds the CrewAI Crew for a crew file, and kicks it off. CrewAI orders the tasks and passes on their context."""

from functools import partial
from typing import Any

from crewroom.crewai_patches import Crew as CrewAICrew

import crewai
from crewai_core.printer import set_suppress_console_output

from crewroom.crewfile.loading import Crew
from crewroom.engine.callbacks import on_task_done
from crewroom.engine.members import CrewMember, make_member, make_task
from crewroom.engine.state import CrewState, RunState
from crewroom.engine.task import TaskRunner
from crewroom.errors import RunError


def kick_off(run: RunState, crew: Crew, inputs: dict[str, Any], prefix: str, may_read_files: bool) -> Any:
    """Run a crew's tasks, and return the result of the last one that was not skipped."""
    set_suppress_console_output(True)  # For this thread and its children: stdout belongs to the result.
    run.settings.hide(crew.spec.secret_names)
    state = CrewState(run, crew.spec, inputs, prefix, may_read_files)
    members = {name: make_member(agent) for name, agent in crew.spec.agents.items()}
    tasks = _make_tasks(state, members)
    try:
        CrewAICrew(agents=list(members.values()), tasks=tasks, process=crewai.Process.sequential).kickoff()
    except RunError:
        for name in list(state.started):  # Calls that run beside the failed task are paid for, so they are kept.
            state.calls_are_over[name].wait()
        raise
    finally:
        if state.unanswered and not run.model_has_answered:
            state.forget_what_was_unanswered()

    if state.unanswered and not run.model_has_answered:  # Fallbacks alone would hide a broken model.
        raise next(iter(state.unanswered.values()))
    return state.result


def _make_tasks(state: CrewState, members: dict[str, CrewMember]) -> list[crewai.Task]:
    tasks: dict[str, crewai.Task] = {}
    for name, spec in state.spec.tasks.items():
        member = members[spec.agent]
        tasks[name] = make_task(
            name,
            spec,
            member,
            work=TaskRunner(state, name, member).run,
            callback=partial(on_task_done, state),
            context=[tasks[earlier] for earlier in state.spec.context_of(name)],
            async_execution=state.is_async(name),
        )
    return list(tasks.values())
