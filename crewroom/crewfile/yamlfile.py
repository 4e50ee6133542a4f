"""YAML as plain data, with the line of each key. It can run no code."""

import io
import re
from collections.abc import Sequence
from typing import Any

from ruamel.yaml import YAML, MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from crewroom.errors import InputError

MAX_VALUES = 20_000
MAX_DEPTH = 30
Place = tuple[str | int, ...]


class YamlFile:
    def __init__(self, text: str, label: str) -> None:
        self._label = label
        self._lines: dict[Place, int] = {}
        yaml = YAML(typ="safe", pure=True)
        yaml.max_depth = MAX_DEPTH
        try:
            if root := yaml.compose(text):
                self._index(root, (), [0])
            self.data: Any = root and yaml.constructor.construct_document(root)
        except MarkedYAMLError as error:
            raise self._syntax_error(error, text) from None
        except (YAMLError, ValueError, TypeError, RecursionError) as error:
            raise InputError(f"{label} is not valid YAML: {str(error).splitlines()[0]}.") from None

    def fault(self, place: Sequence[str | int], problem: str) -> str:
        """The problem, after the file, line and key where it is."""
        known = next(
            (tuple(place[:size]) for size in range(len(place), 0, -1) if tuple(place[:size]) in self._lines), ()
        )
        key = f"{'.'.join(map(str, place))}: " if place else ""
        return f"{self._label}, line {self._lines.get(known, 1)}: {key}{problem}"

    def _index(self, node: Node, place: Place, visits: list[int]) -> None:
        """Follows aliases as a reader of the data would, so it is also where a bomb of them stops."""
        visits[0] += 1
        if visits[0] > MAX_VALUES or len(place) > MAX_DEPTH:
            raise InputError(f"{self._label} is over the limit of {MAX_VALUES:,} values, nested {MAX_DEPTH} deep.")
        if isinstance(node, ScalarNode) and node.tag == "tag:yaml.org,2002:timestamp":
            node.tag = "tag:yaml.org,2002:str"  # Results and inputs are JSON, which has no dates.
        elif isinstance(node, SequenceNode):
            for number, child in enumerate(node.value):
                self._lines[*place, number] = child.start_mark.line + 1
                self._index(child, (*place, number), visits)
        elif isinstance(node, MappingNode):
            for key, child in node.value:
                if not isinstance(key, ScalarNode):
                    line = key.start_mark.line + 1
                    raise InputError(f"{self._label}, line {line}: put a value that starts with a brace in quotes.")
                self._lines[*place, key.value] = key.start_mark.line + 1
                self._index(child, (*place, key.value), visits)

    def _syntax_error(self, error: MarkedYAMLError, text: str) -> InputError:
        problem = error.problem or "it is not valid YAML"
        is_unclosed = re.search("quoted scalar|flow|simple key", error.context or "")
        mark = (is_unclosed and error.context_mark) or error.problem_mark or error.context_mark
        line = mark.line + 1 if mark else 1
        fix = "Check the indentation and brackets, and put text that holds ':' or '{' in quotes."
        if any(re.match(" *\t", row) for row in text.split("\n")[line - 1 : line]):
            problem, fix = "the line is indented with a tab", "Indent with spaces."
        elif duplicate := re.match(r'found duplicate key "(.*?)"', problem):
            problem, fix = f"'{duplicate[1]}' is there twice", "Remove or rename one."
        elif "maximum depth" in problem:
            problem, fix = f"it is nested more than {MAX_DEPTH} deep", "Flatten it."
        return InputError(f"{self._label}, line {line}: {problem}. {fix}")


def to_yaml(data: Any) -> str:
    yaml, text = YAML(typ="safe", pure=True), io.StringIO()
    yaml.default_flow_style, yaml.sort_base_mapping_type_on_output = False, False  # type: ignore[assignment]
    yaml.dump(data, text)
    return text.getvalue()
