"""The documents in an agent's knowledge folder."""

from functools import lru_cache
from pathlib import Path

from crewroom.errors import InputError
from crewroom.knowledge.reading import MAX_BYTES, MAX_CHARACTERS, SUFFIXES, read_pages
from crewroom.workspace import find_workspace

_MAX_FILES = 500


def read_folder(name: str) -> tuple[dict[str, list[str]], list[str]]:
    """Each document's pages by its name, and a line on all that was left out. `name` may also be one file."""
    folder = find_workspace() / Path(name).expanduser()
    paths = _documents_in(folder)
    if not paths:
        return {}, [f"The knowledge folder {name} has no text, Markdown, HTML or PDF file."]

    documents = {}
    problems = []
    length = 0
    for index, (label, path) in enumerate(paths.items()):
        if index == _MAX_FILES or length > MAX_CHARACTERS:
            limit = f"{_MAX_FILES} files or {MAX_CHARACTERS:,} characters"
            problems.append(f"{name} is over the limit of {limit}. {path.name} and those after it are left out.")
            break
        try:
            documents[label] = _read_file(path, path.stat().st_mtime_ns)
        except (InputError, OSError) as error:
            problems.append(str(error))
        else:
            length += sum(map(len, documents[label]))
    return documents, problems


def _documents_in(folder: Path) -> dict[str, Path]:
    if folder.is_file():
        found = {folder.name: folder}
    else:
        found = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("[!.]*"))}
    return {label: path for label, path in found.items() if path.suffix.lower() in SUFFIXES and path.is_file()}


@lru_cache(maxsize=_MAX_FILES)
def _read_file(path: Path, _modified: int) -> list[str]:
    """The file's pages. Its time is only there for the cache."""
    with path.open("rb") as file:
        return read_pages(path.name, file.read(MAX_BYTES + 1))
