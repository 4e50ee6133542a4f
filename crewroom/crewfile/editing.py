"""Changes to a crew file that keep its comments and layout."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedSeq
from ruamel.yaml.scalarstring import LiteralScalarString

from crewroom.crewfile.yamlfile import KeyPath, YamlFile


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


def restore_comments(old: str, new: str) -> str:
    """The new text, with each comment line of the old one above the line that it was written for."""
    old_lines = old.splitlines()
    lines = new.splitlines()
    for index, line in enumerate(old_lines):
        if not line.lstrip().startswith("#"):
            continue
        restored = _with_comment(lines, line, below=_content(old_lines[index:]))
        if restored and _mean_the_same(restored, lines) and _is_comment(old_lines, index):
            lines = restored
    return "\n".join(lines) + "\n"


def _with_comment(lines: list[str], comment: str, below: list[str]) -> list[str] | None:
    """The lines with the comment in its place, or None if it needs no move. `below` is what used to follow it."""
    anchor = next((line for line in below if lines.count(line) == 1), None)
    is_heading = anchor is not None and anchor == below[0] and _indent(anchor) == _indent(comment)
    was_dropped = comment.strip() not in map(str.strip, lines)
    if not (was_dropped or (is_heading and lines.count(comment) == 1)):
        return None

    others = [line for line in lines if line != comment]
    position = others.index(anchor) if anchor else len(others)
    if comment in lines and _content(lines[: lines.index(comment)]) == _content(others[:position]):
        return None  # Only blank lines and other comments lie between.
    return [*others[:position], comment, *others[position:]]


def _is_comment(lines: list[str], index: int) -> bool:
    """Whether the file means the same without this line. A Markdown heading in a prompt starts with '#' too."""
    return _mean_the_same(lines[:index] + lines[index + 1 :], lines)


def _mean_the_same(lines: list[str], others: list[str]) -> bool:
    return bool(_data(lines) == _data(others))


def _data(lines: list[str]) -> Any:
    return YamlFile("\n".join(lines) + "\n", "The crew").data


def _content(lines: list[str]) -> list[str]:
    """The lines that are neither blank nor comments."""
    return [line for line in lines if line.strip() and not line.lstrip().startswith("#")]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
