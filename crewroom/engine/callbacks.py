"""CrewAI's task callbacks. They post each agent's output to the run log, from which the chat reads, and save it."""

import json
from functools import partial
from typing import Any

import crewroom.crewai_patches  # noqa: F401

from crewai import TaskOutput

from crewroom.crewfile.placeholders import fill_text
from crewroom.crewfile.spec import TaskSpec
from crewroom.engine.context import ToolContext
from crewroom.engine.events import ApprovalWanted, ItemFinished, TaskFinished
from crewroom.engine.failed_items import describe_failures, failed_items
from crewroom.engine.memory import memorise
from crewroom.engine.state import CrewState, Job, Step
from crewroom.engine.tools import open_tool
from crewroom.errors import RunPaused
from crewroom.models.local.weights import reporting_downloads
from crewroom.toolkit.results import as_text

_SHOWN_CHARACTERS = 4000  # Of a tool's result, which can be whole articles.


def on_task_done(crew: CrewState, output: TaskOutput) -> None:
    """The callback of every task."""
    name = str(output.name)
    outcome = crew.outcomes.get(name)
    if not outcome:
        return  # The task was skipped, or replayed.
    task = crew.spec.tasks[name]
    log = crew.run.log

    if outcome.job:
        post_output(task, outcome.job)
    step = crew.step(name, f"{outcome.step_name}/item 0")
    failed = failed_items(name, outcome.result) if task.for_each else []
    if failed:
        step.notify(describe_failures(failed, len(outcome.result)))
    if outcome.needs_approval:
        question = ApprovalWanted(task=name, step=f"{outcome.step_name}/answer")
        log.save_step(outcome.step_name, [outcome.result, outcome.fallback_reason], question)
        raise RunPaused

    if task.output_file:
        _attach(step, fill_text(task.output_file, crew.results), outcome.result)
    if task.callback:
        own_step = Step(crew.run, step.agent, name, None, f"{outcome.step_name}/callback")
        tool = open_tool(crew.run, task.callback)
        ToolContext(own_step, crew.may_read_files).call(tool, {"output": as_text(outcome.result)})
    if not task.run and not outcome.fallback_reason:
        with reporting_downloads(partial(crew.run.report_progress, name)):
            memorise(crew, step, as_text(outcome.result))
    finished = TaskFinished(task=name, fallback=outcome.fallback_reason, failed_items=failed)
    log.save_step(crew.prefix + name, outcome.result, finished)


def on_item_done(task: TaskSpec, job: Job, count: int, _output: TaskOutput) -> None:
    """The callback of each item of a `for_each`."""
    post_output(task, job)
    event = ItemFinished(**job.step.where, of=count, fallback=job.fallback_reason)
    job.step.run.log.save_step(job.step.name, job.output, event)


def on_item_failed(job: Job, count: int) -> None:
    step = job.step
    assert step.item is not None
    error = step.run.settings.redact(str(job.error))
    step.notify(f"Skipped item {step.item + 1}: {error}")
    step.run.log.emit(ItemFinished(**step.where, of=count, fallback=job.fallback_reason, error=error))


def post_output(task: TaskSpec, job: Job) -> None:
    """Post a job's output as its agent's message, unless a tool has put it in its own words."""
    if task.quiet:
        return
    step = job.step
    for message in step.held_messages:
        step.run.log.emit(message)
    if step.has_spoken:
        return

    text = _readable(job.output)
    if task.run and len(text) > _SHOWN_CHARACTERS:
        text = f"{text[:_SHOWN_CHARACTERS]}…"
    note = f"This is not the model's answer, because {job.fallback_reason}." if job.fallback_reason else ""
    is_markdown = _is_prose(job.output)
    step.run.log.emit(step.message(text or "Done.", note=note, is_markdown=is_markdown))


def _is_prose(output: Any) -> bool:
    """Whether the output reads as text. Nested data reads as JSON, whose signs are no Markdown."""
    values = output.values() if isinstance(output, dict) else [output]
    entries = [entry for value in values for entry in (value if isinstance(value, list) else [value])]
    return not any(isinstance(entry, dict | list) for entry in entries)


def _readable(output: Any) -> str:
    """The output as text, with a line for each field of a typed answer."""
    if not isinstance(output, dict):
        return as_text(output)
    lines = []
    for name, value in output.items():
        text = as_text(value)
        if isinstance(value, list) or "\n" in text:
            lines.append(f"{name}:\n{text}\n")  # Without the empty line, the next field would join a list.
        else:
            lines.append(f"{name}: {text}")
    return "\n".join(lines).rstrip()


def _attach(step: Step, name: str, result: Any) -> None:
    is_json = isinstance(result, dict) or (name.lower().endswith(".json") and not isinstance(result, str))
    content = json.dumps(result, ensure_ascii=False, indent=2) if is_json else as_text(result)
    ToolContext(step, may_read_files=False).attach(name, content)
