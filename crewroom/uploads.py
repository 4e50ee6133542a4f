"""Files that a person gives to one run. They are stored with it, and its inputs name them as upload:NAME."""

from collections.abc import Iterable, Mapping
from typing import Any

from crewroom.errors import InputError
from crewroom.text import one_line

PREFIX = "upload:"
MAX_UPLOADS = 20
MAX_UPLOAD_BYTES = 20_000_000
_MAX_NAME_LENGTH = 100

Uploads = Mapping[str, bytes]  # The content of each file, by the entry that names it.


def as_uploads(files: Iterable[tuple[str, bytes]]) -> dict[str, bytes]:
    """Give each file an entry of its own. An InputError names one that is empty or too large."""
    uploads: dict[str, bytes] = {}
    for given_name, content in files:
        name = one_line(given_name).replace("\\", "/").rpartition("/")[2][-_MAX_NAME_LENGTH:].strip() or "file"
        if not content:
            raise InputError(f"The file {name} is empty.")
        if len(content) > MAX_UPLOAD_BYTES:
            raise InputError(f"The file {name} is over the limit of {MAX_UPLOAD_BYTES // 1_000_000} MB.")
        if len(uploads) == MAX_UPLOADS:
            raise InputError(f"A run takes up to {MAX_UPLOADS} files, and {name} is one too many.")

        entry = PREFIX + name
        copy = 1
        while entry in uploads:
            copy += 1
            entry = f"{PREFIX}({copy}) {name}"
        uploads[entry] = content
    return uploads


def is_upload(entry: str) -> bool:
    return entry.startswith(PREFIX)


def file_name(entry: str) -> str:
    return entry.removeprefix(PREFIX)


def uploads_named_in(inputs: Mapping[str, Any]) -> list[str]:
    """The entries of a run's lists that stand for uploads."""
    lists = [value for value in inputs.values() if isinstance(value, list)]
    return [entry for entries in lists for entry in entries if isinstance(entry, str) and is_upload(entry)]
