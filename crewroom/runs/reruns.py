"""A new run of today's crew file, which starts with what it can reuse of an earlier run."""

from contextlib import suppress
from dataclasses import dataclass, field

from crewroom.accounts import LOCAL_USER, User
from crewroom.crewfile.loading import Crew, load_crew, load_listed_crew
from crewroom.crewfile.spec import MAX_ITEMS, CrewSpec
from crewroom.crewfile.yamlfile import YamlFile
from crewroom.engine.events import Event, FailedItem, Message, TaskFinished, TaskStarted, ToolCalled
from crewroom.engine.state import earlier_step, item_step
from crewroom.errors import InputError, WrongState, unknown
from crewroom.runs.control import create_run, notice
from crewroom.runs.record import Reused, StoredRun, Ticket
from crewroom.runs.store import RunStore
from crewroom.settings import Settings
from crewroom.store.database import open_database
from crewroom.text import counted
from crewroom.uploads import is_upload
from crewroom.workspace import crew_files


@dataclass
class _Plan:
    """What is not done again."""

    tasks: list[str] = field(default_factory=list)
    items: dict[str, set[int]] = field(default_factory=dict)  # Of the for_each tasks that are done again in part.

    def keeps(self, task: str, item: int | None) -> bool:
        return task in self.tasks or item in self.items.get(task, ())

    def keeps_step(self, name: str) -> bool:
        kept = [*self.tasks, *(item_step(task, item) for task, items in self.items.items() for item in items)]
        return f"{name}/".startswith(tuple(f"{step}/" for step in kept))


def todays_crew(run: StoredRun) -> Crew:
    return load_crew(run.crew_path) if run.crew_path else load_listed_crew(run.crew)


def first_changed_task(run: StoredRun) -> str | None:
    """If the crew's file was saved since the run began, the first task that it has changed."""
    path = crew_files().get(run.crew)
    if run.thread or run.crew_path or not (path and run.event_times) or path.stat().st_mtime < run.event_times[0]:
        return None
    with suppress(InputError):
        old = YamlFile(run.crew_file, run.crew).data
        new = YamlFile(todays_crew(run).text, run.crew).data
        for name, task in new["tasks"].items():
            if task != old["tasks"].get(name) or new["agents"][task["agent"]] != old["agents"].get(task["agent"]):
                return str(name)
    return None


def rerun(
    settings: Settings,
    run: StoredRun,
    crew: Crew | None = None,
    from_task: str | None = None,
    only_failed: bool = False,
    model: str | None = None,
    user: User = LOCAL_USER,
) -> Ticket:
    """Store a queued run with the same inputs. With neither `from_task` nor `only_failed`, it reuses nothing."""
    store = RunStore(open_database(settings))
    if run.thread or store.parent_of(run.id):
        raise InputError(f"The run {run.id} is a message in a conversation. Send the message again.")
    if run.is_active:
        raise WrongState(f"The run {run.id} is still {run.status}. Wait for it, or cancel it.")
    run.require_owner(user)
    crew = crew or todays_crew(run)
    if from_task and from_task not in crew.spec.tasks:
        raise InputError(f"Bad --from: {unknown('task', from_task, crew.spec.tasks)}")
    if only_failed and run.status == "done" and not run.is_partial:
        raise WrongState(f"Nothing failed in the run {run.id}. To do a task again, use --from TASK.")

    reused = _reused(store, run, crew.spec, from_task, only_failed) if from_task or only_failed else None
    inputs = {name: value for name, value in run.inputs.items() if name in crew.spec.inputs}
    return create_run(settings, crew, inputs, model or run.model, user, uploads=store.uploads(run), reused=reused)


def _reused(store: RunStore, run: StoredRun, spec: CrewSpec, from_task: str | None, only_failed: bool) -> Reused:
    steps = store.steps(run.id)
    old_tasks = YamlFile(run.crew_file, run.crew).data["tasks"]
    plan = _Plan()
    redone: set[str] = set()
    skipped = {event.task for event in run.events if isinstance(event, TaskFinished) and event.skipped}
    failures: list[FailedItem | Message] = [*run.failed_items, *run.needed_skips]
    with_failures = {failure.task for failure in failures} if only_failed else set()
    earlier = {}
    for name in spec.tasks_before(from_task) if from_task else spec.tasks:
        changed_needs = spec.needs_of(name) & redone
        has_another_tool = spec.tasks[name].run != old_tasks.get(name, {}).get("run")  # Its result has another shape.
        if name in steps and name not in with_failures and not changed_needs and not has_another_tool:
            if name not in skipped:  # Its condition is looked at again.
                plan.tasks.append(name)
            continue
        redone.add(name)
        items = spec.tasks[name].for_each
        has_the_same_items = items == old_tasks.get(name, {}).get("for_each")
        if items and has_the_same_items:
            plan.items[name] = _items_to_keep(name, items.strip("{}"), changed_needs, plan, set(steps))
            plan.items[name] -= {message.item for message in run.needed_skips if only_failed and message.task == name}
        if run.needed_skips and only_failed and name in steps and has_the_same_items and not has_another_tool:
            only_its_items_change = not items or changed_needs <= {items.strip("{}").partition(".")[0]}
            if only_its_items_change and not (items and name in with_failures):
                earlier[earlier_step(name)] = steps[name]

    files = {name: content for name, content in store.files(run.id).items() if not is_upload(name)}
    return Reused(
        steps={name: result for name, result in steps.items() if plan.keeps_step(name)} | earlier,
        events=[notice(_describe(run, plan), avatar="♻️"), *_events(run, plan)],
        files=files if plan.tasks or plan.items else {},
    )


def _items_to_keep(task: str, source: str, changed_needs: set[str], plan: _Plan, steps: set[str]) -> set[int]:
    """The items that were done, and whose value is the same. A for_each over another keeps that one's order."""
    done = {item for item in range(MAX_ITEMS) if item_step(task, item) in steps}
    if not changed_needs:
        return done
    if changed_needs == {source}:
        return done & plan.items.get(source, set())
    return set()


def _events(run: StoredRun, plan: _Plan) -> list[Event]:
    """What the agents said about the work that is kept. Its cost stays with the earlier run."""
    events: list[Event] = []
    for event in run.events:
        if isinstance(event, TaskFinished) and event.task in plan.tasks:
            events.append(event.model_copy(update={"reused_from": run.id}))
        elif isinstance(event, TaskStarted | Message | ToolCalled) and plan.keeps(event.task, event.item):
            events.append(event)
    return events


def _describe(run: StoredRun, plan: _Plan) -> str:
    parts = [*plan.tasks, *(f"{counted(len(items), 'item')} of {task}" for task, items in plan.items.items() if items)]
    if parts:
        return f"Reused from the run {run.id}, as they were: {', '.join(parts)}."
    return f"This adds what the run {run.id} lacks." if run.needed_skips else "Nothing could be reused."
