"""YAML as plain data, with the line of each key. It can run no code."""

import io
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from ruamel.yaml import YAML, MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.tokens import ScalarToken, StreamStartToken

from crewroom.errors import InputError

MAX_VALUES = 20_000
MAX_DEPTH = 30
QUOTE_BRACES = "put a value that starts with a brace in quotes."
KeyPath = tuple[str | int, ...]  # The keys that lead to a value, such as ("tasks", "write", "context", 0).


def with_key(location: Sequence[str | int], problem: str) -> str:
    """The problem as a message that starts with its key."""
    return f"{'.'.join(map(str, location))}: {problem}" if location else problem


class YamlFile:
    """A parsed file. `label` names it in errors, and text that is not valid YAML raises InputError."""

    def __init__(self, text: str, label: str) -> None:
        self.data: Any = None
        self._label = label
        self._lines: dict[KeyPath, int] = {}
        self._value_count = 0

        yaml = YAML(typ="safe", pure=True)
        yaml.max_depth = MAX_DEPTH
        try:
            if root := yaml.compose(text):
                self._index(root, ())
                self.data = yaml.constructor.construct_document(root)
        except MarkedYAMLError as error:
            raise self._syntax_error(error, text) from None
        except (YAMLError, ValueError, TypeError, RecursionError) as error:
            raise InputError(f"{label} is not valid YAML: {str(error).splitlines()[0]}.") from None

    def locate(self, location: Sequence[str | int], problem: str) -> str:
        """The problem as a message that starts with its file, line and key."""
        return f"{self._label}, line {self._line_of(tuple(location))}: {with_key(location, problem)}"

    def _line_of(self, location: KeyPath) -> int:
        """The key's line. For a key that is missing, that of the nearest one around it."""
        while location and location not in self._lines:
            location = location[:-1]
        return self._lines.get(location, 1)

    def _index(self, node: Node, location: KeyPath) -> None:
        """Record the line of each key under a node. Aliases are followed and counted, which stops an alias bomb."""
        self._value_count += 1
        if self._value_count > MAX_VALUES or len(location) > MAX_DEPTH:
            raise InputError(f"{self._label} is over the limit of {MAX_VALUES:,} values, nested {MAX_DEPTH} deep.")

        if isinstance(node, ScalarNode) and node.tag == "tag:yaml.org,2002:timestamp":
            node.tag = "tag:yaml.org,2002:str"  # Results and inputs are JSON, which has no dates.
        elif isinstance(node, SequenceNode):
            for index, child in enumerate(node.value):
                self._lines[*location, index] = child.start_mark.line + 1
                self._index(child, (*location, index))
        elif isinstance(node, MappingNode):
            for key, child in node.value:
                line = key.start_mark.line + 1
                if not isinstance(key, ScalarNode):
                    raise InputError(f"{self._label}, line {line}: {QUOTE_BRACES}")
                self._lines[*location, key.value] = line
                self._index(child, (*location, key.value))

    def _syntax_error(self, error: MarkedYAMLError, text: str) -> InputError:
        line = _line_of_error(error, text)
        problem = error.problem or "it is not valid YAML"
        written = "".join(text.split("\n")[line - 1 : line])

        if re.match(" *\t", written):
            advice = "the line is indented with a tab. Indent with spaces."
        elif duplicate := re.match(r'found duplicate key "(.*?)"', problem):
            advice = f"'{duplicate[1]}' is there twice. Remove or rename one."
        elif "maximum depth" in problem:
            advice = f"it is nested more than {MAX_DEPTH} deep. Flatten it."
        else:
            advice = f"{problem}. Check the line's indent, colon and brackets. Put text with ':' or '{{' in quotes."
        return InputError(f"{self._label}, line {line}: {advice}")


@lru_cache(maxsize=64)
def parsed(text: str, label: str) -> YamlFile:
    """The file, shared by all who ask, so nobody may change its data. The parser is slow, and workers read often."""
    return YamlFile(text, label)


def to_yaml(data: Any) -> str:
    """The data in block style, with its keys in their own order."""
    yaml = YAML(typ="safe", pure=True)
    yaml.default_flow_style = False
    yaml.sort_base_mapping_type_on_output = False  # type: ignore[assignment]
    text = io.StringIO()
    yaml.dump(data, text)
    return text.getvalue()


def _line_of_error(error: MarkedYAMLError, text: str) -> int:
    """The line to mend. For a quote or a bracket that is never closed, that is where it opens."""
    mark = error.problem_mark or error.context_mark
    if not mark:
        return 1
    if (start := _start_of_runaway_text(text, mark.line)) is not None:
        return start + 1
    if error.context_mark and re.search("quoted scalar|flow|simple key", error.context or ""):
        mark = error.context_mark
    return int(mark.line) + 1


def _start_of_runaway_text(text: str, last_line: int) -> int | None:
    """Without its closing quote, or a key without its colon, a text runs on into later lines, and fails only there."""
    yaml = YAML(typ="safe", pure=True)
    yaml.get_constructor_parser(text)  # Sets up the scanner.
    scanner = yaml.scanner
    with suppress(YAMLError):
        while yaml.reader.line <= last_line and not scanner.done:
            scanner.fetch_more_tokens()
    earlier = [token for token in scanner.tokens if token.start_mark.line < last_line]
    if len(earlier) < 2 or not isinstance(earlier[-1], ScalarToken):
        return None

    before, scalar = earlier[-2:]
    line: int = scalar.start_mark.line
    is_unclosed = scalar.style in ("'", '"') and scalar.end_mark.line == last_line
    lacks_a_colon = scalar.plain and (before.end_mark.line < line or isinstance(before, StreamStartToken))
    return line if is_unclosed or lacks_a_colon else None
