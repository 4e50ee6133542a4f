"""Gives a run's outcome on stdout or in a file."""

import os
import shlex
from pathlib import Path

from crewroom.cli.json_output import to_json
from crewroom.cli.terminal import output, tell
from crewroom.engine.events import with_missing
from crewroom.errors import InputError
from crewroom.news.edition.model import as_edition
from crewroom.news.edition.render import Format
from crewroom.publish.exports import as_document, as_word_file
from crewroom.runs.record import StoredRun
from crewroom.settings import load_settings
from crewroom.toolkit.output_files import TABLE_FORMATS, as_file

_FORMATS: dict[str, Format] = {".md": "md", ".markdown": "md", ".html": "html", ".htm": "html", ".txt": "txt"}


def check_output_file(file: Path | None) -> None:
    """Refuse a file that cannot be written, before a run's minutes are spent on it."""
    if not file:
        return
    if file.suffix.lower() not in (*_FORMATS, *TABLE_FORMATS, ".json", ".docx"):
        raise InputError(f"-o {file}: the name must end in .md, .html, .docx, .txt, .json, .csv, .tsv or .xlsx.")
    if file.is_dir() or not file.parent.is_dir() or not os.access(file.parent, os.W_OK):
        raise InputError(f"-o {file}: name a file in a folder that exists and can be written to.")


def output_result(run: StoredRun, as_json: bool, file: Path | None) -> None:
    """Print or write the run's result or record. If it has no result, say why and what to do."""
    if run.status == "waiting":
        tell(f'Approve with `crewroom answer {run.id}`, or ask for a change with `crewroom answer {run.id} "TEXT"`.')
        tell("With --text TEXT your own text takes the draft's place, and --reject ends the run.")
    elif run.status != "done":
        tell(run.error or f"The run is {run.status}, so it has no result. `crewroom resume {run.id}` goes on with it.")
    if run.status == "failed" and run.offer:
        values = {name: value if isinstance(value, list) else [value] for name, value in run.offer.inputs.items()}
        flags = [f"--{name} {shlex.quote(str(value))}" for name in values for value in values[name]]
        tell(f"{run.offer.label}: {' '.join(flags)}")

    if as_json:
        output(to_json(run.record()))
    elif run.status == "done" and not file:
        output(_rendered(run, "txt"))
    if file:
        _write(run, file)


def _write(run: StoredRun, file: Path) -> None:
    suffix = file.suffix.lower()
    if suffix == ".json":
        content = to_json(run.record()).encode()
    elif run.status != "done":
        return
    elif suffix == ".docx":
        content = as_word_file(load_settings(), run)
    elif suffix in TABLE_FORMATS:
        content = as_file(file.name, run.result)
    else:
        content = _rendered(run, _FORMATS[suffix]).encode()

    try:
        file.write_bytes(content)
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}. Nothing is lost: use `crewroom show {run.id} -o FILE`.") from None
    tell(f"Wrote {file}.")


def _rendered(run: StoredRun, file_format: Format) -> str:
    if file_format != "txt" or as_edition(run.result):
        return as_document(load_settings(), run, file_format)
    return str(with_missing(run.result, run.missing)) if isinstance(run.result, str) else to_json(run.result)
