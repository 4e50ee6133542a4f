"""A file of test cases: each has a crew's inputs, and what its result has to meet."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, JsonValue, ValidationError

from crewroom.crewfile.inputs import default_of, describe_input, resolve_inputs
from crewroom.crewfile.loading import Crew
from crewroom.crewfile.placeholders import names_in
from crewroom.crewfile.spec import CrewSpec, Text, ToolCall, is_choices
from crewroom.crewfile.validation import shape_problems
from crewroom.crewfile.yamlfile import YamlFile, to_yaml
from crewroom.errors import InputError, WrongState, unknown
from crewroom.records import as_records
from crewroom.runs.record import StoredRun
from crewroom.toolkit.results import as_text
from crewroom.uploads import Uploads, file_name
from crewroom.workspace import find_workspace, read_text, write_atomically

_MAX_EXAMPLE_LENGTH = 1500


class Expectations(BaseModel):
    """All of these have to hold. With none, the run only has to finish."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    contains: Annotated[list[Text], BeforeValidator(lambda given: given if isinstance(given, list) else [given])] = []
    fields: dict[str, JsonValue] = {}
    check: ToolCall | None = None
    rubric: Text | None = None


class Case(BaseModel):
    """One entry of the file."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    name: str = ""
    inputs: dict[str, Any] = {}
    expect: Expectations = Expectations()


def cases_path(crew: str) -> Path:
    """Where the pages keep a crew's cases."""
    return find_workspace() / "evals" / f"{crew}.yaml"


def parse_cases(text: str, path: Path, crew: Crew) -> list[Case]:
    """The cases, each with a name. An InputError has every error, so that none is found after paying for others."""
    file = YamlFile(text, str(path))
    if not isinstance(file.data, list) or not file.data:
        raise InputError(file.locate((), "expected a list of cases, such as `- {inputs: {}, expect: {contains: x}}`."))

    cases = []
    problems = []
    for index, data in enumerate(file.data):
        try:
            case = Case.model_validate(data)
            case.inputs = _with_paths_from(path.parent, crew.spec, case.inputs)
            inputs, _uploads = resolve_inputs(crew.spec, crew.toolbox, case.inputs, may_read_files=True)
        except ValidationError as error:
            problems += [file.locate((index, *where), problem) for where, problem in shape_problems(error, Case)]
        except InputError as error:
            problems.append(file.locate((index, "inputs"), str(error)))
        else:
            problems += [file.locate((index, "expect", "check"), one) for one in _check_problems(case, crew)]
            described = (describe_input(crew.spec.inputs[name], value) for name, value in inputs.items())
            case.name = case.name or next(described, "")[:40] or f"Case {index + 1}"
            cases.append(case)
    if problems:
        raise InputError("\n".join(problems))
    return cases


def save_as_case(run: StoredRun, spec: CrewSpec, uploads: Uploads, path: Path) -> None:
    """Add a case that expects what the run gave. Its files are saved in a folder beside the cases."""
    if run.status != "done" or run.is_partial:
        raise WrongState(f"The run {run.id} did not finish all its work, so it is no example to go by.")
    earlier = read_text(path).rstrip() if path.exists() else ""
    folder = Path(f"{path.stem}-files", run.id)

    def as_given(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(as_given, value))
        return (folder / file_name(value)).as_posix() if isinstance(value, str) and value in uploads else value

    declared = {name: value for name, value in run.inputs.items() if name in spec.inputs}
    inputs = {name: as_given(value) for name, value in declared.items() if value != default_of(spec.inputs[name])}
    added = to_yaml([{"name": run.name or run.title, "inputs": inputs, "expect": _expected(run.result, spec)}])
    text = f"{earlier}\n{added}".lstrip("\n")
    try:
        is_a_list = isinstance(YamlFile(text, str(path)).data, list)
    except InputError:
        is_a_list = False
    if not is_a_list:
        raise InputError(f"No case can be added to {path}: it has to be a list, each case starting a line with '- '.")

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        for entry, content in uploads.items():
            (path.parent / folder).mkdir(parents=True, exist_ok=True)
            (path.parent / folder / file_name(entry)).write_bytes(content)
        write_atomically(path, text)
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}.") from None


def _expected(result: Any, spec: CrewSpec) -> dict[str, Any]:
    """The fields that another good run would give again, or else a rubric: free text differs each time."""
    exact = {
        name
        for task in spec.tasks.values()
        for name, kind in (task.output or {}).items()
        if is_choices(kind) or kind in ("boolean", "integer")
    }
    if isinstance(result, dict):
        fields = {name: value for name, value in result.items() if name in exact}
    else:
        records = as_records(result)
        columns = records[0] if records else {}
        fields = {name: [record[name] for record in records] for name in columns if name in exact}
    if fields:
        return {"fields": fields}
    example = re.sub(r"\s+", " ", as_text(result))[:_MAX_EXAMPLE_LENGTH]
    return {"rubric": f"It makes the same main points as this, in any words: {example}"}


def _with_paths_from(folder: Path, spec: CrewSpec, inputs: dict[str, Any]) -> dict[str, Any]:
    """The inputs, with each file's path taken from the folder of the cases, if the file is there."""

    def located(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(located, value))
        # os.path, because pathlib raises for a name that is too long.
        return str(folder / value) if isinstance(value, str) and os.path.isfile(folder / value) else value  # noqa: PTH113

    with_files = {name for name, declared in spec.inputs.items() if declared.takes_files or declared.uploads}
    return {name: located(value) if name in with_files else value for name, value in inputs.items()}


def _check_problems(case: Case, crew: Crew) -> Iterator[str]:
    check = case.expect.check
    if not check:
        return
    if problem := crew.toolbox.problem_with(check.run):
        yield problem
    known = {"answer", *case.inputs}
    yield from (unknown("placeholder", name, known) for name in names_in(check.arguments) if name not in known)
