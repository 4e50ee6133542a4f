"""Puts comment lines back after an edit. ruamel.yaml ties one to the key above it, and drops or moves it with that."""

from typing import Any

from crewroom.crewfile.yamlfile import YamlFile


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
