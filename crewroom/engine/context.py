"""The `crewroom.Context` that a tool gets in a run. toolkit/context.py says what each method is for."""

import hashlib
import re
from collections.abc import Callable, Iterable
from typing import Any

from pydantic import BaseModel

from crewroom.crewfile.files import with_files_read
from crewroom.crewfile.inputs import resolve_inputs
from crewroom.crewfile.loading import load_listed_crew
from crewroom.engine.events import Link, Previewed, Skipped
from crewroom.engine.state import Step
from crewroom.engine.tracing import tool_text, tracing
from crewroom.errors import InputError, OutcomeUnknown, RunError, RunStopped
from crewroom.toolkit.context import Context, Prompt
from crewroom.toolkit.results import as_json_data
from crewroom.toolkit.tool import Tool
from crewroom.uploads import file_name

_MAX_FILE_BYTES = 20_000_000
_MAX_CREW_DEPTH = 3
_CREW_MARK = "/crew "


class ToolContext(Context):
    """One call of a tool, in a step. With `holds_messages`, what the tool says waits for the task's callback."""

    def __init__(self, step: Step, may_read_files: bool, fallback_reason: str = "", holds_messages: bool = False):
        self.run_id = step.run.id
        self.owner = step.run.owner
        self.settings = step.run.settings
        self.model_is_local = step.model.is_local
        self.model_can_judge = step.model.can_judge
        self.fallback_reason = fallback_reason
        self.earlier_result = step.earlier_result
        self.step = step
        self._log = step.run.log
        self._may_read_files = may_read_files
        self._holds_messages = holds_messages

    def call(self, tool: Tool, arguments: dict[str, Any], shown: dict[str, Any] | None = None) -> Any:
        """`shown` is for the trace: the arguments without their secrets."""
        with tracing(self.step, "tool", tool.name, tool_text(shown or arguments)) as traced:
            result = tool.call(arguments, self, self._may_read_files, self.step.run.settings.tool_timeout)
            traced.answer = tool_text(result)
        return result

    @property
    def is_stopped(self) -> bool:
        try:
            self._log.raise_if_stopped()
        except RunStopped:
            return True
        return False

    def say(
        self,
        text: str,
        *,
        heading: str = "",
        links: Iterable[tuple[str, str]] = (),
        note: str = "",
        data: Any = None,
        markdown: bool = False,
    ) -> None:
        data = as_json_data(data)
        listed = [Link(title=title, url=url) for title, url in links]
        message = self.step.message(
            str(text), kind=_kind_of(data), heading=heading, links=listed, note=note, data=data, is_markdown=markdown
        )
        self.step.has_spoken = True
        if self.step.is_quiet or (not message.text and data is None):
            return
        if self._holds_messages:
            self.step.held_messages.append(message)
        else:
            self._log.emit(message)

    def skip(self, what: str, reason: str, *, is_needed: bool = False) -> None:
        skipped = Skipped(what=str(what), reason=str(reason), is_needed=is_needed)
        self._log.emit(self.step.message(f"Skipped {what}: {reason}", kind="notice", skipped=skipped))

    def preview(self, data: Any) -> None:
        self._log.emit(Previewed(**self.step.where, data=as_json_data(data)))

    def attach(self, name: str, content: str | bytes, *, hidden: bool = False) -> None:
        name = _safe_file_name(name)
        if isinstance(content, str):
            content = content.encode(errors="replace")
        if len(content) > _MAX_FILE_BYTES:
            raise RunError(f"The file {name} is over the limit of {_MAX_FILE_BYTES // 1_000_000} MB.")
        self._log.attach(name, content)
        if not hidden:
            self._log.emit(self.step.message(f"Saved {name} with the run.", kind="file", data={"name": name}))

    def read_upload(self, entry: str) -> bytes:
        if entry not in self.step.run.uploads:
            raise RunError(f"The run has no uploaded file '{file_name(entry)[:100]}'.")
        return self.step.run.uploads[entry]

    def ask(self, prompt: Prompt, output: type[BaseModel] | None = None) -> Any:
        from crewroom.engine import llm  # noqa: PLC0415  CrewAI is slow to import, and a tool tried alone may not ask.

        return llm.complete(self.step, prompt, output)

    def once(self, what: str, act: Callable[[], Any]) -> Any:
        saved = self.step.run.saved_steps
        digest = hashlib.sha256(f"{self.step.name} {what}".encode()).hexdigest()
        begun = f"/once/{digest}"  # Not under the task, whose steps may be forgotten.
        done = f"{begun}/result"
        if done in saved:
            return saved[done]
        again = f"Look whether it did. `crewroom rerun {self.run_id} --failed` does it again."
        if begun in saved:
            raise OutcomeUnknown(f"{what} was begun, and its {OutcomeUnknown.IN_WORDS} {again}")

        self.step.save(begun, None)
        try:
            result = as_json_data(act())
        except OutcomeUnknown as error:
            raise OutcomeUnknown(f"{error} Its {OutcomeUnknown.IN_WORDS} {again}") from None
        except RunError:
            self._log.forget_steps(begun)
            del saved[begun]
            raise
        self.step.save(done, result)
        return result

    def run_crew(self, crew: str, /, **inputs: Any) -> Any:
        self.step.crews_run += 1
        return self.run_numbered_crew(crew, inputs, self.step.crews_run)

    def run_numbered_crew(self, name: str, given: dict[str, Any], number: int) -> Any:
        """Run a crew in this run's log and under its budget. The number sets its saved steps apart."""
        if self.step.name.count(_CREW_MARK) >= _MAX_CREW_DEPTH:
            raise RunError(f"Crews may run one another {_MAX_CREW_DEPTH} deep, and {name} would be deeper.")
        try:
            crew = load_listed_crew(name)
            named, uploads = resolve_inputs(crew.spec, crew.toolbox, given, self._may_read_files, self.step.run.uploads)
            inputs = with_files_read(crew.spec, named, uploads)
        except InputError as error:
            raise RunError(str(error)) from None
        run = self.step.run
        return run.kick_off(run, crew, inputs, f"{self.step.name}{_CREW_MARK}{number}/", self._may_read_files)


def _kind_of(data: Any) -> str:
    """The kind of a message with this data, by which a front end picks its renderer."""
    if isinstance(data, dict) and data.get("kind") in ("chart", "edition"):
        return str(data["kind"])
    return "text" if data is None else "data"


def _safe_file_name(name: str) -> str:
    last_part = re.split(r"[/\\]", name)[-1]
    return re.sub(r"[^\w .()+-]", "_", last_part).strip(". ")[-100:] or "file"
