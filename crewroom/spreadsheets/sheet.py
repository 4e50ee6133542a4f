"""Rows of text, whatever file they came from."""

import re
import unicodedata
from typing import NamedTuple

MAX_ROWS = 200_000
_ESCAPED_FORMULA = re.compile(r"^'(?=[=+@-])")


class Row(NamedTuple):
    """A row's cells, and its line in the file."""

    line: int
    cells: list[str]
    is_hidden: bool = False

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def width(self) -> int:
        """How many cells it has, up to the last one that is filled."""
        return max((column for column, cell in enumerate(self.cells, 1) if cell), default=0)


class Sheet(NamedTuple):
    """The rows that are not empty."""

    title: str
    rows: list[Row]
    separator: str = ","


def add_row(rows: list[Row], line: int, cells: list[str], is_hidden: bool = False) -> None:
    cleaned = [_ESCAPED_FORMULA.sub("", unicodedata.normalize("NFC", cell).strip()) for cell in cells]
    if any(cleaned):
        rows.append(Row(line, cleaned, is_hidden))
    if len(rows) > MAX_ROWS:
        raise ValueError(f"it is over the limit of {MAX_ROWS:,} rows")
