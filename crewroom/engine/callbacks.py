"""CrewAI's task callbacks. They post each agent's output to the run log, from which the chat reads, and save it."""

from functools import partial
from typing import Any

import crewroom.crewai_patches  # noqa: F401

from crewai import TaskOutput

from crewroom.crewfile.placeholders import fill_text
from crewroom.crewfile.spec import Approval, TaskSpec
from crewroom.engine.context import ToolContext
from crewroom.engine.events import (
    ApprovalWanted,
    ItemFinished,
    Message,
    TaskFinished,
    describe_failures,
    failed_items,
    with_missing,
)
from crewroom.engine.memory import memorise
from crewroom.engine.state import CrewState, Job, Step, item_step
from crewroom.engine.tools import open_tool
from crewroom.errors import RunPaused
from crewroom.models.local.weights import reporting_downloads
from crewroom.records import as_records, is_table, shortened, to_markdown_table
from crewroom.toolkit.output_files import FORMATS_NOT_WRITTEN, TABLE_FORMATS, as_file
from crewroom.toolkit.results import as_markdown, as_text

_SHOWN_CHARACTERS = 4000  # Of a tool's result, which can be whole articles.
_SHOWN_ROWS = 100
_SHOWN_CELL = 300


def on_task_done(crew: CrewState, output: TaskOutput) -> None:
    """The callback of every task."""
    name = str(output.name)
    outcome = crew.outcomes.get(name)
    if not outcome:
        return  # The task was skipped, or replayed.
    task = crew.spec.tasks[name]
    log = crew.run.log
    cause, reason = outcome.fallback

    if outcome.job:
        post_output(task, outcome.job)
    step = crew.step(name, item_step(outcome.step_name, 0))
    failed = failed_items(name, outcome.result) if task.for_each else []
    if failed:
        step.notify(describe_failures(failed, len(outcome.result)))
    if outcome.needs_approval:
        shared = task.human_input.model_dump() if isinstance(task.human_input, Approval) else {}
        question = ApprovalWanted(task=name, step=f"{outcome.step_name}/answer", **shared)
        log.save_step(outcome.step_name, [outcome.result, reason, cause], question)
        raise RunPaused

    if task.output_file:
        file_name = fill_text(task.output_file, crew.results)
        is_data = file_name.lower().endswith((*TABLE_FORMATS, ".json", ".jsonl"))
        content = outcome.result if is_data else with_missing(outcome.result, crew.missing_before(name))
        file = as_file(file_name, crew.run.settings.redact_result(content))  # In a zipped file, none could be found.
        ToolContext(step, may_read_files=False).attach(file_name, file)
        if file_name.lower().endswith(FORMATS_NOT_WRITTEN):
            step.notify(f"{file_name} holds plain text, as Crewroom cannot write that format. Use .docx or .xlsx.")
    if task.callback:
        own_step = Step(crew.run, step.agent, name, None, f"{outcome.step_name}/callback")
        tool = open_tool(crew.run, task.callback)
        ToolContext(own_step, crew.may_read_files).call(tool, {"output": as_text(outcome.result)})
    if not task.run and not cause:
        with reporting_downloads(partial(crew.run.report_progress, name)):
            memorise(crew, step, as_text(outcome.result))
    finished = TaskFinished(task=name, fallback=reason, fallback_cause=cause, failed_items=failed)
    log.save_step(crew.prefix + name, outcome.result, finished)


def on_item_done(task: TaskSpec, job: Job, count: int, _output: TaskOutput) -> None:
    """The callback of each item of a `for_each`."""
    post_output(task, job)
    event = ItemFinished(**job.step.where, of=count, fallback=job.fallback.reason, fallback_cause=job.fallback.cause)
    job.step.run.log.save_step(job.step.name, job.output, event)


def on_item_failed(job: Job, count: int) -> None:
    step = job.step
    assert step.item is not None
    error = step.run.settings.redact(str(job.error))
    step.notify(f"Skipped item {step.item + 1}: {error}")
    cause, reason = job.fallback
    step.run.log.emit(ItemFinished(**step.where, of=count, fallback=reason, fallback_cause=cause, error=error))


def post_output(task: TaskSpec, job: Job) -> None:
    """Post a job's output as its agent's message, unless a tool has put it in its own words."""
    if task.quiet:
        return
    step = job.step
    note = f"This is not the model's answer, because {job.fallback.reason}." if job.fallback.reason else ""
    if job.evidence:
        step.run.log.emit(_cited_message(job, job.evidence, note))
        return
    for message in step.held_messages:
        step.run.log.emit(message)
    if step.has_spoken or (job.posted is not None and job.posted == job.output):
        return

    text, is_markdown = readable(job.output)
    if task.run and len(text) > _SHOWN_CHARACTERS and not is_table(job.output):
        text = f"{text[:_SHOWN_CHARACTERS]}…"
    step.run.log.emit(step.message(text or "Done.", note=note, is_markdown=is_markdown))


def _cited_message(job: Job, evidence: dict[str, Any], note: str) -> Message:
    """The output as it is after `cite`. Of what a tool said about it before that, the heading and the note stay."""
    said = job.step.held_messages[-1] if job.step.held_messages else None
    listed_in_the_text = isinstance(job.output, str)
    return job.step.message(
        as_markdown(job.output),
        kind="cited",
        heading=said.heading if said else "",
        links=[] if listed_in_the_text else [source for source in evidence["sources"] if source["url"]],
        note=" ".join(filter(None, [said.note if said else note, evidence["note"]])),
        data={"sentences": evidence["sentences"]},
        is_markdown=True,
    )


def readable(output: Any) -> tuple[str, bool]:
    """The output as a message shows it, and whether that is Markdown. Records are a table, and a field is a line."""
    if is_table(output):
        return _short_table(output), True
    if not isinstance(output, dict):
        return as_text(output), _is_prose(output)
    lines = []
    for name, value in output.items():
        text = as_text(value)
        if is_table(value) or (isinstance(value, dict) and value):
            lines.append(f"{name}:\n\n{_short_table(value)}\n")
        elif isinstance(value, list) or "\n" in text:
            lines.append(f"{name}:\n{text}\n")  # Without the empty line, the next field would join a list.
        else:
            lines.append(f"{name}: {text}")
    return "\n".join(lines).rstrip(), all(map(_is_prose, output.values()))


def _is_prose(value: Any) -> bool:
    """Whether it reads as text or as a table. Other nested lists read as JSON, whose signs are no Markdown."""
    if is_table(value) or not isinstance(value, list):
        return True
    return not any(isinstance(entry, dict | list) for entry in value)


def _short_table(value: Any) -> str:
    records = as_records(value)
    shown = [{name: shortened(cell, _SHOWN_CELL) for name, cell in record.items()} for record in records[:_SHOWN_ROWS]]
    rest = f"\n\nThese are the first {len(shown)} of {len(records):,} rows." if len(records) > len(shown) else ""
    return to_markdown_table(shown) + rest if shown else ""
