"""A task's `when`. It is taken apart before placeholders are filled, so a value can never change its meaning."""

import operator
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from crewroom.crewfile.placeholders import fill, names_in
from crewroom.errors import RunError
from crewroom.toolkit.results import as_text

_OPERAND = r"""\{[^{}]+\}|"[^"]*"|'[^']*'|[^\s{}<>=!"']+"""
_CONDITION = re.compile(rf"(not\s+)?({_OPERAND})(?:\s*(==|!=|<=|>=|<|>|\scontains\s)\s*({_OPERAND}))?")
_ORDER = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_NO = ("", "false", "no", "0")


@dataclass(frozen=True)
class Condition:
    is_negated: bool
    left: str
    sign: str
    right: str

    @classmethod
    def parse(cls, text: str) -> "Condition":
        if not (match := _CONDITION.fullmatch(text)):
            raise ValueError("""write it as "{name}", "not {name}", "{name} > 3" or "{name} == 'two words'".""")
        negation, left, sign, right = match.groups("")
        left = left if left[0] in "{'\"" else f"{{{left}}}"  # A bare name, as in for_each.
        return cls(bool(negation), left.strip("'\""), sign.strip(), right.strip("'\""))

    @property
    def names(self) -> list[str]:
        return list(names_in([self.left, self.right]))

    def holds(self, scope: Mapping[str, Any]) -> bool:
        return self.is_negated != self._compare(fill(self.left, scope), fill(self.right, scope))

    def _compare(self, left: Any, right: Any) -> bool:
        if not self.sign:
            return bool(left) and _plain(left) not in _NO
        if self.sign == "contains":
            return _plain(right) in _plain(left)
        numbers = _number(left), _number(right)
        if self.sign in ("==", "!="):
            is_same = _plain(left) == _plain(right) if None in numbers else numbers[0] == numbers[1]
            return is_same == (self.sign == "==")
        if None in numbers:
            raise RunError(f"'when' cannot compare '{as_text(left)[:40]}' with '{as_text(right)[:40]}' as numbers.")
        return bool(_ORDER[self.sign](*numbers))  # type: ignore[arg-type]


def _plain(value: Any) -> str:
    """A model that is asked for yes or no may well write "Yes."."""
    return as_text(value).strip().rstrip(".").casefold()


def _number(value: Any) -> float | None:
    try:
        return len(value) if isinstance(value, list) else float(_plain(value))
    except ValueError:
        return None
