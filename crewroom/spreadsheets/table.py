"""The table in a sheet: its headings, its rows, and what stands around them. A line that could be either is refused."""

import re
from decimal import Decimal, InvalidOperation
from typing import NamedTuple

from crewroom.spreadsheets.sheet import Row, Sheet
from crewroom.text import counted, one_line

_FIGURE = re.compile(r"[\W_]*\d[\W\d_]*")  # A number, an amount, a date or a time.
_PERIOD = re.compile(r"(19|20)\d\d([-/]\d\d?){0,2}( [\d:]+)?|\d\d?[./-]\d\d?[./-]\d{2,4}")
_TOTAL = re.compile(r"(?i)(grand )?totals?:?|summe:?")
_MAX_ROWS_ABOVE_HEADINGS = 20
_FEWEST_TERMS = 3  # That a row is the sum of fewer figures is often chance.


class Table(NamedTuple):
    """Each row by its headings, and a sentence on whatever is not among them."""

    records: list[dict[str, str]]
    notes: list[str]


def read_table(sheet: Sheet) -> Table:
    if not sheet.rows:
        return Table([], [])
    start = _start_of_table(sheet.rows)
    titles = sheet.rows[:start]
    headings, *below = sheet.rows[start:]
    repeats = [row for row in below if row.cells == headings.cells]  # Two exports may have been joined.
    body = [row for row in below if row.cells != headings.cells]
    for row in body:
        if row.width > len(headings.cells):
            raise ValueError(f"line {row.line} has more cells than headings. Put text that has commas in quotes")

    footnotes = _footnotes(headings, body)
    body = body[: len(body) - len(footnotes)]
    _check_headings(titles, headings, body)
    totals = [body.pop()] if _ends_in_totals(body) else []

    left_out = {"a title": titles, "the headings again": repeats, "totals": totals, "a footnote": footnotes}
    notes = [f"{_named(row)} is left out, as {kind}." for kind, rows in left_out.items() for row in rows]
    if hidden := sum(row.is_hidden for row in body):
        notes.append(f"Also read: {counted(hidden, 'hidden row')}.")
    columns = _named_columns(headings, body)
    return Table([{name: row.cell(column) for name, column in columns.items()} for row in body], notes)


def _start_of_table(rows: list[Row]) -> int:
    """The first row that has labels for most columns."""
    top = rows[:_MAX_ROWS_ABOVE_HEADINGS]
    width = max(len(row.filled) for row in top)
    if width == 1:  # Above a single column, only the gap shows a title.
        return int(len(rows) > 2 and _has_gap(rows[0], rows[1]) and not _has_gap(rows[1], rows[2]))
    if len(rows[0].filled) == len(rows[0].cells) > 1 and not _is_a_dated_title(rows[0]) and width <= rows[0].width + 1:
        return 0
    labelled = (index for index, row in enumerate(top) if len(row.filled) > width / 2 and not _is_a_dated_title(row))
    return next(labelled, 0)


def _is_a_dated_title(row: Row) -> bool:
    return len(row.filled) == 2 and not row.filled[1].isdigit() and bool(_PERIOD.fullmatch(row.filled[1]))


def _check_headings(titles: list[Row], headings: Row, body: list[Row]) -> None:
    """Raise unless the headings are this row, and no other."""
    columns = _figure_columns(body)
    figures = [headings.cell(column) for column in columns if _FIGURE.fullmatch(headings.cell(column))]
    if figures and (_FIGURE.fullmatch(headings.cell(0)) or not all(map(_PERIOD.fullmatch, figures))):
        raise ValueError(f"line {headings.line} has figures where the headings should be. Give each column a heading")

    above = titles[-1] if titles and not _has_gap(titles[-1], headings) else None
    may_be_headings = above and len(above.cells) > 1 and not _is_a_dated_title(above)
    if above and may_be_headings and not columns and len(above.filled) >= len(headings.filled) / 2:
        raise ValueError(f"line {above.line} may be a title or the headings. Delete it, or give each column a heading")

    if not body:
        return
    first = body[0]
    has_words_for_figures = [
        bool(first.cell(column)) for column in columns if not _FIGURE.fullmatch(first.cell(column))
    ]
    is_units = len(has_words_for_figures) == len(columns) and any(has_words_for_figures)
    names_the_unnamed = any(first.cell(column) and not headings.cell(column) for column in range(1, headings.width))
    if is_units or (names_the_unnamed and not columns):
        raise ValueError(
            f"line {first.line} may be units or more headings. Keep one row of headings, with one for each column. "
            "If it is a row like the others, move it down"
        )


def _figure_columns(body: list[Row]) -> list[int]:
    """The columns that have nothing but figures, apart from their first and last rows."""
    inner = body[1:-1] or body[-1:]
    width = max((row.width for row in inner), default=0)
    cells = [[row.cell(column) for row in inner if row.cell(column)] for column in range(width)]
    return [column for column in range(width) if cells[column] and all(map(_FIGURE.fullmatch, cells[column]))]


def _footnotes(headings: Row, body: list[Row]) -> list[Row]:
    """The last rows, if each is a lone text under a table of full rows."""
    end = len(body)
    while end and body[end - 1].width == 1 and not _FIGURE.fullmatch(body[end - 1].cells[0]):
        end -= 1
    if end in (0, len(body)) or len(headings.filled) == 1 or any(row.width == 1 for row in body[:end]):
        return []
    if not _has_gap(body[end - 1], body[end]):
        raise ValueError(
            f"line {body[end].line} may be a footnote. Put an empty line above it. If it is a row, move it up"
        )
    return body[end:]


def _ends_in_totals(body: list[Row]) -> bool:
    """Whether the last row both is called a total and adds up. Raises if only one of these can be seen."""
    if len(body) < 2:
        return False
    *above, last = body
    figures = [column for column, cell in enumerate(last.cells) if _FIGURE.fullmatch(cell)]
    sums = [column for column in figures if _is_a_sum(last.cell(column), [row.cell(column) for row in above])]
    is_called_a_total = bool(_TOTAL.fullmatch(last.filled[0]))
    if is_called_a_total and sums:
        return True

    has_blanks = len(last.filled) < min(len(row.filled) for row in above)
    adds_up = bool(sums) and len(above) > 1 and (has_blanks or len(sums) * len(above) >= _FEWEST_TERMS)
    if (is_called_a_total and has_blanks) or (adds_up and 0 not in figures):
        raise ValueError(f"line {last.line} may be totals. Delete it. If it is a row like the others, move it up")
    return False


def _is_a_sum(total: str, cells: list[str]) -> bool:
    return any(_adds_up(total, cells, decimal_mark) for decimal_mark in ".,")


def _adds_up(total: str, cells: list[str], decimal_mark: str) -> bool:
    def number(cell: str) -> Decimal:
        return Decimal(re.sub(rf"[^\d{decimal_mark}-]", "", cell).replace(",", ".") or 0)

    try:
        terms = [term for term in map(number, cells) if term]
        is_a_mere_repeat = len(terms) == 1 and len(cells) > 1
        return bool(terms) and not is_a_mere_repeat and sum(terms) == number(total)
    except InvalidOperation:
        return False


def _named_columns(headings: Row, body: list[Row]) -> dict[str, int]:
    """Each column that is in use, by a name of its own."""
    columns: dict[str, int] = {}
    for column, heading in enumerate(map(one_line, headings.cells)):
        if not heading and not any(row.cell(column) for row in body):
            continue
        is_usable = heading and heading not in columns
        columns[heading if is_usable else f"{heading or 'column'} {column + 1}"] = column
    return columns


def _has_gap(upper: Row, lower: Row) -> bool:
    return lower.line > upper.line + 1 + sum(cell.count("\n") for cell in upper.cells)


def _named(row: Row) -> str:
    return f"Line {row.line} (“{one_line(row.filled[0])[:40]}”)"
