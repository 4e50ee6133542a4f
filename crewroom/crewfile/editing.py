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

from crewroom.crewfile.loading import parse_crew
from crewroom.crewfile.yamlfile import Place, YamlFile
from crewroom.errors import InputError
from crewroom.workspace import MAX_FILE_BYTES, crew_files, find_workspace, read_text, write_atomically


class EditableYaml:
    def __init__(self, text: str) -> None:
        self.text = text

    def set(self, place: Place, value: Any) -> None:
        """None removes the key."""
        with self._editing() as parent:
            for key in place[:-1]:
                if parent.get(key) is None:
                    parent[key] = {}
                parent = parent[key]
            if value is None:
                parent.pop(place[-1], None)
            else:
                parent[place[-1]] = _styled(value, parent)

    def move_up(self, section: str, name: str) -> None:
        with self._editing() as data:
            position = list(data[section]).index(name)
            data[section].insert(max(position - 1, 0), name, data[section][name])

    @contextmanager
    def _editing(self) -> Iterator[Any]:
        YamlFile(self.text, "The crew")  # Refuses what is broken or past the limits.
        yaml, written = YAML(), io.StringIO()
        yaml.preserve_quotes, yaml.width = True, 4096
        yaml.indent(mapping=len(min(re.findall(r"(?m)^ +(?=\w)", self.text), default="  ")), sequence=4, offset=2)
        data = yaml.load(self.text) or {}
        yield data
        yaml.dump(data, written)
        self.text = _with_comments_in_place(self.text, written.getvalue())


def template(name: str) -> str:
    """A small crew whose comments teach the format."""
    text = files("crewroom.crewfile").joinpath("new_crew.yaml").read_text(encoding="utf-8")
    return text.replace("NAME", name).replace("TITLE", re.sub("[_-]", " ", name).strip().capitalize())


def new_crew_path(name: str) -> Path:
    if not re.fullmatch(r"[A-Za-z][\w-]{0,63}", name, re.ASCII):
        raise InputError("A crew's name is up to 64 letters, digits, '_' and '-', and starts with a letter.")
    if name.lower() in map(str.lower, crew_files()):
        raise InputError(f"There is a crew '{name}' already. Choose another name.")
    return find_workspace() / "crews" / f"{name}.yaml"


def save_crew(name: str, text: str, as_opened: str | None) -> Path:
    """`as_opened` is the text that the edit began from, or None for a new crew. A bundled crew gets a copy."""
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
    if isinstance(value, list):
        value = CommentedSeq(value)
        value.fa.set_flow_style()
    elif isinstance(value, str) and "\n" in value and not (hasattr(parent, "fa") and parent.fa.flow_style()):
        return LiteralScalarString(value)
    return value


def _with_comments_in_place(old: str, new: str) -> str:
    """ruamel.yaml ties a comment line to the key above it, and drops or moves it with that key."""
    lines, old_lines = new.splitlines(), old.splitlines()
    data = YamlFile(new, "The crew").data
    for number, line in enumerate(old_lines):
        if not line.lstrip().startswith("#"):
            continue
        below = [later for later in old_lines[number:] if later.strip()[:1] not in ("", "#")]
        anchor = next((later for later in below if lines.count(later) == 1), None)
        is_its_heading = anchor and anchor == below[0] and _indent(anchor) == _indent(line) and lines.count(line) == 1
        if is_its_heading or line.strip() not in map(str.strip, lines):
            rest = [other for other in lines if other != line]
            place = rest.index(anchor) if anchor else len(rest)
            attempt = [*rest[:place], line, *rest[place:]]
            is_apart = line not in lines or _keys_in(attempt[:place]) != _keys_in(lines[: lines.index(line)])
            if is_apart and _reads_as(attempt, data) and _is_comment(old_lines, number):
                lines = attempt
    return "\n".join(lines) + "\n"


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _keys_in(lines: list[str]) -> int:
    return sum(line.strip()[:1] not in ("", "#") for line in lines)


def _reads_as(lines: list[str], data: Any) -> bool:
    return bool(YamlFile("\n".join(lines) + "\n", "The crew").data == data)


def _is_comment(lines: list[str], number: int) -> bool:
    """Not a Markdown heading in a prompt."""
    return _reads_as(lines[:number] + lines[number + 1 :], YamlFile("\n".join(lines) + "\n", "The crew").data)
