"""A run's outcome on stdout or in a file."""

import html
import os
from pathlib import Path
from typing import Any

from crewroom.cli.terminal import output, tell, to_json
from crewroom.errors import InputError
from crewroom.news.edition.model import as_edition
from crewroom.news.edition.render import Format, render
from crewroom.runs.record import StoredRun
from crewroom.runs.store import RunStore
from crewroom.store.database import Database

_FORMATS: dict[str, Format] = {".md": "md", ".markdown": "md", ".html": "html", ".htm": "html", ".txt": "txt"}


def check_file(file: Path | None) -> None:
    """Called before a run, so that its minutes are not spent on a file that cannot be written."""
    if file and file.suffix.lower() not in (*_FORMATS, ".json"):
        raise InputError(f"-o {file}: the name must end in .md, .html, .txt or .json.")
    if file and (file.is_dir() or not file.parent.is_dir() or not os.access(file.parent, os.W_OK)):
        raise InputError(f"-o {file}: name a file in a folder that exists and can be written to.")


def deliver(run: StoredRun, as_json: bool, file: Path | None) -> None:
    if run.status == "waiting":
        tell(f'Approve with `crewroom answer {run.id}`, or ask for a change with `crewroom answer {run.id} "TEXT"`.')
    elif run.status != "done":
        tell(run.error or f"The run is {run.status}, so it has no result. `crewroom resume {run.id}` goes on with it.")
    if as_json:
        output(to_json(run.record()))
    elif run.status == "done" and not file:
        output(_result_as(run.result, "txt"))
    if file and (run.status == "done" or file.suffix.lower() == ".json"):
        suffix = _FORMATS.get(file.suffix.lower())
        try:
            file.write_text(_result_as(run.result, suffix) if suffix else to_json(run.record()), encoding="utf-8")
        except OSError as error:
            raise InputError(
                f"{file}: {error.strerror}. Nothing is lost: use `crewroom show {run.id} -o FILE`."
            ) from None
        tell(f"Wrote {file}.")


def save_files(database: Database, run: StoredRun, folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name in run.files:
            (folder / name).write_bytes(RunStore(database).download(run, name))
            tell(f"Wrote {folder / name}.")
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}.") from None


def _result_as(result: Any, suffix: Format) -> str:
    if edition := as_edition(result):
        return render(edition, suffix)
    text = result if isinstance(result, str) else to_json(result)
    if suffix == "html":
        return (
            f'<!doctype html>\n<meta charset="utf-8">\n<pre style="white-space: pre-wrap">{html.escape(text)}</pre>\n'
        )
    return text
