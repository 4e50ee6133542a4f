"""Changes to a crew file that keep its comments and layout, and saving it."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

from filelock import FileLock
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedSeq
from ruamel.yaml.scalarstring import LiteralScalarString

from crewroom.crewfile.comments import restore_comments
from crewroom.crewfile.loading import parse_crew
from crewroom.crewfile.yamlfile import KeyPath, YamlFile
from crewroom.errors import InputError
from crewroom.workspace import MAX_FILE_BYTES, crew_files, find_workspace, read_text, write_atomically


class EditableYaml:
    """The text of a YAML file, with edits that change no more of it than they must."""

    def __init__(self, text: str) -> None:
        self.text = text

    def set(self, location: KeyPath, value: Any) -> None:
        """Set the key at this location, or remove it if the value is None."""
        with self._editing() as parent:
            for key in location[:-1]:
                if parent.get(key) is None:
                    parent[key] = {}
                parent = parent[key]
            if value is None:
                parent.pop(location[-1], None)
            else:
                parent[location[-1]] = _styled(value, parent)

    def move_up(self, section: str, name: str) -> None:
        with self._editing() as data:
            position = list(data[section]).index(name)
            data[section].insert(max(position - 1, 0), name, data[section][name])

    @contextmanager
    def _editing(self) -> Iterator[Any]:
        """Yield the data to change, and then write it back to `text`."""
        YamlFile(self.text, "The crew")  # Refuses what is broken or past the limits.
        indents = re.findall(r"(?m)^ +(?=\w)", self.text)
        yaml = YAML()
        yaml.preserve_quotes = True
        yaml.width = 4096  # Long lines stay whole.
        yaml.indent(mapping=min(map(len, indents), default=2), sequence=4, offset=2)

        data = yaml.load(self.text) or {}
        yield data

        written = io.StringIO()
        yaml.dump(data, written)
        self.text = restore_comments(self.text, written.getvalue())


def template(name: str) -> str:
    """A small crew whose comments teach the format."""
    text = files("crewroom.crewfile").joinpath("new_crew.yaml").read_text(encoding="utf-8")
    title = re.sub("[_-]", " ", name).strip().capitalize()
    return text.replace("NAME", name).replace("TITLE", title)


def new_crew_path(name: str) -> Path:
    """Where a new crew of this name goes. A name that is taken or not allowed raises InputError."""
    if not re.fullmatch(r"[A-Za-z][\w-]{0,63}", name, re.ASCII):
        raise InputError("A crew's name is up to 64 letters, digits, '_' and '-', and starts with a letter.")
    if name.lower() in map(str.lower, crew_files()):
        raise InputError(f"There is a crew '{name}' already. Choose another name.")
    return find_workspace() / "crews" / f"{name}.yaml"


def save_crew(name: str, text: str, as_opened: str | None) -> Path:
    """Validate a crew, and write it to the workspace. A bundled crew gets a copy there.

    `as_opened` is the text that the edit began from, or None for a new crew.
    """
    if len(text.encode()) > MAX_FILE_BYTES:
        raise InputError(f"The crew is over the limit of {MAX_FILE_BYTES // 1000} kB.")
    parse_crew(text, name, f"{name}.yaml")

    folder = find_workspace() / "crews"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock"):
            current = None if as_opened is None else crew_files().get(name)
            if current and read_text(current) != as_opened:
                raise InputError(
                    f"{current} was changed meanwhile. Copy your text, discard the changes, and redo them."
                )
            path = folder / current.name if current else new_crew_path(name)
            write_atomically(path, text)
    except OSError as error:
        raise InputError(f"The crew cannot be saved in {folder}: {error.strerror}.") from None
    return path


def _styled(value: Any, parent: Any) -> Any:
    """The value as a person would write it: a list in brackets, and several lines as a block where one can stand."""
    if isinstance(value, list):
        sequence = CommentedSeq(value)
        sequence.fa.set_flow_style()
        return sequence
    is_inside_braces = hasattr(parent, "fa") and parent.fa.flow_style()
    if isinstance(value, str) and "\n" in value and not is_inside_braces:
        return LiteralScalarString(value)
    return value
