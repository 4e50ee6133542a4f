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
_CONDITION = re.compile(rf"(not\s+)?({_OPERAND})(?:\s*(==|!=|<=|>=|<|>|\scontains\s)\s*({_OPERAND}))?")
_ORDERINGS: dict[str, Callable[[float, float], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_FALSE_WORDS = ("", "false", "no", "0")


@dataclass(frozen=True)
class Condition:
    """`[not] LEFT [COMPARISON RIGHT]`. Without a comparison it asks whether LEFT is true."""

    is_negated: bool
    left: str
    comparison: str
    right: str

    @classmethod
    def parse(cls, text: str) -> "Condition":
        """Raises ValueError, with the forms that a condition can take."""
        match = _CONDITION.fullmatch(text)
        if not match:
            raise ValueError("""write it as "{name}", "not {name}", "{name} > 3" or "{name} == 'two words'".""")

        negation, left, comparison, right = match.groups("")
        if not left.startswith(("{", "'", '"')):  # A bare name, as in for_each.
            left = f"{{{left}}}"
        return cls(bool(negation), left.strip("'\""), comparison.strip(), right.strip("'\""))

    @property
    def names(self) -> list[str]:
        """The inputs and tasks that it refers to."""
        return list(names_in([self.left, self.right]))

    def holds(self, scope: Mapping[str, Any]) -> bool:
        result = self._compare(fill(self.left, scope), fill(self.right, scope))
        return not result if self.is_negated else result

    def _compare(self, left: Any, right: Any) -> bool:
        match self.comparison:
            case "":
                return bool(left) and _normalised(left) not in _FALSE_WORDS
            case "contains":
                return _normalised(right) in _normalised(left)
            case "==":
                return _are_equal(left, right)
            case "!=":
                return not _are_equal(left, right)

        left_number = _as_number(left)
        right_number = _as_number(right)
        if left_number is None or right_number is None:
            raise RunError(f"'when' cannot compare '{as_text(left)[:40]}' with '{as_text(right)[:40]}' as numbers.")
        return _ORDERINGS[self.comparison](left_number, right_number)


def _are_equal(left: Any, right: Any) -> bool:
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
