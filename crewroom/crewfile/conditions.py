"""A task's `when`. It is parsed before placeholders are filled, so a value can never change its meaning."""

import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from crewroom.crewfile.placeholders import fill, names_in
from crewroom.errors import RunError
from crewroom.toolkit.results import as_text

_OPERAND = r"""\{[^{}]+\}|"[^"]*"|'[^']*'|[^\s{}<>=!"']+"""
_LIST = r"\[[^\[\]]*\]"
_ENTRY = re.compile(r""" *("[^"]*"|'[^']*'|[^,]+)""")
_COMPARISON = re.compile(
    rf"(?P<negation>not\s+)?(?P<left>{_OPERAND})"
    rf"(?:\s*(?P<sign>==|!=|<=|>=|<|>|\scontains\s|\s(?:not\s+)?in\s)\s*(?P<right>{_LIST}|{_OPERAND}))?"
    r"(?:\s+(?P<joint>and|or)\s+(?=\S)|\Z)"
)
_FORMS = """write it as "{name}", "not {name}", "{name} > 3", "{name} in [one, two]" or "{name} == 'two words'"."""
_ORDERINGS: dict[str, Callable[[float, float], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_FALSE_WORDS = ("", "false", "no", "0")


@dataclass(frozen=True)
class Condition:
    """Comparisons that are joined by `and` and `or`. As in Python, `and` binds more tightly."""

    alternatives: list[list["Comparison"]]

    @classmethod
    def parse(cls, text: str) -> "Condition":
        """Raises ValueError, with the forms that a condition can take."""
        alternatives: list[list[Comparison]] = [[]]
        position = 0
        while match := _COMPARISON.match(text, position):
            alternatives[-1].append(Comparison.of(match))
            if not match["joint"]:
                return cls(alternatives)
            if match["joint"] == "or":
                alternatives.append([])
            position = match.end()
        raise ValueError(f"{_FORMS} Join several with 'and' or 'or', without parentheses.")

    @property
    def comparisons(self) -> list["Comparison"]:
        return [comparison for alternative in self.alternatives for comparison in alternative]

    @property
    def names(self) -> list[str]:
        """The inputs and tasks that it refers to."""
        return list(names_in([[one.left, one.right] for one in self.comparisons]))

    def holds(self, scope: Mapping[str, Any]) -> bool:
        return any(all(one.holds(scope) for one in alternative) for alternative in self.alternatives)


@dataclass(frozen=True)
class Comparison:
    """`[not] LEFT [SIGN RIGHT]`. Without a sign it asks whether LEFT is true."""

    is_negated: bool
    left: str
    sign: str
    right: str | list[str]

    @classmethod
    def of(cls, match: re.Match[str]) -> "Comparison":
        *negations, sign = (match["sign"] or "").split() or [""]
        left = match["left"]
        right = match["right"] or ""
        if any(operand.startswith("{") and not any(names_in(operand)) for operand in (left, right)):
            raise ValueError(_FORMS)
        is_a_list = sign == "in" and right.startswith("[")
        is_looked_for = sign == "in" and right.startswith("{")
        if not (left.startswith(("{", "'", '"')) or is_looked_for):  # A bare name, as in for_each.
            left = f"{{{left}}}"
        entries = [entry.strip().strip("'\"") for entry in _ENTRY.findall(right[1:-1])]
        is_negated = bool(match["negation"]) != bool(negations)
        return cls(is_negated, left.strip("'\""), sign, entries if is_a_list else right.strip("'\""))

    def holds(self, scope: Mapping[str, Any]) -> bool:
        result = self._compare(fill(self.left, scope), fill(self.right, scope))
        return not result if self.is_negated else result

    def _compare(self, left: Any, right: Any) -> bool:
        match self.sign:
            case "":
                return bool(left) and _normalised(left) not in _FALSE_WORDS
            case "contains":
                return _normalised(right) in _normalised(left)
            case "in" if isinstance(right, list):
                return any(are_equal(left, entry) for entry in right)
            case "in":
                return bool(_normalised(left)) and _normalised(left) in _normalised(right)
            case "==":
                return are_equal(left, right)
            case "!=":
                return not are_equal(left, right)

        left_number = _as_number(left)
        right_number = _as_number(right)
        if left_number is None or right_number is None:
            raise RunError(f"'when' cannot compare '{as_text(left)[:40]}' with '{as_text(right)[:40]}' as numbers.")
        return _ORDERINGS[self.sign](left_number, right_number)


def are_equal(left: Any, right: Any) -> bool:
    """Compare as numbers if both are, and else as text."""
    left_number = _as_number(left)
    right_number = _as_number(right)
    if left_number is None or right_number is None:
        return _normalised(left) == _normalised(right)
    return left_number == right_number


def _normalised(value: Any) -> str:
    """The text without case or a full stop: a model that is asked for yes or no may well write "Yes."."""
    return as_text(value).strip().rstrip(".").casefold()


def _as_number(value: Any) -> float | None:
    """The value as a number, if it is one. A list counts as its length."""
    if isinstance(value, list):
        return len(value)
    try:
        return float(_normalised(value))
    except ValueError:
        return None
